"""Computer players for the round games, and the pack that they play with."""

from collections.abc import Iterator
from random import Random

from tablemgr import cards
from tablemgr.cards import FACE_DOWN, Card
from tablemgr.computer.shoe import ShuffledShoe
from tablemgr.games import commands as c
from tablemgr.games.base import run
from tablemgr.games.commands import DEALER, AnyCommand, Script, Spot
from tablemgr.games.vingt_et_un import checks
from tablemgr.games.vingt_et_un.round import VingtEtUnRound
from tablemgr.games.vingt_et_un.rules import COUNTER


class Company:
    """Deals, and plays every seat. It knows the face-down cards, but each decision uses only that hand's own.

    The cards of the bettors in `open_handed` are recorded face up, except where they play blind.
    """

    def __init__(self, random: Random, open_handed: frozenset[str] = frozenset()) -> None:
        self._random, self._open_handed = random, open_handed
        self._pack, self._pack_number = ShuffledShoe(random, 1), 0
        self._dealt: list[Card] = []
        """The round's cards as they really are, by place."""

    def round(self, state: VingtEtUnRound) -> Iterator[tuple[Script, VingtEtUnRound]]:
        """A whole round: each entry, and the round after it."""
        while not state.complete or state.unacknowledged:
            commands = self.next_commands(state)
            yield commands, (state := run(state, commands))

    def next_commands(self, state: VingtEtUnRound) -> Script:
        if state.unacknowledged:
            return (c.Acknowledge(),)
        if state.phase == "seating":
            return (c.Start(),)
        if state.phase == "staking":
            return (self._stake(state, state.unstaked[0]),)
        if state.turn is None:
            return (self._show(state, state.to_show[0]),)
        if state.may_double and self._doubles(state):
            return (c.Double(),)
        if state.phase == "playing" and (decision := self._decision(state, state.turn)):
            return (decision,)
        return self.deal(state)

    def deal(self, state: VingtEtUnRound) -> Script:
        """The next card. If that gives the dealer a natural, the dealer shows it."""
        assert state.turn is not None
        del self._dealt[len(state.pack.dealt) :]
        if (number := state.pack.ready.shoe.number) != self._pack_number:
            self._pack.shuffle(self._dealt)
            self._pack_number = number
        self._dealt.append(card := self._pack.draw())
        variation, hand = state.variation, state.hand(state.turn)
        seen = state.bettor(state.turn.box) in self._open_handed and not variation.blind
        if seen or hand.split or hand.size >= 2 or not checks.may_be_face_down(state, state.turn):
            return (c.Deal(card),)
        after = state.apply(deal := c.Deal(FACE_DOWN))
        if state.turn == DEALER and not variation.blind and self._count(after, DEALER)[0] == 21:
            return deal, self._show(after, DEALER.box)
        return (deal,)

    def _held(self, state: VingtEtUnRound, spot: Spot) -> list[Card]:
        return [self._dealt[place] for place in state.hand(spot).places]

    def _count(self, state: VingtEtUnRound, spot: Spot) -> tuple[int, bool]:
        return cards.count(self._held(state, spot), state.variation.start)

    def _show(self, state: VingtEtUnRound, box: int) -> c.Show:
        return c.Show(state.bettor(box), tuple(self._dealt[place] for place in state.face_down(box)))

    def _is_promising(self, state: VingtEtUnRound, spot: Spot) -> bool:
        return any(cards.value(card) in (1, 10) for card in self._held(state, spot))

    def _stake(self, state: VingtEtUnRound, seat: int) -> c.Stake:
        terms, calls = state.opening.terms, state.variation.calls
        least, most = terms.minimum // COUNTER, terms.maximum // COUNTER
        pick = max if self._is_promising(state, Spot(seat)) else min
        counters = pick(self._random.randint(least, most), self._random.randint(least, most))
        return c.Stake(state.bettor(seat), counters * COUNTER, self._random.choice(calls) if calls else "")

    def _doubles(self, state: VingtEtUnRound) -> bool:
        return self._random.random() < (0.5 if self._is_promising(state, DEALER) else 0.08)

    def _decision(self, state: VingtEtUnRound, spot: Spot) -> AnyCommand | None:
        """The stand, split or show that a hand chooses, or None if it takes a card."""
        hand = state.hand(spot)
        if hand.size < 2:
            return None
        if state.variation.blind:
            return None if hand.size == 2 and self._random.random() < 0.35 else c.Stand()
        total, soft = self._count(state, spot)
        if total >= 21:
            return self._show(state, spot.box)
        ranks = [cards.rank(card) for card in self._held(state, spot)]
        if ranks in (["A", "A"], ["8", "8"], ["7", "7"]) and not any(checks.against_split(state, spot)):
            return c.Split()
        content = 18 if soft else self._random.choice((15, 16, 17))
        return c.Stand() if total >= content else None
