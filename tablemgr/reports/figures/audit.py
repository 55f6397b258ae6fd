"""A gaming day as its auditor sees it: what is unfinished, its sign-offs, and what has changed since."""

from datetime import date
from typing import Any, cast

from sqlalchemy import func, select

from tablemgr.records import Record
from tablemgr.reports.figures.takings import Takings, add_up, takings_of
from tablemgr.store import audit, casebook, count_room, derived
from tablemgr.store.audit import DayState, SignOff
from tablemgr.store.books import Books
from tablemgr.store.events import DayFigures
from tablemgr.store.rows import FloatAccount, ShiftRow
from tablemgr.store.text.after_audit import LaterChange, later_changes


class AuditedDay(Record, frozen=True):
    state: DayState
    sign_offs: list[SignOff]
    changes: list[LaterChange]

    @property
    def unsigned_changes(self) -> int:
        return sum(not change.signed_off for change in self.changes)


def audited_day(books: Books, day: date) -> AuditedDay:
    with books.snapshot():
        state, sign_offs = audit.day_state(books, day), audit.sign_offs(books, day)
        return AuditedDay(state, sign_offs, later_changes(books, state, sign_offs))


def takings_in(figures: DayFigures) -> Takings:
    """The drop, win and tips that follow from a day's figures. Those have no rounds or amount wagered."""
    shifts = (cast(dict[str, Any], each) for each in figures.values() if each)
    return add_up(takings_of(FloatAccount(**each, rounds=0, wagered=0)) for each in shifts)


def uncounted_drops(state: DayState) -> int:
    return sum(each["counted_drop"] is None for each in state.figures.values() if each)


def waiting_and_undecided(books: Books, state: DayState) -> tuple[int, int]:
    """How many of the day's exceptions await approval, and how many of its cases a ruling."""
    ids, exceptions, cases = list(state.figures), derived.exceptions.c, derived.cases.c
    waiting = select(func.count()).where(exceptions.shift.in_(ids), exceptions.waiting)
    undecided = select(func.count()).where(cases.shift.in_(ids), cases.status.in_(casebook.UNDECIDED))
    return books.database.value(waiting), books.database.value(undecided)


def counted_twice(books: Books, day: date) -> list[ShiftRow]:
    """Shifts with two counts of one box, as two desks can make while one is cut off from the server."""
    boxes = [(entry.shift, type(entry.event)) for entry in count_room.counts_of_day(books, day)]
    return [books.shift(each) for each in dict.fromkeys(box[0] for box in boxes if boxes.count(box) > 1)]


def counted_by_a_signer(books: Books, state: DayState) -> list[ShiftRow]:
    """Shifts with a box counted by whoever signed their close, as a one-person house allows."""
    counters = {(entry.shift, entry.keyed_by) for entry in count_room.counts_of_day(books, state.day)}
    return [each for each in state.shifts if counters & {(each.id, each.closed_by), (each.id, each.approver)}]
