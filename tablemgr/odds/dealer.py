"""How the dealer's hand ends, for many shoes and every upcard at once.

Every order of the same cards is equally likely, so each set of cards is priced once and multiplied by
the number of orders in which the dealer can draw it from each upcard. A bust is whatever chance is left over.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tablemgr.games.blackjack.rules import Rules
from tablemgr.odds.figures import BUST, NATURAL, OUTCOMES, PUSH
from tablemgr.odds.hands import ACE, KEY, ONE_CARD, VALUES, Floats, Ints, best_total

# Few enough to stay in the processor's cache, and for the linear algebra library to start no threads.
_SHOES_AT_ONCE = 192
_DRAWS_AGAIN = -1


class _Draw(NamedTuple):
    """The sets of cards that one more card can make. Those on which the dealer draws again come first."""

    parent: Ints
    card: Ints
    """Its value less 1, plus ten for each such card that the parent holds."""
    endings: list[tuple[int, slice, Floats]]
    """An outcome, the sets that give it, and the number of orders of each, by upcard."""


class Dealer:
    def __init__(self, rules: Rules) -> None:
        self._keys: Ints = np.array([np.iinfo(np.int64).max])
        """The shoes already worked out, in order, and then one that matches none."""
        self._rows: Ints = np.zeros(1, np.int64)
        self._known = np.zeros((10, 0, OUTCOMES))
        self._draws: list[_Draw] = []
        live, orders = ONE_CARD, np.eye(10)
        while len(live):
            longer = (live[:, None] + ONE_CARD).reshape(-1, 10)
            _keys, first, same = np.unique(longer @ KEY, return_index=True, return_inverse=True)
            summed = np.zeros((len(first), 10))
            np.add.at(summed, same, orders.repeat(10, axis=0))
            outcome = _outcome(rules, longer[first])
            kept = np.argsort(outcome, kind="stable")
            kept = kept[outcome[kept] != BUST]
            parent, card = np.divmod(first[kept], 10)
            orders, ends = summed[kept], np.searchsorted(outcome[kept], range(OUTCOMES + 1))
            groups = enumerate(slice(*span) for span in pairwise(ends))
            endings = [(end, sets, orders[sets].T.copy()) for end, sets in groups if sets.stop > sets.start]
            self._draws.append(_Draw(parent, card + 10 * live[parent, card], endings))
            live, orders = longer[first[kept[: ends[0]]]], orders[: ends[0]]

    def outcomes(self, upcard: int, shoes: Ints) -> Floats:
        """The chance of each outcome, for each shoe. The upcard is already out of them."""
        # Split hands mostly leave a shoe that some other hand, or the same against another upcard, has left.
        keys = shoes @ KEY + KEY[upcard]
        places = np.searchsorted(self._keys, keys)
        if (new := self._keys[places] != keys).any():
            added, first = np.unique(keys[new], return_index=True)
            self._learn(added, shoes[new][first] + ONE_CARD[upcard])
            places = np.searchsorted(self._keys, keys)
        chances: Floats = self._known[upcard].take(self._rows[places], axis=0)
        return chances

    def _learn(self, keys: Ints, shoes: Ints) -> None:
        rows = len(self._keys) - 1 + np.arange(len(keys))
        if rows[-1] >= self._known.shape[1]:
            self._known = np.pad(self._known, ((0, 0), (0, rows[-1] + 1), (0, 0)))
        for start in range(0, len(shoes), _SHOES_AT_ONCE):
            part = slice(start, start + _SHOES_AT_ONCE)
            self._known[:, rows[part]] = self._worked_out(
                shoes[part].T.astype(np.float64, order="C")
            ).transpose(1, 2, 0)
        places = np.searchsorted(self._keys, keys)
        self._keys, self._rows = np.insert(self._keys, places, keys), np.insert(self._rows, places, rows)

    def _worked_out(self, counts: Floats) -> Floats:
        """The chances by outcome, upcard and shoe, from shoes that still hold the upcard."""
        size = counts.sum(axis=0)
        held = np.arange(len(self._draws) + 1.0)[:, None]
        supply = np.maximum(counts - held[:, None], 0).reshape(-1, len(size))
        per_pick = 1 / np.maximum(size - held[1:], 1).cumprod(axis=0)
        chances = np.zeros((OUTCOMES, *counts.shape))
        picks = supply[:10]
        for draw, share in zip(self._draws, per_pick, strict=True):
            picks = picks.take(draw.parent, axis=0)
            picks *= supply.take(draw.card, axis=0)
            for outcome, sets, orders in draw.endings:
                chances[outcome] += orders @ picks[sets] * share
        chances /= np.maximum(counts, 1)
        chances[BUST] = 1 - chances.sum(axis=0)
        return chances


def _outcome(rules: Rules, sets: Ints) -> Ints:
    hard = sets @ VALUES
    total = best_total(hard, sets[:, ACE] > 0)
    draws = np.array([[rules.dealer_draws(points, soft) for points in range(27)] for soft in (False, True)])
    cases = {
        _DRAWS_AGAIN: draws[(total != hard).astype(np.int64), total],
        NATURAL: (total == 21) & (sets.sum(axis=1) == 2),
        PUSH: (total == 22) & (rules.dealer_22 == "push"),
        BUST: total > 21,
    }
    return np.select(list(cases.values()), list(cases), total - 17)
