"""The sample's count room and audit. It draws nothing at random, so the rounds do not depend on it."""

from contextlib import nullcontext
from datetime import timedelta

from tablemgr.demo.house import PINS, SampleHouse
from tablemgr.i18n import _
from tablemgr.pit.shift import Shift
from tablemgr.store import audit


def void_a_slip(casino: SampleHouse, shift: Shift) -> None:
    with casino.approved():
        shift.float.void(shift.float.fill({25_00: 40}).id, _("Written for the wrong table. No chips moved."))


def leave_a_player_short(casino: SampleHouse, shift: Shift) -> None:
    """Records that the last round's best wager got a chip less than its due, which is still owed."""
    last = shift.table.shown
    if last.result and last.result.wagers:
        best = max(last.result.wagers, key=lambda wager: wager.net or 0)
        with casino.approved():
            casino.pit.cases.mispay(shift, last.number, best.key, (best.net or 0) - 5_00)


def count_boxes(casino: SampleHouse, shift_id: str) -> None:
    """The supervisor signed the close, so the manager counts, with a dealer for the drop."""
    account, closed = casino.pit.books.account(shift_id), casino.pit.closed_shifts
    casino.sign_in("manager")
    notes, left = {}, account.buy_ins
    for note, share in ((200_00, 8), (100_00, 3), (50_00, 1)):
        notes[note] = left // share // note
        left -= note * notes[note]
    dealers = casino.pit.access.blind_counters(casino.pit.books.shift(shift_id))
    with casino.pit.access.approved_by(dealers[0].id, PINS["dealer"]) if dealers else nullcontext():
        closed.count_drop(shift_id, account.buy_ins, notes, blind=True)
    closed.count_tips(shift_id, account.tips)


def sign_off_earlier_days(casino: SampleHouse) -> None:
    """Signs off every day but last night, and then amends the latest of those."""
    pit, last_night = casino.pit, casino.today - timedelta(days=1)
    earlier = [each.day for each in audit.days(pit.books) if each.day < last_night and not each.still_open]
    with pit.bulk():
        casino.sign_in("auditor")
        states = [audit.day_state(pit.books, day) for day in reversed(earlier)]
        for state in states:
            pit.audit.sign_off(state, _("Slips agreed with the cage's copies."))
        for shift in [shift for state in states for shift in state.shifts if shift.has_float][-1:]:
            casino.now += timedelta(minutes=10)
            casino.sign_in("manager")
            with casino.approved():
                drop = (pit.books.account(shift.id).counted_drop or 0) + 50_00
                pit.closed_shifts.amend(
                    shift.id, "counted_drop", drop, _("A note was found caught in the box's lid.")
                )
