"""A house with one manager and some dealers, which is not set as one person's, is never stuck."""

import pytest

from tablemgr.errors import Refusal
from tablemgr.pit.access import NeedsApproval, NotAllowed
from tablemgr.review.verification import verify
from tablemgr.store.text.timeline import exception_detail
from tests.pit.auditing import close, day_report
from tests.pit.helpers import OPENER, PIN, WIN, chips_for, deal

SHORT = chips_for(3050_00)


@pytest.fixture
def small(crew):
    crew.be(crew.manager)
    crew.pit.staff.change(crew.supervisor.id, active=False)
    crew.supervisor = crew.manager
    crew.shift.float.buy_in(200_00)
    return crew


def counters(pit):
    return [(row["counted_by"], row["counter"]) for row in day_report(pit.books)["count_room"]]


def test_a_dealer_who_took_no_part_counts_and_the_manager_answers_for_a_difference(small):
    pit, other = small.pit, small.pit.staff.add("Ugo", "dealer", PIN)
    shift = close(small)
    with pytest.raises(NeedsApproval) as needed:
        pit.closed_shifts.count_drop(shift, 20_00)
    assert needed.value.signers == [other]
    for party in (small.dealer, small.manager):
        with small.signed_by(party), pytest.raises(NotAllowed):
            pit.closed_shifts.count_drop(shift, 20_00)
    with small.signed_by(other):
        pit.closed_shifts.count_drop(shift, 20_00)
        pit.closed_shifts.count_tips(shift, 0)
    assert counters(pit) == [("Ugo", "blind")] * 2
    (difference,) = pit.books.exceptions(waiting=True)
    pit.approvals.decline(difference.id, "A zero was left out")
    with small.signed_by(other):
        pit.closed_shifts.count_drop(shift, 200_00)
    pit.approvals.approve(pit.books.exceptions(waiting=True)[0].id)
    assert (pit.books.account(shift).counted_drop, pit.books.waiting_count()) == (200_00, 0)
    assert verify(pit.books).finding is None


def test_with_nobody_else_the_signer_counts_and_the_reports_say_so(small):
    pit, shift = small.pit, close(small)
    pit.closed_shifts.count_drop(shift, 200_00)
    (own,) = pit.books.exceptions(shift)
    assert (own.kind, own.waiting, counters(pit)) == ("own-count", False, [("Marta", "party")])
    assert exception_detail(own, pit.books).startswith("Counted drop: €200. Counted by somebody who dealt")


def test_a_manager_who_has_dealt_can_still_count_close_and_answer_but_sees_nothing_early(small):
    pit, shift = small.pit, small.shift
    deal(shift, WIN, {1: 10_00})
    assert shift.float.spot_count(SHORT).expected is None
    shift.float.count_opener(OPENER, as_it_stands=False)
    shift.float.count_closer(chips_for(3000_00))
    with small.signed_by(small.dealer):
        assert shift.sign_closer().expected is None
        shift.close()
    waiting = pit.books.exceptions(waiting=True)
    assert [each.kind for each in waiting] == ["opener", "recount", "variance"]
    for each in waiting:
        with pytest.raises(NeedsApproval):
            pit.approvals.approve(each.id, "Looked into")
        with small.signed_by(small.manager), pytest.raises(Refusal):
            pit.approvals.approve(each.id, "Looked into")
        with small.signed_by(small.dealer):
            pit.approvals.approve(each.id, "Looked into")
    assert pit.books.waiting_count() == 0
