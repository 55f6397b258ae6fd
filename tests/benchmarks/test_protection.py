"""How soon the Protection screen opens on a month, and what it finds in sample pits."""

import statistics
import subprocess
import sys
import time
from datetime import UTC, date, datetime
from types import SimpleNamespace

import pytest

from tablemgr.demo import building, house
from tablemgr.demo.favours import FRIEND
from tablemgr.demo.notable_players import COUNTER, POOR_PLAYER
from tablemgr.protection.survey.reading import days_up_to, survey, survey_at
from tablemgr.reports import lookup
from tablemgr.store.books import Books
from tablemgr_ui.protection.page import ProtectionPage
from tests.ui.conftest import open_window, usual_theme  # noqa: F401
from tests.ui.driving import open_screen, sign_in

EVERY_DAY = date(2000, 1, 1), date(2999, 1, 1)


def timed(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


@pytest.mark.parametrize("rounds", [10_000, 100_000])
def test_a_month_opens_within_2_s_from_kept_figures(rounds, copy_of_store, open_window, qtbot, monkeypatch):  # noqa: F811
    """The store's shifts are spread over more days than a month, so the period is all of them."""
    path = copy_of_store(rounds)
    first = timed(lambda: survey_at(path, *EVERY_DAY, ""))
    window = open_window(path)
    sign_in(window, "Luc Chanoux", "2222")
    review = open_screen(window, "review")
    monkeypatch.setattr("tablemgr_ui.protection.period.PeriodChoice.days", lambda _self: EVERY_DAY)

    def opening():
        page = review.pages.open("protection")
        assert isinstance(page, ProtectionPage)
        with qtbot.waitSignal(page.surveyed, timeout=60_000):
            pass
        window.repaint()
        assert page.survey.rounds >= rounds
        review.pages.open("find")
        review.pages.removeWidget(review.pages.built.pop("protection"))

    bare = [sys.executable, "-c", "import tablemgr.store.books"]
    times = [(timed(opening), timed(lambda: subprocess.check_call(bare))) for _ in range(5)]
    opened, baseline = map(statistics.median, zip(*times, strict=True))
    print(f"{rounds} rounds: {first:.1f} s at first, then {opened:.2f} s, {opened / baseline:.1f}× a process")
    assert opened < 2


@pytest.mark.parametrize(("seed", "hour"), [(0, 3), (1, 5), (2, 11), (3, 17), (4, 23)])
def test_the_usual_sample_has_its_three_findings_and_no_other(seed, hour, tmp_path, monkeypatch):
    now = datetime.now(UTC).replace(hour=hour, minute=10)
    monkeypatch.setattr(house, "datetime", SimpleNamespace(now=lambda _zone: now, combine=datetime.combine))
    building.build(path := tmp_path / "sample.db", seed=seed)
    building.open_tonight(path, seed)
    with Books.open(path) as books:
        found = survey(books, *days_up_to(lookup.latest_day(books))).concerns
    print([(each.who, each.title, f"{each.chance:.1g}") for each in found])
    assert {each.who for each in found} - {"Sofia Bionaz"} == {
        f"Sofia Bionaz and {FRIEND}",
        COUNTER,
        POOR_PLAYER,
    }
