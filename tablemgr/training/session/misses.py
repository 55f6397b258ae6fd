"""Wrong answers, shown again: each question is dealt from its seed, and given the keys that were pressed."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, takewhile
from typing import NamedTuple

from msgspec.structs import replace

from tablemgr.errors import Refusal, Unreadable
from tablemgr.games import dialogue as d
from tablemgr.games.prompt import ENTER, ESCAPE, PLUS, SLASH, STAR, UNDO, Prompt, PromptKey
from tablemgr.i18n import _
from tablemgr.money import MINUS
from tablemgr.play.screen import Response, Sound
from tablemgr.training.blackjack.drills.dealing import FirstCards
from tablemgr.training.blackjack.keying import Keying
from tablemgr.training.blackjack.masked_view import BARE_CLOTH
from tablemgr.training.progress.skills import SKILLS, tasks_for
from tablemgr.training.progress.standing import Answer, Attempt, Mistake
from tablemgr.training.session import wording
from tablemgr.training.session.classroom import Classroom
from tablemgr.training.session.courses import Course, CourseStep
from tablemgr.training.session.question import Answering
from tablemgr.training.session.shoe_course import shoe
from tablemgr.training.session.sitting import NextScreen, Sitting
from tablemgr.training.session.tasks import Advice, Stop, Task, TaskView, screen_of


class Miss(NamedTuple):
    attempt: Attempt
    place: int
    """Among the sitting's answers, from 0."""

    @property
    def answer(self) -> Answer:
        return self.attempt.answers[self.place]

    @property
    def title(self) -> str:
        return _(self.attempt.skill(self.answer.skill).title)


def misses_in(attempts: Sequence[Attempt]) -> list[Miss]:
    """The wrong answers that can be shown again, the latest sitting first. A recorded round has no seed."""
    return [
        Miss(attempt, place)
        for attempt in reversed(attempts)
        for place, answer in enumerate(attempt.answers)
        if answer.mistake and answer.skill in SKILLS and (answer.seed or attempt.mode == "shoe")
    ]


def _task(miss: Miss, room: Classroom) -> Task | None:
    attempt, item = miss.attempt, miss.answer.item
    if item.seed:
        # One item may be several questions in a row, as a table's wagers are.
        earlier = takewhile(lambda answer: answer.item == item, reversed(attempt.answers[: miss.place]))
        tasks = tasks_for(item, room)
        return tasks[len(list(earlier)) % len(tasks)]
    asked = (step for step in shoe(room, attempt.seed).steps(attempt.answers) if step.item)
    step = next(islice(asked, miss.place, None), None)
    return step.task if step and step.item == item else None


def _replayed(task: Task, mistake: Mistake) -> Iterator[TaskView]:
    """Presses the keys. It yields the table as it was asked or, in a task of many entries, at each slip."""
    if not isinstance(task, Keying | FirstCards):
        yield task.view()
    for key in mistake.keys:
        if isinstance(task, FirstCards) and (key,) != task.keys_wanted():
            yield _misdeal(task, key)
        slips = task.slips if isinstance(task, Keying) else 0
        task.press(key)
        if isinstance(task, Keying) and task.slips > slips:
            yield task.view()


def _given_and_right(given: str, right: str, *lines: str) -> Advice:
    heading = _("The answer given: {reply}").format(reply=given)
    return Advice(heading, (_("The right answer: {answer}").format(answer=right), *lines), "take")


def _misdeal(task: FirstCards, key: str) -> TaskView:
    view = task.view()
    labels = {one.key: one.label for one in (*view.screen.prompt.pad, *view.screen.prompt.actions)}
    return replace(view, advice=_given_and_right(labels.get(key, key), labels[task.keys_wanted()[0]]))


def views_of(miss: Miss, room: Classroom) -> list[TaskView]:
    """What there is to see of a miss. Nothing, if this version deals its seed differently."""
    with suppress(Refusal, Unreadable, Stop):
        if (task := _task(miss, room)) is None or (mistake := miss.answer.mistake) is None:
            return []
        views, verdict = list(_replayed(task, mistake)), task.verdict
        if verdict is None or verdict.right or verdict.expected != mistake.expected:
            return []
        if isinstance(task, Keying):
            return [_slip(view, number, len(views)) for number, view in enumerate(views, 1)]
        if not isinstance(task, Answering):
            return views
        advice = _given_and_right(
            verdict.given, verdict.headline, *task.question.story, *task.question.working
        )
        asked = replace(views[0], advice=advice)
        solved = replace(
            verdict.view, advice=advice, screen=replace(verdict.view.screen, prompt=asked.screen.prompt)
        )
        is_same = (solved.screen.felt, solved.stacks) == (asked.screen.felt, asked.stacks)
        return [asked] if is_same else [asked, solved]
    return []


def _slip(view: TaskView, number: int, count: int) -> TaskView:
    heading = _("Slip {number} of {count}").format(number=number, count=count)
    keyed = _("Keyed instead: {entry}").format(entry=view.screen.last_entry) if view.screen.last_entry else ""
    advice = Advice(heading, (*view.advice.lines[:1], keyed), "take", view.advice.card)
    return TaskView(screen_of(view.screen.felt, Prompt(_("The felt shows what was keyed"))), advice)


class _MissShown:
    """Stands where a sitting has its task."""

    entries, wants_undo, verdict = 1, False, None

    def __init__(self, miss: Miss, room: Classroom, hint: str, buttons: Iterable[PromptKey]) -> None:
        gone = _("This question was set by another version of tablemgr, and cannot be shown as it was.")
        self._views = views_of(miss, room) or [TaskView(screen_of(BARE_CLOTH), Advice(miss.title, (gone,)))]
        self._at, self._hint, self._buttons = 0, hint, tuple(buttons)
        # Only a single question has one right reply.
        self._has_slips = not (miss.answer.mistake and miss.answer.mistake.expected)

    def press(self, key: str) -> Sound:
        if key != STAR or len(self._views) == 1:
            raise d.unexpected(self.view().screen.prompt)
        self._at = (self._at + 1) % len(self._views)
        return "accepted"

    def view(self) -> TaskView:
        view = self._views[self._at]
        label = (
            _("Next slip") if self._has_slips else _("As it was asked") if self._at else _("Show the answer")
        )
        turn = (PromptKey(STAR, label, STAR),) if len(self._views) > 1 else ()
        actions = (*self._buttons, *turn, PromptKey(UNDO, _("Close"), MINUS))
        prompt = Prompt(view.screen.prompt.text, hint=self._hint, actions=actions)
        return replace(view, screen=screen_of(view.screen.felt, prompt), next_key="")


class MissReview(Sitting):
    """Pages through some misses on the school's felt. Nothing is timed or kept."""

    def __init__(
        self,
        name: str,
        misses: Sequence[Miss],
        room_of: Callable[[Attempt], Classroom],
        when: Callable[[Attempt], str],
    ) -> None:
        self._name, self._misses, self._room_of, self._when = name, misses, room_of, when
        self._show(0)

    def _show(self, at: int) -> None:
        """Begins afresh, since each miss has its own limits and chips."""
        self._at, miss, count = at, self._misses[at], len(self._misses)
        room, time = self._room_of(miss.attempt), wording.seconds(miss.answer.milliseconds / 1000)
        where = {"audition": _("Audition"), "shoe": _("Deal a shoe")}.get(miss.attempt.mode, "")
        hint = " · ".join(filter(None, (self._when(miss.attempt), where, time)))
        buttons = (
            d.enter_button(_("Next") if at + 1 < count else _("Done")),
            PromptKey(SLASH, _("Previous"), SLASH, enabled=at > 0),
        )
        place = wording.out_of(at + 1, count)
        step = CourseStep(_MissShown(miss, room, hint, buttons), f"{miss.title} · {place}", at / count)
        course = Course(
            "exercise", self._name, room.terms, lambda _answers: iter((step,)), lambda *_end: Advice()
        )
        super().__init__(course, chips=room.chips)

    def press(self, key: str) -> Response:
        onward = key in (ENTER, PLUS)
        if key in (UNDO, ESCAPE) or (onward and self._at + 1 == len(self._misses)):
            return self.stop()
        if onward or (key == SLASH and self._at):
            self._show(self._at + (1 if onward else -1))
            return Response("accepted")
        return super().press(key)

    def stop(self) -> Response:
        return Response("undone", NextScreen.LEAVE)
