"""Refused approvals, the opener's second signature, and what the books then show."""

import pytest

from tablemgr.errors import Refusal
from tablemgr.overview.tables import read_overview
from tablemgr.pit.access import NeedsApproval, NotAllowed
from tablemgr.pit.rulings import Ruling
from tablemgr.reports.requests import ExceptionReport, PeriodReport, ShiftReport
from tablemgr.review.verification import verify
from tablemgr.store import events
from tablemgr.store.text import carryover
from tests.pit.helpers import OPENER, PIN, WIN, chips_for, deal, table_id, terms
from tests.reports.reading import as_json, pdf_pages, workbook


def close(crew):
    crew.shift.float.count_closer(chips_for(crew.pit.books.account(crew.shift.id).expected))
    with crew.signed_by(crew.supervisor):
        crew.shift.close()
    crew.be(crew.supervisor)
    return crew.pit.books, crew.shift.id


def latest(crew):
    return crew.pit.books.exceptions(waiting=True)[-1]


def refuse(crew, exception):
    with crew.signed_by(crew.manager):
        crew.pit.approvals.decline(exception.id, "No evidence")


def test_a_refusal_needs_a_reason_and_another_supervisor_and_is_final(crew):
    books, shift_id = close(crew)
    crew.pit.closed_shifts.amend(shift_id, "tips", 5_00, "Found later")
    exception = latest(crew)
    with pytest.raises(NeedsApproval):
        crew.pit.approvals.decline(exception.id, "Mine")
    crew.be(crew.manager)
    with pytest.raises(Refusal):
        crew.pit.approvals.decline(exception.id, " ")
    crew.pit.approvals.decline(exception.id, "No evidence")
    with pytest.raises(Refusal, match="not waiting"):
        crew.pit.approvals.approve(exception.id)
    # Another desk's approval, arriving late.
    crew.pit._writer.save(
        [events.Approved(exception.id, approver=crew.manager.id)], crew.manager.id, shift_id
    )
    row = books.exception(exception.id)
    assert (row.waiting, row.approver, row.declined_by) == (False, "", crew.manager.id)
    assert "one_person" not in as_json(ShiftReport(shift_id).document(books))["notes"]


def test_a_refused_amendment_is_taken_back_by_a_dated_one(crew, clock):
    books, shift_id = close(crew)
    crew.pit.closed_shifts.amend(shift_id, "closer", 3650_00, "Found later")
    clock.advance(days=1)
    refuse(crew, latest(crew))
    report, day = as_json(ShiftReport(shift_id).document(books)), books.shift(shift_id).day
    assert (report["summary"]["win"], report["summary"]["exceptions_not_approved"]) == ("0.00", 1)
    assert [(each["time"][:10], each["after"], each["approved_by"]) for each in report["amendments"]] == [
        ("2026-03-14", "3650.00", "not_approved"),
        ("2026-03-15", "3550.00", "Marta"),
    ]
    assert as_json(PeriodReport("day", day).document(books))["summary"]["win"] == "0.00"
    assert "Not approved by Marta: No evidence" in pdf_pages(ExceptionReport(day, day).document(books))[0]
    assert verify(books).differences == ()


@pytest.mark.parametrize(("order", "between"), [((0, 1), 3700_00), ((1, 0), 3600_00)])
def test_other_amendments_of_the_figure_stand(crew, order, between):
    books, shift_id = close(crew)
    crew.pit.closed_shifts.amend(shift_id, "closer", 3600_00, "One")
    crew.pit.closed_shifts.amend(shift_id, "closer", 3700_00, "Two")
    both = books.exceptions(waiting=True)[-2:]
    refuse(crew, both[order[0]])
    assert books.account(shift_id).closer == between
    refuse(crew, both[order[1]])
    assert books.account(shift_id).closer == 3550_00


def test_a_later_ruling_keeps_only_its_own_change(crew):
    deal(crew.shift, WIN, {1: 20_00})
    books, shift_id = close(crew)
    crew.pit.closed_shifts.amend(shift_id, "game", 100_00, "A guess")
    guess = latest(crew)
    crew.pit.cases.rule(crew.pit.cases.open(shift_id, 1, "Never dealt").id, Ruling("void", "record"), "True")
    refuse(crew, guess)
    assert books.account(shift_id).game == 0


def test_a_refused_drop_stops_counting_and_can_be_entered_again(crew):
    crew.shift.float.buy_in(200_00)
    books, shift_id = close(crew)
    crew.be(crew.manager)
    counter = crew.pit.staff.add("Carla", "supervisor", PIN)
    crew.be(counter)
    crew.pit.closed_shifts.count_drop(shift_id, 900_00)
    refuse(crew, latest(crew))
    summary = as_json(ShiftReport(shift_id).document(books))["summary"]
    assert (summary["counted_drop"], summary["drop"]) == (None, "200.00")
    crew.be(counter)
    crew.pit.closed_shifts.count_drop(shift_id, 210_00)
    assert books.account(shift_id).counted_drop == 210_00
    refuse(crew, latest(crew))
    assert books.account(shift_id).counted_drop is None


def test_an_opener_counted_alone_waits_and_play_goes_on(crew):
    crew.be(crew.manager)
    table = crew.pit.add_table("BJ 2", terms())
    crew.be(crew.dealer)
    shift = crew.pit.open_shift(table.id, OPENER)
    deal(shift, WIN, {1: 20_00})
    opener = latest(crew)
    assert opener.kind == "opener"
    with crew.signed_by(crew.supervisor):
        crew.pit.approvals.approve(opener.id)
    assert crew.pit.books.counts(shift.id)[0].approver == crew.supervisor.id


@pytest.mark.parametrize(("how", "waits"), [("carried", 0), ("for the dealer", 0), ("for themselves", 1)])
def test_which_matching_openers_wait(crew, how, waits):
    close(crew)
    dealer = crew.supervisor if how == "for themselves" else crew.dealer
    opener = None if how == "carried" else OPENER
    shift = crew.pit.open_shift(table_id(crew.pit), opener, dealer.id, continuing=True)
    assert len(crew.pit.books.exceptions(shift.id, waiting=True)) == waits


def test_a_supervisor_who_deals_is_kept_from_the_win(crew):
    deal(crew.shift, WIN, {1: 20_00})
    crew.be(crew.supervisor)
    assert crew.pit.access.may_read(crew.shift.row)
    crew.shift.set_dealer(crew.supervisor.id)
    with pytest.raises(NotAllowed, match="kept from whoever dealt"):
        crew.pit.access.require_to_read(crew.shift.row)
    with pytest.raises(NeedsApproval):
        crew.shift.float.spot_count(OPENER)
    own, other = (read_overview(crew.pit.books, each.id, {}) for each in (crew.supervisor, crew.manager))
    assert (own.takings.win_by_wagers, own.tables[0].figures.curve) == (0, ())
    assert other.takings.win_by_wagers == -20_00


def test_a_one_person_house_hides_no_report(pit, shift):
    assert pit.access.may_read(shift.row)


def test_buy_ins_and_tips_are_itemised(pit, shift):
    shift.float.buy_in(123_00)
    shift.float.void(shift.float.buy_in(77_00).id, "Keyed twice")
    shift.float.tip(2_50)
    short, full = (ShiftReport(shift.id, every).document(pit.books) for every in (False, True))
    assert [(each["buy_in"], each["tip"], each["voided"]) for each in as_json(short)["buy_ins_and_tips"]] == [
        ("123.00", None, None),
        (None, None, "77.00"),
        (None, "2.50", None),
    ]
    assert "Buy-ins and tips" in workbook(short).sheetnames
    assert "Buy-ins and tips" not in " ".join(pdf_pages(short))
    assert "Total 123.00 2.50" in " ".join(pdf_pages(full))


def test_amending_a_carried_closer_shows_on_the_next_shift(crew):
    books, shift_id = close(crew)
    assert not carryover.amendment_warning(books, books.shift(shift_id))
    following = crew.pit.open_shift(table_id(crew.pit), continuing=True)
    assert "opener of shift 2" in carryover.amendment_warning(books, books.shift(shift_id))
    crew.pit.closed_shifts.amend(shift_id, "closer", 3650_00, "Found later")
    assert books.account(following.id).opener == 3550_00
    assert "opener is €100 less" in pdf_pages(ShiftReport(following.id).document(books))[0]
    following.float.count_opener(chips_for(3650_00))
    assert not carryover.opener_warning(books, following.row)
