"""Rebuilds the derived tables apart from the records, and compares the two."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from hashlib import sha256
from itertools import starmap, zip_longest
from operator import eq
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeAlias

import msgspec
from sqlalchemy import Boolean, Integer, Select, Table, cast, literal, select, tuple_
from sqlalchemy.schema import CreateTable

from tablemgr.i18n import _
from tablemgr.journal import files, schema
from tablemgr.journal.database import Database, fetch_as_stored
from tablemgr.review.findings import Finding, Unsound
from tablemgr.store import derived

_Row: TypeAlias = tuple[Any, ...]
_BATCH = 2000
_BYTES_AN_ENTRY = 200
"""Over twice what the sample pit's derived rows take."""
_encode = msgspec.msgpack.Encoder().encode


@contextmanager
def scratch(entries: int) -> Iterator[Database]:
    """Empty tables to rebuild into. They are on disk, so that memory does not grow, unless it has no room."""
    with ExitStack() as stack:
        path, mode = Path("derived.db"), "mode=memory"
        with suppress(OSError):
            folder = stack.enter_context(TemporaryDirectory(prefix="tablemgr-verify-"))
            if shutil.disk_usage(folder).free > (entries + _BATCH) * _BYTES_AN_ENTRY:
                path, mode = folder / path, "mode=rwc"
        with files.plain_errors(path), closing(Database(path, mode)) as database:
            database.driver.execute("PRAGMA synchronous=OFF")
            database.driver.execute("PRAGMA journal_mode=OFF")
            with database.transaction() as connection:
                # Their indexes serve only searches.
                for table in (*derived.metadata.tables.values(), *schema.metadata.tables.values()):
                    connection.execute(CreateTable(table))
                yield database


def compare(kept: Database, rebuilt: Database) -> None:
    """Raises `Unsound` at the first row that differs."""
    for table in derived.metadata.tables.values():
        if not _same_rows(table, kept, rebuilt):
            raise Unsound(_difference(table, kept, rebuilt))


def _select(table: Table, database: Database) -> Select[Any]:
    """Every column, with a server's booleans as the numbers that a file has."""
    numbered = [
        column.name for column in table.columns if database.on_server and type(column.type) is Boolean
    ]
    return select(*(cast(column, Integer) if column.name in numbered else column for column in table.columns))


def _rows(table: Table, database: Database) -> Iterator[_Row]:
    key = list(table.primary_key)
    page = query = _select(table, database).order_by(*key).limit(_BATCH)
    while True:
        with database.snapshot() as connection:
            rows = fetch_as_stored(connection, page)
        yield from rows
        if len(rows) < _BATCH:
            return
        page = query.where(tuple_(*key) > tuple_(*map(literal, _key(table, rows[-1]).values())))


def _key(table: Table, row: _Row) -> dict[str, Any]:
    return {
        column.name: value for column, value in zip(table.columns, row, strict=True) if column.primary_key
    }


def _same_rows(table: Table, kept: Database, rebuilt: Database) -> bool:
    if kept.on_server:  # it sorts text in another order
        return _digest(table, kept) == _digest(table, rebuilt)
    return all(starmap(eq, zip_longest(_rows(table, kept), _rows(table, rebuilt))))


def _digest(table: Table, database: Database) -> int:
    """A hash of the table's rows that does not depend on their order. A date is encoded as its text."""
    return sum(int.from_bytes(sha256(_encode(row)).digest()) for row in _rows(table, database))


def _difference(table: Table, kept: Database, rebuilt: Database) -> Finding:
    for one, other in ((rebuilt, kept), (kept, rebuilt)):
        for row in _rows(table, one):
            same_key = (table.c[name] == value for name, value in _key(table, row).items())
            with other.snapshot() as connection:
                twins = fetch_as_stored(connection, _select(table, other).where(*same_key))
            if _encode(twins) != _encode([row]):
                twin = twins[0] if twins else None
                return _wrong_row(table, *((row, twin) if one is rebuilt else (twin, row)))
    return Finding(
        "figure", _("The derived table {table} differs from the entries.").format(table=table.name)
    )


def _wrong_row(table: Table, right: _Row | None, kept: _Row | None) -> Finding:
    key = _key(table, right or kept or ())
    where = {"table": table.name, "row": ", ".join(f"{name} {value}" for name, value in key.items())}
    if right is None:
        text = _("The derived table {table} has a row that no entry made ({row}).").format(**where)
    elif kept is None:
        text = _("The derived table {table} has lost a row ({row}).").format(**where)
    else:
        values = zip(table.columns.keys(), kept, right, strict=True)
        column, found, wanted = next(each for each in values if _encode(each[1]) != _encode(each[2]))
        text = _(
            "In the derived table {table} ({row}), {column} is {found}, but the entries make it {wanted}."
        )
        text = text.format(column=column, found=found, wanted=wanted, **where)
    return Finding("figure", text)
