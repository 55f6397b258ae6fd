"""The best play of every hand against one upcard, and what it comes to.

A hole card is treated as dealt last, which changes no chance. With a peek, the rounds in which the dealer
has blackjack count for nothing while actions are compared, and are put back in `moments`.
"""

from functools import cached_property
from typing import Literal, TypeAlias

import numpy as np

from tablemgr.games.blackjack.rules import Rules
from tablemgr.odds import hands
from tablemgr.odds.chart import Action
from tablemgr.odds.dealer import Dealer
from tablemgr.odds.figures import BUST, NATURAL, OUTCOMES, PUSH
from tablemgr.odds.hands import (
    ACE,
    BLACKJACK,
    COUNT,
    FITS,
    HARD,
    NEXT,
    ONE_CARD,
    PAIRS,
    SEVEN,
    SINGLES,
    SIZE,
    TEN,
    THREE_SEVENS,
    TOTAL,
    TWO_CARDS,
    VALUES,
    Floats,
    Ints,
)
from tablemgr.odds.resplits import Resplits, Term

ACTIONS = (Action.STAND, Action.HIT, Action.DOUBLE, Action.SPLIT, Action.SURRENDER)
STAND, HIT, DOUBLE, SPLIT, SURRENDER = range(5)

_POWERS = np.arange(3)[:, None]
CHANCE, MEAN, SQUARE = range(3)
"""Moments are arrays of the result to the powers 0, 1 and 2, averaged within each dealer's outcome."""

_CHARLIE = 22
_RESULTS = np.zeros((_CHARLIE + 1, OUTCOMES))
"""The result of a stake of 1, by the standing hand's total, or `_CHARLIE`, and the dealer's outcome."""
_RESULTS[:, :BUST] = np.sign(np.arange(_CHARLIE + 1)[:, None] - np.arange(17, 22))
_RESULTS[:, [BUST, NATURAL, PUSH]] = 1, -1, 0
_RESULTS[_CHARLIE] = 1

_Stake: TypeAlias = Literal["first", "split off", "tip"]
"""A main bet on a box's first hand or on another, or a bet for the dealer, which follows no double."""


class Upcard:
    def __init__(
        self, rules: Rules, shoe: Ints, upcard: int, dealer: Dealer, stake: _Stake = "first"
    ) -> None:
        """`stake` is the one whose `returns` are wanted. The moments need the first hand's."""
        self._rules = rules
        self._stake = stake
        self._shoe = shoe - ONE_CARD[upcard]
        self._upcard = upcard
        self._dealer = dealer
        self._peeks = rules.peeks_under(upcard + 1)
        self._original_only = (
            rules.dealer_blackjack_takes == "original" and upcard in (ACE, TEN) and not self._peeks
        )
        self._played_out = np.ones(OUTCOMES)
        self._played_out[NATURAL] = not self._peeks
        self._standing = np.where(np.less(SIZE, rules.charlie or np.inf), TOTAL, _CHARLIE)
        """Each hand's row of `_RESULTS`."""
        rest = hands.left(self._shoe, np.arange(COUNT))
        self._outcomes = dealer.outcomes(upcard, rest)
        self._next_card = hands.next_card(rest)
        self.at_risk = 1 - self._peeks * self._outcomes[:, NATURAL]
        """For each hand, the chance that no peek ends the round."""
        self._splits: dict[int, Floats] = {}
        self.dealt = hands.dealt(self._shoe)
        self.returns = np.full((len(ACTIONS), COUNT), -np.inf)
        """By action and hand: the stake that comes back on average, less any loss on further stakes."""
        self._stand_or_hit()
        self._double()
        self.returns[HIT:, self._standing >= 21] = -np.inf
        self._drawing_plan = (self.returns[HIT] > self.returns[STAND]).astype(np.int64)
        self._split_plan = self.returns.argmax(axis=0) if rules.double_after_split else self._drawing_plan
        self._split()
        if rules.may_surrender_against(upcard + 1):
            held = TWO_CARDS[TOTAL[TWO_CARDS] < 21]
            self.returns[SURRENDER, held] = self.at_risk[held] / 2
        # Only now, because split hands play for no prize.
        self._prize = float(rules.three_sevens or 0)
        self._third_seven = self._next_card[PAIRS[SEVEN], SEVEN] * self._outcomes[THREE_SEVENS]
        self.returns[[HIT, DOUBLE], PAIRS[SEVEN]] += self._prize * self._third_seven @ self._played_out
        self.plan: Ints = self.returns.argmax(axis=0)

    def reached(self, *, always_hitting: bool = False) -> Floats:
        """The chance of holding each hand, without a split."""
        draws = self._standing < 21 if always_hitting else self.plan == HIT
        chances: Floats = hands.reached(self._shoe[None], self.dealt[None], draws)[0]
        return chances

    def means(self) -> Floats:
        """The box's mean result, for each hand that it may be dealt."""
        means: Floats = self.returns.max(axis=0) - 1
        means[BLACKJACK] = self._outcomes[BLACKJACK] @ self._blackjack_pays
        return means

    @cached_property
    def moments(self) -> Floats:
        """The chance, mean and mean square of a box's result on a stake of 1, by the dealer's outcome."""
        moments = self._unsplit("first")
        for pair, split in self._splits.items():
            if self.plan[pair] == SPLIT:
                moments += self.dealt[pair] * split
        if self.plan[sevens := PAIRS[SEVEN]] in (HIT, DOUBLE):
            plain = self._results("first", doubled=self.plan[sevens] == DOUBLE)[21]
            gain = (plain + self._prize) ** _POWERS - plain**_POWERS
            moments += self.dealt[sevens] * self._third_seven * gain
        return self._with_blackjacks(moments)

    @cached_property
    def tip_moments(self) -> Floats:
        """The same for a bet for the dealer, on a box that is played for its main bets."""
        moments = self._unsplit("tip")
        for card, pair in enumerate(PAIRS.tolist()):
            if self.plan[pair] == SPLIT:
                for chance, matching, resplits in self._resplits(card):
                    first = self._split_hands(card, matching, resplits.first_hand(), "tip")
                    moments += self.dealt[pair] * chance * first
        return self._with_blackjacks(moments)

    def _unsplit(self, stake: _Stake) -> Floats:
        played = np.where(self.plan <= DOUBLE, self.dealt, 0)
        played[BLACKJACK] = 0
        given_up = self.plan == SURRENDER
        surrenders: Floats = self.dealt[given_up] @ self._outcomes[given_up] * (-0.5) ** _POWERS
        return self._play(self._shoe[None], played[None], self.plan, stake) + surrenders

    @property
    def _blackjack_pays(self) -> Floats:
        pays = np.full(OUTCOMES, float(self._rules.blackjack_pays))
        pays[NATURAL] = 0
        return pays

    def _with_blackjacks(self, moments: Floats) -> Floats:
        """Adds the box's blackjacks, and the dealer's that a peek finds."""
        if self._peeks:
            held = TWO_CARDS[TWO_CARDS != BLACKJACK]
            moments[:, NATURAL] = self.dealt[held] @ self._outcomes[held, NATURAL] * np.array([1, -1, 1])
        own: Floats = self.dealt[BLACKJACK] * self._outcomes[BLACKJACK] * self._blackjack_pays**_POWERS
        return moments + own

    def _results(self, stake: _Stake, *, doubled: bool) -> Floats:
        """`_RESULTS` for a hand with an opening stake of 1."""
        results = _RESULTS * (2 if doubled else 1)
        if self._original_only:
            results[:_CHARLIE, NATURAL] = 0 if stake == "split off" else -1
        return results

    def _stand_or_hit(self) -> None:
        back = (1 + self._results(self._stake, doubled=False)) * self._played_out
        self.returns[STAND] = np.einsum("ho,ho->h", self._outcomes, back[self._standing])
        best = np.append(self.returns[STAND], 0)  # The last is for a bust.
        barred = np.where(self._standing < 21, 0, -np.inf)
        for level in reversed(hands.BY_SIZE[2:]):
            drawn = np.einsum("hc,hc->h", self._next_card[level], best.take(NEXT[level]))
            self.returns[HIT, level] = drawn + barred[level]
            best[level] = np.maximum(best[level], self.returns[HIT, level])

    def _double(self) -> None:
        """A double for less is never the best play: its worth lies between a full double's and one hit's."""
        held = np.array([hand for hand in TWO_CARDS if self._rules.may_double_on(int(HARD[hand]))])
        back = (2 + self._results(self._stake, doubled=True)) * self._played_out
        by_card = (self._outcomes[NEXT[held]] * back[self._doubled_totals(held)]).sum(axis=2)
        returns = (self._next_card[held] * FITS[held] * by_card).sum(axis=1)
        self.returns[DOUBLE, held] = returns - self.at_risk[held]

    def _doubled_totals(self, held: Ints) -> Ints:
        """Each hand's total after each doubling card. A bust's total means nothing."""
        if self._rules.double_on == "any":
            return TOTAL[NEXT[held]]
        # An ace that was counted as 1 to qualify stays 1.
        return hands.best_total(HARD[held, None] + VALUES, VALUES == 1)

    def _split(self) -> None:
        for card, pair in enumerate(PAIRS.tolist()):
            if self._rules.max_hands > 1 and self.dealt[pair]:
                self._splits[pair] = moments = self._split_moments(card)
                self.returns[SPLIT, pair] = moments[MEAN] @ self._played_out + self.at_risk[pair]

    def _split_moments(self, card: int) -> Floats:
        pair_outcomes = self._outcomes[PAIRS[card]]
        moments = np.zeros((3, OUTCOMES))
        for chance, matching, resplits in self._resplits(card):
            summed = self._split_hands(card, matching, resplits.terms(), "split off")
            if self._original_only:
                summed += self._split_hands(card, matching, resplits.first_hand(), "first")
                summed -= self._split_hands(card, matching, resplits.first_hand(), "split off")
            # Only the variance needs this: the hands are taken as independent, given the dealer's outcome.
            each = summed[MEAN] / np.maximum(summed[CHANCE], 1e-12)
            couples = sum(count * (count - 1) * likelihood for count, likelihood in resplits.hands())
            summed[SQUARE] += couples * each**2 * pair_outcomes
            summed[CHANCE] = pair_outcomes
            moments += chance * summed
        return moments

    def _resplits(self, card: int) -> list[tuple[float, int, Resplits]]:
        most = 2 if card == ACE and not self._rules.resplit_aces else self._rules.max_hands
        cards = int(self._shoe.sum()) - 2
        return [(chance, count, Resplits(most, count, cards)) for chance, count in self._matching(card)]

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

    def _split_hands(self, card: int, matching: int, terms: list[Term], stake: _Stake) -> Floats:
        """The summed moments of the split hands that some terms stand for."""
        gone, unmatched, unrestricted = np.array(terms).T
        shoes = self._shoe - (2 + gone.astype(np.int64))[:, None] * ONE_CARD[card]
        second = hands.next_card(shoes) * (unmatched + unrestricted)[:, None]
        second[:, card] -= unmatched * (matching - gone) / shoes.sum(axis=1)
        starts = np.zeros((len(shoes), COUNT))
        starts[:, NEXT[SINGLES[card]]] = second
        plan = self._split_plan
        if card == ACE:
            plan = self._drawing_plan if self._rules.hit_split_aces else np.full(COUNT, STAND)
        return self._play(shoes + ONE_CARD[card], starts, plan, stake)

    def _play(self, shoes: Ints, starts: Floats, plan: Ints, stake: _Stake) -> Floats:
        """The moments of hands played to the end by a plan, from weighted starts in each of some shoes.

        Every stake is first counted as lost, and a hand that stands corrects that. So busts are never listed.
        """
        reached = hands.reached(shoes, starts, plan == HIT)
        raises = stake != "tip"

        def outcomes(shoe: Ints, hand: Ints, chance: Floats) -> Floats:
            return chance[:, None] * self._dealer.outcomes(
                self._upcard, hands.left(shoes.take(shoe, axis=0), hand)
            )

        def correction(chances: Floats, totals: Ints, *, doubled: bool) -> Floats:
            results, lost = self._results(stake, doubled=doubled).take(totals, axis=0), -1.0 - doubled
            change = np.zeros((3, OUTCOMES))
            change[MEAN] = np.einsum("ho,ho->o", chances, results - lost)
            change[SQUARE] = np.einsum("ho,ho->o", chances, results * results - lost * lost)
            return change

        shoe, hand = np.nonzero(starts[:, TWO_CARDS])
        hand = TWO_CARDS[hand]
        weight, doubles = starts[shoe, hand], plan[hand] == DOUBLE
        moments: Floats = (-1.0 - (doubles & raises)) ** _POWERS @ outcomes(shoe, hand, weight)

        if doubles.any():
            shoe, hand = shoe[doubles], hand[doubles]
            flow = weight[doubles, None] * hands.next_card(hands.left(shoes[shoe], hand)) * FITS[hand]
            row, card = np.nonzero(flow)
            chances = outcomes(shoe[row], NEXT[hand[row], card], flow[row, card])
            moments += correction(chances, self._doubled_totals(hand)[row, card], doubled=raises)

        shoe, hand = np.divmod(np.flatnonzero((reached != 0) & (plan == STAND)), COUNT)
        chances = outcomes(shoe, hand, reached[shoe, hand])
        return moments + correction(chances, self._standing[hand], doubled=False)
