"""A station's clock is set back in the middle of a shift. The house is in Rome, and opens at 20:00."""

import json
from datetime import UTC, datetime

import pytest

from tablemgr.overview.tables import read_overview
from tablemgr.pit.gateway import Pit
from tablemgr.reports import requests
from tablemgr.reports.render import render
from tablemgr.review.verification import verify
from tablemgr.store import clock as clocks
from tablemgr.store.text.timeline import timeline
from tests.pit.helpers import OPENER, WIN, Clock, deal, new_pit, table_id
from tests.server.helpers import close, sign_in


def play(shift, clock, rounds):
    """A round every two minutes."""
    for _ in range(rounds):
        clock.advance(minutes=2)
        deal(shift, WIN, {1: 20_00})


def report(pit, shift):
    return json.loads(render(requests.ShiftReport(shift.id).document(pit.books), "json"))


def flags(pit):
    return [row.event.seconds for row in pit.books.exceptions() if row.kind == "clock"]


@pytest.mark.parametrize("recorded", [True, False], ids=["now", "by an earlier release"])
def test_play_goes_on_and_the_report_says_so(tmp_path, clock, recorded, monkeypatch):
    with new_pit(tmp_path / "house.db", clock) as pit:
        with monkeypatch.context() as patch:
            if not recorded:
                patch.setattr(clocks, "TOLERANCE", 10**6)
            play(shift := pit.open_shift(table_id(pit), OPENER), clock, 5)
            clock.advance(hours=-2)
            shift.float.buy_in(100_00)
            play(shift, clock, 5)
            close(shift)
        found = report(pit, shift)
        assert (found["shift"]["opened"][11:16], found["shift"]["closed"][11:16]) == ("20:00", "18:20")
        # The round in which the clock went back cannot be timed.
        assert (found["shift"]["seconds"], float(found["summary"]["rounds_an_hour"])) == (18 * 60, 33.3)
        assert "The clock went back" in found["notes"]["clock"]
        assert flags(pit) == [7200] * recorded
        if recorded:
            titles = [moment.title for moment in timeline(pit.books, shift.id)]
            assert titles == ["Shift opened", "Opener", "Clock set back", "Buy-in", "Closer", "Shift closed"]
        assert verify(pit.books).finding is None


def test_a_supervisor_is_alerted_until_it_is_approved(tmp_path, clock):
    with new_pit(tmp_path / "house.db", clock) as pit:
        play(shift := pit.open_shift(table_id(pit), OPENER), clock, 2)
        clock.advance(minutes=-32)
        play(shift, clock, 2)
        overview = read_overview(pit.books, "", {}, clock.now)
        (alert,) = overview.waiting
        assert (alert.title, alert.detail) == ("Clock set back", "The clock went back by at least 0 h 30 min")
        assert overview.tables[0].figures.pace == 40 and clocks.awaits_supervisor(pit.books, shift.id)
        pit.approvals.approve(alert.id)
        assert not read_overview(pit.books, "", {}, clock.now).alerts
        assert not clocks.awaits_supervisor(pit.books, shift.id)


def test_it_is_noticed_once_across_a_restart_and_between_two_shifts(tmp_path, clock):
    with new_pit(tmp_path / "house.db", clock) as pit:
        play(pit.open_shift(table_id(pit), OPENER), clock, 1)
    clock.advance(minutes=-10)
    for _restart in range(2):
        with Pit.open(tmp_path / "house.db", clock) as pit:
            sign_in(pit)
            pit.shift_at(table_id(pit)).float.tip(5_00)
    with Pit.open(tmp_path / "house.db", clock) as pit:
        sign_in(pit)
        close(pit.shift_at(table_id(pit)))
        clock.advance(days=-1)
        play(shift := pit.open_shift(table_id(pit), continuing=True), clock, 1)
        assert flags(pit) == [600, 86_400] and "clock" in report(pit, shift)["notes"]


def test_it_is_flagged_once_at_a_station_with_no_shift_open(tmp_path, clock):
    with new_pit(tmp_path / "house.db", clock, one_person=False) as pit:
        pit.players.add("Rossi")
    clock.advance(hours=-3)
    with Pit.open(tmp_path / "house.db", clock) as pit:
        sign_in(pit)
        pit.players.add("Bianchi")
        assert flags(pit) == [3 * 3600] and clocks.awaits_supervisor(pit.books)
        pit.approvals.approve(pit.books.exceptions(waiting=True)[0].id)
        assert not clocks.awaits_supervisor(pit.books) and verify(pit.books).finding is None


def test_neither_the_end_of_summer_time_nor_a_small_correction_is_flagged(tmp_path):
    clock = Clock(datetime(2026, 10, 25, 0, 55, tzinfo=UTC))
    with new_pit(tmp_path / "house.db", clock) as pit:
        play(shift := pit.open_shift(table_id(pit), OPENER), clock, 5)
        clock.advance(seconds=-20)
        close(shift)
        found = report(pit, shift)
        assert (found["shift"]["opened"][11:16], found["shift"]["closed"][11:16]) == ("02:55", "02:04")
        assert (flags(pit), found["shift"]["seconds"], "clock" in found["notes"]) == ([], 600, False)
