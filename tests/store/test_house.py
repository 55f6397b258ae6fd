from datetime import UTC, datetime

import pytest

from tablemgr.errors import Refusal
from tablemgr.money import USUAL_CHIPS
from tablemgr.store.house import House


def test_a_zone_stored_in_small_letters_still_tells_the_time():
    house = House("Casinò", "europe/rome", "EUR", USUAL_CHIPS)
    assert house.local(datetime(2026, 7, 1, 20, tzinfo=UTC)).hour == 22


@pytest.mark.parametrize("zone", ["Europe\\Rome", "Europe/Rome.", "localtime", "Europe"])
def test_a_zone_that_only_some_systems_open_is_refused(zone):
    with pytest.raises(Refusal, match="not a time zone"):
        House("Casinò", zone, "EUR", USUAL_CHIPS).check()
