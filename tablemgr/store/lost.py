"""What the records lack of streams that were declared lost or lost their log, and the tables that wait."""

from collections.abc import Iterator
from datetime import date, datetime
from typing import NamedTuple
from zlib import crc32

from sqlalchemy import func, select

from tablemgr.i18n import _
from tablemgr.journal import chain, schema
from tablemgr.journal.columns import from_milliseconds
from tablemgr.journal.database import Database
from tablemgr.store import derived, stations
from tablemgr.store.books import Books

HELD_UP = "held-up"
"""A station's fact: the tables whose station cannot send, each as its `table_key`, `:` and that number."""
_entries, _copies = schema.entries.c, schema.copies.c


class Gap(NamedTuple):
    """A run of entries that a server lacks, though it has a later one of their stream."""

    stream: str
    first: int
    last: int


class Loss(NamedTuple):
    """The time in which the records may lack a stream's entries."""

    stream: str
    since: datetime
    until: datetime
    first_day: date
    """The first gaming day that it may touch. A shift that was then open belongs to the day it opened."""
    shifts: tuple[str, ...] = ()
    """Those that the station was then dealing, if only its log was lost."""


def streams(database: Database) -> set[str]:
    with database.snapshot() as connection:
        return set(connection.scalars(select(derived.lost_streams.c.target)))


def gaps(server: Database) -> list[Gap]:
    earlier = _entries.stream == _copies.stream, _entries.sequence < _copies.sequence
    before = select(func.coalesce(func.max(_entries.sequence), 0)).where(*earlier).scalar_subquery()
    query = select(_copies.stream, before + 1, _copies.sequence - 1).where(before + 1 < _copies.sequence)
    with server.snapshot() as connection:
        return sorted(map(Gap._make, connection.execute(query)))


def losses(books: Books) -> Iterator[Loss]:
    """One for each lost stream of a server's books, unless it has since come back and filled its gaps."""
    server, declared, shifts = books.database, derived.lost_streams.c, derived.shifts.c
    found = gaps(server)
    for stream in sorted(streams(server)):
        until = server.value(select(func.max(declared.at)).where(declared.target == stream))
        own_gaps = (gap.first - 1 for gap in found if gap.stream == stream)
        whole_to = min(own_gaps, default=chain.head(server, stream)[0])
        since = _time_of(server, stream, whole_to)
        if since <= until or any(gap.stream == stream for gap in found):
            then_open = shifts.stream == stream, shifts.closed_at.is_(None) | (shifts.closed_at >= since)
            day = books.house().gaming_day(since)
            opened = server.value(select(func.min(shifts.day)).where(*then_open))
            yield Loss(stream, since, until, min(opened or day, day))


def lost_logs(books: Books) -> Iterator[Loss]:
    """One for each lost write-ahead log, unless its entries had reached the server and these books."""
    database, shifts, owners = books.database, derived.shifts.c, schema.streams.c
    for loss in books.losses():
        station = database.value(select(owners.station).where(owners.id == loss.stream))
        kept = chain.head(database, loss.stream)[0]
        if kept >= loss.last or not (books.on_server or station == database.fact("station")):
            continue
        since, until = _time_of(database, loss.stream, kept), from_milliseconds(loss.until)
        own = _entries.stream.in_(select(owners.id).where(owners.station == station))
        dealt = select(_entries.arrival).where(_entries.shift == shifts.id, own).exists()
        then_open = shifts.opened_at <= until, shifts.closed_at.is_(None) | (shifts.closed_at > since)
        with books.snapshot() as connection:
            rows = connection.execute(select(shifts.id, shifts.day).where(*then_open, dealt)).all()
        first_day = min([books.house().gaming_day(since), *(row.day for row in rows)])
        yield Loss(loss.stream, since, until, first_day, tuple(row.id for row in rows))


def _time_of(database: Database, stream: str, sequence: int) -> datetime:
    """When that entry was made, or the records' first if there is no such entry."""
    named = select(_entries.at).where(_entries.stream == stream, _entries.sequence == sequence)
    first = select(_entries.at).order_by(_entries.arrival).limit(1)
    at: datetime = database.value(named) or database.value(first)
    return at


def left_open(books: Books, stream: str, shift_id: str) -> bool:
    """Whether the stream dealt this shift, whose close never arrived though its table has had a later one."""
    shift = books.shift(shift_id)
    if shift.closed_at or books.shifts(shift.table_id, limit=1)[0].id == shift_id:
        return False
    dealt = select(_entries.arrival).where(_entries.shift == shift_id, _entries.stream == stream)
    return books.database.value(dealt.limit(1)) is not None


def what_is_missing(books: Books) -> Iterator[str]:
    """A sentence or two on each lost stream of a server's books."""
    found = gaps(books.database)
    for stream in sorted(streams(books.database)):
        yield _(
            "{station} was declared lost. The server has its stream {stream} up to entry {sequence}, "
            "and cannot know of any later one."
        ).format(
            station=stations.name_of_stream(books, stream),
            stream=stream,
            sequence=chain.head(books.database, stream)[0],
        )
        runs = [f"{a}" if a == b else f"{a}–{b}" for of, a, b in found if of == stream]
        if runs:
            text = _("These entries of it are missing, as no other station has sent a copy: {numbers}.")
            yield text.format(numbers=", ".join(runs))


def table_key(table_id: str) -> int:
    """The table as a number that a PostgreSQL advisory lock can hold."""
    return crc32(table_id.encode()) >> 1


def held_up_at(station: Database, table_id: str) -> int:
    """The number of the station that deals the table but cannot send its entries yet, or else 0."""
    held = dict(each.split(":") for each in station.fact(HELD_UP).split())
    return int(held.get(str(table_key(table_id)), 0))
