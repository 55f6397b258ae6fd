import pytest
from msgspec.structs import replace
from sqlalchemy import event

from tablemgr.games import commands, game
from tablemgr.overview.tables import read_overview
from tablemgr.overview.watching import felt_of
from tablemgr.pit.access import NotAllowed
from tablemgr.pit.rulings import Ruling
from tablemgr.play.keypad import Keypad
from tablemgr.reports.figures import period
from tablemgr.reports.figures.shift import shift_figures
from tablemgr.store import casebook
from tests.pit.helpers import (
    BLACKJACK,
    LOSE,
    PIN,
    WIN,
    chips_for,
    deal,
    table_id,
    terms,
)
from tests.reports.playing import close_true


class Desk:
    """Checks at every look that what was carried over from the last is what a first look finds."""

    def __init__(self, pit, clock):
        self.pit, self.clock, self.known = pit, clock, {}

    def look(self, viewer=""):
        overview = read_overview(self.pit.books, viewer, self.known, self.clock())
        assert overview == read_overview(self.pit.books, viewer, {}, self.clock())
        self.known = overview.known()
        return overview

    def waiting(self):
        return [(alert.kind, alert.detail) for alert in self.look().waiting]

    def acknowledge_all(self):
        self.pit.approvals.acknowledge(*(alert.id for alert in self.look().waiting))


@pytest.fixture
def desk(pit, clock):
    return Desk(pit, clock)


def test_a_tables_figures_are_its_reports(pit, shift, desk, clock):
    other = pit.open_shift(pit.add_table("BJ 2", terms()).id)
    pit.open_shift(pit.add_table("Salon", game("vingt-et-un").terms(1_00, 10_00, {})).id)
    pit.add_table("Unused", terms())
    shift.float.buy_in(200_00)
    for cards in (LOSE, LOSE, BLACKJACK):
        clock.advance(minutes=1)
        deal(shift, cards, {1: 20_00})
        desk.look()
    shift.name_bettor("box1", pit.players.add("Dvořák").id)
    deal(other, LOSE, {1: 50_00})
    overview = desk.look()
    figures, report = overview.tables[0].figures, shift_figures(pit.books, shift.id)
    assert (figures.takings, figures.pace) == (report.takings, report.rounds_an_hour)
    assert (figures.in_float, figures.pace, figures.curve) == (3360_00, 60, (0, 20_00, 40_00, 10_00))
    assert (figures.players, figures.named) == (1, ("Dvořák",))
    assert (overview.takings.win_by_wagers, overview.takings.drop, len(overview.in_play)) == (
        60_00,
        200_00,
        3,
    )
    shift.table.play(commands.Bet(2, 1, "newcomer", 10_00))
    assert desk.look().players == 3
    for _bet_then_enter_then_card in range(3):
        shift.table.undo()
    assert desk.look().takings.win_by_wagers == 90_00


def test_the_pit_screen_and_both_reports_agree_on_rounds_and_wagered(pit, shift, desk):
    def rounds_and_wagered():
        report = shift_figures(pit.books, shift.id)
        assert desk.look().tables[0].figures.takings == report.takings
        assert (report.total.rounds, report.total.wagered) == (report.takings.rounds, report.takings.wagered)
        (line,) = period.shift_takings(pit.books, report.shift.day, report.shift.day)
        assert line.takings == (report.takings if report.shift.closed_at else None)
        return report.takings.rounds, report.takings.wagered

    def rule(number, ruling):
        pit.cases.rule(pit.cases.open(shift.id, number, "Disputed").id, ruling, "Seen on camera")

    assert rounds_and_wagered() == (0, 0)
    deal(shift, WIN, {1: 20_00})
    deal(shift, "5")
    assert rounds_and_wagered() == (1, 20_00)
    shift.table.play(commands.Void())
    assert rounds_and_wagered() == (1, 20_00)
    deal(shift, "5 9 6 K s 8", {1: 30_00})
    assert rounds_and_wagered() == (2, 50_00)
    deal(shift, "K K 9 Q 7", {2: 15_00})
    shift.table.play(commands.KillHand(commands.Spot(1, 1)))
    deal(shift, "s 8")
    assert rounds_and_wagered() == (3, 65_00)
    close_true(shift)
    assert rounds_and_wagered() == (3, 65_00)
    hit = casebook.history(pit.books, shift.id, 3).keyed.script
    fourth_card = [index for index, each in enumerate(hit) if isinstance(each, commands.Deal)][3]
    rule(3, Ruling("corrected", "record", (*hit[:fourth_card], commands.Double(), *hit[fourth_card:])))
    assert rounds_and_wagered() == (3, 95_00)
    rule(1, Ruling("void", "record"))
    assert rounds_and_wagered() == (2, 75_00)


@pytest.mark.parametrize(("one_person", "shown"), [(False, (True, None, 0)), (True, (False, 3570_00, 20_00))])
def test_a_tables_dealer_sees_its_float_and_result_only_in_a_one_person_house(
    pit, shift, desk, one_person, shown
):
    pit.set_house(replace(pit.house, one_person=one_person))
    deal(shift, LOSE, {1: 20_00})
    figures = desk.look(pit.access.user.id).tables[0].figures
    assert (figures.blind, figures.in_float, figures.takings.win_by_wagers) == shown


def test_a_call_comes_first_and_is_acknowledged_without_being_approved(pit, shift, desk):
    deal(shift, "K 9 Q s 8", {1: 500_00})
    deal(shift, "5 9 6")
    shift.table.play(commands.Double())
    deal(shift, "K s 8")
    shift.call_supervisor()
    assert desk.waiting() == [("call", "Round 2"), ("payout", "€1,000 · Round 2")]
    seal = pit.books.seal([shift.id])
    desk.acknowledge_all()
    assert [(alert.seen_by, bool(alert.seen_at)) for alert in desk.look().alerts] == [("Marta", True)] * 2
    assert [row.kind for row in pit.books.exceptions(waiting=True)] == ["call"]
    assert pit.books.seal([shift.id]) == seal


def test_a_dealer_cannot_acknowledge(pit, shift):
    pit.access.sign_in(pit.staff.add("Luca", "dealer", PIN).id, PIN)
    with pytest.raises(NotAllowed):
        pit.approvals.acknowledge("anything")


def test_a_payout_is_large_by_the_houses_setting(pit, shift, desk):
    deal(shift, BLACKJACK, {1: 100_00})
    for least, expected in ((150_01, []), (150_00, [("payout", "€150 · Round 1")]), (0, [])):
        pit.set_house(replace(pit.house, large_payout=least))
        assert desk.waiting() == expected


def test_a_fill_is_due_again_only_after_a_fill(shift, desk):
    due = [("fill", "Below 30% of the opener")]
    shift.float.buy_in(2485_00)
    assert desk.waiting() == []
    shift.float.buy_in(1)
    assert desk.waiting() == due
    desk.acknowledge_all()
    shift.float.buy_in(100_00)
    assert desk.waiting() == []
    shift.float.fill({100_00: 10})
    shift.float.buy_in(1000_00)
    assert desk.waiting() == due


def test_a_variance_outlives_its_shift_and_a_recount_clears_it(pit, shift, desk, clock):
    shift.float.count_closer(chips_for(3000_00))
    assert desk.waiting() == [("variance", "Closer: €550 short")]
    shift.float.count_closer(chips_for(3525_00))
    assert desk.waiting() == []
    shift.float.count_closer(chips_for(3600_00))
    shift.close("Counted thrice")
    pit.open_shift(table_id(pit), continuing=True)
    clock.advance(hours=20)
    assert desk.waiting() == [("variance", "Closer: €50 over")]


def test_only_undos_close_together_are_a_run(shift, desk):
    def play(undos):
        shift.table.play(commands.Shuffle())
        deal(shift, "K", {1: 10_00})
        for _undo in range(undos):
            deal(shift, "2")
            shift.table.undo()
        deal(shift, WIN[2:])

    for undos in (3, *[0] * 9, 3):
        play(undos)
    assert desk.waiting() == []
    play(3)
    play(1)
    assert desk.waiting() == [("undo", "6 in 2 rounds · Round 12")]


def test_a_look_walks_no_table_that_grows_with_the_history(pit, shift):
    deal(shift, WIN, {1: 10_00})
    database, asked = pit.books.database, []
    event.listen(database.connection, "before_cursor_execute", lambda *call: asked.append(call[2:4]))
    read_overview(pit.books, "", {})
    steps = [
        step[-1]
        for sql, values in asked
        for step in database.driver.execute(f"EXPLAIN QUERY PLAN {sql}", values)
    ]
    scanned = {step.split()[1] for step in steps if step.startswith("SCAN") and "subquery" not in step}
    assert scanned <= {"house", "staff", "gaming_tables", "set_aside", "unsent_rulings", "CONSTANT"}


def test_the_watched_felt_is_the_dealers(pit, shift):
    deal(shift, "K 9 6", {3: 25_00})
    shift.name_bettor("box3", pit.players.add("Rossi").id)
    assert felt_of(pit.books, shift.table_id) == Keypad(shift.table, shift.name_of).screen()
    assert felt_of(pit.books, pit.add_table("Idle", terms()).id) is None


def test_those_who_sit_out_or_wait_are_players_until_they_leave(pit, shift, desk):
    deal(shift, LOSE, {1: 20_00})
    shift.name_bettor("box1", pit.players.add("Rossi").id)
    shift.people.sit_out("box1")
    shift.people.buy_in(200_00)
    figures = desk.look().tables[0].figures
    assert (figures.players, figures.named) == (2, ("Rossi",))
    shift.people.leave("box1", 0)
    assert desk.look().players == 1
