"""A drill's levels. Answers are kept with their real times, so a sitting passes each level that it meets."""

from collections.abc import Sequence
from enum import IntEnum

from msgspec.structs import replace

from tablemgr.i18n import _
from tablemgr.training.progress.skills import SKILLS, Skill
from tablemgr.training.progress.standing import Answer, Attempt, SkillTally


class Level(IntEnum):
    UNTIMED = 0
    FIRST = 1
    SECOND = 2
    STANDARD = 3

    @property
    def title(self) -> str:
        return _("Level {number}").format(number=self.value) if self else _("Untimed")

    @property
    def pace(self) -> int | None:
        """How many times the standard time it allows. None for no clock."""
        return Level.STANDARD + 1 - self if self else None

    def of(self, skill: Skill) -> Skill:
        """The skill with this level's time as its standard."""
        return skill._replace(seconds=skill.seconds * (self.pace or 1))

    def judged(self, answers: Sequence[Answer]) -> list[Answer]:
        """The answers, with only those slow that are too slow for this level."""
        if self is Level.STANDARD:
            return list(answers)
        return [replace(answer, slow=answer.slow and self._is_missed_by(answer)) for answer in answers]

    def _is_missed_by(self, answer: Answer) -> bool:
        return bool(self) and answer.milliseconds > 1000 * self.of(SKILLS[answer.skill]).seconds


def shoe_passed(attempt: Attempt) -> bool:
    """Whether it is a whole shoe, dealt accurately. Like an untimed drill, it may have been slow."""
    accurate = SkillTally.of(attempt.answers).accuracy >= attempt.pass_mark
    return attempt.mode == "shoe" and attempt.finished and accurate


def level_passed(attempt: Attempt) -> Level | None:
    """The highest level at which a finished drill reached the pass mark that it was set."""
    if attempt.mode != "drill" or not attempt.finished or not attempt.answers:
        return None
    scores = ((level, SkillTally.of(level.judged(attempt.answers)).score) for level in reversed(Level))
    return next((level for level, score in scores if score >= attempt.pass_mark), None)
