"""Entries as they are stored, and the hash that ties each to the one before."""

from collections.abc import Iterator
from hashlib import sha256
from typing import Any, NamedTuple

from sqlalchemy import BigInteger, ColumnElement, select, type_coerce

from tablemgr.journal.database import Database
from tablemgr.journal.schema import entries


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


def follows(previous: bytes, entry: Stored) -> bool:
    return link(previous, *entry[1:7]) == entry.hash


def everything(database: Database, batch: int = 2000) -> Iterator[Stored]:
    """All entries in order of arrival, a batch at a time."""
    query = STORED.order_by(entries.c.arrival).limit(batch)
    page = query
    while True:
        with database.snapshot() as connection:
            found = [Stored._make(row) for row in connection.execute(page)]
        yield from found
        if len(found) < batch:
            return
        page = query.where(entries.c.arrival > found[-1].arrival)


def first_break(database: Database) -> Stored | None:
    """The first entry that does not follow from the one before it in its stream."""
    heads: dict[str, tuple[int, bytes]] = {}
    for entry in everything(database):
        sequence, previous = heads.get(entry.stream, (0, b""))
        if entry.sequence != sequence + 1 or not follows(previous, entry):
            return entry
        heads[entry.stream] = entry.sequence, entry.hash
    return None
