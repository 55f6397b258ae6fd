"""Streams that were declared lost, what a server lacks of them, and the tables that wait meanwhile."""

from collections.abc import Iterator
from typing import NamedTuple
from zlib import crc32

from sqlalchemy import func, select

from tablemgr.i18n import _
from tablemgr.journal import chain, schema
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


def streams(database: Database) -> set[str]:
    with database.snapshot() as connection:
        return set(connection.scalars(select(derived.lost_streams.c.target)))


def gaps(server: Database) -> list[Gap]:
    earlier = _entries.stream == _copies.stream, _entries.sequence < _copies.sequence
    before = select(func.coalesce(func.max(_entries.sequence), 0)).where(*earlier).scalar_subquery()
    query = select(_copies.stream, before + 1, _copies.sequence - 1).where(before + 1 < _copies.sequence)
    with server.snapshot() as connection:
        return sorted(map(Gap._make, connection.execute(query)))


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
