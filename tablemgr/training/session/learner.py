"""One person at the school, in a house or alone: their classroom, their progress, and what they can sit."""

import secrets
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from tablemgr.errors import TablemgrError
from tablemgr.play.keyed_round import KeyedRound
from tablemgr.training.progress.assignments import AssignedStep
from tablemgr.training.progress.levels import Level
from tablemgr.training.progress.skills import Skill
from tablemgr.training.progress.standing import USUAL_PASS_MARK, Attempt, SkillTally
from tablemgr.training.progress.store import ProgressStore
from tablemgr.training.session import courses
from tablemgr.training.session.chapters import chapter
from tablemgr.training.session.classroom import Classroom
from tablemgr.training.session.path import PathProgress, PathStep
from tablemgr.training.session.shoe_course import shoe
from tablemgr.training.session.sitting import Sitting

T = TypeVar("T")
U = TypeVar("U")
_EVERY_SITTING = 100_000


class Learner:
    """Learning goes on if the training file cannot be read."""

    def __init__(self, room: Classroom, store: ProgressStore, staff: str) -> None:
        self.room, self.store, self.staff = room, store, staff
        self.error: TablemgrError | None = None
        self.pass_mark = self.read(self.store.pass_mark, USUAL_PASS_MARK)

    def read(self, query: Callable[[], T], otherwise: U) -> T | U:
        """The query's result, or `otherwise` if it fails. The failure is kept as `error`."""
        try:
            return query()
        except TablemgrError as error:
            self.error = error
            return otherwise

    def standing(self, staff: str = "") -> dict[str, SkillTally]:
        return self.read(lambda: self.store.standing(staff or self.staff), {})

    def attempts(self, staff: str = "") -> list[Attempt]:
        return self.read(lambda: self.store.attempts(staff or self.staff, limit=_EVERY_SITTING), [])

    def path(self, staff: str = "") -> PathProgress:
        """How far along the path this person is, or that member of staff."""
        return PathProgress(self.room, self.attempts(staff), self.standing(staff), self.pass_mark)

    def assigned(self) -> list[AssignedStep]:
        """What an instructor has set this person, the soonest due first. A lone learner has no instructor."""
        return []

    def paper(self) -> int | None:
        """The audition's paper, if an instructor has set it."""
        return self.read(lambda: self.store.paper(self.staff), None)

    def _sit(self, course: courses.Course) -> Sitting:
        return Sitting(
            course,
            self.staff,
            partial(self.store.keep, room=self.room),
            self.pass_mark,
            chips=self.room.chips,
        )

    def begin(self, step: PathStep) -> Sitting:
        """A sitting of any step but the audition, which needs its paper."""
        if step.skill and step.level is not None:
            return self.drill(step.skill, step.level)
        return self._sit(chapter(self.room, step.topic)) if step.kind == "chapter" else self.shoe()

    def drill(self, skill: Skill, level: Level = Level.STANDARD) -> Sitting:
        past = self.read(lambda: self.store.answers(self.staff, skill.name), ())
        return self._sit(courses.drill(self.room, skill, secrets.randbits(31), past, level))

    def shoe(self) -> Sitting:
        latest = self.read(lambda: self.store.attempts(self.staff, "shoe", limit=1), ())
        return self._sit(shoe(self.room, secrets.randbits(31), latest[0] if latest else None))

    def exercise(self, keyed: KeyedRound) -> Sitting:
        return self._sit(courses.exercise(keyed))

    def audition(self, paper: int) -> Sitting:
        return self._sit(courses.audition(self.room, paper))
