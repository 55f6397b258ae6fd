"""Notices a clock that was set back. Times are UTC, so the end of summer time is no such case."""

from collections.abc import Iterable
from datetime import datetime
from itertools import pairwise
from typing import get_args

from sqlalchemy import bindparam, func, or_, select

from tablemgr.journal import schema
from tablemgr.store import derived, events
from tablemgr.store.books import Books
from tablemgr.store.entries import tag_of

TOLERANCE = 60
"""Seconds by which a time server may correct a clock, or two stations' clocks differ, unremarked."""
_TABLE_TAGS = [tag_of(kind) for kind in get_args(events.ShiftEvent | events.FloatEvent)]
_flags = derived.exceptions.c
_UNANSWERED = select(func.count()).where(
    _flags.kind == "clock",
    _flags.waiting,
    or_(
        (_flags.shift != "") & (_flags.shift == bindparam("shift")),
        (_flags.shift == "") & (_flags.stream == bindparam("stream")),
    ),
)


def seconds_set_back(earlier: datetime, later: datetime) -> int:
    """How far the clock went back between two readings. 0 if it did not, or only within `TOLERANCE`."""
    seconds = int((earlier - later).total_seconds())
    return seconds if seconds > TOLERANCE else 0


def seconds_passed(readings: Iterable[datetime]) -> int:
    """The seconds from the first reading to the last, leaving out each step back."""
    return round(sum(max((later - earlier).total_seconds(), 0) for earlier, later in pairwise(readings)))


def last_reading(books: Books, shift_id: str) -> datetime:
    """The time of the last entry that was keyed at the table in this shift."""
    rounds, activity, entries = derived.rounds.c, derived.activity.c, schema.entries.c
    of_rounds = select(func.max(rounds.last_arrival)).where(rounds.shift == shift_id)
    others = select(func.max(activity.arrival)).where(
        activity.shift == shift_id, activity.type.in_(_TABLE_TAGS)
    )
    last = max(books.database.value(query) or 0 for query in (of_rounds, others))
    at: datetime = books.database.value(select(entries.at).where(entries.arrival == last))
    return at


def set_back_between_shifts(books: Books, stream: str, now: datetime) -> int:
    """The seconds by which `now` is before the stream's last entry. 0 if its open shift will flag that."""
    entries = schema.entries.c
    query = select(entries.at).where(entries.stream == stream).order_by(entries.sequence.desc())
    last = books.database.value(query.limit(1))
    if not (last and (back := seconds_set_back(last, now))):
        return 0
    if books.is_set_up and books.house().sample:
        return 0  # its tables' evenings are dealt one after another
    dealt_here = (table for table in books.tables() if table.holder == stream or not table.moved_to)
    return 0 if any(books.open_shift_at(table.id) for table in dealt_here) else back


def awaits_supervisor(books: Books, shift_id: str = "") -> bool:
    """Whether the clock was set back in this shift or at this station, and no supervisor has answered."""
    database = books.database
    return bool(database.run_value(_UNANSWERED, shift=shift_id, stream=database.fact("stream")))
