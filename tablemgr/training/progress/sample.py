"""A made-up class for the sample pit: a few weeks of practice, each trainee learning at their own pace."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from math import exp
from pathlib import Path
from random import Random

from msgspec.structs import replace

from tablemgr.games.prompt import ENTER
from tablemgr.games.state import Terms
from tablemgr.money import Cents, plain
from tablemgr.store.rows import Staff
from tablemgr.training.progress.assignments import WHOLE_CLASS, Assignment
from tablemgr.training.progress.skills import SKILLS, Item, Skill, drills_for, kinds_of, tasks_for
from tablemgr.training.progress.standing import USUAL_PASS_MARK, Answer, Attempt, Mistake, Mode, new_item
from tablemgr.training.progress.store import ProgressStore
from tablemgr.training.session import forms
from tablemgr.training.session.classroom import Classroom
from tablemgr.training.session.path import topics_for
from tablemgr.training.session.question import Answering

_WAGERS_ON_A_TABLE = 11
_CHAPTERS_A_DAY = 2
_NO_NEAR_MISS = ("tray", "settle", "keying", "rounds")


def add_class(
    records: Path, staff: Sequence[str], terms: Terms, chips: Sequence[Cents], until: datetime, seed: int = 0
) -> None:
    """The first of the staff has trained longest, and the last has just begun."""
    room, random = Classroom(terms, tuple(chips)), Random(seed)
    trainees = (
        _Trainee(person, room, random).weeks(round(2 + 20 * (1 - index / max(len(staff) - 1, 1))), until)
        for index, person in enumerate(staff)
    )
    ProgressStore(records).keep(*(attempt for trainee in trainees for attempt in trainee), room=room)


def set_work(records: Path, staff: Sequence[str], instructor: Staff, until: datetime) -> None:
    """Gives the class assignments that are done, overdue and still to do, and the audition's paper."""
    store = ProgressStore(records)
    for step, whom, days_ago, due_in in (
        ("dealer:1", WHOLE_CLASS, 7, -1),
        ("blackjack:3", WHOLE_CLASS, 3, 4),
        ("mend", staff[-1], 1, None),
        ("audition", staff[1], 1, 10),
    ):
        due = None if due_in is None else (until + timedelta(days=due_in)).date()
        store.assign(Assignment(step, whom, until - timedelta(days=days_ago, hours=6), due), instructor)
    store.set_paper(WHOLE_CLASS, 412, instructor)


def _mistake(item: Item, room: Classroom) -> Mistake | None:
    """The keys of a near miss, for a question that is answered with a total, an amount or a choice."""
    (task, *_others) = tasks_for(item, room)
    if not isinstance(task, Answering):
        return None
    right = task.question.answer
    match task.question.form:
        case forms.Total():
            keys = (*str(int(str(right).split()[-1]) - 1), ENTER)
        case forms.Pick(options=options):
            keys = (next(key for key, _label in options if key != right),)
        case forms.Amount():
            keys = (*plain(int(right) + 5 * room.unit), ENTER)
        case _:
            return None
    return Mistake(keys, str(right))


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
            yield from self._chapters(day, at - timedelta(hours=1))
            for _drill in range(self._random.randint(3, 5)):
                skill, turn = self._skills[turn % len(self._skills)], turn + 1
                yield self._attempt("drill", at, self._answers(skill, skill.length))
                self._practice[skill] += 1
                at += timedelta(minutes=self._random.randint(4, 9))
            if day == 4 or (day == days - 1 and day > 14):
                answers = [a for skill in self._skills for a in self._answers(skill, skill.auditioned)]
                yield self._attempt("audition", at, answers)

    def _chapters(self, day: int, at: datetime) -> Iterator[Attempt]:
        """The day's chapters, with those of their drills that the audition does not have."""
        topics = [topic for topic in topics_for(self._room) if topic.chapter is not None]
        for topic in topics[day * _CHAPTERS_A_DAY : (day + 1) * _CHAPTERS_A_DAY]:
            yield replace(self._attempt("lesson", at, ()), seed=topic.chapter)
            if not (skill := SKILLS[topic.skill]).auditioned:
                yield self._attempt("drill", at + timedelta(minutes=8), self._answers(skill, skill.length))
            at += timedelta(minutes=15)

    def _attempt(self, mode: Mode, at: datetime, answers: Sequence[Answer]) -> Attempt:
        label, paper = self._random.randbytes(16).hex(), self._random.randint(1000, 9999)
        return Attempt(
            label, self._staff, mode, paper, self._room.terms, USUAL_PASS_MARK, at, True, tuple(answers)
        )

    def _answers(self, skill: Skill, items: int) -> list[Answer]:
        random, inexperience = (
            self._random,
            exp(-self._pace[skill] * self._practice[skill]) if skill.auditioned else 0.05,
        )
        answers = []
        for _item in range(items):
            item = new_item(skill, random.choice(kinds_of(skill, self._room)), random)
            for _wager in range(_WAGERS_ON_A_TABLE if skill.name == "settle" else 1):
                seconds = skill.seconds * (0.55 + 0.5 * inexperience) * random.lognormvariate(0, 0.2)
                right, slow = random.random() > 0.25 * inexperience, seconds > skill.seconds
                mistake = None if right or skill.name in _NO_NEAR_MISS else _mistake(item, self._room)
                answers.append(
                    Answer(skill.name, item.kind, item.seed, right, round(seconds * 1000), slow, mistake)
                )
        return answers
