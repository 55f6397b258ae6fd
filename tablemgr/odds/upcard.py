"""The best play of every hand against one upcard, and what it comes to.

A hole card is treated as dealt last, which changes no chance. With a peek, the rounds in which the dealer
has blackjack count for nothing while actions are compared, and are put back in `moments`.
"""

from functools import cached_property

import numpy as np

from tablemgr.games.blackjack.rules import Rules
from tablemgr.odds import hands
from tablemgr.odds.chart import Action
from tablemgr.odds.dealer import NATURAL, OUTCOMES, RETURNS, Dealer
from tablemgr.odds.hands import (
    ACE,
    BLACKJACK,
    COUNT,
    FITS,
    HARD,
    NEXT,
    ONE_CARD,
    PAIRS,
    SINGLES,
    SIZE,
    TEN,
    TOTAL,
    TWO_CARDS,
    VALUES,
    Flags,
    Floats,
    Ints,
)
from tablemgr.odds.resplits import Resplits

ACTIONS = (Action.STAND, Action.HIT, Action.DOUBLE, Action.SPLIT, Action.SURRENDER)
STAND, HIT, DOUBLE, SPLIT, SURRENDER = range(5)

_POWERS = np.arange(3)[:, None]
CHANCE, MEAN, SQUARE = range(3)
"""Moments are arrays of the result to the powers 0, 1 and 2, averaged within each dealer's outcome."""


class Upcard:
    def __init__(self, rules: Rules, shoe: Ints, upcard: int) -> None:
        self._rules = rules
        self._shoe = shoe - ONE_CARD[upcard]
        self._upcard = upcard
        self._dealer = Dealer(rules, upcard)
        self._played_out = np.ones(OUTCOMES)
        self._played_out[NATURAL] = rules.hole_card == "none"
        rest = hands.left(self._shoe, np.arange(COUNT))
        self._outcomes = self._dealer.outcomes(rest)
        self._next_card = hands.next_card(rest)
        self._at_risk = (self._outcomes * self._played_out).sum(axis=1)
        self._splits: dict[int, Floats] = {}
        self.dealt = hands.dealt(self._shoe)
        self.returns = np.full((len(ACTIONS), COUNT), -np.inf)
        """By action and hand: the stake that comes back on average, less any loss on further stakes."""
        self._stand_or_hit()
        self._double()
        self._split()
        if rules.surrender:
            self.returns[SURRENDER, TWO_CARDS] = self._at_risk[TWO_CARDS] / 2
        self.returns[HIT:, TOTAL == 21] = -np.inf
        self.plan: Ints = self.returns.argmax(axis=0)

    def reached(self) -> Floats:
        """The chance of holding each hand, without a split."""
        chances: Floats = hands.reached(self._shoe[None], self.dealt[None], self.plan == HIT)[0]
        return chances

    @cached_property
    def blackjack(self) -> Floats:
        """The part of `moments` that comes from the box's blackjacks."""
        pays = np.full(OUTCOMES, self._rules.blackjack_pays.pays / self._rules.blackjack_pays.to)
        pays[NATURAL] = 0
        moments: Floats = self.dealt[BLACKJACK] * self._outcomes[BLACKJACK] * pays**_POWERS
        return moments

    @cached_property
    def moments(self) -> Floats:
        """The chance, mean and mean square of a box's result on a stake of 1, by the dealer's outcome."""
        dealt = self.dealt.copy()
        dealt[BLACKJACK] = 0
        outcomes = dealt[:, None] * self._outcomes
        unsplit = np.where(self.plan <= DOUBLE, dealt, 0)
        moments = self._play(self._shoe[None], unsplit[None], self.plan)
        moments += outcomes[self.plan == SURRENDER].sum(axis=0) * (-0.5) ** _POWERS
        for pair, split in self._splits.items():
            if self.plan[pair] == SPLIT:
                moments += dealt[pair] * split
        if self._rules.hole_card == "peek":
            moments[:, NATURAL:] = outcomes[:, NATURAL].sum() * (-1.0) ** _POWERS
        return moments + self.blackjack

    def _stand_or_hit(self) -> None:
        self.returns[STAND] = (self._outcomes * RETURNS[TOTAL]).sum(axis=1)
        best = self.returns[STAND].copy()
        for level in reversed(hands.BY_SIZE[2:]):
            live = level[TOTAL[level] < 21]
            self.returns[HIT, live] = (self._next_card[live] * FITS[live] * best[NEXT[live]]).sum(axis=1)
            best[live] = np.maximum(best[live], self.returns[HIT, live])

    def _double(self) -> None:
        held = np.array([hand for hand in TWO_CARDS if self._rules.may_double_on(int(HARD[hand]))])
        back = (self._outcomes[NEXT[held]] * RETURNS[self._doubled_totals(held)]).sum(axis=2)
        back = (self._next_card[held] * FITS[held] * back).sum(axis=1)
        self.returns[DOUBLE, held] = 2 * back - self._at_risk[held]

    def _doubled_totals(self, held: Ints) -> Ints:
        """Each hand's total after each doubling card. A bust's total means nothing."""
        if self._rules.double_on == "any":
            return TOTAL[NEXT[held]]
        # An ace that was counted as 1 to qualify stays 1.
        return hands.best_total(HARD[held, None] + VALUES, VALUES == 1)

    def _split(self) -> None:
        rules = self._rules
        if rules.max_hands < 2:
            return
        plan = self.returns[: (DOUBLE if rules.double_after_split else HIT) + 1].argmax(axis=0)
        plan[TOTAL == 21] = STAND
        for card, pair in enumerate(PAIRS.tolist()):
            if self.dealt[pair]:
                moments = self._split_moments(card, np.full(COUNT, STAND) if card == ACE else plan)
                self._splits[pair] = moments
                self.returns[SPLIT, pair] = (moments[MEAN] * self._played_out).sum() + self._at_risk[pair]

    def _split_moments(self, card: int, plan: Ints) -> Floats:
        rules = self._rules
        shoe = self._shoe - 2 * ONE_CARD[card]
        most = 2 if card == ACE and not rules.resplit_aces else rules.max_hands
        pair_outcomes = self._outcomes[PAIRS[card]]
        moments = np.zeros((3, OUTCOMES))
        for chance, matching in self._matching(card):
            resplits = Resplits(most, matching, int(shoe.sum()))
            gone, unmatched, unrestricted = np.array(resplits.terms()).T
            shoes = shoe - gone.astype(np.int64)[:, None] * ONE_CARD[card]
            second = hands.next_card(shoes) * (unmatched + unrestricted)[:, None]
            second[:, card] -= unmatched * (matching - gone) / shoes.sum(axis=1)
            starts = np.zeros((len(shoes), COUNT))
            starts[:, NEXT[SINGLES[card]]] = second
            summed = self._play(shoes + ONE_CARD[card], starts, plan)
            # Only the variance needs this: the hands are taken as independent, given the dealer's outcome.
            each = summed[MEAN] / np.maximum(summed[CHANCE], 1e-12)
            couples = sum(count * (count - 1) * likelihood for count, likelihood in resplits.hands())
            summed[SQUARE] += couples * each**2 * pair_outcomes
            summed[CHANCE] = pair_outcomes
            moments += chance * summed
        return moments

    def _matching(self, card: int) -> list[tuple[float, int]]:
        """How many cards are left that would make the pair again, with the chance of that number."""
        count = int(self._shoe[card])
        if card != TEN or self._rules.split_by == "value":
            return [(1.0, count - 2)]
        if self._upcard != TEN:
            return [(1.0, count // 4 - 2)]
        # One of the four ranks is short of the upcard.
        rank = (count + 1) // 4
        short = (rank - 2) / (4 * rank - 2)
        return [(1 - short, rank - 2), (short, max(rank - 3, 0))]

    def _play(self, shoes: Ints, starts: Floats, plan: Ints) -> Floats:
        """The moments of hands played to the end by a plan, from weighted starts in each of some shoes.

        Every stake is first counted as lost, and a hand that stands corrects that. So busts are never listed.
        """
        reached = hands.reached(shoes, starts, plan == HIT)
        doubles: Flags = (plan == DOUBLE) & (SIZE == 2)

        def outcomes(shoe: Ints, hand: Ints, chance: Floats) -> Floats:
            return chance[:, None] * self._dealer.outcomes(hands.left(shoes[shoe], hand))

        def correction(chances: Floats, totals: Ints, stake: int) -> Floats:
            results = stake * (RETURNS[totals][:, None] - 1)
            change: Floats = (chances[:, None] * (results**_POWERS - (-stake) ** _POWERS)).sum(axis=0)
            return change

        shoe, hand = np.nonzero(starts)
        lost = -1.0 - doubles[hand, None, None]
        moments: Floats = (outcomes(shoe, hand, starts[shoe, hand])[:, None] * lost**_POWERS).sum(axis=0)

        shoe, hand = np.nonzero(reached * (plan == STAND))
        moments += correction(outcomes(shoe, hand, reached[shoe, hand]), TOTAL[hand], 1)

        shoe, hand = np.nonzero(starts * doubles)
        flow = starts[shoe, hand, None] * hands.next_card(hands.left(shoes[shoe], hand)) * FITS[hand]
        row, card = np.nonzero(flow)
        doubled = outcomes(shoe[row], NEXT[hand[row], card], flow[row, card])
        return moments + correction(doubled, self._doubled_totals(hand)[row, card], 2)
