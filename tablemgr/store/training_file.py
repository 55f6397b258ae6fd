"""The dealer school's file beside the records: its tables, and its records as they travel between stations.

Each sitting and each setting has a version that only rises. Of two copies, the higher one is kept.
"""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import sqlalchemy as sa
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.exc import OperationalError
from sqlalchemy.schema import CreateColumn

from tablemgr.i18n import N_
from tablemgr.journal import errors, files
from tablemgr.journal.backups import training_file
from tablemgr.journal.database import Database, plain_database_errors

APPLICATION_ID = 0x544D5452  # "TMTR"
FORMAT = 2
_SITTING, _SETTING = "sitting:", "setting:"

_metadata = sa.MetaData()
attempts = sa.Table(
    "attempts",
    _metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("staff", sa.Text, nullable=False),
    sa.Column("mode", sa.Text, nullable=False),
    sa.Column("seed", sa.Integer, nullable=False),
    sa.Column("terms", sa.Text, nullable=False),
    sa.Column("pass_mark", sa.Integer, nullable=False),
    sa.Column("started", sa.Text, nullable=False),
    sa.Column("finished", sa.Boolean, nullable=False),
    # The house's chips, and whether it keyed suits. Format 1 kept neither.
    sa.Column("classroom", sa.Text, nullable=False, server_default=""),
    # One for each answer, and one for finishing.
    sa.Column("version", sa.Integer, nullable=False, server_default="0"),
    sa.Index("attempts_by_staff", "staff", "started"),
)
answers = sa.Table(
    "answers",
    _metadata,
    sa.Column("attempt", sa.Text, sa.ForeignKey("attempts.id"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("skill", sa.Text, nullable=False),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("seed", sa.Integer, nullable=False),
    sa.Column("correct", sa.Boolean, nullable=False),
    sa.Column("milliseconds", sa.Integer, nullable=False),
    sa.Column("slow", sa.Boolean, nullable=False),
    # For a wrong answer, what was keyed. Format 1 did not keep it.
    sa.Column("mistake", sa.Text, nullable=False, server_default=""),
)
settings = sa.Table(
    "settings",
    _metadata,
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("value", sa.Text),
    # When it was set, in microseconds.
    sa.Column("version", sa.Integer, nullable=False, server_default="0"),
)
_NEW_IN_FORMAT_2 = (attempts.c.classroom, attempts.c.version, answers.c.mistake, settings.c.version)
_VERSIONS = sa.union_all(
    sa.select(_SETTING + settings.c.name, settings.c.version),
    sa.select(_SITTING + attempts.c.id, attempts.c.version),
)


class Unusable(errors.StoreError):
    wording = N_("The training file {path} is damaged, or is not one. The live records are not affected.")


class TrainingRecord(NamedTuple):
    """A sitting with its answers, or a setting."""

    id: str
    version: int
    body: str
    """Its rows, as JSON."""


class TrainingFile:
    """Each use opens and closes the file, so nothing holds it between answers."""

    def __init__(self, records: Path) -> None:
        self.path = training_file(records)

    def header(self) -> bytes:
        """SQLite's header, which every write changes. Empty if there is no file yet."""
        try:
            with self.path.open("rb") as file:
                return file.read(100)
        except FileNotFoundError:
            return b""
        except OSError as error:
            raise errors.from_system(error, self.path) from error

    def _format(self) -> int:
        """0 if the file has no tables. Only the header is read, so a foreign file is never changed."""
        header = self.header()
        if header and int.from_bytes(header[68:72]) != APPLICATION_ID:
            raise Unusable(self.path)
        if (found := int.from_bytes(header[60:64])) > FORMAT:
            raise errors.NewerFormat(self.path)
        return found

    @contextmanager
    def open(self, *, writing: bool = False) -> Iterator[sa.Connection]:
        found = self._format()
        try:
            with files.plain_errors(self.path), plain_database_errors(self.path):
                if writing:
                    self.path.parent.mkdir(parents=True, exist_ok=True)  # a lone learner has no records
                # Until something is kept, reading finds empty tables and leaves no file behind.
                database = Database(self.path, "mode=rwc" if found or writing else "mode=memory")
            try:
                with (
                    database.transaction() if writing or found < FORMAT else database.snapshot() as connection
                ):
                    if found < FORMAT:
                        _bring_up_to_date(connection)
                    yield connection
            finally:
                database.close()
        except (errors.Damaged, errors.NotOurs, msgspec.DecodeError, OperationalError) as error:
            raise Unusable(self.path) from error

    def versions(self) -> dict[str, int]:
        """The version of each record, by its id."""
        with self.open() as connection:
            return dict(connection.execute(_VERSIONS).all())

    def records(self, ids: Collection[str]) -> list[TrainingRecord]:
        with self.open() as connection:
            return [record for one in ids for record in _record(connection, one)]

    def merge(self, records: Iterable[TrainingRecord]) -> None:
        """Saves each record that is newer than this file's copy of it."""
        with self.open(writing=True) as connection:
            for record in records:
                row, *its_answers = msgspec.json.decode(record.body, type=list[dict[str, Any]])
                table = settings if record.id.startswith(_SETTING) else attempts
                newer = table.c.version < record.version
                connection.execute(
                    insert(table).values(row).on_conflict_do_update(table.primary_key, set_=row, where=newer)
                )
                if its_answers:
                    connection.execute(insert(answers).on_conflict_do_nothing(), its_answers)


def _record(connection: sa.Connection, record_id: str) -> Iterator[TrainingRecord]:
    """The record, if the file has it."""
    name = record_id.partition(":")[2]
    queries = [settings.select().where(settings.c.name == name)]
    if record_id.startswith(_SITTING):
        queries = [
            attempts.select().where(attempts.c.id == name),
            answers.select().where(answers.c.attempt == name),
        ]
    rows = [
        {str(key): row[key] for key in row}
        for query in queries
        for row in connection.execute(query).mappings()
    ]
    if rows:
        yield TrainingRecord(record_id, rows[0]["version"], msgspec.json.encode(rows).decode())


def _bring_up_to_date(connection: sa.Connection) -> None:
    """Makes or migrates the tables. The format is read again, as another process may just have done it."""
    found = connection.exec_driver_sql("PRAGMA user_version").scalar()
    if not found:
        _metadata.create_all(connection)
    elif found == 1:
        for column in _NEW_IN_FORMAT_2:
            added = CreateColumn(column).compile(connection)
            connection.exec_driver_sql(f"ALTER TABLE {column.table.name} ADD COLUMN {added}")
        answered = sa.select(sa.func.count()).where(answers.c.attempt == attempts.c.id).scalar_subquery()
        connection.execute(
            attempts.update().values(version=answered + sa.cast(attempts.c.finished, sa.Integer))
        )
        # Each station had its own pass mark, with no date. The highest stands until a manager sets another.
        connection.execute(settings.update().values(version=sa.cast(settings.c.value, sa.Integer)))
    connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.exec_driver_sql(f"PRAGMA user_version = {FORMAT}")
