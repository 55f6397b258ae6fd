"""The school's own file, beside the station's records. It knows trainees by staff id alone."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import msgspec
import sqlalchemy as sa
from msgspec.structs import replace
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.exc import OperationalError

from tablemgr.errors import Refusal
from tablemgr.games.state import Terms
from tablemgr.i18n import N_, _
from tablemgr.journal import errors
from tablemgr.journal.backups import training_file
from tablemgr.journal.database import Database, plain_database_errors
from tablemgr.pit import access
from tablemgr.store.rows import Staff
from tablemgr.training.progress.skills import SKILLS
from tablemgr.training.progress.standing import (
    RECENT,
    USUAL_PASS_MARK,
    Answer,
    Attempt,
    Mode,
    SkillTally,
    by_skill,
)

APPLICATION_ID = 0x544D5452  # "TMTR"
FORMAT = 1

_metadata = sa.MetaData()
_attempts = sa.Table(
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
    sa.Index("attempts_by_staff", "staff", "started"),
)
_answers = sa.Table(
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
)
_settings = sa.Table(
    "settings", _metadata, sa.Column("name", sa.Text, primary_key=True), sa.Column("value", sa.Text)
)


class Unusable(errors.StoreError):
    wording = N_("The training file {path} is damaged, or is not one. The live records are not affected.")


class ProgressStore:
    """The training file. Each call opens and closes it, so nothing holds it between answers."""

    def __init__(self, records: Path) -> None:
        self.path = training_file(records)

    def _is_made(self) -> bool:
        """Whether the file has its tables. Only the header is read, so a foreign file is never changed."""
        try:
            with self.path.open("rb") as file:
                header = file.read(100)
        except FileNotFoundError:
            return False
        except OSError as error:
            raise errors.from_system(error, self.path) from error
        if header and int.from_bytes(header[68:72]) != APPLICATION_ID:
            raise Unusable(self.path)
        if int.from_bytes(header[60:64]) > FORMAT:
            raise errors.NewerFormat(self.path)
        return bool(header)

    @contextmanager
    def _open(self, *, writing: bool = False) -> Iterator[sa.Connection]:
        made = self._is_made()
        try:
            with plain_database_errors(self.path):
                # Until something is kept, reading finds empty tables and leaves no file behind.
                database = Database(self.path, "mode=rwc" if made or writing else "mode=memory")
            try:
                with database.transaction() if writing or not made else database.snapshot() as connection:
                    if not made:
                        _metadata.create_all(connection)
                        connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
                        connection.exec_driver_sql(f"PRAGMA user_version = {FORMAT}")
                    yield connection
            finally:
                database.close()
        except (errors.Damaged, errors.NotOurs, msgspec.DecodeError, OperationalError) as error:
            raise Unusable(self.path) from error

    def start_afresh(self, manager: Staff) -> Path:
        """Sets a damaged file aside, and returns where it went."""
        access.check(manager, access.Permission.MANAGE)
        aside = self.path.with_name(f"{self.path.stem}.damaged-{datetime.now(UTC):%Y%m%d-%H%M%S}.db")
        try:
            return self.path.rename(aside)
        except OSError as error:
            raise errors.from_system(error, self.path) from error

    # The pass mark

    def pass_mark(self) -> int:
        with self._open() as connection:
            text = connection.scalar(sa.select(_settings.c.value).where(_settings.c.name == "pass_mark"))
            return msgspec.json.decode(text, type=int) if text else USUAL_PASS_MARK

    def set_pass_mark(self, mark: int, manager: Staff) -> None:
        access.check(manager, access.Permission.MANAGE)
        if not 1 <= mark <= 100:
            raise Refusal(_("The pass mark is a percentage from 1 to 100"), "pass_mark")
        with self._open(writing=True) as connection:
            connection.execute(
                _settings.insert().prefix_with("OR REPLACE").values(name="pass_mark", value=str(mark))
            )

    # Attempts

    def keep(self, *attempts: Attempt) -> None:
        """Saves what is new in those attempts, so a save that failed is made good by the next."""
        with self._open(writing=True) as connection:
            for attempt in attempts:
                _keep(connection, attempt)

    def attempts(
        self, staff: str = "", mode: Mode | None = None, *, skill: str = "", limit: int = 50
    ) -> list[Attempt]:
        """The latest attempts, oldest first."""
        query = sa.select(_attempts).order_by(_attempts.c.started.desc()).limit(limit)
        if staff:
            query = query.where(_attempts.c.staff == staff)
        if mode:
            query = query.where(_attempts.c.mode == mode)
        if skill:
            query = query.where(
                sa.select(_answers)
                .where(_answers.c.attempt == _attempts.c.id, _answers.c.skill == skill)
                .exists()
            )
        with self._open() as connection:
            return [_attempt(connection, row) for row in reversed(connection.execute(query).all())]

    def earlier_tries(self, audition: Attempt) -> int:
        """How often that person had begun the same paper before."""
        query = sa.select(sa.func.count()).where(
            _attempts.c.staff == audition.staff,
            _attempts.c.mode == audition.mode,
            _attempts.c.seed == audition.seed,
            _attempts.c.started < _stamp(audition.started),
        )
        with self._open() as connection:
            return connection.scalar(query) or 0

    def answers(self, staff: str, skill: str, limit: int = 200) -> list[Answer]:
        """The latest answers, oldest first."""
        with self._open() as connection:
            return _read(connection.execute(_latest(staff, limit).where(_answers.c.skill == skill)))[::-1]

    def standing(self, staff: str) -> dict[str, SkillTally]:
        """Each skill that has been tried, by its latest answers outside exercises, which can be memorised."""
        latest = _latest(staff, RECENT).where(_attempts.c.mode != "exercise")
        with self._open() as connection:
            rows = [
                row for name in SKILLS for row in connection.execute(latest.where(_answers.c.skill == name))
            ]
        return by_skill(_read(rows))

    def last_seen(self) -> dict[str, datetime]:
        """Everyone who has trained, and when they last did."""
        query = sa.select(_attempts.c.staff, sa.func.max(_attempts.c.started)).group_by(_attempts.c.staff)
        with self._open() as connection:
            return {staff: msgspec.convert(at, datetime) for staff, at in connection.execute(query)}


def _stamp(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="microseconds")


def _latest(staff: str, limit: int) -> sa.Select[Any]:
    return (
        sa.select(_answers)
        .join(_attempts)
        .where(_attempts.c.staff == staff)
        .order_by(_attempts.c.started.desc(), _answers.c.number.desc())
        .limit(limit)
    )


def _read(rows: Iterable[sa.Row[Any]]) -> list[Answer]:
    return [Answer(row.skill, row.kind, row.seed, row.correct, row.milliseconds, row.slow) for row in rows]


def _attempt(connection: sa.Connection, row: sa.Row[Any]) -> Attempt:
    answers = connection.execute(
        sa.select(_answers).where(_answers.c.attempt == row.id).order_by(_answers.c.number)
    )
    terms, started = msgspec.json.decode(row.terms, type=Terms), msgspec.convert(row.started, datetime)
    return Attempt(
        row.id,
        row.staff,
        row.mode,
        row.seed,
        terms,
        row.pass_mark,
        started,
        row.finished,
        tuple(_read(answers)),
    )


def _keep(connection: sa.Connection, attempt: Attempt) -> None:
    row = insert(_attempts).values(
        id=attempt.id,
        staff=attempt.staff,
        mode=attempt.mode,
        seed=attempt.seed,
        terms=msgspec.json.encode(replace(attempt.terms, kept_minimums={})).decode(),
        pass_mark=attempt.pass_mark,
        started=_stamp(attempt.started),
        finished=attempt.finished,
    )
    connection.execute(row.on_conflict_do_update(index_elements=["id"], set_={"finished": attempt.finished}))
    kept = connection.scalar(sa.select(sa.func.count()).where(_answers.c.attempt == attempt.id)) or 0
    new = [
        {
            "attempt": attempt.id,
            "number": number,
            "skill": answer.skill,
            "kind": answer.kind,
            "seed": answer.seed,
            "correct": answer.right,
            "milliseconds": answer.milliseconds,
            "slow": answer.slow,
        }
        for number, answer in enumerate(attempt.answers[kept:], kept + 1)
    ]
    if new:
        connection.execute(_answers.insert(), new)
