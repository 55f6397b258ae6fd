"""Whether a station's file is physically whole. Verifying and backing up both ask here, so they agree."""

import sqlite3
from collections.abc import Iterable

import sqlalchemy as sa

from tablemgr.journal import schema
from tablemgr.journal.database import Database, fetch_as_stored
from tablemgr.journal.errors import Damaged

_COLUMNS = """SELECT t.name, c.name, c.type, c."notnull", c.dflt_value, c.pk > 0
    FROM sqlite_master AS t, pragma_table_info(t.name) AS c WHERE t.type = 'table'"""
_STORAGE = {str: "text", bytes: "blob", int: "integer"}


def check_pages(database: Database) -> None:
    """Raises `Damaged` unless SQLite's own full check passes, which reads every page and index."""
    with database.snapshot():
        try:
            verdict = database.driver.execute("PRAGMA integrity_check(1)").fetchone()[0]
        except sqlite3.OperationalError as error:
            if getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_ERROR:
                raise
            verdict = str(error)  # the damage is in a table's definition
    if verdict != "ok":
        raise Damaged(database.path, verdict)


def check_columns(database: Database, tables: Iterable[sa.Table]) -> None:
    """Raises `Damaged` if a table or a column is missing. It is quick enough for every start."""
    with database.snapshot():
        found = {row[:2] for row in database.driver.execute(_COLUMNS)}
    if not found.issuperset((table.name, column.name) for table in tables for column in table.columns):
        raise Damaged(database.path)


def check_definitions(database: Database, fresh: Database) -> None:
    """Raises `Damaged` if a column's type, default or key is not as in a file that was just made."""
    with database.snapshot():
        found = set(database.driver.execute(_COLUMNS))
    tables = {column[0] for column in found}
    if not found.issuperset(column for column in fresh.driver.execute(_COLUMNS) if column[0] in tables):
        raise Damaged(database.path)


def check_unchained(database: Database) -> None:
    """Raises `Damaged` for a value outside the chain that tablemgr could not have stored."""
    with database.snapshot() as connection:
        for table in schema.metadata.tables.values():
            if table is not schema.entries:
                # Reading every row is what finds text that cannot be decoded.
                query = sa.select(sa.and_(*map(_is_well_stored, table.columns)), sa.text("*"))
                if not all(row[0] for row in connection.execute(query.select_from(table))):
                    raise Damaged(database.path)
        known = dict(fetch_as_stored(connection, schema.facts.select()))
        stations = dict(fetch_as_stored(connection, schema.streams.select()))
        used = set(connection.scalars(sa.select(schema.entries.c.stream).distinct()))
    # A backup has no stream of its own.
    own = [stations.get(known["stream"])] if "stream" in known else stations.values()
    if known.get("station", "") not in own or not used.issubset(stations):
        raise Damaged(database.path)


def _is_well_stored(column: sa.Column[object]) -> sa.ColumnElement[bool]:
    if isinstance(column.type, sa.Boolean):
        return sa.type_coerce(column, sa.Integer).in_((0, 1))
    stored = column.type.impl_instance if isinstance(column.type, sa.TypeDecorator) else column.type
    return sa.func.typeof(column) == _STORAGE[stored.python_type]
