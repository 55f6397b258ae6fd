"""What an auditor must be able to see afterwards."""

from datetime import date

import pytest
from msgspec.structs import replace
from sqlalchemy import event

from tablemgr.pit.access import NotAllowed
from tablemgr.reports import requests
from tablemgr.reports.figures.period import shift_takings
from tests.pit.helpers import LOSE, OPENER, PIN, chips_for, deal, table_id
from tests.reports.playing import close_by_hand, play_by_hand, short_shift
from tests.reports.reading import as_json, pdf_pages

DAY = date(2026, 3, 14)


@pytest.fixture
def people(pit):
    """Marta the manager is signed in, and nobody signs alone."""
    pit.set_house(replace(pit.house, one_person=False))
    roles = {"Dina": "dealer", "Sergio": "supervisor"}
    return {name: pit.staff.add(name, role, PIN).id for name, role in roles.items()}


def signed_open(pit, people):
    with pit.access.approved_by(people["Sergio"], PIN):
        return pit.open_shift(table_id(pit), OPENER)


def close(pit, shift, second, *counts):
    for amount in counts or [3550_00]:
        shift.float.count_closer(chips_for(amount))
    with pit.access.approved_by(second, PIN):
        shift.close("Looked twice")


def report(pit, shift_id):
    return as_json(requests.ShiftReport(shift_id).document(pit.books))


def first_page(pit, request, paper="a4"):
    return pdf_pages(request.document(pit.books), paper)[0]


def count_drop(pit, shift, amount):
    """As a supervisor who did not sign the close."""
    pit.access.sign_in(pit.staff.add("Carla", "supervisor", PIN).id, PIN)
    pit.closed_shifts.count_drop(shift.id, amount)


def flagged(pit, shift_id):
    return [(row["kind"], row["text"], row["approved_by"]) for row in report(pit, shift_id)["exceptions"]]


def test_a_false_count_to_learn_the_expected_float_is_an_exception(pit, people):
    pit.access.sign_in(people["Dina"], PIN)
    shift = signed_open(pit, people)
    close(pit, shift, people["Sergio"], 50, 3545_00)
    text = "The closer was counted again, and its over or short went from −€3,549.50 to −€5"
    assert flagged(pit, shift.id) == [("recount", text, "waiting")]
    assert "counted 2 times. At the first count, the over or short was −€3,549.50" in first_page(
        pit, requests.ShiftReport(shift.id)
    )


@pytest.mark.parametrize(
    ("counts", "kinds"), [((3545_00, 3550_00), ["recount"]), ((3500_00, 3500_00), ["variance"])]
)
def test_only_a_confirming_recount_is_not(pit, people, counts, kinds):
    shift = signed_open(pit, people)
    close(pit, shift, people["Sergio"], *counts)
    assert [row.kind for row in pit.books.exceptions(shift.id)] == kinds


def test_a_supervisor_who_deals_is_refused_the_expected_float(pit, people):
    shift = pit.open_shift(table_id(pit), OPENER)
    with pytest.raises(NotAllowed, match="kept from whoever dealt"):
        shift.float.expected()
    pit.access.sign_in(people["Sergio"], PIN)
    assert shift.float.expected() == 3550_00


def test_closing_with_no_opener_is_an_exception(pit, people):
    shift = pit.open_shift(table_id(pit))
    close(pit, shift, people["Sergio"])
    text = "The shift was closed with no opener counted, so it has no over or short\nNote: Looked twice"
    assert flagged(pit, shift.id) == [("opener", text, "Sergio")]


@pytest.mark.parametrize("drop", [275_00, 200_00])
def test_the_counted_drop_is_dated_and_flagged_when_far_from_the_buy_ins(pit, people, clock, drop):
    shift = signed_open(pit, people)
    shift.float.buy_in(300_00)
    close(pit, shift, people["Sergio"], 3250_00)
    clock.advance(days=1)
    count_drop(pit, shift, drop)
    far = [("drop", "The counted drop is €200, but the recorded buy-ins are €300", "waiting")]
    assert flagged(pit, shift.id) == (far if drop == 200_00 else [])
    assert "Carla entered the counted drop on 15 Mar 2026 20:00" in first_page(
        pit, requests.ShiftReport(shift.id)
    )


def test_a_later_approval_shows_beside_what_it_approved(pit, people):
    close(pit, pit.open_shift(table_id(pit), OPENER), people["Sergio"])
    shift = pit.open_shift(table_id(pit), chips_for(3555_00))
    shift.float.adjust("mispay", 5_00, "box1", "Paid 15 for 10")
    close(pit, shift, people["Sergio"])
    pit.closed_shifts.amend(shift.id, "closer", 3551_00, "Under the tray")
    page = first_page(pit, requests.ShiftReport(shift.id))
    assert "An amendment still awaits approval" in page
    assert "Closer, as amended 3,551.00" in page
    pit.access.sign_in(people["Sergio"], PIN)
    for row in pit.books.exceptions(waiting=True):
        pit.approvals.approve(row.id)
    found = report(pit, shift.id)
    assert [found[key][0]["approved_by"] for key in ("counts", "movements", "amendments")] == ["Sergio"] * 3
    assert "awaits" not in found["notes"]["amended"]


@pytest.mark.parametrize(
    ("second", "lines"),
    [("Dina", "Dealer Dina Supervisor Marta"), ("Sergio", "Dealer Marta Supervisor Sergio")],
)
def test_signers_print_under_the_roles_that_they_held(pit, people, clock, second, lines):
    shift = pit.open_shift(table_id(pit), OPENER)
    with pit.access.approved_by(people[second], PIN):
        slip = shift.float.fill({5_00: 1})
    close(pit, shift, people[second], 3555_00)
    clock.advance(days=30)
    pit.staff.change(people["Dina"], role="supervisor")
    pit.staff.change(people["Sergio"], role="dealer")
    assert lines in first_page(pit, requests.SlipReport(slip.id))
    assert lines in first_page(pit, requests.ShiftReport(shift.id))


def test_signing_alone_is_still_stated_once_the_setting_is_off_again(pit, people):
    shift = pit.open_shift(table_id(pit), OPENER)
    with pit.access.approved_by(people["Sergio"], PIN):
        proper = shift.float.fill({5_00: 1})
        pit.set_house(replace(pit.house, one_person=True))
    alone = shift.float.credit({5_00: 1})
    shift.float.void(shift.float.buy_in(50_00).id, "Keyed twice")
    pit.set_house(replace(pit.house, one_person=False))
    close(pit, shift, people["Sergio"])

    def stated(request):
        return "one_person" in as_json(request.document(pit.books))["notes"]

    assert stated(requests.ShiftReport(shift.id))
    assert stated(requests.SlipReport(alone.id))
    assert stated(requests.PeriodReport("month", DAY))
    assert stated(requests.ExceptionReport(DAY, DAY))
    assert not stated(requests.SlipReport(proper.id))
    assert not stated(requests.PeriodReport("day", date(2026, 3, 15)))


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_an_eventful_summary_keeps_its_signatures_on_the_first_page(pit, clock, paper):
    shift = play_by_hand(pit, clock)
    shift.float.count_closer(OPENER)
    shift.not_keyed(2)
    close_by_hand(shift)
    pit.closed_shifts.count_drop(shift.id, 100_00)
    pit.closed_shifts.amend(shift.id, "closer", 3480_00, "Under the tray")
    assert "Manager or accounts" in first_page(pit, requests.ShiftReport(shift.id), paper)


def test_an_ordinary_summary_has_room_for_its_chart(pit, people):
    shift = pit.open_shift(table_id(pit), OPENER)
    deal(shift, LOSE, {1: 20_00})
    close(pit, shift, people["Sergio"], 3570_00)
    count_drop(pit, shift, 0)
    assert "round by round" in first_page(pit, requests.ShiftReport(shift.id))


def test_renaming_a_bettor_after_a_hand_over_marks_the_closed_shift(pit, people):
    shift = signed_open(pit, people)
    deal(shift, LOSE, {1: 20_00})
    shift.name_bettor("box1", pit.players.add("Ann").id)
    close(pit, shift, people["Sergio"], 3570_00)
    assert flagged(pit, shift.id) == []
    seal = pit.books.seal([shift.id])
    following = pit.open_shift(table_id(pit), continuing=True)
    following.name_bettor("box1", pit.players.add("Bob").id)
    moved = [("player", "A bettor's settled wagers were moved from Ann to Bob", None)]
    assert flagged(pit, shift.id) == flagged(pit, following.id) == moved
    assert pit.books.seal([shift.id]) != seal


def test_a_period_takes_no_more_queries_for_more_shifts(pit, clock):
    def queries():
        made = []
        with pit.books.snapshot() as connection:
            event.listen(connection, "before_cursor_execute", lambda *query: made.append(query))
            lines = shift_takings(pit.books, DAY, DAY)
        return len(made), [line.takings.win for line in lines]

    short_shift(pit, clock, LOSE)
    for_one, _wins = queries()
    pit.closed_shifts.amend(short_shift(pit, clock, LOSE), "closer", 3475_00, "Under the tray")
    short_shift(pit, clock, LOSE)
    assert queries() == (for_one, [20_00, 25_00, 20_00])
