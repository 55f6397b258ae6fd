"""What each kind of sitting sets, in order, and what it says at the end."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from tablemgr.errors import Refusal
from tablemgr.games import dialogue as d
from tablemgr.games.prompt import ENTER, STAR, UNDO, Prompt, PromptKey
from tablemgr.games.state import Terms
from tablemgr.i18n import _, ngettext
from tablemgr.money import MINUS
from tablemgr.play.keyed_round import KeyedRound
from tablemgr.training.blackjack import rounds
from tablemgr.training.blackjack.drills.spotting import CLEAN
from tablemgr.training.blackjack.masked_view import masked
from tablemgr.training.blackjack.situations import own_name
from tablemgr.training.progress.levels import Level, level_passed
from tablemgr.training.progress.skills import SPOTTING, Item, Skill, drills_for, kinds_of, tasks_for
from tablemgr.training.progress.standing import (
    Answer,
    Attempt,
    Grade,
    Mode,
    SkillTally,
    by_skill,
    choose_items,
    new_item,
)
from tablemgr.training.session import wording
from tablemgr.training.session.classroom import Classroom
from tablemgr.training.session.level_choice import LevelChoice, time_allowed
from tablemgr.training.session.path import TOPICS, PathStep
from tablemgr.training.session.question import as_task
from tablemgr.training.session.tasks import Advice, Briefing, Task

_AGAIN_AFTER = 3
_MOST_SET_AGAIN = 5


class CourseStep(NamedTuple):
    task: Task
    place: str
    """`3 of 12`."""
    done: float = 0
    """The share of the sitting that went before it."""
    item: Item | None = None
    """None for what is neither timed nor kept."""
    pace: int | None = 1
    """How many times the standard time is allowed. None for no clock."""


class Onward(NamedTuple):
    """Where a finished sitting leads."""

    key: str
    label: str
    step: str
    """The name of a step of the path."""

    def added_to(self, prompt: Prompt) -> Prompt:
        if self.key != ENTER:
            return replace(prompt, actions=(*prompt.actions, PromptKey(self.key, self.label, self.key)))
        others = (button for button in prompt.actions if button.key != ENTER)
        back = PromptKey(UNDO, _("The path"), MINUS)
        hint = _("Enter goes on, and − goes back to the path")
        return replace(prompt, hint=hint, actions=(d.enter_button(self.label), *others, back))


class Course(NamedTuple):
    mode: Mode
    title: str
    terms: Terms
    steps: Callable[[Sequence[Answer]], Iterator[CourseStep]]
    """Yields the steps. It is given the sitting's answers, which grow as it goes."""
    summary: Callable[[Attempt, float], Advice]
    """What to say at the end, given the attempt and its seconds on the clock."""
    seed: int = 0
    onward: Callable[[Attempt], Onward | None] = lambda attempt: None


def _briefing(room: Classroom, heading: str, *lines: str, place: str = "", done: float = 0) -> CourseStep:
    felt = masked(room.open(), own_name)
    return CourseStep(
        Briefing(felt, Advice(heading, lines), _("Press Enter when you are ready"), _("Start")), place, done
    )


def _standard(skill: Skill) -> str:
    return _("The time allowed is {time}.").format(time=wording.standard(skill))


def _counts(tally: SkillTally) -> tuple[str, ...]:
    return (
        _("Right: {right} of {asked}.").format(right=tally.right, asked=tally.asked),
        _("Both right and quick enough: {marks} of {asked}.").format(marks=tally.marks, asked=tally.asked),
    )


def _scores(attempt: Attempt) -> Iterator[str]:
    for name, tally in by_skill(attempt.answers).items():
        skill = attempt.skill(name)
        yield f"{_(skill.title)}\t{wording.out_of(tally.marks, tally.asked)}"


def drill(
    room: Classroom, skill: Skill, seed: int, past: Sequence[Answer] = (), level: Level = Level.STANDARD
) -> Course:
    """`level` is the one offered: the trainee may choose another before starting."""
    if not (kinds := kinds_of(skill, room)):
        raise Refusal(_("This table's rules leave nothing to drill there."), "drill")
    room.least_stake()
    choice = LevelChoice(skill, level)

    def steps(answers: Sequence[Answer]) -> Iterator[CourseStep]:
        yield CourseStep(choice, "")
        items = choose_items(skill, kinds, choice.level.judged(past), Random(seed))
        for index, item in enumerate(items):
            tasks = tasks_for(item, room)
            for number, task in enumerate(tasks):
                place = f"{choice.level.title} · {wording.out_of(index + 1, len(items))}"
                done = (index + number / len(tasks)) / len(items)
                yield CourseStep(task, place, done, item, choice.level.pace)
            # A round is too long to set twice in one drill, and a spotted error is too easy the second time.
            is_short = skill.length >= 10 and skill is not SPOTTING
            if is_short and not answers[-1].right and len(items) < skill.length + _MOST_SET_AGAIN:
                items.insert(index + 1 + _AGAIN_AFTER, item)

    def summary(attempt: Attempt, seconds: float) -> Advice:
        level, passed = choice.level, level_passed(attempt)
        tally = SkillTally.of(level.judged(attempt.answers))
        counts = _spotting_counts(attempt.answers) if skill is SPOTTING else _counts(tally)[: 1 + bool(level)]
        lines = [*counts, _("Your usual time: {time}.").format(time=wording.seconds(tally.seconds))]
        if level:
            lines.append(time_allowed(skill, level))
        if passed is None or passed < level:
            needed = wording.to_pass(attempt.pass_mark)
            heading, tone = tally.standing(skill, attempt.pass_mark)
            return Advice(heading, (*lines, needed, _("What was missed or slow will come back.")), tone)
        if passed > level:
            lines.append(_("You were quick enough to pass {level} too.").format(level=passed.title))
        return Advice(_("At pass level") if passed is Level.STANDARD else _("Passed"), tuple(lines), "pay")

    def onward(attempt: Attempt) -> Onward | None:
        if (passed := level_passed(attempt)) is None or not choice.level <= passed < Level.STANDARD:
            return None
        topic, level = next((one for one in TOPICS if one.skill == skill.name), None), Level(passed + 1)
        return Onward(STAR, level.title, PathStep(topic, "drill", skill, level).name) if topic else None

    return Course("drill", _(skill.title), room.terms, steps, summary, seed, onward)


def _spotting_counts(answers: Sequence[Answer]) -> tuple[str, ...]:
    clean = SkillTally.of([answer for answer in answers if answer.kind == CLEAN])
    planted = SkillTally.of([answer for answer in answers if answer.kind != CLEAN])
    alarms = ngettext(
        "False alarms: {alarms} in {count} clean round.",
        "False alarms: {alarms} in {count} clean rounds.",
        clean.asked,
    )
    return (
        _("Errors caught: {right} of {asked}.").format(right=planted.right, asked=planted.asked),
        alarms.format(alarms=clean.asked - clean.right, count=clean.asked),
    )


def exercise(keyed: KeyedRound) -> Course:
    """A recorded round, under the rules by which it was dealt, with no names."""
    asked = rounds.recorded(keyed)

    def steps(answers: Sequence[Answer]) -> Iterator[CourseStep]:
        for index, (skill, question) in enumerate(asked):
            yield CourseStep(
                as_task(question), wording.out_of(index + 1, len(asked)), index / len(asked), Item(skill)
            )

    def summary(attempt: Attempt, seconds: float) -> Advice:
        tally = SkillTally.of(attempt.answers)
        if tally.right == tally.asked:
            return Advice(_("All as the rules say"), _counts(tally), "pay")
        return Advice(_("Worth another try"), _counts(tally), "warning")

    return Course("exercise", _("A recorded round"), keyed.opening.terms, steps, summary)


def audition(room: Classroom, paper: int) -> Course:
    """Every drill in turn. The same paper, rules, limits and chips give everyone the same tasks."""
    skills = drills_for(room)
    room.least_stake()

    def steps(answers: Sequence[Answer]) -> Iterator[CourseStep]:
        for index, skill in enumerate(skills):
            place = f"{_(skill.title)} · {wording.out_of(index + 1, len(skills))}"
            rule = _("An answer scores only if it is right and quick enough. You see your result at the end.")
            lines = (_(skill.brief), _standard(skill), *([] if index else [rule]))
            yield _briefing(room, _(skill.title), *lines, place=place, done=index / len(skills))
            random, kinds = Random(f"{paper} {skill.name}"), kinds_of(skill, room)
            order = random.sample(kinds, len(kinds)) * skill.auditioned
            for number, kind in enumerate(order[: skill.auditioned]):
                item = new_item(skill, kind, random)
                for task in tasks_for(item, room):
                    yield CourseStep(task, place, (index + number / skill.auditioned) / len(skills), item)

    def summary(attempt: Attempt, seconds: float) -> Advice:
        grade = Grade.of(attempt)
        outcome, tone = grade.outcome
        text = _("You scored {score}. To pass, you need {mark} overall, and at least {floor} in each drill.")
        score = text.format(
            score=wording.percent(grade.score),
            mark=wording.percent(grade.pass_mark),
            floor=wording.percent(grade.floor),
        )
        return Advice(outcome, (score, *_scores(attempt)), tone)

    title = _("Audition, paper {number}").format(number=paper)
    return Course("audition", title, room.terms, steps, summary, paper)
