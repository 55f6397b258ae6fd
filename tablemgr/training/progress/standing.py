"""What a trainee's answers come to: standing by skill, what to set next, and an audition's result."""

from collections.abc import Sequence
from datetime import datetime
from random import Random
from statistics import fmean, median
from typing import Literal, TypeAlias

from tablemgr.games.blackjack.rules import rules_of
from tablemgr.games.state import Terms
from tablemgr.games.view import Tone
from tablemgr.i18n import _
from tablemgr.records import Record
from tablemgr.training.progress.skills import SKILLS, Item, Skill
from tablemgr.training.session import wording

Mode: TypeAlias = Literal["lesson", "drill", "shoe", "exercise", "audition"]

USUAL_PASS_MARK = 90
LEAST_IN_A_SKILL = 50
"""An audition is failed by any one skill below this, or below a lower pass mark."""
RECENT = 20
"""A trainee's standing in a skill rests on this many answers."""
_SHARE_SET_AGAIN = 0.4
_LARGEST_SEED = 2**31 - 1


class Mistake(Record, frozen=True):
    """What it takes to show a wrong answer again."""

    keys: tuple[str, ...]
    """Those that the trainee pressed."""
    expected: str = ""
    """The right reply, by which a question that is dealt again is known to be the same."""


class Answer(Record, frozen=True):
    skill: str
    kind: str
    seed: int
    right: bool
    milliseconds: int
    slow: bool
    """It took longer than the standard time as it then was."""
    mistake: Mistake | None = None

    @property
    def item(self) -> Item:
        return Item(self.skill, self.kind, self.seed)

    @property
    def earns_mark(self) -> bool:
        return self.right and not self.slow


class SkillTally(Record, frozen=True):
    """Some answers in one skill. Percentages are rounded down, so none shows a mark that was not reached."""

    asked: int = 0
    right: int = 0
    marks: int = 0
    """Right, and in time."""
    seconds: float = 0
    """The median."""

    @classmethod
    def of(cls, answers: Sequence[Answer]) -> "SkillTally":
        if not answers:
            return cls()
        right, marks = sum(a.right for a in answers), sum(a.earns_mark for a in answers)
        return cls(len(answers), right, marks, median(a.milliseconds for a in answers) / 1000)

    @property
    def accuracy(self) -> int:
        return 100 * self.right // max(self.asked, 1)

    @property
    def score(self) -> int:
        return 100 * self.marks // max(self.asked, 1)

    def meets(self, skill: Skill, pass_mark: int) -> bool:
        return self.asked >= skill.length and self.score >= pass_mark

    def standing(self, skill: Skill, pass_mark: int) -> tuple[str, Tone]:
        if not self.asked:
            return _("Not started"), "plain"
        if self.meets(skill, pass_mark):
            return _("At pass level"), "pay"
        if self.accuracy < pass_mark:
            return _("Too many errors"), "take"
        return (_("Too slow") if self.score < pass_mark else _("Keep going")), "warning"


def by_skill(answers: Sequence[Answer]) -> dict[str, SkillTally]:
    tallies = {name: SkillTally.of([a for a in answers if a.skill == name]) for name in SKILLS}
    return {name: tally for name, tally in tallies.items() if tally.asked}


def new_item(skill: Skill, kind: str, random: Random) -> Item:
    return Item(skill.name, kind, random.randint(1, _LARGEST_SEED))


def choose_items(skill: Skill, kinds: Sequence[str], past: Sequence[Answer], random: Random) -> list[Item]:
    """A drill's items. Those last missed or slow come back, and new ones lean to the weak kinds."""
    missed: dict[Item, bool] = {}
    for index, answer in enumerate(past):
        # The wagers of one table are one item, which any of them can spoil.
        same_table = index and past[index - 1].item == answer.item and skill.name == "settle"
        missed[answer.item] = not answer.earns_mark or bool(same_table and missed[answer.item])
    due = [
        item
        for item, was_missed in reversed(missed.items())
        if was_missed and item.seed and item.kind in kinds
    ]
    items = due[: max(round(skill.length * _SHARE_SET_AGAIN), 1)]

    def weight(kind: str) -> float:
        latest = [answer for answer in past if answer.kind == kind][-8:]
        return 1 + 4 * fmean(not answer.earns_mark for answer in latest) if latest else 1.5

    fresh = random.choices(kinds, list(map(weight, kinds)), k=skill.length - len(items))
    items += [new_item(skill, kind, random) for kind in fresh]
    return random.sample(items, len(items))


class Attempt(Record, frozen=True):
    """One sitting, as it is kept."""

    id: str
    staff: str
    mode: Mode
    seed: int
    terms: Terms
    pass_mark: int
    started: datetime
    finished: bool = False
    answers: tuple[Answer, ...] = ()

    def skill(self, name: str) -> Skill:
        """The skill as it was called under this sitting's rules."""
        return SKILLS[name].under(rules_of(self.terms.settings))


class Grade(Record, frozen=True):
    """An audition's result. Each skill counts equally, however many answers it took."""

    tallies: dict[str, SkillTally]
    pass_mark: int
    finished: bool

    @classmethod
    def of(cls, attempt: Attempt) -> "Grade":
        return cls(by_skill(attempt.answers), attempt.pass_mark, attempt.finished)

    @property
    def score(self) -> int:
        return sum(tally.score for tally in self.tallies.values()) // max(len(self.tallies), 1)

    @property
    def floor(self) -> int:
        return min(LEAST_IN_A_SKILL, self.pass_mark)

    @property
    def passed(self) -> bool:
        weakest_score = min((tally.score for tally in self.tallies.values()), default=0)
        return self.finished and self.score >= self.pass_mark and weakest_score >= self.floor

    @property
    def outcome(self) -> tuple[str, Tone]:
        if not self.finished:
            return _("Not finished"), "warning"
        return (_("Passed"), "pay") if self.passed else (_("Not passed"), "take")

    @property
    def text(self) -> str:
        """The outcome, with the score if it was finished."""
        return f"{self.outcome[0]} · {wording.percent(self.score)}" if self.finished else self.outcome[0]
