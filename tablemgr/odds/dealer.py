"""How the dealer's hand ends, for many shoes at once.

Every order of the same cards is equally likely, so each set of cards is priced once and multiplied by
the number of orders in which the dealer can draw it. A bust is whatever chance is left over.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tablemgr.games.blackjack.rules import Rules
from tablemgr.odds.hands import BLACKJACK, CARDS, FITS, NEXT, SINGLES, SOFT, TOTAL, Floats, Ints

OUTCOMES = 7
"""17 to 21, then these two."""
BUST, NATURAL = 5, 6

_SHOES_AT_ONCE = 512  # keeps the working arrays in the processor's cache
_KEY = 33 ** np.arange(10)  # eight packs hold 32 of every value but the last

RETURNS = np.zeros((22, OUTCOMES))
"""What comes back of a unit stake, by the standing hand's total and the dealer's outcome."""
RETURNS[:, :BUST] = 1 + np.sign(np.arange(22)[:, None] - np.arange(17, 22))
RETURNS[:, BUST] = 2


class _Draw(NamedTuple):
    """The sets of cards that one more card can make. Those on which the dealer draws again come first."""

    parent: Ints
    card: Ints
    copies: Ints
    """How many such cards the parent has already drawn."""
    endings: list[tuple[int, slice, Floats]]
    """An outcome, the sets that give it, and the number of orders of each."""


class Dealer:
    def __init__(self, rules: Rules, upcard: int) -> None:
        draws = np.array([[rules.dealer_draws(total, soft) for total in range(22)] for soft in (False, True)])
        outcome = np.where(draws[SOFT.astype(np.int64), TOTAL], -1, TOTAL - 17)
        outcome[BLACKJACK] = NATURAL
        self._rows: dict[int, int] = {}
        self._known = np.zeros((0, OUTCOMES))
        self._draws: list[_Draw] = []
        live = SINGLES[[upcard]]
        orders: Floats = np.ones(1)
        while len(live):
            parent, card = np.nonzero(FITS[live])
            sets, first, same = np.unique(NEXT[live[parent], card], return_index=True, return_inverse=True)
            by_outcome = np.argsort(outcome[sets], kind="stable")
            sets = sets[by_outcome]
            orders = np.bincount(same, orders[parent])[by_outcome].astype(np.float64)
            parent, card = parent[first[by_outcome]], card[first[by_outcome]]
            ends = np.searchsorted(outcome[sets], range(OUTCOMES + 1))
            groups = enumerate(slice(*span) for span in pairwise(ends))
            endings = [(ending, group, orders[group]) for ending, group in groups if group.stop > group.start]
            self._draws.append(_Draw(parent, card, CARDS[live[parent], card] - (card == upcard), endings))
            live = sets[: ends[0]]

    def outcomes(self, shoes: Ints) -> Floats:
        """The chance of each outcome, for each shoe. The upcard is already out of them."""
        # Split hands mostly leave a shoe that some other hand has left already.
        keys = (shoes @ _KEY).tolist()
        if new := {key: row for row, key in enumerate(keys) if key not in self._rows}:
            self._rows.update({key: row for row, key in enumerate(new, len(self._known))})
            self._known = np.concatenate([self._known, self._worked_out(shoes[list(new.values())])])
        return self._known[[self._rows[key] for key in keys]]

    def _worked_out(self, shoes: Ints) -> Floats:
        chances = np.zeros((OUTCOMES, len(shoes)))
        for start in range(0, len(shoes), _SHOES_AT_ONCE):
            part = slice(start, start + _SHOES_AT_ONCE)
            self._fill(chances[:, part], shoes[part].T)
        chances[BUST] = 1 - chances.sum(axis=0)
        return chances.T

    def _fill(self, chances: Floats, counts: Ints) -> None:
        size = counts.sum(axis=0)
        supply = np.maximum(counts[:, None] - np.arange(len(self._draws))[:, None], 0.0)
        picks = np.ones((1, len(size)))
        all_picks = np.ones(len(size))
        for drawn, draw in enumerate(self._draws):
            picks = picks[draw.parent]
            picks *= supply[draw.card, draw.copies]
            all_picks *= np.maximum(size - drawn, 1)
            for outcome, sets, orders in draw.endings:
                # Not `@`: the linear algebra library's threads cost more here than they save.
                chances[outcome] += np.einsum("w,ws->s", orders, picks[sets]) / all_picks
