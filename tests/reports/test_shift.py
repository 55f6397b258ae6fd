from datetime import UTC, date, datetime
from random import Random

import pytest
from msgspec.structs import replace

from tablemgr.reports.figures.shift import shift_figures
from tablemgr.reports.render import FORMS, render
from tablemgr.reports.requests import ExceptionReport, ShiftReport
from tests.pit.helpers import LOSE, OPENER, PIN, WIN, chips_for, deal, new_pit, table_id
from tests.reports.playing import close_by_hand, close_true, play_by_hand, random_round, short_shift
from tests.reports.reading import AWKWARD_NAMES, as_json, csv_rows, pdf_pages, workbook


@pytest.fixture
def worked(pit, clock):
    shift = play_by_hand(pit, clock)
    close_by_hand(shift)
    return shift.id


def report(pit, shift_id):
    return ShiftReport(shift_id, every_round=True).document(pit.books)


def values(rows):
    return [tuple(row.values()) for row in rows]


def test_a_shift_worked_by_hand(pit, worked):
    pit.closed_shifts.count_drop(worked, 320_00)
    found = as_json(report(pit, worked))
    assert found["summary"] == {
        "opener": "3550.00",
        "fills": "500.00",
        "credits": "200.00",
        "buy_ins": "300.00",
        "counted_drop": "320.00",
        "drop": "320.00",
        "closer": "3475.00",
        "expected_closer": "3485.00",
        "win": "-55.00",
        "hold_percent": -17.19,
        "win_by_wagers": "-60.00",
        "outside": "-5.00",
        "over_short": "-10.00",
        "drop_difference": "20.00",
        "tips": "12.50",
        "wagered": "280.00",
        "theoretical_win": "2.92",  # 220 of opening bets at 0.6612%, and a Bonus of 15 at 9.77%
        "win_percent_of_wagered": -19.64,
        "rounds": 4,
        "void_rounds": 1,
        "rounds_not_keyed": 0,
        "rounds_an_hour": 2.0,
        "exceptions": 3,
        "exceptions_waiting": 1,
    }
    assert values(found["by_wager"]) == [
        ("main", 4, 11, "265.00", "-75.00", -28.3),
        ("bonus", 1, 1, "15.00", "15.00", 100.0),
    ]
    assert [row[:5] for row in values(found["by_box"])] == [
        (1, 4, 7, "180.00", "-135.00"),
        (2, 3, 5, "100.00", "75.00"),
    ]
    assert [row[:5] for row in values(found["by_dealer"])] == [
        ("Marta", 2, 7, "125.00", "25.00"),
        ("Luca", 2, 5, "155.00", "-85.00"),
    ]
    assert values(found["by_player"]) == [
        # She opened with 20, 20, 20 + 10 and 45, and won 30 − 20 + 10 + 90, and 5 too much.
        ("Ann", 1800, 4, "28.75", "160.00", "200.00", "5.00", "115.00"),
        ("Unnamed, box 1, position 2", 1200, 3, "10.00", "30.00", "0.00", "0.00", "15.00"),
        ("Unnamed, box 2, position 1", 1200, 3, "25.00", "90.00", "100.00", "0.00", "-65.00"),
    ]
    assert [row["running"] for row in found["rounds"]] == ["-45.00", "25.00", "30.00", "-60.00", "-60.00"]
    assert [row["amount"] for row in found["movements"]] == ["500.00", None, "-200.00", "-5.00"]


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_first_page_carries_the_figures_and_is_the_one_signed(pit, worked, paper):
    first, *rest = pdf_pages(report(pit, worked), paper)
    for text in (
        "Closer 3,475.00 + Credits 200.00 + Drop, from buy-ins 300.00 − Opener 3,550.00 − Fills 500.00",
        "= Win −75.00",
        "Win by wagers −60.00 + Mispays and other payments −5.00 + Over or short −10.00",
        "−€75.00 €300.00 −25.00% −€60.00 −€10.00",
        "Two chips not found",
        "Dealer Luca Supervisor Marta",
        "one-person house",
        " ".join(pit.books.seal([worked]).split()),
    ):
        assert text in first
    assert "By wager" not in first
    assert all(
        title in " ".join(rest) for title in ("By wager", "By box", "By dealer", "By player", "Wrong table")
    )


@pytest.mark.parametrize("seed", range(4))
def test_a_true_count_has_no_variance_and_both_wins_agree(pit, seed):
    random = Random(seed)
    with pit.bulk():
        shift = pit.open_shift(table_id(pit), {1000_00: 50})
        # The tray is kept here, from what the dealer is shown, apart from the books.
        tray = 50_000_00
        for _round in range(25):
            random_round(shift, random)
            amount = random.randint(1, 40) * 5_00
            match random.choice(("buy-in", "fill", "credit", "voided", "tip", "nothing")):
                case "buy-in":
                    shift.float.buy_in(amount)
                    tray -= amount
                case "fill":
                    shift.float.fill(chips_for(amount))
                    tray += amount
                case "credit":
                    shift.float.credit(chips_for(amount))
                    tray -= amount
                case "voided":
                    shift.float.void(shift.float.buy_in(amount).id, "Keyed twice")
                case "tip":
                    shift.float.tip(amount)
        keyed_rounds = [keyed for keyed in pit.books.keyed_rounds(shift.id) if keyed.result]
        won = sum(keyed.state.result().bank_net for keyed in keyed_rounds)
        shift.float.count_closer(chips_for(tray + won))
        shift.close()
    figures = shift_figures(pit.books, shift.id)
    assert figures.takings.rounds == len(keyed_rounds) > 15
    assert (figures.takings.over_short, figures.takings.win, figures.takings.win_by_wagers) == (0, won, won)
    for tallies in (figures.by_wager, figures.by_box, figures.by_dealer):
        assert sum(each.house_win for each in tallies.values()) == won
    assert -sum(play.result for play in figures.by_player.values()) == figures.running[-1] == won
    assert sum(play.buy_ins for play in figures.by_player.values()) == figures.takings.drop


def test_an_open_shift_does_not_give_away_the_float(pit, clock):
    short_shift(pit, clock, WIN, opener={100_00: 40})
    shift = play_by_hand(pit, clock)
    shift.float.spot_count({100_00: 31})
    shift.float.count_closer({100_00: 32})
    today = date(2026, 3, 14)
    for document in (report(pit, shift.id), ExceptionReport(today, today).document(pit.books)):
        text = str(csv_rows(document)).replace(",", "")
        assert "Shown once the shift is closed" in text
        assert [
            hidden for hidden in ("3550", "3485", "3100.", "3200.", "385.", "285.") if hidden in text
        ] == []
    found = as_json(report(pit, shift.id))
    assert (found["shift"]["status"], found["summary"]["win_by_wagers"]) == ("open", "-60.00")


def test_an_amendment_is_dated_and_the_signed_figures_stay_in_view(pit, clock, worked):
    clock.advance(days=2)
    pit.closed_shifts.amend(worked, "closer", 3485_00, "Found under the rail")
    document = report(pit, worked)
    found = as_json(document)
    assert (found["summary"]["win"], found["summary"]["over_short"]) == ("-65.00", "0.00")
    assert values(found["amendments"])[0][:5] == (
        "2026-03-16T22:00:00+01:00",
        "closer",
        "3475.00",
        "3485.00",
        "Found under the rail",
    )
    first = pdf_pages(document)[0]
    assert "AMENDED" in first
    assert "the win was −€75.00 and the over or short −€10.00" in first


def test_with_no_drop_the_hold_is_undefined_and_an_empty_shift_still_prints(pit):
    shift = pit.open_shift(table_id(pit), OPENER)
    assert all(render(report(pit, shift.id), form) for form in FORMS)
    close_true(shift)
    summary = as_json(report(pit, shift.id))["summary"]
    assert (summary["win"], summary["hold_percent"], summary["rounds_an_hour"]) == ("0.00", None, None)
    assert all(render(report(pit, shift.id), form) for form in FORMS)


def test_with_no_opener_there_is_no_win_by_count(pit, clock):
    found = as_json(report(pit, short_shift(pit, clock, LOSE, opener=None)))
    assert (found["summary"]["win"], found["summary"]["win_by_wagers"]) == (None, "20.00")
    assert "no_opener" in found["notes"]


def test_rounds_not_keyed_are_said_to_make_the_figures_unreliable(pit):
    shift = pit.open_shift(table_id(pit), OPENER)
    shift.not_keyed(3)
    close_true(shift)
    assert "3 rounds were dealt but not keyed, so" in pdf_pages(report(pit, shift.id))[0]


def test_the_one_person_statement_follows_who_signed(pit, clock):
    alone = short_shift(pit, clock, WIN)
    second = pit.staff.add("Piero", "supervisor", PIN)
    pit.set_house(replace(pit.house, one_person=False))
    with pit.access.approved_by(second.id, PIN):
        together = short_shift(pit, clock, WIN)
    assert "one_person" in as_json(report(pit, alone))["notes"]
    assert "one_person" not in as_json(report(pit, together))["notes"]


def test_a_sample_house_is_marked_in_every_form(tmp_path, clock):
    with new_pit(tmp_path / "sample.db", clock, sample=True) as pit:
        document = report(pit, short_shift(pit, clock, WIN))
    assert all("Sample house" in page for page in pdf_pages(document))
    assert "Sample house" in str(csv_rows(document)[:4])
    assert "Sample house" in str(list(workbook(document)["Summary"].values)[:4])
    assert as_json(document)["sample"] is True


def test_awkward_names_stay_literal(pit):
    shift = pit.open_shift(table_id(pit), OPENER)
    for number, name in enumerate(AWKWARD_NAMES):
        shift.float.buy_in(10_00, f"bettor{number}")
        shift.name_bettor(f"bettor{number}", pit.players.add(name).id)
    document = report(pit, shift.id)
    assert [name for name in AWKWARD_NAMES if name not in " ".join(pdf_pages(document))] == []
    cells = [row[0] for row in workbook(document)["By player"].iter_rows(min_row=2, max_row=7)]
    assert {(cell.value, cell.data_type) for cell in cells} == {(name, "s") for name in AWKWARD_NAMES}


@pytest.mark.parametrize(
    ("opened", "day", "start", "end"),
    [
        (datetime(2026, 1, 31, 22, tzinfo=UTC), "2026-01-31", "31 Jan 2026 23:00", "1 Feb 2026 03:00"),
        (datetime(2026, 1, 31, 23, 30, tzinfo=UTC), "2026-01-31", "1 Feb 2026 00:30", "1 Feb 2026 04:30"),
        (datetime(2026, 3, 28, 22, tzinfo=UTC), "2026-03-28", "28 Mar 2026 23:00", "29 Mar 2026 04:00"),
        (datetime(2026, 10, 24, 21, tzinfo=UTC), "2026-10-24", "24 Oct 2026 23:00", "25 Oct 2026 02:00 CET"),
    ],
    ids=["midnight", "after midnight", "clocks forward", "clocks back"],
)
def test_four_hours_are_four_hours_on_any_night(pit, clock, opened, day, start, end):
    clock.now = opened
    shift = pit.open_shift(table_id(pit), OPENER)
    for _round in range(2):
        deal(shift, WIN, {1: 10_00})
        clock.advance(hours=2)
    close_true(shift)
    document = report(pit, shift.id)
    found = as_json(document)
    assert (found["shift"]["gaming_day"], found["summary"]["rounds_an_hour"]) == (day, 0.5)
    assert f"{start} {end} 4 h 00 min" in pdf_pages(document)[0]
