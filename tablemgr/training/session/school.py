"""The school as one person finds it: their classroom, their standing, and what they can sit."""

import secrets
from datetime import UTC, datetime

from tablemgr.games.state import Terms
from tablemgr.pit.access import Permission
from tablemgr.pit.gateway import Pit
from tablemgr.training.progress.assignments import AssignedStep, assigned_steps, is_for
from tablemgr.training.progress.class_list import ClassMember, members_of
from tablemgr.training.progress.store import ProgressStore
from tablemgr.training.session.classroom import Classroom, is_taught, usual_terms
from tablemgr.training.session.learner import Learner

LAST_PAPER = 9999


def any_paper() -> int:
    return 1 + secrets.randbelow(LAST_PAPER)


class School(Learner):
    """One person's school in a house. It only reads the pit."""

    def __init__(self, pit: Pit, terms: Terms) -> None:
        """`terms` are those of this station's table. If it plays another game, another table's are used."""
        self._pit, house = pit, pit.house
        tables = (table.terms for table in pit.books.tables() if table.active)
        taught = next(filter(is_taught, (terms, *tables)), None) or usual_terms()
        room = Classroom(taught, house.chips, house.suits_required)
        super().__init__(room, ProgressStore(pit.path), pit.access.user.id if pit.access.user else "")

    def assigned(self) -> list[AssignedStep]:
        if (person := self._pit.access.user) is None or not (
            standing := self.read(self.store.assignments, [])
        ):
            return []
        attempts = self.attempts()
        theirs = (one for one in standing if is_for(one, person, has_trained=bool(attempts)))
        return assigned_steps(theirs, attempts, self.room, self._pit.house, datetime.now(UTC))

    def members(self) -> list[ClassMember]:
        self._pit.access.require(Permission.SUPERVISE)
        return members_of(self._pit.books, self.store, self.room)
