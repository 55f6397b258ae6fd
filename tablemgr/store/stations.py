"""Reading about the pit's stations: which deals what, how fresh each is, and what one sent too late."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import BigInteger, cast, extract, func, select

from tablemgr.i18n import _
from tablemgr.journal import chain, schema
from tablemgr.journal.columns import to_milliseconds
from tablemgr.records import Record
from tablemgr.store import derived
from tablemgr.store.books import Books
from tablemgr.store.entries import Entry
from tablemgr.store.membership import SILENCE
from tablemgr.store.rows import TableRow

SERVER_NOW = cast(extract("epoch", func.clock_timestamp()) * 1000, BigInteger)
_entries, _aside = schema.entries, schema.set_aside
_OF_ENTRY = schema.of_entry(_aside)
_ANY_ASIDE = select(_aside.c.stream).limit(1)


class StationRow(Record, frozen=True):
    id: str
    number: int
    name: str
    stream: str
    heard_at: datetime
    silent: float
    """Seconds since its last heartbeat, by the server's clock. Only the server's books know it."""
    waiting: int
    """Entries that it had still to send."""
    user: str
    saved: bool
    tables: tuple[str, ...]

    @property
    def behind(self) -> bool:
        return self.waiting > 0 or self.silent > SILENCE


class Unsent(Record, frozen=True):
    """What a station keyed in one shift of a table that had been moved to another."""

    id: str
    """Of the last of the entries."""
    stream: str
    station: str
    table_id: str
    shift: str
    """The books do not have it if it was opened after the move."""
    count: int
    first_at: datetime
    last_at: datetime
    ruled_by: str = ""
    ruled_at: datetime | None = None
    note: str = ""

    @property
    def last_sequence(self) -> int:
        return int(self.id.partition(".")[2])


def stations(books: Books, tables: Sequence[TableRow] = ()) -> list[StationRow]:
    """Every station. Giving the house's `tables` spares reading them again."""
    table = schema.stations
    with books.snapshot() as connection:
        now = connection.scalar(select(SERVER_NOW)) if books.on_server else None
        tables = [each for each in tables or books.tables() if each.active]
        return [
            StationRow(
                row.id,
                row.number,
                row.name,
                row.stream,
                row.heard_at,
                max(now - to_milliseconds(row.heard_at), 0) / 1000 if now else 0,
                row.waiting,
                row.signed_in,
                row.saved,
                tuple(each.id for each in tables if each.moved_to == row.stream),
            )
            for row in connection.execute(table.select().order_by(table.c.number))
        ]


def usual_name(number: int) -> str:
    return _("Station {number}").format(number=number)


def station_name(books: Books, number: int) -> str:
    table = schema.stations
    return str(
        books.database.value(select(table.c.name).where(table.c.number == number)) or usual_name(number)
    )


def name_of_stream(books: Books, stream: str) -> str:
    table, streams = schema.stations, schema.streams
    query = select(table.c.name).join(streams, streams.c.station == table.c.id).where(streams.c.id == stream)
    current = select(table.c.name).where(table.c.stream == stream)
    return str(books.database.value(current) or books.database.value(query) or _("another station"))


def number_of_stream(books: Books, stream: str) -> int:
    """The number of the stream's station, or 0 if these books do not know it."""
    table, streams = schema.stations, schema.streams
    query = select(table.c.number).join(streams, streams.c.station == table.c.id)
    return int(books.database.value(query.where(streams.c.id == stream)) or 0)


def unsent(books: Books) -> list[Unsent]:
    """The groups of set-aside entries, the oldest first. Entries that follow a ruling need another."""
    if not books.database.run_value(_ANY_ASIDE):
        return []
    group = _aside.c.stream, _aside.c.table_id, _entries.c.shift
    figures = func.count(), func.min(_entries.c.at), func.max(_entries.c.at), func.max(_entries.c.sequence)
    query = select(*group, *figures).join_from(_aside, _entries, _OF_ENTRY).group_by(*group)
    oldest_first, found = query.order_by(func.min(_entries.c.arrival)), []
    with books.snapshot() as connection:
        rulings = derived.unsent_rulings.select().order_by(derived.unsent_rulings.c.arrival)
        ruled = {row.target: (row.keyed_by, row.at, row.note) for row in connection.execute(rulings)}
        for stream, *figures_found, last in connection.execute(oldest_first).all():
            target = f"{stream}.{last}"
            fields: list[Any] = [*figures_found, *ruled.get(target, ())]
            found.append(Unsent(target, stream, name_of_stream(books, stream), *fields))
    return found


def unsent_entries(books: Books, group: Unsent) -> list[Entry]:
    query = chain.STORED.join(_aside, _OF_ENTRY).where(
        _aside.c.stream == group.stream, _aside.c.table_id == group.table_id, _entries.c.shift == group.shift
    )
    return books.entries(query.order_by(_entries.c.sequence))
