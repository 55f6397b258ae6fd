"""The class as its instructor sees it."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from tablemgr.games.view import Tone
from tablemgr.i18n import _
from tablemgr.store.books import Books
from tablemgr.store.rows import Staff
from tablemgr.training.progress.assignments import AssignedStep, Assignment, assigned_steps, is_for
from tablemgr.training.progress.skills import Skill
from tablemgr.training.progress.standing import RECENT, Attempt, SkillTally
from tablemgr.training.progress.store import ProgressStore
from tablemgr.training.session import wording
from tablemgr.training.session.classroom import Classroom
from tablemgr.training.session.path import PathProgress, PathStep, steps_for

_SIGNS: dict[Tone, str] = {"pay": "✓", "warning": "△", "take": "✗"}
"""So that a standing can be read without its colour."""


class ClassMember(NamedTuple):
    person: Staff
    standing: dict[str, SkillTally]
    path: PathProgress
    assigned: list[AssignedStep]
    last_seen: datetime | None
    audition: Attempt | None
    """Their latest audition."""

    @property
    def percent_done(self) -> int:
        """How much of the course."""
        return int(100 * self.path.share)

    def at_standard(self, skills: Sequence[Skill], pass_mark: int) -> str:
        met = sum(self.standing.get(skill.name, SkillTally()).meets(skill, pass_mark) for skill in skills)
        return wording.out_of(met, len(skills))

    def score(self, skill: Skill, pass_mark: int) -> tuple[str, Tone]:
        """Their score in a drill, with the sign of its standing. Empty if they have not tried it."""
        if (tally := self.standing.get(skill.name)) is None:
            return "", "plain"
        tone = tally.standing(skill, pass_mark)[1]
        return f"{_SIGNS[tone]}\N{NO-BREAK SPACE}{wording.percent(tally.score)}", tone


class ClassAssignment(NamedTuple):
    assignment: Assignment
    step: PathStep
    people: list[tuple[Staff, AssignedStep]]

    @property
    def whom(self) -> str:
        return self.people[0][0].name if self.assignment.staff else _("The whole class")

    @property
    def title(self) -> str:
        return f"{self.step.title} · {self.whom}"


def members_of(books: Books, store: ProgressStore, room: Classroom) -> list[ClassMember]:
    """Every trainee, and anyone else on the staff who has trained or has been set work."""
    seen, assignments, pass_mark = store.last_seen(), store.assignments(), store.pass_mark()
    listed = {*seen, *(one.staff for one in assignments)}

    def member(person: Staff) -> ClassMember:
        attempts, standing = store.attempts(person.id, limit=None), store.standing(person.id)
        theirs = (one for one in assignments if is_for(one, person, has_trained=bool(attempts)))
        return ClassMember(
            person,
            standing,
            PathProgress(room, attempts, standing, pass_mark),
            assigned_steps(theirs, attempts, room, books.house(), datetime.now(UTC)),
            seen.get(person.id),
            next((one for one in reversed(attempts) if one.mode == "audition"), None),
        )

    return [member(one) for one in books.staff(active_only=True) if one.role == "trainee" or one.id in listed]


def by_assignment(
    store: ProgressStore, members: Sequence[ClassMember], room: Classroom
) -> list[ClassAssignment]:
    """Each assignment with its people, but for those of someone who has left."""
    steps, found = {step.name: step for step in steps_for(room)}, []
    for assignment in store.assignments():
        people = [
            (each.person, one) for each in members for one in each.assigned if one.assignment == assignment
        ]
        if assignment.step in steps and (people or not assignment.staff):
            found.append(ClassAssignment(assignment, steps[assignment.step], people))
    return found


def score_legend(pass_mark: int) -> list[tuple[str, Tone]]:
    """What a score is, and what each of its signs and colours means."""
    about = _("Each score is the share of the last {count} answers that were both right and quick enough.")
    meanings: dict[Tone, str] = {
        "pay": _("Reaches the pass mark of {mark}").format(mark=wording.percent(pass_mark)),
        "warning": _("Accurate, but too slow or too few answers"),
        "take": _("Too many wrong answers"),
    }
    signs = ((f"{_SIGNS[tone]}\N{NO-BREAK SPACE}{text}", tone) for tone, text in meanings.items())
    return [(about.format(count=RECENT), "plain"), *signs]
