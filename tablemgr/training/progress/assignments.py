"""What an instructor sets. Whether it is done is worked out from the sittings, and never stored."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from datetime import date, datetime
from typing import NamedTuple

from tablemgr.games.view import Tone
from tablemgr.i18n import _
from tablemgr.records import Record
from tablemgr.regions import day_text
from tablemgr.store.house import House
from tablemgr.store.rows import Staff
from tablemgr.training.progress.standing import Attempt
from tablemgr.training.session import wording
from tablemgr.training.session.classroom import Classroom
from tablemgr.training.session.path import PathProgress, PathStep, steps_for

WHOLE_CLASS = ""
"""In place of a staff id."""


class Assignment(Record, frozen=True):
    step: str
    """The name of a step of the path."""
    staff: str
    set_at: datetime
    due: date | None = None
    withdrawn: bool = False

    @property
    def name(self) -> str:
        """The same at every station, so that two instructors who set the same work make one assignment."""
        return f"{self.step}:{self.staff}"


def is_for(assignment: Assignment, person: Staff, *, has_trained: bool) -> bool:
    """Work for the class is for every trainee, and for each dealer who has used the school."""
    if assignment.staff != WHOLE_CLASS:
        return assignment.staff == person.id
    return person.role == "trainee" or (person.role == "dealer" and has_trained)


class AssignedStep(NamedTuple):
    """An assignment, as it stands for one trainee. The days are the house's."""

    assignment: Assignment
    step: PathStep
    done_on: date | None
    today: date

    @property
    def is_late(self) -> bool:
        due = self.assignment.due
        return due is not None and (self.done_on or self.today) > due

    @property
    def is_overdue(self) -> bool:
        return self.is_late and not self.done_on

    @property
    def status(self) -> tuple[str, Tone]:
        if self.done_on:
            text = _("Done late, on {day}") if self.is_late else _("Done on {day}")
            return text.format(day=day_text(self.done_on)), "pay"
        if (due := self.assignment.due) is None:
            return _("To do"), "plain"
        if self.is_late:
            return _("Overdue since {day}").format(day=day_text(due)), "take"
        return _("To do by {day}").format(day=day_text(due)), "warning" if due == self.today else "plain"


def assigned_steps(
    assignments: Iterable[Assignment],
    attempts: Sequence[Attempt],
    room: Classroom,
    house: House,
    now: datetime,
) -> list[AssignedStep]:
    """How one person's sittings, oldest first, meet those assignments that this table's path has."""
    steps = {step.name: step for step in steps_for(room)}

    def assigned(assignment: Assignment, step: PathStep) -> AssignedStep:
        since = [attempt for attempt in attempts if attempt.started >= assignment.set_at]
        first = bisect_left(
            range(len(since)),
            True,
            key=lambda last: PathProgress(room, since[: last + 1], {}, 0).is_done(step),
        )
        done_on = house.local(since[first].started).date() if first < len(since) else None
        return AssignedStep(assignment, step, done_on, house.local(now).date())

    return [assigned(one, steps[one.step]) for one in assignments if one.step in steps]


def summary(assigned: Sequence[AssignedStep]) -> tuple[str, Tone]:
    """How many are done, and how many are overdue."""
    done, overdue = sum(bool(one.done_on) for one in assigned), sum(one.is_overdue for one in assigned)
    text = wording.out_of(done, len(assigned))
    if overdue:
        return _("{done}, {count} overdue").format(done=text, count=overdue), "take"
    return text, "pay" if assigned and done == len(assigned) else "plain"
