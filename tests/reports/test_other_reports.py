from datetime import UTC, date, datetime

import pytest

from tablemgr.errors import Refusal, Unreadable
from tablemgr.games import commands as c
from tablemgr.games import game
from tablemgr.reports import requests
from tablemgr.reports.days import read_day
from tests.pit.helpers import BLACKJACK, LOSE, OPENER, PIN, WIN, deal, table_id, terms
from tests.reports.playing import play_by_hand, short_shift
from tests.reports.reading import as_json, pdf_pages

MARCH_14 = date(2026, 3, 14)


def found(pit, request):
    return as_json(request.document(pit.books))


def picked(rows, *keys):
    return [tuple(row[key] for key in keys) for row in rows]


def test_day_month_and_year_add_up_across_tables(pit, clock):
    other = pit.add_table("BJ 10", terms()).id
    for month, day, hour, cards, table in (
        (2, 28, 20, BLACKJACK, None),
        (3, 1, 3, LOSE, None),  # 04:00 in Rome: still February's last gaming day
        (3, 1, 20, LOSE, other),
        (3, 14, 12, WIN, other),
        (3, 14, 20, LOSE, None),
        (3, 14, 23, LOSE, None),
        (3, 15, 20, BLACKJACK, None),
    ):
        clock.now = datetime(2026, month, day, hour, tzinfo=UTC)
        short_shift(pit, clock, cards, table=table or table_id(pit))
    day, month, year = (
        found(pit, requests.PeriodReport(span, MARCH_14)) for span in ("day", "month", "year")
    )
    assert picked(day["by_table"], "table", "drop", "win", "hold_percent") == [
        ("BJ 1", "200.00", "40.00", 20.0),
        ("BJ 10", "100.00", "-20.00", -20.0),
    ]
    totals = [(3, "20.00", 6.67), (4, "40.00", 10.0), (6, "30.00", 5.0)]
    assert picked(day["to_date"], "rounds", "win", "hold_percent") == totals
    assert picked([each["summary"] for each in (day, month, year)], "rounds", "win", "hold_percent") == totals
    assert picked(month["by_day"], "day", "win") == [("2026-03-01", "20.00"), ("2026-03-14", "20.00")]
    assert picked(year["by_month"], "month", "win") == [("2026-02", "-10.00"), ("2026-03", "40.00")]
    assert "February 2026" in pdf_pages(requests.PeriodReport("year", MARCH_14).document(pit.books))[0]


def test_open_and_uncounted_shifts_do_not_bend_the_hold(pit, clock):
    short_shift(pit, clock, BLACKJACK, opener=None)
    short_shift(pit, clock, LOSE)
    deal(pit.open_shift(table_id(pit), OPENER), WIN, {1: 500_00})
    day = found(pit, requests.PeriodReport("day", MARCH_14))
    keys = ("drop", "win", "hold_percent", "win_by_wagers")
    assert picked([day["summary"]], *keys) == [("200.00", "20.00", 20.0, "-10.00")]
    assert {"open", "no_opener"} <= set(day["notes"])
    assert picked(day["by_shift"], *keys)[-1] == (None,) * 4


def test_counters_are_in_no_money_total(pit, clock):
    short_shift(pit, clock, LOSE)
    pit.change_table(table_id(pit), terms=game("vingt-et-un").terms(1_00, 500_00))
    shift = pit.open_shift(table_id(pit))
    shift.table.play(c.Join("bank", 1), c.Join("box1", 2), c.Start(), c.Deal("A"), c.Deal("9"))
    shift.table.play(c.Stake("box1", 333_00), c.Deal("K"), c.Deal("9"))
    ann = pit.players.add("Ann").id
    shift.name_bettor("box1", ann)
    shift.close()
    day, statement, own = (
        found(pit, request)
        for request in (
            requests.PeriodReport("day", MARCH_14),
            requests.PlayerStatement(ann),
            requests.ShiftReport(shift.id),
        )
    )
    assert picked([day["summary"]], "wagered", "win_by_wagers") == [("20.00", "20.00")]
    assert statement["summary"]["result"] == "-20.00"
    assert "counters" in day["notes"]
    assert (own["summary"]["rounds"], own["score"][0]["counters"]) == (1, "666.00")


@pytest.mark.parametrize(
    ("day", "start", "end"),
    [
        (date(2026, 3, 28), "2026-03-28T06:00:00+01:00", "2026-03-29T06:00:00+02:00"),
        (date(2026, 10, 24), "2026-10-24T06:00:00+02:00", "2026-10-25T06:00:00+01:00"),
    ],
)
def test_the_gaming_day_turns_by_the_wall_clock(pit, clock, day, start, end):
    clock.now = datetime.fromisoformat(end).astimezone(UTC)
    clock.advance(minutes=-1)
    pit.staff.add("Inside", "dealer", PIN)
    clock.advance(minutes=1)
    pit.staff.add("Outside", "dealer", PIN)
    report = found(pit, requests.ExceptionReport(day, day))
    assert picked([report["summary"]], "from", "until") == [(start, end)]
    assert {row["text"].split()[0] for row in report["exceptions"]} == {"Inside"}


def test_a_statement_covers_back_bets_and_every_shift(pit, clock):
    shift = play_by_hand(pit, clock)
    shift.float.count_closer(OPENER)
    shift.close("Not known")
    clock.advance(days=1)
    short_shift(pit, clock, LOSE)
    ann = pit.players.named("Ann").id
    whole = found(pit, requests.PlayerStatement(ann))
    keys = ("rounds", "average_bet", "buy_ins", "result")
    assert picked(whole["by_shift"], *keys) == [
        (4, "28.75", "200.00", "115.00"),
        (1, "20.00", "100.00", "-20.00"),
    ]
    assert picked([whole["summary"]], *keys) == [(5, "27.00", "300.00", "95.00")]
    assert found(pit, requests.PlayerStatement(ann, date(2026, 3, 15)))["summary"]["result"] == "-20.00"

    pit.players.erase(ann)
    erased = found(pit, requests.PlayerStatement(ann))
    assert erased["summary"] == whole["summary"]
    assert "Ann" not in str(erased) + str(found(pit, requests.ShiftReport(shift.id)))


def test_roles_list_leavers_apart(pit):
    pit.staff.add("Luca", "dealer", PIN)
    pit.staff.change(pit.staff.add("Gone", "supervisor", PIN).id, active=False)
    report = found(pit, requests.RolesReport())
    assert picked(report["staff"], "name", "role") == [("Marta", "manager"), ("Luca", "dealer")]
    assert picked(report["former_staff"], "name", "role") == [("Gone", "supervisor")]


def test_a_slip_keeps_its_number_and_its_dealer_when_voided(pit):
    shift = pit.open_shift(table_id(pit), OPENER, dealer=pit.staff.add("Luca", "dealer", PIN).id)
    fill = shift.float.fill({25_00: 20, 100_00: 3})
    shift.set_dealer(pit.staff.add("Sara", "dealer", PIN).id)
    shift.float.void(fill.id, "Wrong table")
    (page,) = pdf_pages(requests.SlipReport(fill.id).document(pit.books))
    for text in (
        "Fill slip",
        "VOID",
        fill.slip,
        "100.00 3 300.00 25.00 20 500.00 Total 23 800.00",
        "Wrong table",
    ):
        assert text in page
    assert "Cashier Runner Dealer Luca Supervisor" in page


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_rule_card_is_one_sheet_with_assumptions_marked(pit, paper):
    page, _chart = pdf_pages(
        requests.RuleCard(terms(blackjack_pays="6:5"), "BJ 1").document(pit.books), paper
    )
    for text in ("€10.00 €500.00", "Blackjack pays 6:5", "Hole card † No hole card", "† Assumed"):
        assert text in page


def test_a_period_cannot_end_before_it_starts(pit):
    with pytest.raises(Refusal, match="before it starts"):
        requests.ExceptionReport(MARCH_14, date(2026, 3, 1)).document(pit.books)


def test_days_are_read_year_first_or_day_first():
    assert {read_day(text) for text in ("2026-03-14", " 14/3/2026", "14.03.2026")} == {MARCH_14}
    for text in ("3/14/2026", "14/3/26", "2026-02-30", "9999-12-31", ""):
        with pytest.raises(Unreadable, match="not a date"):
            read_day(text)


def test_a_card_of_rules_that_are_not_in_force_says_so(pit):
    card = requests.RuleCard(terms(decks="1"), draft=True).document(pit.books)
    assert card.title == "Draft rules: not in force"
