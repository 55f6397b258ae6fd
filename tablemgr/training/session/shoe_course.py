"""Deal a shoe: its steps, and its summary, whole or so far."""

from collections.abc import Iterator, Sequence
from random import Random

from tablemgr.i18n import _
from tablemgr.training.blackjack.dealt_shoe import DealtShoe
from tablemgr.training.blackjack.drills import signals
from tablemgr.training.blackjack.masked_view import BARE_CLOTH
from tablemgr.training.blackjack.rounds import Asked
from tablemgr.training.progress.levels import shoe_passed
from tablemgr.training.progress.skills import Item
from tablemgr.training.progress.standing import Answer, Attempt, SkillTally, by_skill
from tablemgr.training.session import wording
from tablemgr.training.session.classroom import Classroom
from tablemgr.training.session.courses import Course, CourseStep
from tablemgr.training.session.question import as_task
from tablemgr.training.session.tasks import Advice, Briefing

SECONDS_A_PACK = 100
"""A shoe of six packs is dealt in ten minutes."""
_TABLE_ORDER = ("tray", "allowed", "dealing", "insurance", "signals", "totals", "dealer", "settle")


class _ShoeSteps:
    def __init__(self, room: Classroom, seed: int, last: Attempt | None) -> None:
        self._last = last
        self._dealt, self._allowed = DealtShoe(room, Random(seed)), SECONDS_A_PACK * room.rules.decks
        self._round, self._gone = 0, 0.0
        text = _("The time to aim for is {time}, not counting buy-ins and colour-ups.")
        self._standard = text.format(time=wording.minutes(self._allowed))

    def steps(self, answers: Sequence[Answer]) -> Iterator[CourseStep]:
        if self._last and not self._last.finished:  # closing the program leaves no moment for a summary
            advice = Advice(_("Your last shoe was not finished"), tuple(_scores(self._last)))
            yield CourseStep(Briefing(BARE_CLOTH, advice, _("Press Enter to go on"), _("Next")), "")
        lines: tuple[str, ...] = (
            _("You change the players' cash for chips, check their bets, and deal."),
            _("Then you follow each player's signal, call the totals, play your own hand, and settle."),
            _("Whoever leaves has their chips coloured up: changed for larger ones."),
            self._standard,
        )
        yield CourseStep(
            Briefing(BARE_CLOTH, Advice(_("How it works"), lines), _("Press Enter to go on"), _("Next")), ""
        )
        lines = (
            _("Players decide by hand, so that the camera sees it. Act on the signal, never on words alone."),
            _(signals.HOW_TO_ANSWER),
        )
        advice = Advice(_("Hand signals"), lines)
        yield CourseStep(
            Briefing(signals.legend(), advice, _("Press Enter when you are ready"), _("Start")), ""
        )
        for gone, asked in self._dealt.rounds():
            self._round, self._gone = self._round + 1, gone
            yield from self._set(asked, _("Round {number}").format(number=self._round))
        self._gone = 1
        yield from self._set(self._dealt.colour_ups(), _("The shoe is over"))

    def _set(self, asked: Iterator[Asked], place: str) -> Iterator[CourseStep]:
        return (CourseStep(as_task(task), place, self._gone, Item(skill)) for skill, task in asked)

    def summary(self, attempt: Attempt, seconds: float) -> Advice:
        seconds = max(
            seconds - sum(one.milliseconds for one in attempt.answers if one.skill == "tray") / 1000, 0
        )
        time, scores = wording.minutes(seconds), tuple(_scores(attempt))
        if not attempt.finished:
            text = _("Round {number}: {share} of the shoe dealt, in {time}.")
            so_far = text.format(number=self._round, share=wording.share(self._gone), time=time)
            return Advice(_("Your shoe so far"), (so_far, self._standard, *scores), "warning")
        times = _("Dealt in {time}.").format(time=time), self._standard
        if not shoe_passed(attempt):
            needed = wording.to_pass(attempt.pass_mark)
            return Advice(_("Too many errors"), (*times, f"{scores[0]} {needed}", *scores[1:]), "take")
        heading = _("At pass level") if seconds <= self._allowed else _("Passed. Now work on your speed")
        return Advice(heading, (*times, *scores), "pay")


def _scores(attempt: Attempt) -> Iterator[str]:
    tally, tallies = SkillTally.of(attempt.answers), by_skill(attempt.answers)
    yield _("Right: {right} of {asked}.").format(right=tally.right, asked=tally.asked)
    for name in sorted(tallies, key=_TABLE_ORDER.index):
        tally = tallies[name]
        skill = attempt.skill(name)
        title = _("Buy-ins and colour-ups") if name == "tray" else _(skill.title)
        yield title + "\t" + wording.out_of(tally.right, tally.asked)


def shoe(room: Classroom, seed: int, last: Attempt | None = None) -> Course:
    """`last` is the trainee's shoe before this one."""
    dealing = _ShoeSteps(room, seed, last)
    return Course("shoe", _("Deal a shoe"), room.terms, dealing.steps, dealing.summary, seed)
