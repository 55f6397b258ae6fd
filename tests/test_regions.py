import re

import pytest

from tablemgr import i18n, money, worker
from tablemgr.regions import REGIONS, number_style


@pytest.mark.parametrize(
    ("language", "region", "shown", "divider"),
    [
        ("en", "", "CHF1,234,567.50", ","),
        ("it", "", "1.234.567,50\xa0CHF", ";"),
        ("fr", "CH", "CHF\xa01'234'567.50", ";"),
        ("en", "DE", "1.234.567,50\xa0CHF", ";"),
        ("it", "IN", "CHF12,34,567.50", ","),
        ("it", "a region of a later release", "1.234.567,50\xa0CHF", ";"),
    ],
)
def test_numbers_follow_the_region_or_else_the_language(language, region, shown, divider):
    with i18n.using(language, "CHF", region):
        # Which apostrophe Switzerland has depends on Babel's release.
        assert (money.show(1234567_50).replace("’", "'"), number_style().cell_divider) == (shown, divider)


@pytest.mark.parametrize("region", REGIONS)
def test_every_region_keeps_the_digits_and_groups_them(region):
    with i18n.using(region=region):
        assert re.fullmatch(r"\D*12\D345[.,]60\D*", money.show(12345_60))


def test_a_worker_writes_in_the_region_that_it_is_sent(monkeypatch):
    monkeypatch.setattr(i18n, "_standing", i18n.Display())
    sent = []
    worker.send_outcome(sent.append, i18n.Display("en", "EUR", "DE"), lambda: money.figure(1234_50))
    assert sent == [("finished", "1.234,50")]
