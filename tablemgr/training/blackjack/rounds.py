"""A whole round as questions, in the order in which the table asks them."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeAlias

from msgspec.structs import replace

from tablemgr import games
from tablemgr.errors import Refusal
from tablemgr.games import commands as c
from tablemgr.games.base import Round
from tablemgr.games.blackjack.round import BlackjackRound
from tablemgr.games.commands import DEALER, AnyCommand, Script
from tablemgr.games.state import Wager
from tablemgr.games.view import Names
from tablemgr.i18n import _
from tablemgr.play.keyed_round import KeyedRound
from tablemgr.training.blackjack import round_questions
from tablemgr.training.blackjack.masked_view import with_settled
from tablemgr.training.session.question import Question
from tablemgr.training.session.tasks import Task

Asked: TypeAlias = tuple[str, Question | Task]
"""The name of a skill, and what tests it."""
AskedBefore: TypeAlias = Callable[[BlackjackRound, AnyCommand], Iterator[Asked]]

_DECISIONS = (c.Double, c.Split, c.Surrender, c.EvenMoney)
_STAKES = (c.Bet, c.SideBet, c.Insure)
_UNTOLD = (c.Acknowledge, c.Start, c.DoubleFor, *_STAKES)
"""What the story leaves out. Stakes are to be read from their chips."""
_STORY_LINES = 3


def questions(state: Round, script: Script, names: Names, asked_before: AskedBefore) -> Iterator[Asked]:
    """The calls of a round, and each payment at the moment when the live table would list it."""
    game, story, settled = games.game(state.opening.terms.game), list[str](), list[Wager]()

    def in_its_moment(question: Question) -> Question:
        return replace(
            question,
            story=(*story[-_STORY_LINES:], *question.story),
            felt=with_settled(question.felt, settled),
            revealed=question.revealed and with_settled(question.revealed, settled),
        )

    def with_story(asked: Iterator[Asked]) -> Iterator[Asked]:
        for skill, task in asked:
            yield skill, in_its_moment(task) if isinstance(task, Question) else task
            story.clear()

    for command in script:
        if isinstance(state, BlackjackRound):
            yield from with_story(asked_before(state, command))
        before, state = state, state.apply(command)
        if not (isinstance(before, BlackjackRound) and isinstance(state, BlackjackRound)):
            continue
        if not (before.phase == "dealing" or isinstance(command, _UNTOLD)):
            story.append(f"{game.describe(before.routed(command), before, names)}.")
        yield from with_story(_after(before, command, state, names))
        due = [wager for wager in game.payable(state) if wager not in settled]
        if state.complete:  # only a last bust is taken before the rest
            due = [wager for wager in due if wager.reason == "bust"]
        if due and state.phase != "insurance":
            story.clear()
            yield from (("settle", asked) for asked in round_questions.settlement(state, names, settled, due))
            settled += due
    if state.complete:
        yield from (("settle", asked) for asked in round_questions.settlement(state, names, settled))


def requests_before(names: Names, state: BlackjackRound, command: AnyCommand) -> Iterator[Asked]:
    """The command as a request, if the dealer has to rule on it."""
    if isinstance(command, _DECISIONS) or (command.waive and isinstance(command, _STAKES)):
        yield "allowed", round_questions.permission(state, replace(command, waive=()), names)
    elif isinstance(command, c.Insure) and command.amount is None:
        yield "insurance", round_questions.most_insurance(state, command.box, command.position, names)


def _after(
    before: BlackjackRound, command: AnyCommand, state: BlackjackRound, names: Names
) -> Iterator[Asked]:
    if not isinstance(command, c.Deal) or before.phase == "dealing" or before.turn is None:
        return
    if before.turn != DEALER:
        yield "totals", round_questions.total(state, before.turn, names)
    elif 12 <= state.dealer.total <= 20 and any(
        hand.stands_against_dealer for _spot, hand in state.each_hand()
    ):
        yield "dealer", round_questions.dealer_draws(state, names)


def recorded(keyed: KeyedRound) -> list[Asked]:
    """The questions of a recorded round, with nothing that says who played."""
    aliases: dict[str, str] = {}

    def alias(bettor: str) -> str | None:
        name = _("Player {number}").format(number=len(aliases) + 1)
        return aliases.setdefault(bettor, name) if bettor else None

    try:
        asked = list(
            questions(keyed.game.open(keyed.opening), keyed.script, alias, partial(requests_before, alias))
        )
    except Refusal as refusal:
        message = _("Today's rules cannot replay this round, so it makes no exercise. {cause}")
        raise Refusal(message.format(cause=refusal), "exercise") from None
    if not asked:
        raise Refusal(_("This round has nothing to call or settle, so it makes no exercise."), "exercise")
    return asked
