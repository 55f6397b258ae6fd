"""A shoe dealt to computer players, as the dealer's tasks in the table's order, from buy-in to colour-up."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from random import Random

from msgspec.structs import replace

from tablemgr.cards import FACE_DOWN
from tablemgr.computer.blackjack import Croupier, Players
from tablemgr.games import commands as c
from tablemgr.games.base import allows
from tablemgr.games.blackjack.betting import most_insurance
from tablemgr.games.blackjack.game import GAME
from tablemgr.games.blackjack.round import BlackjackRound
from tablemgr.games.commands import AnyCommand, Script
from tablemgr.games.state import TIP_BET
from tablemgr.training.blackjack import round_questions, rounds
from tablemgr.training.blackjack.drills import dealing, signals
from tablemgr.training.blackjack.exchanges import PlayersChips
from tablemgr.training.blackjack.rounds import Asked
from tablemgr.training.session.classroom import NAMES, Classroom


class DealtShoe:
    """One shoe, from the shuffle to the cut card, or as many cards from a continuous shuffler."""

    def __init__(self, room: Classroom, random: Random) -> None:
        room.least_stake()
        self._room, self._random = room, random
        self._croupier = Croupier(random, room.rules.decks, Players(random, crowd=5))
        self._names: dict[str, str] = {}
        self._chips = PlayersChips(room, random, self._name)
        self._last = room.open()

    def _name(self, bettor: str) -> str:
        return self._names.setdefault(bettor, NAMES[len(self._names) * 7 % len(NAMES)])

    def rounds(self) -> Iterator[tuple[float, Iterator[Asked]]]:
        """How much of the shoe went before each round, and its tasks, which must be taken in turn."""
        state, shoe, dealt = self._last, self._croupier.shoe, 0
        if burns := self._room.rules.shuffler != "continuous":
            shoe.draw()
            state, dealt = state.apply(c.Burn(FACE_DOWN)), 1
        while dealt <= shoe.before_cut_card and state.shoe.number == 1:
            entries = list(self._croupier.round(state))
            script, self._last = (
                tuple(one for commands, _after in entries for one in commands),
                entries[-1][1],
            )
            yield dealt / shoe.before_cut_card, self._round(state, script, burns=burns)
            dealt, burns = dealt + state.shoe.left - len(shoe), False
            state = GAME.open(self._last.next_opening(self._room.terms))

    def colour_ups(self) -> Iterator[Asked]:
        """Those of everyone still at the table when the shoe is over."""
        return self._leaving(set(), self._last)

    def _leaving(self, staying: set[str], state: BlackjackRound) -> Iterator[Asked]:
        for bettor in [bettor for bettor in self._chips.held if bettor not in staying]:
            if question := self._chips.colour_up(bettor, state):
                yield "tray", question

    def _round(self, state: BlackjackRound, script: Script, *, burns: bool) -> Iterator[Asked]:
        wagers, staked = self._last.result().wagers, Counter[str]()
        for wager in wagers:
            staked[wager.bettor] += wager.stake
        yield from self._leaving(set(staked), state)
        for bettor, needed in staked.items():
            if question := self._chips.buy_in(bettor, needed, state):
                yield "tray", question
        if burns:
            yield "dealing", dealing.before_first_deal(state)
        yield from rounds.questions(state, script, self._name, partial(self._before, script))
        self._chips.settle(wagers)

    def _before(self, script: Script, state: BlackjackRound, coming: AnyCommand) -> Iterator[Asked]:
        """What the dealer has to do before that command."""
        if request := self._extra_request(state, coming):
            if signals.is_signalled(state, request):
                yield "signals", signals.signal_question(state, request, self._name)
            else:
                yield "allowed", round_questions.permission(state, request, self._name)
        if isinstance(coming, c.Start):
            yield "dealing", dealing.FirstCards(state, script[script.index(coming) :], self._name)
        elif state.phase == "dealing":
            after = state.apply(coming)
            if after.phase != "dealing" and (question := dealing.after_the_deal(after, self._name)):
                yield "dealing", question
        elif signals.is_signalled(state, coming):
            yield "signals", signals.signal_question(state, coming, self._name)
        else:
            yield from rounds.requests_before(self._name, state, coming)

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
            if hand.may_decide:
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
