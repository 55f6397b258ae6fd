import pytest

from tablemgr.errors import Refusal
from tablemgr.pit.access import NotAllowed
from tablemgr.review.verification import verify
from tablemgr.store import count_room
from tablemgr.store.banknotes import banknotes_of
from tablemgr.store.text.timeline import timeline
from tests.pit.auditing import close, day_report
from tests.pit.helpers import OPENER, PIN, WIN, deal, table_id


def waiting(pit):
    return [(each.shift.number, each.drop_waits, each.tips_wait) for each in count_room.waiting(pit.books)]


def test_whoever_signed_the_close_has_no_way_to_set_what_its_boxes_held(crew):
    closed, shift = crew.pit.closed_shifts, close(crew)
    cheats = [
        lambda: closed.count_drop(shift, 10_00),
        lambda: closed.amend(shift, "counted_drop", 10_00, "As counted"),
        lambda: closed.count_tips(shift, 10_00),
    ]
    for counted in (False, True):
        crew.be(crew.supervisor)
        for cheat in cheats:
            with (
                crew.signed_by(crew.manager),
                pytest.raises(NotAllowed, match="Sergio dealt in this shift or signed"),
            ):
                cheat()
        if not counted:
            crew.be(crew.manager)
            closed.count_drop(shift, 0)
            closed.count_tips(shift, 20_00)
            cheats.append(lambda: closed.amend(shift, "tips", 10_00, "As counted"))


def test_one_person_counts_their_own_boxes(pit, shift):
    shift.float.count_closer(OPENER)
    shift.close()
    pit.closed_shifts.count_drop(shift.id, 10_00)
    assert pit.books.account(shift.id).counted_drop == 10_00


def test_a_drop_by_banknote_keeps_its_notes_and_its_coins(crew):
    crew.shift.float.buy_in(250_00)
    assert waiting(crew.pit) == []
    pit, shift = crew.pit, close(crew)
    for notes, cause in (
        ({25_00: 1}, "no €25 banknote"),
        ({50_00: -1}, "below 0"),
        ({500_00: 1}, "more than"),
    ):
        with pytest.raises(Refusal, match=cause):
            pit.closed_shifts.count_drop(shift, 242_50, notes)
    assert waiting(pit) == [(1, True, True)]
    pit.closed_shifts.count_drop(shift, 242_50, {20_00: 2, 50_00: 4, 5_00: 0})
    assert waiting(pit) == [(1, False, True)]
    (row,) = day_report(pit.books)["count_room"]
    assert (row["counted_by"], found := " ".join(row["banknotes"].split()), row["amount"]) == (
        "Marta",
        "4 × €50 + 2 × €20 + €2.50",
        "242.50",
    )
    assert timeline(pit.books, shift)[-1].detail == found
    assert banknotes_of("CHF")[0] == 1000_00


def test_a_refused_drop_waits_again(crew):
    pit, shift = crew.pit, close(crew)
    pit.closed_shifts.count_tips(shift, 0)
    pit.closed_shifts.count_drop(shift, 500_00, {500_00: 1})
    assert waiting(pit) == []
    with crew.signed_by(crew.supervisor):
        pit.approvals.decline(pit.books.exceptions(waiting=True)[0].id, "Another table's box")
    assert waiting(pit) == [(1, True, False)]
    pit.closed_shifts.count_drop(shift, 5_00, {5_00: 1})
    assert waiting(pit) == []
    assert "1 × €5" in timeline(pit.books, shift)[-1].detail


@pytest.mark.parametrize(("found", "flagged"), [(140_00, []), (75_00, []), (74_00, ["tip-box"])])
def test_the_tip_box_stands_for_the_tips_and_only_a_shortfall_is_an_exception(crew, found, flagged):
    crew.shift.float.tip(100_00)
    pit, shift = crew.pit, close(crew)
    pit.closed_shifts.count_tips(shift, found)
    summary = day_report(pit.books)["summary"]
    assert (summary["tips"], summary["win"]) == (f"{found // 100}.00", "0.00")
    assert [each.kind for each in pit.books.exceptions(waiting=True)] == flagged
    with pytest.raises(Refusal, match="has been counted"):
        pit.closed_shifts.count_tips(shift, 100_00)
    assert verify(pit.books).finding is None


def test_an_earlier_amendment_does_not_outlast_the_tip_box(crew):
    pit, shift = crew.pit, close(crew)
    pit.closed_shifts.amend(shift, "tips", 5_00, "Not keyed")
    pit.closed_shifts.count_tips(shift, 30_00)
    assert pit.books.account(shift).tips == 30_00


def test_an_old_tip_box_leaves_the_list_but_an_old_drop_box_never_does(crew, clock):
    pit, shift = crew.pit, close(crew)
    clock.advance(days=count_room.TIP_BOX_DAYS)
    pit.open_shift(table_id(pit))
    assert waiting(pit) == [(1, True, True)]
    pit.closed_shifts.count_drop(shift, 0)
    assert waiting(pit) == []


def test_the_report_says_whether_the_counter_could_read_the_buy_ins(crew):
    pit, shift = crew.pit, close(crew)
    other = pit.staff.add("Ugo", "dealer", PIN)
    with crew.signed_by(other):
        pit.closed_shifts.count_drop(shift, 0, blind=True)
    pit.closed_shifts.count_tips(shift, 0)
    rows = day_report(pit.books)["count_room"]
    assert [(row["counted_by"], row["counter"]) for row in rows] == [("Ugo", "blind"), ("Marta", "reader")]


def test_a_supervisor_who_dealt_does_not_count_though_others_signed(crew):
    crew.be(crew.manager)
    deal(crew.shift, WIN, {1: 10_00})
    shift = close(crew)
    crew.pit.staff.add("Vera", "supervisor", PIN)
    with pytest.raises(NotAllowed, match="Marta dealt"):
        crew.pit.closed_shifts.count_drop(shift, 0)
