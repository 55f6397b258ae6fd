"""Computer players who come and go, bet, back-bet and play basic strategy with human lapses."""

from collections.abc import Iterator
from itertools import count
from random import Random

from tablemgr.cards import FACE_DOWN, Card, is_blackjack
from tablemgr.computer.shoe import ShuffledShoe
from tablemgr.games import commands as c
from tablemgr.games.base import allows, run
from tablemgr.games.blackjack.betting import standing_breach
from tablemgr.games.blackjack.round import BlackjackRound
from tablemgr.games.blackjack.rules import SideBetRules
from tablemgr.games.commands import DEALER, AnyCommand, Script
from tablemgr.games.shoe import SHOE_RULE
from tablemgr.games.state import TIP_BET, StandingBet
from tablemgr.money import Cents
from tablemgr.odds import Action, advice

DECISIONS: dict[Action, AnyCommand] = {
    Action.STAND: c.Stand(),
    Action.DOUBLE: c.Double(),
    Action.SPLIT: c.Split(),
    Action.SURRENDER: c.Surrender(),
}
_STAKES = (1, 1, 1, 1, 1.5, 2, 2, 2.5, 3, 5, 10)  # times the table minimum


class _Allowed:
    """The actions that the hand in turn may take, each tried only when it is asked about."""

    def __init__(self, state: BlackjackRound) -> None:
        self._state = state

    def __contains__(self, action: object) -> bool:
        assert isinstance(action, Action)
        return allows(self._state, DECISIONS.get(action, c.Deal(Card("2"), waive=(SHOE_RULE, "exposed"))))


class Players:
    """A table's computer players: about `crowd` of them, who get a share `lapses` of decisions wrong."""

    def __init__(self, random: Random, crowd: int = 6, lapses: float = 0.05) -> None:
        self.random, self.crowd, self.lapses = random, crowd, lapses

    def bet_changes(self, state: BlackjackRound) -> Iterator[Script]:
        """The bets changed before a round. Played in order, they leave a table that can be dealt to."""
        for commands in self._wishes(state):
            if allows(state, *commands):
                state = run(state, commands)
                yield commands
        for bet in list(state.bets.values()):
            if standing_breach(state, bet):
                state = state.apply(leaving := c.Bet(bet.box, bet.position, bet.bettor, 0))
                yield (leaving,)
        if not state.bets:
            yield (c.Bet(1, 1, self._newcomer(), self._chips(state, state.opening.terms.minimum)),)

    def _wishes(self, state: BlackjackRound) -> Iterator[Script]:
        chance, rules = self.random.random, state.rules
        # However many side bets there are, a player takes one or two.
        keen = min(2 / max(len(rules.offered), 1), 1)
        for bet in state.bets.values():
            if chance() < (0.06 if len(state.bets) > self.crowd else 0.015):
                yield (c.Bet(bet.box, bet.position, bet.bettor, 0),)
            elif chance() < 0.12 or standing_breach(state, bet):
                yield (c.Bet(bet.box, bet.position, bet.bettor, self._stake(state)),)
            else:
                for side in rules.offered:
                    placed = side.name in bet.side_bets
                    if chance() < (0.12 if placed else 0.04 * keen):
                        stake = 0 if placed else self._side_stake(state, side)
                        yield (c.SideBet(bet.box, bet.position, stake, side.name),)
                if rules.tip_bets and chance() < 0.05:
                    yield (c.SideBet(bet.box, bet.position, self._chips(state, bet.amount / 10), TIP_BET),)
        taken = set(state.bets)
        for _seat in range(self.crowd - len(taken)):
            if state.bets and chance() > 0.15:
                continue
            box = self.random.randint(1, rules.boxes)
            position = next(p for p in count(1) if (box, p) not in taken)
            taken.add((box, position))
            yield (c.Bet(box, position, self._newcomer(), self._stake(state)),)
            for side in rules.offered:
                if chance() < 0.3 * keen:
                    yield (c.SideBet(box, position, self._side_stake(state, side), side.name),)

    def _newcomer(self) -> str:
        return self.random.randbytes(6).hex()

    def _chips(self, state: BlackjackRound, amount: float) -> Cents:
        chip = state.rules.smallest_chip
        return -int(-amount // chip) * chip

    def _stake(self, state: BlackjackRound) -> Cents:
        return self._chips(state, state.opening.terms.minimum * self.random.choice(_STAKES))

    def _side_stake(self, state: BlackjackRound, side: SideBetRules) -> Cents:
        cap = side.cap(state.opening.terms)
        return self._chips(state, cap * self.random.choice((0.25, 0.25, 0.5, 1)))

    def insurance(self, state: BlackjackRound) -> Iterator[AnyCommand]:
        """The insurance and even money taken: basic strategy takes neither, but people do."""
        for bet in state.bets.values():
            if (wish := self._insures(state, bet)) and allows(state, wish):
                yield wish

    def even_money_against_ten(self, state: BlackjackRound) -> Script:
        wishes = (c.EvenMoney(bet.box, bet.position) for bet in state.unpaid_blackjacks())
        return tuple(wish for wish in wishes if self.random.random() < 5 * self.lapses)

    def _insures(self, state: BlackjackRound, bet: StandingBet) -> AnyCommand | None:
        if state.hands[bet.box][0].blackjack:
            return c.EvenMoney(bet.box, bet.position) if self.random.random() < 10 * self.lapses else None
        return c.Insure(bet.box, bet.position) if self.random.random() < 4 * self.lapses else None

    def decision(self, state: BlackjackRound) -> Action:
        """An allowed action for the hand in turn, which has two cards or more."""
        assert state.turn is not None
        hand, allowed = state.hand(state.turn), _Allowed(state)
        action = advice(state.rules, hand.cards, state.dealer.cards[0], allowed)
        if self.random.random() >= self.lapses or Action.HIT not in allowed:
            return action
        # The usual lapses: timid on a stiff hand, shy of more money, or one card too many.
        if action is not Action.STAND:
            return Action.STAND if hand.total >= 13 else Action.HIT
        return Action.HIT if hand.total <= 14 else action

    def declines(self, state: BlackjackRound) -> Script:
        """Back bettors who stay out of the double or split just made, or a holder who doubles for less."""
        assert state.turn is not None
        holder, *behind = sorted(state.hand(state.turn).stakes)
        if state.decision == "double" and state.rules.double_for_less:
            stake = state.bets[state.turn.box, holder].amount
            if (half := self._chips(state, stake / 2)) < stake and self.random.random() < 5 * self.lapses:
                return (c.DoubleFor(holder, half),)
        return tuple(c.Decline(position) for position in behind if self.random.random() < 5 * self.lapses)


class Croupier:
    """Deals to computer players: gives the commands that a keyer would enter, one key's worth at a time."""

    def __init__(self, random: Random, decks: int, players: Players | None = None) -> None:
        self.shoe = ShuffledShoe(random, decks)
        self.players = players or Players(random)
        self._hole_card: Card | None = None
        self._offered_even_money = False

    def before_round(self, state: BlackjackRound) -> Iterator[Script]:
        """A new shoe if it is due, the bet changes, and the start."""
        if state.rules.shuffler == "continuous":
            self.shoe.shuffle()
        elif self.shoe.past_cut_card:
            self.shoe.shuffle()
            yield (c.Shuffle(),)
            self.shoe.draw()
            yield (c.Burn(FACE_DOWN),)
            state = state.apply(c.Shuffle())
        self._hole_card, self._offered_even_money = None, False
        yield from self.players.bet_changes(state)
        yield (c.Start(),)

    def next_commands(self, state: BlackjackRound) -> Script:
        """What happens next in a round that has started and is not yet over."""
        if state.offers_even_money and not self._offered_even_money:
            self._offered_even_money = True
            if taken := self.players.even_money_against_ten(state):
                return taken
        if state.unacknowledged:
            return (c.Acknowledge(),)
        if state.phase == "insurance":
            return (*self.players.insurance(state), c.CloseInsurance())
        if not self.shoe and not (state.turn == DEALER and self._hole_card):
            self.shoe.shuffle([*state.cards_out(), *([self._hole_card] if self._hole_card else [])])
            return (c.Shuffle(),)
        if state.phase == "peek":
            self._hole_card = card = self.shoe.draw()
            return (c.Peek(card if is_blackjack((*state.dealer.cards, card)) else None),)
        assert state.turn is not None
        hand = state.hand(state.turn)
        deciding = state.phase == "playing" and hand.may_decide
        if deciding and (action := self.players.decision(state)) is not Action.HIT:
            command = DECISIONS[action]
            after = state.apply(command)
            return (command, *(self.players.declines(after) if after.decision else ()))
        if state.turn == DEALER and self._hole_card:
            card, self._hole_card = self._hole_card, None
            return (c.Deal(card),)
        return (c.Deal(self.shoe.draw()),)

    def round(self, state: BlackjackRound) -> Iterator[tuple[Script, BlackjackRound]]:
        """A whole round from its opening: each entry, and the round after it."""
        for commands in self.before_round(state):
            yield commands, (state := run(state, commands))
        while not state.complete or state.unacknowledged:
            commands = self.next_commands(state)
            yield commands, (state := run(state, commands))
