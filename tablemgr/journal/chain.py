"""Entries as they are stored, and the hash that ties each to the one before."""

from collections.abc import Iterator
from hashlib import sha256
from typing import Any, NamedTuple

from sqlalchemy import BigInteger, ColumnElement, Select, bindparam, func, select, type_coerce

from tablemgr.journal.database import Database, fetch_as_stored
from tablemgr.journal.schema import copies, entries, lists_entry, of_entry, set_aside
from tablemgr.progress import Progress, no_progress


class Stored(NamedTuple):
    arrival: int
    stream: str
    sequence: int
    at: int
    """Milliseconds since 1970."""
    keyed_by: str
    shift: str
    payload: str
    hash: bytes


def link(
    previous: bytes, stream: str, sequence: int, at: int, keyed_by: str, shift: str, payload: str
) -> bytes:
    """An entry's hash. A stream's first entry has no bytes as its `previous`."""
    return sha256(previous + f"{stream}\n{sequence}\n{at}\n{keyed_by}\n{shift}\n{payload}".encode()).digest()


_COLUMNS: list[ColumnElement[Any]] = [
    type_coerce(entries.c.at, BigInteger) if name == "at" else entries.c[name] for name in Stored._fields
]
STORED = select(*_COLUMNS)
COUNTED = STORED.where(~lists_entry(set_aside))
LAST_ARRIVAL = select(func.coalesce(func.max(entries.c.arrival), 0))
_before = entries.alias()
PREVIOUS = func.coalesce(
    select(_before.c.hash)
    .where(_before.c.stream == entries.c.stream, _before.c.sequence == entries.c.sequence - 1)
    .scalar_subquery(),
    select(copies.c.previous).where(of_entry(copies)).scalar_subquery(),
)
"""For a query on `entries`: the hash that each follows. It is null for a stream's first."""


def follows(previous: bytes, entry: Stored) -> bool:
    return link(previous, *entry[1:7]) == entry.hash


def hash_of(database: Database, stream: str, sequence: int) -> bytes:
    """An entry's stored hash, or no bytes if there is no such entry."""
    query = select(entries.c.hash).where(entries.c.stream == stream, entries.c.sequence == sequence)
    return bytes(database.value(query) or b"")


def everything(database: Database, batch: int = 2000, among: Select[Any] = STORED) -> Iterator[Stored]:
    """All entries in order of arrival, a batch at a time."""
    query = among.order_by(entries.c.arrival).limit(batch)
    page = query
    while True:
        with database.snapshot() as connection:
            found = list(map(Stored._make, fetch_as_stored(connection, page)))
        yield from found
        if len(found) < batch:
            return
        page = query.where(entries.c.arrival > found[-1].arrival)


def counted(database: Database, progress: Progress = no_progress) -> Iterator[Stored]:
    """The entries that were not set aside, from which the derived tables are made."""
    last = database.run_value(LAST_ARRIVAL)
    for entry in everything(database, among=COUNTED):
        yield entry
        progress(entry.arrival, last)


class Links:
    """Follows every stream's chain, given the entries in order of arrival."""

    def __init__(self, database: Database) -> None:
        self._copies: dict[tuple[str, int], bytes] = {}
        if database.on_server or database.fact("server"):
            with database.snapshot() as connection:
                self._copies = {
                    (row.stream, row.sequence): row.previous for row in connection.execute(copies.select())
                }
        self._heads: dict[str, tuple[int, bytes]] = {}

    def next_sequence(self, stream: str) -> int:
        return self._heads.get(stream, (0, b""))[0] + 1

    def take(self, entry: Stored) -> bool:
        """Takes the next entry. False if it does not follow from the one before it in its stream."""
        if self._copies and (entry.stream, entry.sequence) in self._copies:
            if entry.sequence >= self.next_sequence(entry.stream):
                self._heads[entry.stream] = entry.sequence, entry.hash
            return follows(self._copies[entry.stream, entry.sequence], entry)
        sequence, previous = self._heads.get(entry.stream, (0, b""))
        if entry.sequence != sequence + 1 or not follows(previous, entry):
            return False
        self._heads[entry.stream] = entry.sequence, entry.hash
        return True


def first_break(database: Database) -> Stored | None:
    links = Links(database)
    return next((entry for entry in everything(database) if not links.take(entry)), None)


def all_follow(database: Database, *wanted: ColumnElement[bool]) -> bool:
    """Whether some entries match their hashes, without following the chain up to them."""
    with database.snapshot() as connection:
        rows = fetch_as_stored(connection, STORED.add_columns(PREVIOUS).where(*wanted))
    return all(follows(row[-1] or b"", Stored._make(row[:-1])) for row in rows)


HEAD = (
    select(entries.c.sequence, entries.c.hash)
    .where(entries.c.stream == bindparam("stream"))
    .order_by(entries.c.sequence.desc())
    .limit(1)
)


def head(database: Database, stream: str) -> tuple[int, bytes]:
    """A stream's last sequence and hash. It is asked at every key and every upload."""
    with database.snapshot():
        return database.run(HEAD, {"stream": stream}).fetchone() or (0, b"")
