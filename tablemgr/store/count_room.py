"""Reading the count room's work: the boxes that wait, and those that were counted."""

from datetime import date, timedelta
from typing import NamedTuple

from sqlalchemy import exists, func, select

from tablemgr.journal import chain, schema
from tablemgr.store import derived, events
from tablemgr.store.books import Books
from tablemgr.store.entries import Entry, tag_of
from tablemgr.store.rows import ShiftRow

TIP_BOX_DAYS = 7
"""Gaming days for which an uncounted tip box stays listed, since not every house counts them by table."""
_shifts, _activity = derived.shifts.c, derived.activity.c
_TIPS_COUNTED = exists().where(derived.tip_counts.c.shift == _shifts.id)


class Boxes(NamedTuple):
    """A closed shift's two boxes. It holds no amount, so that a list of them is blind."""

    shift: ShiftRow
    drop_waits: bool
    tips_wait: bool


def tips_counted(books: Books, shift_id: str) -> bool:
    return bool(books.database.value(select(_shifts.id).where(_shifts.id == shift_id, _TIPS_COUNTED)))


def boxes_of(books: Books, shift: ShiftRow) -> Boxes:
    return Boxes(shift, books.account(shift.id).counted_drop is None, not tips_counted(books, shift.id))


def waiting(books: Books, skip: int = 0, limit: int | None = None) -> list[Boxes]:
    """The closed shifts with a box still to count, the latest first."""
    changes = derived.amendments.c
    last_change = (
        select(func.coalesce(changes.after, -1))
        .where(changes.shift == _shifts.id, changes.figure == "counted_drop")
        .order_by(changes.arrival.desc())
        .limit(1)
        .scalar_subquery()
    )
    drop_waits = func.coalesce(last_change, _shifts.counted_drop, -1) < 0
    with books.snapshot() as connection:
        if (latest := connection.scalar(select(func.max(_shifts.day)))) is None:
            return []
        recent = _shifts.day > latest - timedelta(days=TIP_BOX_DAYS)
        query = (
            select(_shifts.id, drop_waits, _TIPS_COUNTED)
            .where(_shifts.has_float, _shifts.closed_at.is_not(None), drop_waits | (recent & ~_TIPS_COUNTED))
            .order_by(_shifts.closed_at.desc(), _shifts.id)
        )
        rows = connection.execute(query.offset(skip).limit(limit)).all()
        return [Boxes(books.shift(shift), bool(drop), not tips) for shift, drop, tips in rows]


def counts_of_day(books: Books, day: date) -> list[Entry]:
    """Every count of a drop box or a tip box of the day's shifts, in order."""
    tags = [tag_of(events.DropCounted), tag_of(events.TipsCounted)]
    query = chain.STORED.join(derived.activity, schema.of_entry(derived.activity)).where(
        _activity.shift.in_(select(_shifts.id).where(_shifts.day == day)), _activity.type.in_(tags)
    )
    return books.entries(query.order_by(_activity.arrival))
