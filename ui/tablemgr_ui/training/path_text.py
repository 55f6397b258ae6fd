"""What the path says about one person's progress, and about the work that they have been set."""

from collections.abc import Iterable

from tablemgr.games.prompt import DIGITS, PLUS, SLASH, STAR
from tablemgr.games.view import Tone
from tablemgr.i18n import _
from tablemgr.training.progress.assignments import AssignedStep
from tablemgr.training.progress.levels import Level
from tablemgr.training.progress.skills import DRILLS, SPOTTING
from tablemgr.training.session import wording
from tablemgr.training.session.path import PathProgress, PathStep, Topic
from tablemgr_ui.training.path_view import Banner, StepView, TopicView

_KEYS = dict(zip((skill.name for skill in DRILLS), DIGITS, strict=True)) | {
    SPOTTING.name: SLASH,
    "shoe": PLUS,
    "audition": STAR,
}


def key_of(topic: Topic) -> str:
    return _KEYS.get(topic.skill or topic.name, "")


class PathText:
    def __init__(self, progress: PathProgress, assigned: Iterable[AssignedStep]) -> None:
        self._progress = progress
        self._to_do: dict[str, AssignedStep] = {}
        for one in assigned:
            if not one.done_on:
                self._to_do.setdefault(one.step.name, one)
        self._goal = next(iter(self._to_do.values()), None)
        self._next = progress.towards(self._goal.step) if self._goal else progress.next
        self.coming = self._next or progress.step("shoe")
        """What Enter opens."""

    def banner(self) -> Banner:
        step, share = self.coming, self._progress.share
        title = _("Next: {drill}") if share else _("Start here: {chapter}")
        title = title.format(drill=step.title, chapter=step.title)
        text = _(step.skill.brief if step.skill else step.topic.about)
        if goal := self._goal:
            text = _("Your instructor has set: {step}").format(step=goal.step.title)
            text += f" · {goal.status[0]}" if goal.assignment.due else ""
        elif self._next is None:
            title = _("You have finished the course")
            text = _("Deal a shoe now and then, to keep your hand in.")
        place = _("{share} of the course done").format(share=wording.share(share))
        return Banner(title, text, place, share)

    def topic(self, topic: Topic) -> TopicView:
        steps = self._progress.steps_of(topic)
        is_next = self._next is not None and topic == self._next.topic
        status, tone = self._status(steps)
        if due := next((one for one in self._to_do.values() if one.step.topic == topic), None):
            status, tone = due.status[0], "take" if due.is_overdue else "warning"
        elif is_next:
            status, tone = " · ".join(filter(None, (_("You are here"), status))), "active"
        elif not status and key_of(topic) and topic.chapter is not None and (skill := steps[-1].skill):
            status = _("Drill: {title}").format(title=_(skill.title))
        return TopicView(
            topic.name,
            _(topic.part),
            _(topic.title),
            _(topic.about),
            status,
            tone,
            key_of(topic),
            tuple(map(self._step, steps)),
            self._is_complete(steps[-1]),
            is_next,
        )

    def _is_complete(self, last: PathStep) -> bool:
        return not self._progress.is_needed(last) if last.is_required else self._progress.is_done(last)

    def _status(self, steps: list[PathStep]) -> tuple[str, Tone]:
        done = next(filter(self._progress.is_done, reversed(steps)), None)
        if self._is_complete(steps[-1]) and done != steps[-1]:
            return _("Passed in a later drill"), "pay"
        if done is None:
            return "", "plain"
        if done.kind == "chapter":
            return _("Chapter read"), "plain"
        if done.level is None:
            return _("Passed") if done.kind == "audition" else _("Dealt accurately"), "pay"
        return (
            (_("At pass level"), "pay")
            if done.level is Level.STANDARD
            else (f"✓ {done.level.title}", "plain")
        )

    def _step(self, step: PathStep) -> StepView:
        if step.kind == "chapter":
            title, note = (
                _("Chapter"),
                _("Read it again") if self._progress.is_done(step) else _("Read it first"),
            )
        elif step.skill is None or step.level is None:
            title, note = _("Begin"), _(step.topic.title)
        else:
            title = step.level.title
            note = wording.standard(step.level.of(step.skill)) if step.level else _("Practise")
        if step.name in self._to_do:
            return StepView(step.name, title, _("Set for you"), False)
        return StepView(step.name, title, note, self._progress.is_done(step))
