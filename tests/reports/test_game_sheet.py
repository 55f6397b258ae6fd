"""A day worked by hand, as an income auditor would, against the master game sheet and the accounts' sheet."""

from datetime import date, datetime
from decimal import Decimal

import pytest

from tablemgr.errors import Refusal
from tablemgr.games import commands as c
from tablemgr.pit.rulings import Ruling
from tablemgr.reports import requests
from tests.pit.helpers import BLACKJACK, LOSE, OPENER, PIN, WIN, deal, table_id, terms
from tests.reports.playing import close_by_hand, close_true, play_by_hand, short_shift
from tests.reports.reading import as_json, csv_rows, pdf_pages, workbook

DAY = date(2026, 3, 14)
SUM = ("closer", "credits", "drop", "opener", "fills", "win", "tips")


def found(pit, request):
    return as_json(request.document(pit.books))


def picked(row, *keys):
    return tuple(row[key] for key in keys)


@pytest.fixture
def day(pit, clock):
    """Two whole shifts, one with no opener, and one still open."""
    shift = play_by_hand(pit, clock)
    close_by_hand(shift)
    pit.closed_shifts.count_drop(shift.id, 320_00)
    other = pit.add_table("=BJ 2", terms()).id
    short_shift(pit, clock, BLACKJACK, opener=None, table=other)
    short_shift(pit, clock, LOSE, table=other)
    deal(pit.open_shift(other, OPENER), WIN, {1: 500_00})


def test_each_line_and_the_total_work_out_to_the_win(pit, day):
    document = requests.PeriodReport("day", DAY).document(pit.books)
    rows = as_json(document)["by_shift"]
    earlier = {"table", "number", "opened", "closed", "rounds", "wagered", "hold_percent", "win_by_wagers"}
    assert set(rows[0]) == {*earlier, "over_short", *SUM}
    assert [picked(row, *SUM) for row in rows] == [
        ("3475.00", "200.00", "320.00", "3550.00", "500.00", "-55.00", "12.50"),
        ("3550.00", "0.00", "100.00", None, "0.00", None, "0.00"),
        ("3470.00", "0.00", "100.00", "3550.00", "0.00", "20.00", "0.00"),
        (None,) * 7,
    ]
    text = " ".join(pdf_pages(document))
    # 6,945 + 200 + 420 − 7,100 − 500 = −35. The shift with no opener is in a table of its own.
    assert "Total 6,945.00 200.00 420.00 7,100.00 500.00 −35.00" in text
    assert "Shifts with no opener" in text and "Prepared by" in text
    assert "not yet counted, for: =BJ 2, shift 2; =BJ 2, shift 3." in text


def test_the_accounts_sheet_is_one_heading_row_and_a_row_a_shift(pit, clock, day):
    document = requests.AccountsSheet(date(2026, 3, 1), DAY).document(pit.books)
    head, *lines = csv_rows(document)
    rows = [dict(zip(head, line, strict=True)) for line in lines]
    assert [picked(row, "Table", "Shift", "Win", "Drop counted", "Status") for row in rows] == [
        ("BJ 1", "1", "-55.00", "Yes", "Closed"),
        ("'=BJ 2", "2", "", "No", "Closed"),
        ("'=BJ 2", "3", "20.00", "No", "Closed"),
        ("'=BJ 2", "4", "", "", "Still open"),
    ]
    parts = ("Win by wagers", "Mispays and other payments", "Over or short", "Counted drop less buy-ins")
    assert sum(map(Decimal, picked(rows[0], *parts))) == -55
    assert rows[3]["Opener"] == ""
    (sheet,) = workbook(document).worksheets
    cells = list(sheet.values)
    assert (list(cells[0]), len(cells)) == (head, 5)
    assert (cells[1][0], cells[1][head.index("Win")]) == (datetime(2026, 3, 14), -55)
    assert csv_rows(requests.AccountsSheet(date(2026, 3, 1), date(2026, 3, 13)).document(pit.books)) == [head]
    with pytest.raises(Refusal, match="before it starts"):
        requests.AccountsSheet(DAY, date(2026, 3, 13)).document(pit.books)


def test_counted_drop_less_buy_ins_is_undefined_until_a_count(pit, clock):
    shift = short_shift(pit, clock, LOSE)
    reports = (requests.ShiftReport(shift), *(requests.PeriodReport(span, DAY) for span in ("day", "year")))
    assert [found(pit, each)["summary"]["drop_difference"] for each in reports] == [None] * 3
    pit.closed_shifts.count_drop(shift, 100_00)
    assert [found(pit, each)["summary"]["drop_difference"] for each in reports] == ["0.00"] * 3


def test_a_dead_hands_stakes_are_in_no_figure_of_wagers(pit, clock):
    shift, ann = pit.open_shift(table_id(pit), OPENER), pit.players.add("Ann").id
    deal(shift, LOSE, {1: 20_00})
    shift.name_bettor("box1", ann)
    shift.table.play(c.Bet(1, 1, "box1", 100_00), c.SideBet(1, 1, 5_00))
    deal(shift, "K K 9 Q 7", {2: 15_00})
    shift.table.play(c.KillHand(c.Spot(1, 1)))
    deal(shift, "s K")
    close_true(shift)
    report = found(pit, requests.ShiftReport(shift.id, every_round=True))
    assert picked(report["summary"], "wagered", "win_percent_of_wagered") == ("35.00", 100.0)
    for listing in ("by_wager", "by_box", "by_dealer", "by_player", "rounds"):
        assert sum(Decimal(row["wagered"]) for row in report[listing]) == 35, listing
    assert found(pit, requests.PeriodReport("month", DAY))["summary"]["wagered"] == "35.00"
    statement = found(pit, requests.PlayerStatement(ann))["summary"]
    assert picked(statement, "rounds", "wagered", "average_bet") == (1, "20.00", "20.00")


def test_a_mispay_is_listed_under_the_dealer_of_its_round(pit, clock):
    luca, nina = (pit.staff.add(name, "dealer", PIN).id for name in ("Luca", "Nina"))
    shift = pit.open_shift(table_id(pit), OPENER)
    shift.set_dealer(luca)
    deal(shift, BLACKJACK, {1: 20_00})
    shift.set_dealer(nina)
    deal(shift, LOSE)
    case = pit.cases.open(shift.id, 1, "Paid even money", "box1")
    pit.cases.rule(case.id, Ruling("corrected", "payment", paid={(1, 1, "box1", "main"): 20_00}), "So", shift)
    shift.float.adjust("mispay", 5_00, "box1", "One chip too many")
    close_true(shift)
    report = found(pit, requests.ShiftReport(shift.id))
    assert [tuple(row.values()) for row in report["mispays_by_dealer"]] == [
        ("Luca", 1, "0.00", "10.00"),
        ("Nina", 1, "5.00", "0.00"),
    ]
    for rows in (report["movements"], found(pit, requests.ExceptionReport(DAY, DAY))["exceptions"]):
        assert [row["dealer"] for row in rows if row["kind"] == "mispay"] == ["Luca", "Nina"]


def test_exceptions_are_in_time_order_however_they_arrived(pit, clock):
    shift = pit.open_shift(table_id(pit), OPENER)
    for minutes, note in ((30, "Second"), (-20, "First")):
        clock.advance(minutes=minutes)
        shift.float.adjust("mispay", 5_00, "box1", note)
    for request in (requests.ShiftReport(shift.id), requests.ExceptionReport(DAY, DAY)):
        rows = [row for row in found(pit, request)["exceptions"] if row["kind"] == "mispay"]
        assert [row["text"].split()[-1] for row in rows] == ["First", "Second"]
