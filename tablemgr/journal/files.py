"""Opening, creating and copying a station's SQLite file. A file that is refused is never written to."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import TypeAlias

from sqlalchemy import column, select, table
from sqlalchemy.exc import OperationalError

from tablemgr.journal import chain, errors, integrity, schema
from tablemgr.journal.columns import new_id
from tablemgr.journal.database import Database, plain_database_errors

FileCheck: TypeAlias = Callable[[Database], object]
"""Sees a file while it is still read-only, and raises to refuse it."""

APPLICATION_ID = int.from_bytes(b"TblM")
_VERSION = select(table("alembic_version", column("version_num")))


@contextmanager
def plain_errors(path: Path) -> Iterator[None]:
    """Gives a plain message for whatever the system or SQLite says about the file."""
    try:
        with plain_database_errors(path):
            yield
    except OSError as error:
        raise errors.from_system(error, path) from error


def beside(path: Path, ending: str) -> Path:
    return path.with_name(path.name + ending)


def holds_something(path: Path) -> bool:
    return path.exists() and (not path.is_file() or path.stat().st_size > 0)


def is_new(path: Path) -> bool:
    if holds_something(path):
        return False
    if holds_something(beside(path, "-wal")):
        # SQLite would throw away the log, which is all that is left of the records.
        raise errors.Damaged(beside(path, "-wal") if not path.exists() else path)
    return True


def _writable(path: Path) -> bool:
    # An administrator may write anywhere, but a file marked read-only is meant to stay as it is.
    marked = path.exists() and not path.stat().st_mode & 0o222
    return not marked and all(os.access(place, os.W_OK) for place in (path, path.parent) if place.exists())


def check_writable(path: Path) -> None:
    if not _writable(path):
        raise errors.ReadOnly(path)


def inspect(path: Path) -> tuple[Database, str]:
    """The file, read-only, and its format. It takes no longer for a long history than for a short one."""
    with plain_errors(path):
        if is_new(path):
            raise errors.Missing(path)
        if not path.is_file():
            raise errors.NotOurs(path)
        # A reader makes a log and its index beside the file. On read-only media it cannot, and beside a
        # read-only file they would be read-only too, and stop play after the file is made writable again.
        log = beside(path, "-wal")
        if not _writable(path) and not log.exists():
            return _inspect(path, "immutable=1")
        try:
            return _inspect(path, "mode=ro")
        except errors.DiskFull:
            # SQLite keeps the index in memory if it may not write it, but needs its file, however short.
            if log.exists() and beside(path, "-shm").exists():
                return _inspect(path, "mode=ro&readonly_shm=1")
            if holds_something(log):
                raise
            return _inspect(path, "immutable=1")


def _inspect(path: Path, mode: str) -> tuple[Database, str]:
    with plain_errors(path), ExitStack() as on_failure:
        database = Database(path, mode)
        on_failure.callback(database.close)
        try:
            with database.snapshot():
                found = _format(database)
        except (UnicodeDecodeError, sqlite3.OperationalError, OperationalError) as error:
            # The header or the tables' definitions are damaged, and SQLite's own message may quote the bytes.
            raise errors.Damaged(path) from error
        database.driver.execute("PRAGMA temp_store=MEMORY")  # so that a sort needs no room on any disk
        on_failure.pop_all()
        return database, found


def _format(database: Database) -> str:
    if database.driver.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise errors.NotOurs(database.path)
    names = database.table_names()
    found: str | None = database.value(_VERSION) if "alembic_version" in names else None
    if not found:
        raise errors.Damaged(database.path)
    if found not in schema.FORMATS:
        raise errors.NewerFormat(database.path)
    if found == schema.FORMATS[-1]:
        integrity.check_columns(database, schema.metadata.tables.values())
    return found


def open_to_read(path: Path) -> Database:
    database, found = inspect(path)
    if found != schema.FORMATS[-1]:
        database.close()
        raise errors.OlderFormat(path)
    return database


def _check_tail(database: Database) -> None:
    """Refuses a file whose own last entry is wrong, since nothing may be chained on to it."""
    entries = schema.entries
    own = chain.STORED.where(entries.c.stream == database.fact("stream"))
    with database.snapshot() as connection:
        rows = connection.execute(own.order_by(entries.c.sequence.desc()).limit(2))
        last = [chain.Stored._make(row) for row in rows]
    if last and not chain.follows(last[1].hash if len(last) > 1 else b"", last[0]):
        raise errors.Damaged(database.path)


def open_to_write(path: Path, check: FileCheck) -> Database:
    """Creates or migrates the file if it must. The caller holds the station's lock."""
    with plain_errors(path), ExitStack() as on_failure:
        if is_new(path):
            _create(path)
        # Merely opening a crashed file to write would change it, so it is judged read-only first.
        reader, found = inspect(path)
        with closing(reader):
            check(reader)
            if found == schema.FORMATS[-1]:
                _check_tail(reader)
            else:
                _back_up_before_migrating(reader, found)
        database = Database(path, "mode=rw")
        on_failure.callback(database.close)
        for setting in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "secure_delete=ON"):
            database.driver.execute(f"PRAGMA {setting}")
        # Even with nothing to migrate, this finds another program's lock before the first key does.
        with database.transaction() as connection:
            if found != schema.FORMATS[-1]:
                from tablemgr.journal.migrations import upgrade

                upgrade(connection)
        on_failure.pop_all()
        return database


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """A file that takes its name only once it is whole."""
    draft = beside(path, f".{new_id()}.part")
    try:
        yield draft
        draft.replace(path)
    finally:
        for ending in ("", "-journal", "-wal", "-shm"):
            with suppress(OSError):
                beside(draft, ending).unlink()


def _create(path: Path) -> None:
    from tablemgr.journal.migrations import upgrade

    with draft_of(path) as draft, closing(Database(draft, "mode=rwc")) as database:
        database.path = path  # for messages
        with database.transaction() as connection:
            database.driver.execute(f"PRAGMA application_id={APPLICATION_ID}")
            upgrade(connection)
            database.set_fact("station", new_id())
            begin_stream(database)


def begin_stream(database: Database) -> None:
    """Gives the file a new stream. A stream has one writer for life, so each copy needs its own."""
    stream = new_id()
    with database.transaction() as connection:
        connection.execute(schema.streams.insert().values(id=stream, station=database.fact("station")))
        database.set_fact("stream", stream)


def copy(database: Database, target: Path, *changes: str) -> None:
    """A checked copy in one file, safe to take during play. It overwrites nothing."""
    with plain_errors(target):
        if not is_new(target):
            raise errors.Exists(target)
        integrity.check_pages(database)
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft_of(target) as draft:
            with closing(sqlite3.connect(draft)) as made:
                database.driver.backup(made)
            # These header bytes say that the copy has no log. The pragma for it fails if one was damaged.
            with draft.open("r+b") as file:
                file.seek(18)
                file.write(b"\x01\x01")
            with closing(sqlite3.connect(draft, isolation_level=None)) as made:
                if made.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                    raise errors.Damaged(target)
                for statement in changes:
                    made.execute(statement)


def backup(database: Database, target: Path, *changes: str) -> None:
    # If the copy is ever dealt on, it must not fork the original's stream.
    copy(database, target, "DELETE FROM facts WHERE name = 'stream'", *changes)


def _back_up_before_migrating(database: Database, found: str) -> None:
    """Keeps one backup of each format, since a migration that fails is tried again at every start."""
    path, target = database.path, beside(database.path, f".format-{found}-{new_id()[:4]}.backup")
    backup(database, target)
    for other in path.parent.iterdir():
        if other != target and other.suffix == ".backup" and other.stem[:-4] == target.stem[:-4]:
            with suppress(OSError):  # Windows will not delete one that another program has open
                other.unlink()
