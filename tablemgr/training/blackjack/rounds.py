"""Whole rounds as questions: a shoe dealt to computer players, or a round from the records."""

from collections.abc import Callable, Iterator
from random import Random
from typing import TypeAlias

from msgspec.structs import replace

from tablemgr import games
from tablemgr.computer.blackjack import Croupier, Players, allows
from tablemgr.errors import Refusal
from tablemgr.games import commands as c
from tablemgr.games.base import Round
from tablemgr.games.blackjack.betting import most_insurance
from tablemgr.games.blackjack.game import GAME
from tablemgr.games.blackjack.round import BlackjackRound
from tablemgr.games.commands import DEALER, AnyCommand, Script
from tablemgr.games.state import TIP_BET, Wager
from tablemgr.games.view import Names
from tablemgr.i18n import _
from tablemgr.play.keyed_round import KeyedRound
from tablemgr.training.blackjack import round_questions
from tablemgr.training.session.classroom import NAMES, Classroom
from tablemgr.training.session.question import Question

Asked: TypeAlias = tuple[str, Question]
"""The name of a skill, and a question that tests it."""
ExtraRequests: TypeAlias = Callable[[BlackjackRound, AnyCommand], AnyCommand | None]

_DECISIONS = (c.Double, c.Split, c.Surrender, c.EvenMoney)
_WAIVABLE = (*_DECISIONS, c.Bet, c.SideBet, c.Insure)
_STORY_LINES = 4


def questions(
    state: Round, script: Script, names: Names, requests: ExtraRequests | None = None
) -> Iterator[Asked]:
    """The calls of a round in the order in which they fall due, then its settlement."""
    game, story = games.game(state.opening.terms.game), list[str]()

    taken: list[Wager] = []

    def with_story(asked: Iterator[Asked]) -> Iterator[Asked]:
        for skill, question in asked:
            yield skill, replace(question, story=(*story[-_STORY_LINES:], *question.story))
            story.clear()

    for command in script:
        if isinstance(state, BlackjackRound):
            yield from with_story(_before(state, command, names, requests))
        before, state = state, state.apply(command)
        in_deal = isinstance(before, BlackjackRound) and before.phase == "dealing"
        if not (in_deal or isinstance(command, c.Acknowledge | c.Start)):
            story.append(f"{game.describe(before.routed(command), before, names)}.")
        if isinstance(before, BlackjackRound) and isinstance(state, BlackjackRound):
            yield from with_story(_after(before, command, state, names))
            if (
                isinstance(command, c.Deal)
                and (spot := before.turn)
                and spot != DEALER
                and state.hand(spot).bust
            ):
                # A bust loses at once, before the next hand is played.
                for question in round_questions.settlement(state, names, tuple(taken), spot):
                    assert isinstance(question.about, Wager)
                    taken.append(question.about)
                    yield "settle", question
    story.clear()
    if state.complete:
        yield from (("settle", question) for question in round_questions.settlement(state, names, taken))


def _before(
    state: BlackjackRound, command: AnyCommand, names: Names, requests: ExtraRequests | None
) -> Iterator[Asked]:
    if requests and (request := requests(state, command)):
        yield "allowed", round_questions.permission(state, request, names)
    if isinstance(command, _DECISIONS) or (command.waive and isinstance(command, _WAIVABLE)):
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
        asked = list(questions(keyed.game.open(keyed.opening), keyed.script, alias))
    except Refusal as refusal:
        message = _("Today's rules cannot replay this round, so it makes no exercise. {cause}")
        raise Refusal(message.format(cause=refusal), "exercise") from None
    if not asked:
        raise Refusal(_("This round has nothing to call or settle, so it makes no exercise."), "exercise")
    return asked


class DealtShoe:
    """One shoe, from the shuffle to the cut card, or as many cards from a continuous shuffler."""

    def __init__(self, room: Classroom, random: Random) -> None:
        room.least_stake()
        self._room, self._random = room, random
        self._croupier = Croupier(random, room.rules.decks, Players(random, crowd=5))
        self._names: dict[str, str] = {}

    def _name(self, bettor: str) -> str:
        return self._names.setdefault(bettor, NAMES[len(self._names) * 7 % len(NAMES)])

    def rounds(self) -> Iterator[tuple[float, Iterator[Asked]]]:
        """How much of the shoe went before each round, and its questions."""
        state, shoe = self._room.open(), self._croupier.shoe
        full, dealt = len(shoe), 0
        while dealt <= shoe.before_cut_card and state.shoe.number == 1:
            entries = list(self._croupier.round(state))
            script = tuple(command for commands, _after in entries for command in commands)
            yield dealt / full, questions(state, script, self._name, self._extra_request)
            dealt += state.shoe.left - len(shoe)
            state = GAME.open(entries[-1][1].next_opening(self._room.terms))

    def _extra_request(self, state: BlackjackRound, coming: AnyCommand) -> AnyCommand | None:
        """Now and then, a request to put before `coming`: that very bet, or one that must be refused."""
        random, terms, unit = self._random, self._room.terms, self._room.unit
        requests: list[AnyCommand] = []
        if isinstance(coming, c.Bet | c.SideBet) and coming.amount and random.random() < 0.4:
            if random.random() < 0.5:
                return coming
            if isinstance(coming, c.SideBet) and coming.kind == TIP_BET:
                return None
            over = (
                terms.maximum if isinstance(coming, c.Bet) else state.rules.side_bet(coming.kind).cap(terms)
            )
            requests = [replace(coming, amount=amount) for amount in (over + 5 * unit, terms.minimum - unit)]
        elif isinstance(coming, c.Insure) and random.random() < 0.3:
            most = most_insurance(state.bets[coming.box, coming.position].amount, state.rules)
            requests = [replace(coming, amount=most + 5 * unit)]
        elif isinstance(coming, c.Deal) and state.phase == "playing" and state.turn and random.random() < 0.3:
            hand, bet = state.hand(state.turn), state.bets_on(state.turn.box)[0]
            if len(hand.cards) >= 2 and not hand.doubled:
                raised = c.Bet(bet.box, bet.position, bet.bettor, bet.amount * 2)
                requests = (
                    [c.Double(), c.Double(), raised] if hand.total <= 13 else [c.Surrender(), c.Split()]
                )
        refused = [
            request
            for request in requests
            if getattr(request, "amount", 1) > 0 and not allows(state, request)
        ]
        return random.choice(refused) if refused else None
