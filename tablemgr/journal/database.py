"""One connection, with transactions that are begun here and nowhere else."""

import os
import sqlite3
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from operator import itemgetter
from pathlib import Path, PurePath
from typing import Any, TypeAlias, TypeVar
from urllib.parse import quote

import msgspec
import sqlalchemy as sa
from sqlalchemy.sql.compiler import SQLCompiler

from tablemgr.journal import errors, schema

T = TypeVar("T")
_Compiled: TypeAlias = tuple[str, dict[str, Any], list[str] | None]
"""A statement's text, its constants, and for SQLite, which binds faster by place, its parameters' order."""

LOCK_WAIT = 1.0
"""Seconds to wait for another program's lock. The table is waiting too."""


_FACT = sa.select(schema.facts.c.value).where(schema.facts.c.name == sa.bindparam("name"))
_next_driver: ContextVar[Any] = ContextVar("driver")


def shared_engine(url: str, **options: Any) -> sa.Engine:
    """An engine for all connections to share, so that each statement is compiled only once."""
    return sa.create_engine(
        url,
        creator=lambda: _next_driver.get(),
        poolclass=sa.NullPool,
        isolation_level="AUTOCOMMIT",
        hide_parameters=True,  # keeps names and PIN hashes out of tracebacks and logs
        **options,
    )


@cache
def _sqlite() -> sa.Engine:
    return shared_engine("sqlite://")


def sqlite_uri(path: PurePath, query: str) -> str:
    """A file's URI. Slashes are escaped too, or SQLite would take a network share's server for a host."""
    return f"file:{quote(os.fsencode(path), safe='')}?{query}"


class Database:
    """A station's SQLite file. `postgres.Server` is the same on the pit's server."""

    on_server = False
    driver: Any

    def __init__(self, path: Path, mode: str) -> None:
        """`mode` is the query of SQLite's URI, such as `mode=ro`."""
        self.path = path
        self.after_commit: Callable[[], None] = lambda: None
        self.after_rollback: Callable[[], None] = lambda: None
        """Called for a nested transaction too, which `after_commit` is not."""
        self.driver = sqlite3.connect(
            sqlite_uri(path.absolute(), mode), uri=True, isolation_level=None, timeout=LOCK_WAIT
        )
        self._attach(_sqlite())

    def _attach(self, engine: sa.Engine) -> None:
        token = _next_driver.set(self.driver)
        try:
            self.connection = engine.connect()
        finally:
            _next_driver.reset(token)
        # SQLAlchemy and Alembic now take the transaction for somebody else's, and never end it.
        self.connection.begin()
        self._compiled: dict[sa.ClauseElement, _Compiled] = {}
        self.depth = 0
        """How many transactions and snapshots are open, one inside another."""

    def close(self) -> None:
        self.connection.close()

    @contextmanager
    def transaction(self) -> Iterator[sa.Connection]:
        """A transaction, which may be nested. When the outermost ends, all of it is on disk or none is."""
        steps: tuple[str, str, Sequence[str]]
        if not self.depth:
            steps = "BEGIN IMMEDIATE", "COMMIT", ("ROLLBACK",)
        elif self.driver.in_transaction:
            steps = "SAVEPOINT step", "RELEASE step", ("ROLLBACK TO step", "RELEASE step")
        else:
            # SQLite gave up the outer transaction after a failure. Carrying on would save half of it.
            raise errors.StoreError(self.path, "transaction aborted")
        try:
            yield from self._between(*steps)
        except BaseException:
            self.after_rollback()
            raise
        if not self.depth:
            self.after_commit()

    @contextmanager
    def snapshot(self) -> Iterator[sa.Connection]:
        """A context in which every query sees the records as they were at the first."""
        if self.depth:
            with plain_database_errors(self.path):
                yield self.connection
        else:
            yield from self._between("BEGIN", "COMMIT", ("ROLLBACK",))

    def _between(self, begin: str, end: str, abandon: Sequence[str]) -> Iterator[sa.Connection]:
        self.depth += 1
        try:
            self.driver.execute(begin)
            yield self.connection
            self.driver.execute(end)
        except BaseException as error:
            with suppress(sqlite3.Error):
                for statement in abandon:
                    self.driver.execute(statement)
            if plain := errors.from_database(error, self.path):
                raise plain from error
            raise
        finally:
            self.depth -= 1

    def run(self, statement: sa.ClauseElement, values: Mapping[str, Any]) -> Any:
        """Executes a module-level statement, compiled once, for the path from a key to the disk.

        It goes straight to the driver, so values and results are as stored, with no column's conversion.
        """
        text, constants, order = self._compiled.get(statement) or self._compile(statement, values)
        if constants:
            values = {**constants, **values}
        return self.driver.execute(text, values if order is None else [values[name] for name in order])

    def run_many(self, statement: sa.ClauseElement, rows: Sequence[Mapping[str, Any]]) -> None:
        """Executes a statement at a station once for each row, straight on the driver as `run` does."""
        if rows:
            text, _constants, order = self._compiled.get(statement) or self._compile(statement, rows[0])
            self.driver.executemany(text, map(itemgetter(*order or ()), rows))

    def run_value(self, query: sa.ClauseElement, /, **values: Any) -> Any:
        """The first value of a module-level query, compiled once, or None if it finds no row."""
        with self.snapshot():
            row = self.run(query, values).fetchone()
        return row[0] if row else None

    def _compile(self, statement: sa.ClauseElement, values: Mapping[str, Any]) -> _Compiled:
        compiled = statement.compile(dialect=self.connection.dialect, column_keys=list(values))
        assert isinstance(compiled, SQLCompiler)
        constants = {name: value for name, value in compiled.params.items() if name not in values}
        self._compiled[statement] = compiled.string, constants, compiled.positiontup
        return self._compiled[statement]

    def rows(self, kind: type[T], query: sa.Executable, /, **values: Any) -> list[T]:
        """Each row as a record whose fields are named like its columns."""
        with self.snapshot() as connection:
            try:
                return [msgspec.convert(row, kind) for row in connection.execute(query, values).mappings()]
            except msgspec.DecodeError as error:
                raise errors.Damaged(self.path, str(error)) from error

    def rows_by_id(self, table: sa.Table, ids: Collection[str]) -> list[dict[str, Any]]:
        """Some of a table's rows, in the form in which another database can insert them."""
        with self.snapshot() as connection:
            return [row._asdict() for row in connection.execute(table.select().where(table.c.id.in_(ids)))]

    def value(self, query: sa.Executable) -> Any:
        with self.snapshot() as connection:
            return connection.scalar(query)

    def table_names(self) -> set[str]:
        return {name for (name,) in self.driver.execute("SELECT name FROM sqlite_master WHERE type='table'")}

    def fact(self, name: str) -> str:
        return str(self.run_value(_FACT, name=name) or "")

    def set_fact(self, name: str, value: str) -> None:
        with self.transaction() as connection:
            connection.execute(schema.facts.delete().where(schema.facts.c.name == name))
            connection.execute(schema.facts.insert().values(name=name, value=value))

    def empty_log(self) -> bool:
        """Moves the write-ahead log into the file. False if a reader or a full disk is in the way."""
        with suppress(sqlite3.Error):
            return not self.driver.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
        return False

    def scrub(self) -> None:
        """Clears erased text out of the write-ahead log. If a reader is in the way, closing does it."""
        if not self.depth:
            self.empty_log()


def fetch_as_stored(connection: sa.Connection, query: sa.Executable) -> list[Any]:
    """The query's rows as the driver gives them, with no column's conversion, which is twice as quick."""
    with connection.execute(query) as result:
        return list(result.cursor.fetchall())


@contextmanager
def plain_database_errors(path: Path) -> Iterator[None]:
    """Turns a failure of the file into a plain message."""
    try:
        yield
    except Exception as error:
        if plain := errors.from_database(error, path):
            raise plain from error
        raise
