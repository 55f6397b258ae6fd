"""One trainee working through one course: it takes the keys, runs the clock and keeps the marks."""

import time
import uuid
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from enum import Enum

from msgspec.structs import replace

from tablemgr import games
from tablemgr.errors import Refusal, TablemgrError, Unreadable
from tablemgr.games import dialogue as d
from tablemgr.games.prompt import ENTER, ESCAPE, PLUS, UNDO, Prompt, PromptKey
from tablemgr.i18n import _
from tablemgr.money import MINUS, USUAL_CHIPS, Cents
from tablemgr.play.screen import Response, Screen, Sound
from tablemgr.training.blackjack.masked_view import BARE_CLOTH
from tablemgr.training.progress.skills import SKILLS
from tablemgr.training.progress.standing import USUAL_PASS_MARK, Answer, Attempt, Mistake, SkillTally
from tablemgr.training.session.courses import Course, CourseStep
from tablemgr.training.session.tasks import Advice, Stop, TaskView, Verdict, screen_of


class NextScreen(Enum):
    """What a key asks the Training screen to show next."""

    LEAVE = "leave"
    AGAIN = "again"
    RESULT = "result"
    ONWARD = "onward"


class Sitting:
    def __init__(
        self,
        course: Course,
        staff: str = "",
        keep: Callable[[Attempt], None] | None = None,
        pass_mark: int = USUAL_PASS_MARK,
        clock: Callable[[], float] = time.monotonic,
        *,
        chips: Sequence[Cents] = USUAL_CHIPS,
    ) -> None:
        """`keep` is given the attempt after every answer. If it fails, training goes on and says so.

        `chips` are the house's, in which the stakes are drawn.
        """
        self.course, self._keep, self._clock, self.chips = course, keep, clock, tuple(chips)
        self.attempt = Attempt(
            uuid.uuid4().hex, staff, course.mode, course.seed, course.terms, pass_mark, datetime.now(UTC)
        )
        game = games.game(course.terms.game)
        self.facts = game.facts(game.open(game.first_opening(course.terms)))[:-1]
        """The limits, which a dealer has on the table's sign."""
        self.unsaved = ""
        self.has_result_sheet = course.mode == "audition"
        self._answers: list[Answer] = []
        self._steps = course.steps(self._answers)
        self._verdict: Verdict | None = None
        self._leaving, self._refusal = False, ""
        self._seconds = self._began = 0.0
        self._late = 0
        self._paused: float | None = None
        self._advance()

    # The clock

    @property
    def standard(self) -> float | None:
        """The seconds allowed for the task in hand. None while nothing is being timed."""
        if self.step is None or self.step.item is None or self.step.pace is None or self._verdict:
            return None
        return SKILLS[self.step.item.skill].seconds * self.step.task.entries * self.step.pace

    @property
    def elapsed(self) -> float:
        return (self._clock() if self._paused is None else self._paused) - self._began

    def pause(self) -> None:
        """Stops the clock, except in an audition."""
        if self._paused is None and self.course.mode != "audition":
            self._paused = self._clock()

    def resume(self) -> None:
        if self._paused is not None and not self._leaving:
            self._began, self._paused = self._began + self._clock() - self._paused, None

    # Keys

    @property
    def asks_to_stop(self) -> bool:
        return self._leaving

    def press(self, key: str) -> Response:
        self._refusal = ""
        try:
            return self._press(key)
        except (Refusal, Unreadable) as error:
            self._refusal = str(error)
            return Response("refused")

    def _press(self, key: str) -> Response:
        if self.step is None:
            return self._at_the_end(key)
        if self._leaving:
            self._leaving = False
            self.resume()
            return Response("accepted", NextScreen.LEAVE) if key == PLUS else Response("undone")
        if key in (UNDO, ESCAPE) and (self._verdict or not self.step.task.wants_undo):
            return self.stop()
        if self._verdict:
            if key != ENTER:
                raise Refusal(_("Press Enter to go on"), "key")
            self._advance()
            return Response("next-hand")
        try:
            sound = self.step.task.press(key)
        except Stop:
            return self.stop()
        self._keys.append(key)
        verdict = self.step.task.verdict
        return Response(self._done(self.step, verdict, sound) if verdict else sound)

    def stop(self) -> Response:
        """Leaves the sitting, asking first if it has begun."""
        if self.step is None or not (self._answers or self.step.done):
            return Response("undone", NextScreen.LEAVE)
        self._leaving = True
        self.pause()
        return Response("undone")

    def interrupt(self) -> bool:
        """Stops the clock as the trainee goes away. True for a shoe under way, whose summary then waits."""
        self.pause()
        self._leaving |= self._has_summary_so_far
        return self._has_summary_so_far

    @property
    def _has_summary_so_far(self) -> bool:
        return self.course.mode == "shoe" and self.step is not None and bool(self._answers)

    def _at_the_end(self, key: str) -> Response:
        if (onward := self.course.onward(self.attempt)) and key == onward.key:
            return Response("accepted", NextScreen.ONWARD)
        if key not in (ENTER, UNDO, ESCAPE, PLUS):
            raise d.unexpected(self.screen().prompt)
        return Response("accepted", self._offer if key == PLUS else NextScreen.LEAVE)

    @property
    def _offer(self) -> NextScreen:
        return NextScreen.RESULT if self.has_result_sheet else NextScreen.AGAIN

    def _done(self, step: CourseStep, verdict: Verdict, sound: Sound) -> Sound:
        if step.item:
            seconds, item = self.elapsed, step.item
            each = seconds / step.task.entries
            slow = each > SKILLS[item.skill].seconds
            self._seconds += seconds
            mistake = None if verdict.right else Mistake(tuple(self._keys), verdict.expected)
            self._answers.append(
                Answer(item.skill, item.kind, item.seed, verdict.right, round(each * 1000), slow, mistake)
            )
            self._save()
            if self.course.mode == "audition":
                self._advance()
                return "next-hand"
            self._late += verdict.right and seconds > (self.standard or seconds)
            sound = "settled" if verdict.right else "refused"
        if verdict.waits_for_enter or not verdict.right:
            self._verdict = verdict
        else:
            self._advance()
        return sound

    def _advance(self) -> None:
        self._verdict = None
        self._keys: list[str] = []
        # If the next task cannot be set, the sitting ends unfinished, and the refusal says why.
        self.step: CourseStep | None = None
        self.step = next(self._steps, None)
        self._began, self._paused = self._clock(), None
        if self.step is None:
            self._save(finished=True)

    def _save(self, *, finished: bool = False) -> None:
        self.attempt = replace(self.attempt, answers=tuple(self._answers), finished=finished)
        try:
            if self._keep:
                self._keep(self.attempt)
            self.unsaved = ""
        except TablemgrError as error:
            self.unsaved = _("Your progress is not being saved. {cause}").format(cause=error)

    # The screen

    @property
    def done(self) -> float:
        """The share of the sitting that is over."""
        return self.step.done if self.step else 1

    @property
    def score(self) -> str:
        """The answers so far, as a count: a word on the last one would be read as about the next."""
        if not self._answers or not self.step or self.course.mode == "audition":
            return ""
        tally = SkillTally.of(self._answers)
        text = _("So far: {right} of {asked} right").format(right=tally.right, asked=tally.asked)
        return _("{score}, {count} too slowly").format(score=text, count=self._late) if self._late else text

    def screen(self) -> Screen:
        return self.view().screen

    def view(self) -> TaskView:
        view = self._view()
        screen, prompt = view.screen, view.screen.prompt
        if self.step and not self._leaving and all(button.key != UNDO for button in prompt.actions):
            prompt = replace(prompt, actions=(*prompt.actions, PromptKey(UNDO, _("Stop"), MINUS)))
        return replace(view, screen=replace(screen, prompt=prompt, refusal=self._refusal or screen.refusal))

    def _view(self) -> TaskView:
        if self.step is None:
            offer = _("Result sheet") if self._offer is NextScreen.RESULT else _("Again")
            prompt = Prompt(
                _("Finished"),
                hint=_("Enter goes back"),
                actions=(d.enter_button(_("Done")), PromptKey(PLUS, offer, PLUS)),
            )
            if onward := self.course.onward(self.attempt):
                prompt = onward.added_to(prompt)
            return TaskView(screen_of(BARE_CLOTH, prompt), self.course.summary(self.attempt, self._seconds))
        if self._leaving:
            cost = {
                "audition": _("An audition that is stopped is not passed."),
                "lesson": _("Next time, this chapter will start from its first page."),
            }.get(self.course.mode, _("Your answers so far are kept."))
            buttons = (PromptKey(PLUS, _("Stop"), PLUS), PromptKey(UNDO, _("Carry on"), MINUS))
            prompt = Prompt(_("Stop now?"), hint=_("+ stops; any other key carries on"), actions=buttons)
            advice = Advice(_("Stop now?"), (cost,), "warning")
            if self._has_summary_so_far:
                advice = self.course.summary(self.attempt, self._seconds)
            return TaskView(screen_of(BARE_CLOTH, prompt), advice)
        if verdict := self._verdict:
            prompt = Prompt(
                _("Press Enter to go on") if verdict.right else _("Not right. Read why, then press Enter"),
                hint=verdict.asked,
                tone="pay" if verdict.right else "take",
                actions=(d.enter_button(_("Next")),),
            )
            felt, pays = verdict.view.screen.felt, verdict.view.screen.pays
            return replace(verdict.view, screen=screen_of(felt, prompt, pays))
        view, item = self.step.task.view(), self.step.item
        if item and item.seed and view.advice == Advice():
            skill = self.attempt.skill(item.skill)
            return replace(view, advice=Advice(lines=(_(skill.brief),)))
        return view
