"""A made-up class for the sample pit: a few weeks of practice, each trainee learning at their own pace."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from math import exp
from pathlib import Path
from random import Random

from tablemgr.games.state import Terms
from tablemgr.money import Cents
from tablemgr.training.progress.skills import Skill, drills_for, kinds_of
from tablemgr.training.progress.standing import USUAL_PASS_MARK, Answer, Attempt, Mode, new_item
from tablemgr.training.progress.store import ProgressStore
from tablemgr.training.session.classroom import Classroom

_WAGERS_ON_A_TABLE = 11


def add_class(
    records: Path, staff: Sequence[str], terms: Terms, chips: Sequence[Cents], until: datetime, seed: int = 0
) -> None:
    """The first of the staff has trained longest, and the last has just begun."""
    room, random = Classroom(terms, tuple(chips)), Random(seed)
    trainees = (
        _Trainee(person, room, random).weeks(round(2 + 20 * (1 - index / max(len(staff) - 1, 1))), until)
        for index, person in enumerate(staff)
    )
    ProgressStore(records).keep(*(attempt for trainee in trainees for attempt in trainee))


class _Trainee:
    def __init__(self, staff: str, room: Classroom, random: Random) -> None:
        self._staff, self._room, self._random = staff, room, random
        self._skills = drills_for(room)
        self._practice = dict.fromkeys(self._skills, 0)
        self._pace = {skill: random.uniform(0.28, 0.5) for skill in self._skills}

    def weeks(self, days: int, until: datetime) -> Iterator[Attempt]:
        turn = 0
        for day in range(days):
            at = until - timedelta(days=days - day, minutes=self._random.randint(0, 180))
            if day == 0:
                yield self._attempt("lesson", at - timedelta(minutes=8), ())
            for _drill in range(self._random.randint(3, 5)):
                skill, turn = self._skills[turn % len(self._skills)], turn + 1
                yield self._attempt("drill", at, self._answers(skill, skill.length))
                self._practice[skill] += 1
                at += timedelta(minutes=self._random.randint(4, 9))
            if day == 6 or (day == days - 1 and day > 14):
                answers = [a for skill in self._skills for a in self._answers(skill, skill.auditioned)]
                yield self._attempt("audition", at, answers)

    def _attempt(self, mode: Mode, at: datetime, answers: Sequence[Answer]) -> Attempt:
        label, paper = self._random.randbytes(16).hex(), self._random.randint(1000, 9999)
        return Attempt(
            label, self._staff, mode, paper, self._room.terms, USUAL_PASS_MARK, at, True, tuple(answers)
        )

    def _answers(self, skill: Skill, items: int) -> list[Answer]:
        random, inexperience = self._random, exp(-self._pace[skill] * self._practice[skill])
        answers = []
        for _item in range(items):
            item = new_item(skill, random.choice(kinds_of(skill, self._room)), random)
            for _wager in range(_WAGERS_ON_A_TABLE if skill.name == "settle" else 1):
                seconds = skill.seconds * (0.55 + 0.5 * inexperience) * random.lognormvariate(0, 0.2)
                right, slow = random.random() > 0.25 * inexperience, seconds > skill.seconds
                answers.append(Answer(skill.name, item.kind, item.seed, right, round(seconds * 1000), slow))
        return answers
