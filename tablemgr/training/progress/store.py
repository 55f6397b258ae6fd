"""Reads and writes the school's own file, which knows trainees by staff id alone."""

import secrets
import time
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import sqlalchemy as sa
from msgspec.structs import replace
from sqlalchemy.dialects.sqlite import insert

from tablemgr.errors import Refusal
from tablemgr.games.state import Terms
from tablemgr.i18n import _
from tablemgr.journal import errors
from tablemgr.pit import access
from tablemgr.store.rows import Staff
from tablemgr.store.training_file import TrainingFile
from tablemgr.store.training_file import answers as _answers
from tablemgr.store.training_file import attempts as _attempts
from tablemgr.store.training_file import settings as _settings
from tablemgr.training.progress.assignments import WHOLE_CLASS, Assignment
from tablemgr.training.progress.skills import SKILLS
from tablemgr.training.progress.standing import (
    RECENT,
    USUAL_PASS_MARK,
    Answer,
    Attempt,
    Mistake,
    Mode,
    SkillTally,
    by_skill,
)
from tablemgr.training.session.classroom import Classroom

T = TypeVar("T")
_ASSIGNMENT, _PAPER = "assignment:", "paper:"
_ANSWER = [
    _answers.c[name] for name in ("skill", "kind", "seed", "correct", "milliseconds", "slow", "mistake")
]


class ProgressStore:
    """Everyone's sittings, and what their instructors have set."""

    def __init__(self, records: Path) -> None:
        file = TrainingFile(records)
        self.path, self._open = file.path, file.open

    def start_afresh(self, manager: Staff) -> Path:
        """Sets a damaged file aside, and returns where it went."""
        access.check(manager, access.Permission.MANAGE)
        aside = self.path.with_name(f"{self.path.stem}.damaged-{datetime.now(UTC):%Y%m%d-%H%M%S}.db")
        try:
            return self.path.rename(aside)
        except OSError as error:
            raise errors.from_system(error, self.path) from error

    # What the instructors set

    def _settings(self, start: str, kind: type[T]) -> dict[str, T]:
        """The settings whose names start so, by the rest of their names."""
        query = sa.select(_settings.c.name, _settings.c.value).where(_settings.c.name.startswith(start))
        with self._open() as connection:
            rows = connection.execute(query)
            return {name.removeprefix(start): msgspec.json.decode(text, type=kind) for name, text in rows}

    def _set(self, name: str, value: object) -> None:
        with self._open(writing=True) as connection:
            last = connection.scalar(sa.select(_settings.c.version).where(_settings.c.name == name)) or 0
            version = time.time_ns() // 1000
            if version <= last:
                # The station that set the last one had its clock ahead. Chance keeps two stations from tying.
                version = last + 1 + secrets.randbelow(1_000_000)
            row = {"name": name, "value": msgspec.json.encode(value).decode(), "version": version}
            connection.execute(_settings.insert().prefix_with("OR REPLACE").values(row))

    def pass_mark(self) -> int:
        return self._settings("pass_mark", int).get("", USUAL_PASS_MARK)

    def set_pass_mark(self, mark: int, manager: Staff) -> None:
        access.check(manager, access.Permission.MANAGE)
        if not 1 <= mark <= 100:
            raise Refusal(_("The pass mark is a percentage from 1 to 100"), "pass_mark")
        self._set("pass_mark", mark)

    def papers(self) -> dict[str, int]:
        """The audition's paper by staff id, or by `WHOLE_CLASS`, wherever one has been set."""
        return {staff: paper for staff, paper in self._settings(_PAPER, int).items() if paper}

    def paper(self, staff: str) -> int | None:
        """The paper that this person must sit: their own, or else the class's. None leaves them to choose."""
        papers = self.papers()
        return papers.get(staff) or papers.get(WHOLE_CLASS)

    def set_paper(self, staff: str, paper: int | None, instructor: Staff) -> None:
        access.check(instructor, access.Permission.SUPERVISE)
        self._set(_PAPER + staff, paper or 0)

    def assignments(self) -> list[Assignment]:
        """Those that stand, the soonest due first."""
        standing = (one for one in self._settings(_ASSIGNMENT, Assignment).values() if not one.withdrawn)
        return sorted(standing, key=lambda one: (one.due or date.max, one.set_at, one.name))

    def assign(self, assignment: Assignment, instructor: Staff) -> None:
        """Saves it, in place of any for the same step and the same people."""
        access.check(instructor, access.Permission.SUPERVISE)
        self._set(_ASSIGNMENT + assignment.name, assignment)

    def withdraw(self, assignment: Assignment, instructor: Staff) -> None:
        """It is marked and not deleted, or another station's copy would bring it back."""
        self.assign(replace(assignment, withdrawn=True), instructor)

    # Attempts

    def keep(self, *attempts: Attempt, room: Classroom | None = None) -> None:
        """Saves what is new in those attempts, so a save that failed is made good by the next."""
        with self._open(writing=True) as connection:
            for attempt in attempts:
                _keep(connection, attempt, room)

    def attempts(
        self, staff: str = "", mode: Mode | None = None, *, skill: str = "", limit: int | None = 50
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
            return _read_attempts(connection, query)

    def classroom(self, attempt: Attempt, usual: Classroom) -> Classroom:
        """Where it was sat. Chips that were not kept with it are taken to be those of the `usual` room."""
        with self._open() as connection:
            text = connection.scalar(sa.select(_attempts.c.classroom).where(_attempts.c.id == attempt.id))
            if not text:
                return replace(usual, terms=attempt.terms)
            return Classroom(attempt.terms, *msgspec.json.decode(text, type=tuple[tuple[int, ...], bool]))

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
        """The latest answers, oldest first. An audition's are left out, or a drill would teach its paper."""
        query = _latest(staff, limit).where(_answers.c.skill == skill, _attempts.c.mode != "audition")
        with self._open() as connection:
            return _read(connection.execute(query))[::-1]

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
        sa.select(*_ANSWER)
        .join(_attempts)
        .where(_attempts.c.staff == staff)
        .order_by(_attempts.c.started.desc(), _answers.c.number.desc())
        .limit(limit)
    )


def _answer(row: Sequence[Any]) -> Answer:
    skill, kind, seed, right, milliseconds, slow, text = row
    mistake = msgspec.json.decode(text, type=Mistake) if text else None
    return Answer(skill, kind, seed, right, milliseconds, slow, mistake)


def _read(rows: Iterable[sa.Row[Any]]) -> list[Answer]:
    return [_answer(row) for row in rows]


def _read_attempts(connection: sa.Connection, newest_first: sa.Select[Any]) -> list[Attempt]:
    answers = defaultdict(list)
    theirs = _answers.c.attempt.in_(newest_first.with_only_columns(_attempts.c.id).correlate(None))
    query = (
        sa.select(_answers.c.attempt, *_ANSWER).where(theirs).order_by(_answers.c.attempt, _answers.c.number)
    )
    for answer in connection.execute(query):
        answers[answer.attempt].append(_answer(answer[1:]))
    return [
        Attempt(
            row.id,
            row.staff,
            row.mode,
            row.seed,
            msgspec.json.decode(row.terms, type=Terms),
            row.pass_mark,
            msgspec.convert(row.started, datetime),
            row.finished,
            tuple(answers[row.id]),
        )
        for row in reversed(connection.execute(newest_first).all())
    ]


def _keep(connection: sa.Connection, attempt: Attempt, room: Classroom | None) -> None:
    so_far = {"finished": attempt.finished, "version": len(attempt.answers) + attempt.finished}
    row = insert(_attempts).values(
        id=attempt.id,
        staff=attempt.staff,
        mode=attempt.mode,
        seed=attempt.seed,
        terms=msgspec.json.encode(replace(attempt.terms, kept_minimums={})).decode(),
        pass_mark=attempt.pass_mark,
        started=_stamp(attempt.started),
        classroom=msgspec.json.encode((room.chips, room.suits)).decode() if room else "",
        **so_far,
    )
    connection.execute(row.on_conflict_do_update(index_elements=["id"], set_=so_far))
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
            "mistake": msgspec.json.encode(answer.mistake).decode() if answer.mistake else "",
        }
        for number, answer in enumerate(attempt.answers[kept:], kept + 1)
    ]
    if new:
        connection.execute(_answers.insert(), new)
