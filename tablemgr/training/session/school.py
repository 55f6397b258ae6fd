"""The school as one person finds it: their classroom, their standing, and what they can sit."""

import secrets
from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple, TypeVar

from tablemgr.errors import TablemgrError
from tablemgr.games.state import Terms
from tablemgr.pit.access import Permission
from tablemgr.pit.gateway import Pit
from tablemgr.play.keyed_round import KeyedRound
from tablemgr.store.rows import Staff
from tablemgr.training.progress.skills import Skill
from tablemgr.training.progress.standing import USUAL_PASS_MARK, Attempt, SkillTally
from tablemgr.training.progress.store import ProgressStore
from tablemgr.training.session import courses
from tablemgr.training.session.classroom import Classroom, is_taught, usual_terms
from tablemgr.training.session.sitting import Sitting

T = TypeVar("T")
U = TypeVar("U")
LAST_PAPER = 9999


class ClassMember(NamedTuple):
    person: Staff
    standing: dict[str, SkillTally]
    last_seen: datetime | None
    audition: Attempt | None
    """Their latest audition."""


def any_paper() -> int:
    return 1 + secrets.randbelow(LAST_PAPER)


class School:
    """One person's school. It only reads the pit, and goes on if the training file cannot be read."""

    def __init__(self, pit: Pit, terms: Terms) -> None:
        """`terms` are those of this station's table. If it plays another game, another table's are used."""
        self._pit, house = pit, pit.house
        tables = (table.terms for table in pit.books.tables() if table.active)
        taught = next(filter(is_taught, (terms, *tables)), None) or usual_terms()
        self.room = Classroom(taught, house.chips, house.suits_required)
        self.store = ProgressStore(pit.path)
        self.staff = pit.access.user.id if pit.access.user else ""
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

    def has_begun(self) -> bool:
        """Whether the first lesson was finished, or passed over for the drills."""
        latest = self.read(lambda: self.store.attempts(self.staff, limit=1), ())
        return bool(self.standing()) or any(attempt.finished for attempt in latest)

    def members(self) -> list[ClassMember]:
        """Every trainee, and anyone else on the staff who has trained."""
        self._pit.access.require(Permission.SUPERVISE)
        seen = self.store.last_seen()
        return [
            ClassMember(
                person,
                self.store.standing(person.id),
                seen.get(person.id),
                next(iter(self.store.attempts(person.id, "audition", limit=1)), None),
            )
            for person in self._pit.books.staff(active_only=True)
            if person.role == "trainee" or person.id in seen
        ]

    def _sit(self, course: courses.Course) -> Sitting:
        return Sitting(course, self.staff, self.store.keep, self.pass_mark)

    def lesson(self) -> Sitting:
        return self._sit(courses.first_lesson(self.room))

    def drill(self, skill: Skill) -> Sitting:
        past = self.read(lambda: self.store.answers(self.staff, skill.name), ())
        return self._sit(courses.drill(self.room, skill, secrets.randbits(31), past))

    def shoe(self) -> Sitting:
        return self._sit(courses.shoe(self.room, secrets.randbits(31)))

    def exercise(self, keyed: KeyedRound) -> Sitting:
        return self._sit(courses.exercise(keyed))

    def audition(self, paper: int) -> Sitting:
        return self._sit(courses.audition(self.room, paper))
