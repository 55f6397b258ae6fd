"""How the player's advantage moves with the cards that are left in the shoe, under any rules.

The exact analysis of ten more shoes would take seconds. The slopes need much less, so here the chance of each
card stays the same throughout a round. Cards are in arrays of ten, aces first and ten-value cards last.
"""

from collections.abc import Callable
from functools import cache, lru_cache

import numpy as np

from tablemgr.games.blackjack.rules import Rules
from tablemgr.odds import hands
from tablemgr.odds.figures import BUST, NATURAL, OUTCOMES, PUSH
from tablemgr.odds.hands import Floats

_CARDS = range(1, 11)
_STEP = 0.002


@lru_cache(maxsize=16)
def slopes(rules: Rules) -> Floats:
    """The main bet's gain for each card's share of the shoe. They sum to 0 over a full shoe."""
    full = hands.next_card(hands.full_shoe(1))
    towards = np.eye(10) - full
    means = _Round(rules, np.vstack((full + _STEP * towards, full - _STEP * towards))).mean()
    found: Floats = (means[:10] - means[10:]) / (2 * _STEP)
    return found - found @ full


def _total(hard: int, ace: bool) -> int:
    return hard + 10 if ace and hard <= 11 else hard


class _Round:
    """Best play in several shoes. Worths are by upcard and shoe, and leave out peeked blackjacks."""

    def __init__(self, rules: Rules, chances: Floats) -> None:
        self._rules = rules
        self._chance = dict(zip(_CARDS, chances.T, strict=True))
        self._dealer: Callable[[int, bool, bool], Floats] = cache(self._dealer_from)
        self._played: Callable[[int, bool, int], Floats] = cache(self._stood_or_hit)
        self._ends = np.stack([self._dealer(card, card == 1, True) for card in _CARDS], axis=1)
        self._natural = self._ends[NATURAL]
        self._peeked: Floats = self._natural * np.array([[rules.peeks_under(card)] for card in _CARDS])
        self._late = self._natural - self._peeked
        self._returned: Floats = self._late * (rules.dealer_blackjack_takes == "original")

    def mean(self) -> Floats:
        chance = self._chance
        by_upcard = -self._peeked + sum(
            (1 if low == high else 2) * chance[low] * chance[high] * self._dealt(low, high)
            for low in _CARDS
            for high in range(low, 11)
        )
        mean: Floats = (by_upcard * np.array(list(chance.values()))).sum(axis=0)
        return mean

    def _dealer_from(self, hard: int, ace: bool, first: bool) -> Floats:
        total, ends = _total(hard, ace), np.zeros((OUTCOMES, len(self._chance[1])))
        if not self._rules.dealer_draws(total, total != hard):
            ends[PUSH if self._rules.dealer_pushes(total) else min(total - 17, BUST)] = 1
            return ends
        for card, chance in self._chance.items():
            if first and {hard, card} == {1, 10}:
                ends[NATURAL] += chance
            else:
                ends += chance * self._dealer(hard + card, ace or card == 1, False)
        return ends

    def _stood(self, total: int) -> Floats:
        if total > 21:
            return self._peeked - 1
        against = np.tensordot(np.sign(total - np.arange(17, 22)), self._ends[:BUST], 1)
        worth: Floats = against + self._ends[BUST] - self._late
        return worth

    def _stood_or_hit(self, hard: int, ace: bool, cards: int) -> Floats:
        charlie = self._rules.charlie
        if hard <= 21 and cards == charlie:
            return 1 - self._peeked
        stood = self._stood(_total(hard, ace))
        if _total(hard, ace) >= 21:
            return stood
        held = cards + bool(charlie)  # only a Charlie needs the cards counted
        hit = sum(p * self._played(hard + card, ace or card == 1, held) for card, p in self._chance.items())
        return np.maximum(stood, hit)

    def _two_cards(self, one: int, other: int, *, may_double: bool = True) -> Floats:
        hard, ace = one + other, 1 in (one, other)
        worth = self._played(hard, ace, 2)
        if not (may_double and self._rules.may_double_on(hard)):
            return worth
        soft = ace and self._rules.double_on == "any"
        doubled = sum(
            chance
            * (2 * self._stood(_total(hard + card, soft or card == 1)) + self._returned * (hard + card < 22))
            for card, chance in self._chance.items()
        )
        return np.maximum(worth, doubled)

    def _dealt(self, low: int, high: int) -> Floats:
        rules = self._rules
        if (low, high) == (1, 10):
            paid: Floats = (1 - self._natural) * float(rules.blackjack_pays)
            return paid + self._peeked
        worth = self._two_cards(low, high)
        if low == high == 7 and rules.three_sevens:
            prize = float(rules.three_sevens)
            hit = sum(p * self._played(14 + card, card == 1, 2) for card, p in self._chance.items())
            worth = np.maximum(worth, hit + self._chance[7] * prize * (1 - self._peeked))
        if low == high and rules.max_hands > 1:
            worth = np.maximum(worth, self._split(low))
        allowed = np.array([[rules.may_surrender_against(card)] for card in _CARDS])
        return np.where(allowed, np.maximum(worth, (self._peeked - 1) / 2), worth)

    def _split(self, card: int) -> Floats:
        """A second split is rare enough to leave out of a slope."""
        rules = self._rules

        def hand(second: int) -> Floats:
            if card == 1 and not rules.hit_split_aces:
                return self._stood(11 + second)
            return self._two_cards(card, second, may_double=rules.double_after_split and card > 1)

        return self._returned + 2 * sum(chance * hand(second) for second, chance in self._chance.items())
