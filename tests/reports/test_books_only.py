"""A keyed shift that wins 20 on 20 wagered and is 5 short, and a roulette shift that wins 1,450."""

import pytest

from tablemgr.reports.pages.period import period_report
from tablemgr.reports.pages.player import player_statement
from tablemgr.reports.pages.shift import shift_report
from tests.pit.helpers import LOSE, OPENER, chips_for, deal, table_id, terms
from tests.reports.reading import as_json, pdf_pages

UNKNOWN = ("rounds", "wagered", "win_by_wagers", "over_short")


@pytest.fixture
def anna(pit):
    return pit.players.add("Anna").id


@pytest.fixture
def wheel(pit, anna, clock):
    table = pit.set_books_only(pit.add_table("RO 1", terms()).id, "roulette")
    shift = pit.open_shift(table.id, OPENER)
    shift.float.buy_in(300_00, shift.bettor_for(anna))
    shift.float.tip(15_00)
    shift.float.fill({100_00: 10})
    shift.float.credit({100_00: 2})
    pit.ratings.begin(shift.id, anna, 25_00)
    clock.advance(minutes=30)
    shift.float.chips_taken(120_00, shift.bettor_for(anna))
    shift.float.count_closer(chips_for(3300_00))
    return shift.close()


def keyed_shift(pit, anna):
    shift = pit.open_shift(table_id(pit), OPENER)
    deal(shift, LOSE, {1: 20_00})
    shift.name_bettor("box1", anna)
    shift.float.count_closer(chips_for(3565_00))
    shift.close()


def picked(figures, *keys):
    return [figures[key] for key in keys]


def test_the_shift_has_a_win_by_count_its_ratings_and_nothing_that_only_keying_gives(pit, wheel):
    assert "drop_not_counted" in as_json(shift_report(pit.books, wheel.id))["notes"]
    pit.closed_shifts.count_drop(wheel.id, 2500_00)
    document = shift_report(pit.books, wheel.id)
    report = as_json(document)
    assert picked(report["summary"], "win", "drop", "hold_percent", "tips") == [
        "1450.00",
        "2500.00",
        58,
        "15.00",
    ]
    unknown = (*UNKNOWN, "expected_closer", "theoretical_win", "win_percent_of_wagered", "drop_difference")
    assert set(picked(report["summary"], *unknown)) == {None}
    assert picked(report["by_player"][0], "buy_ins", "result", "wagered") == ["300.00", None, None]
    assert (report["shift"]["game"], report["chips_taken"][0]["result"]) == ("roulette", None)
    assert "drop_not_counted" not in report["notes"]
    text = " ".join(pdf_pages(document))
    assert "Ratings (estimates)" in text
    assert "Anna 20:00 20:30 0 h 30 min 25.00 Yes" in text
    assert "Balanced" not in text


def test_the_day_adds_its_win_and_keeps_it_out_of_the_figures_of_keyed_play(pit, anna, wheel):
    pit.closed_shifts.count_drop(wheel.id, 2500_00)
    alone = as_json(period_report(pit.books, "day", wheel.day))["summary"]
    assert set(picked(alone, *UNKNOWN, "win_percent_of_wagered", "drop_difference", "outside")) == {None}
    keyed_shift(pit, anna)
    report = as_json(period_report(pit.books, "day", wheel.day))
    summary = report["summary"]
    assert picked(summary, "win", "books_only_win", *UNKNOWN) == [
        "1465.00",
        "1450.00",
        1,
        "20.00",
        "20.00",
        "-5.00",
    ]
    assert picked(summary, "win_percent_of_wagered", "drop_difference") == [75, None]
    for rows in picked(report, "by_shift", "by_table"):
        (row,) = (each for each in rows if each["table"] == "RO 1")
        assert picked(row, "win", *UNKNOWN) == ["1450.00", None, None, None, None]


def test_a_statement_keeps_estimates_apart_from_what_was_keyed(pit, anna, wheel):
    alone = as_json(player_statement(pit.books, anna, None, None))["summary"]
    assert picked(alone, "buy_ins", "result", "rounds", "theoretical_win") == ["300.00", None, None, None]
    keyed_shift(pit, anna)
    report = as_json(player_statement(pit.books, anna, None, None))
    assert picked(report["summary"], "result", "average_bet", "shifts") == ["-20.00", "20.00", 2]
    assert {row["table"]: row["result"] for row in report["by_shift"]} == {"BJ 1": "-20.00", "RO 1": None}
    assert picked(report["ratings"][0], "estimated_seconds", "estimated_average_bet") == [1800, "25.00"]
