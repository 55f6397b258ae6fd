"""The sample's card counter and its poor player, for the Protection screen to find."""

from collections.abc import Iterator
from random import Random

from tablemgr.cards import value
from tablemgr.computer.blackjack import Players
from tablemgr.demo.evening import SampleShift
from tablemgr.demo.house import SampleHouse
from tablemgr.games import commands as c
from tablemgr.games.base import allows
from tablemgr.games.blackjack.round import BlackjackRound
from tablemgr.games.commands import AnyCommand, Script
from tablemgr.games.state import StandingBet
from tablemgr.odds import Action
from tablemgr.store.rows import TableRow

COUNTER, POOR_PLAYER = "Viktor Brandt", "Gino Pession"
_BOX = 3
_HI_LO = (0, -1, 1, 1, 1, 1, 1, 0, 0, 0, -1)  # by value, from a card burned unseen
_WIDEST_SPREAD = 12


class PlayersWithGuest(Players):
    """The usual crowd, and one guest who holds a box to themselves all evening."""

    def __init__(self, random: Random, crowd: int) -> None:
        super().__init__(random, crowd)
        self.guest = self._newcomer()

    def units(self, state: BlackjackRound) -> int:
        """The guest's bet, in table minimums."""
        raise NotImplementedError

    def _wishes(self, state: BlackjackRound) -> Iterator[Script]:
        stake, standing = self.units(state) * state.opening.terms.minimum, state.bets.get((_BOX, 1))
        if standing is None or standing.amount != stake:
            yield (c.Bet(_BOX, 1, self.guest, stake),)
        for wish in super()._wishes(state):
            if not (isinstance(wish[0], c.Bet | c.SideBet) and wish[0].box == _BOX):
                yield wish

    def _has_the_turn(self, state: BlackjackRound) -> bool:
        return state.turn is not None and state.turn.box == _BOX


class PlayersWithCounter(PlayersWithGuest):
    def units(self, state: BlackjackRound) -> int:
        return min(max(round(3 * _true_count(state)) - 1, 1), _WIDEST_SPREAD)

    def _insures(self, state: BlackjackRound, bet: StandingBet) -> AnyCommand | None:
        if bet.box != _BOX:
            return super()._insures(state, bet)
        return c.Insure(bet.box, bet.position) if _true_count(state) >= 3 else None

    def decision(self, state: BlackjackRound) -> Action:
        faultless = Players(self.random, lapses=0)
        return faultless.decision(state) if self._has_the_turn(state) else super().decision(state)


class PlayersWithPoorPlayer(PlayersWithGuest):
    """The guest never risks a bust, hardly doubles, splits tens and always insures."""

    def units(self, state: BlackjackRound) -> int:
        return 2

    def _insures(self, state: BlackjackRound, bet: StandingBet) -> AnyCommand | None:
        return c.Insure(bet.box, bet.position) if bet.box == _BOX else super()._insures(state, bet)

    def decision(self, state: BlackjackRound) -> Action:
        best = super().decision(state)
        if not (self._has_the_turn(state) and state.turn):
            return best
        hand = state.hand(state.turn)
        if hand.total == 20 and self.random.random() < 0.3 and allows(state, c.Split()):
            return Action.SPLIT
        if best is Action.DOUBLE and hand.total < 11:
            return Action.HIT
        return Action.STAND if best is Action.HIT and hand.total >= 13 else best


def _true_count(state: BlackjackRound) -> float:
    shoe = state.shoe
    return 52 * sum(_HI_LO[value(card)] * number for card, number in shoe.drawn.items()) / max(shoe.left, 1)


class ShiftWithGuest(SampleShift):
    def __init__(self, casino: SampleHouse, table: TableRow, name: str) -> None:
        super().__init__(casino, table)
        kind = PlayersWithCounter if name == COUNTER else PlayersWithPoorPlayer
        self._croupier.players = self._players = kind(self.random, self._croupier.players.crowd)
        self._guest = casino.pit.players.named(name).id

    def _name_and_buy_in(self) -> None:
        if (bettor := self._players.guest) not in self._chips:
            self._chips[bettor] = 0
            self.shift.name_bettor(bettor, self._guest)
        super()._name_and_buy_in()
