"""Every hand that is not bust, as a set of card values, and the chances of moving from one to the next.

Cards are counted in arrays of ten, aces first and ten-value cards last.
"""

from itertools import pairwise
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.int64]
Flags: TypeAlias = NDArray[np.bool_]

ACE, SEVEN, TEN = 0, 6, 9
VALUES = np.arange(1, 11)
ONE_CARD = np.eye(10, dtype=np.int64)
KEY = 33 ** np.arange(10)
"""Makes one number of any set of cards: eight packs hold 32 of every value but the last."""


def full_shoe(decks: int) -> Ints:
    return np.array([4 * decks] * 9 + [16 * decks])


def best_total(hard: Ints, has_ace: Flags) -> Ints:
    return np.where(has_ace & (hard <= 11), hard + 10, hard)


def _enumerate() -> tuple[Ints, Ints]:
    """The hands, shorter ones first."""
    levels, following, count = [np.zeros((1, 10), np.int64)], [], 1
    while len(level := levels[-1]):
        fits = (level @ VALUES)[:, None] + VALUES <= 21
        longer = (level[:, None] + ONE_CARD)[fits]
        _keys, first, same = np.unique(longer @ KEY, return_index=True, return_inverse=True)
        following.append(np.full(fits.shape, -1))
        following[-1][fits] = count + same
        levels.append(longer[first])
        count += len(first)
    return np.concatenate(levels), np.concatenate(following)


CARDS, NEXT = _enumerate()
"""Each hand's cards, and the hand that each further card makes of it: -1 for a bust."""
FITS = NEXT >= 0
COUNT = len(CARDS)
SIZE = CARDS.sum(axis=1)
HARD = CARDS @ VALUES
TOTAL = best_total(HARD, CARDS[:, ACE] > 0)
SOFT = TOTAL != HARD
_LEVELS = np.searchsorted(SIZE, range(23)).tolist()
BY_SIZE = [slice(*ends) for ends in pairwise(_LEVELS)]
_PLACE = np.where(FITS, NEXT + 1 - np.take(_LEVELS, SIZE + 1)[:, None], 0)
"""`NEXT`, counted from 1 among the hands of its size: 0 for a bust."""
SINGLES = NEXT[0]
TWO_CARDS = np.arange(COUNT)[BY_SIZE[2]]
PAIRS = NEXT[SINGLES, range(10)]
BLACKJACK = int(NEXT[SINGLES[ACE], TEN])
THREE_SEVENS = int(NEXT[PAIRS[SEVEN], SEVEN])


def left(shoe: Ints, hands: Ints) -> Ints:
    """The shoe without each hand. A hand that it cannot supply is never reached, so any figure will do."""
    rest: Ints = np.maximum(shoe - CARDS.take(hands, axis=0), 0)
    return rest


def next_card(shoes: Ints) -> Floats:
    chances: Floats = shoes / np.maximum(np.einsum("...c->...", shoes), 1)[..., None]
    return chances


def dealt(shoe: Ints) -> Floats:
    """The chance of being dealt each hand of two cards."""
    in_order = next_card(shoe)[:, None] * next_card(left(shoe, SINGLES))
    return np.bincount(NEXT[SINGLES].ravel(), in_order.ravel(), COUNT).astype(np.float64)


def reached(shoes: Ints, starts: Floats, draws: Flags) -> Floats:
    """For each shoe, the chance of ever holding each hand, from two cards, if those in `draws` hit."""
    chances = starts.copy()
    for shoe, row in zip(shoes, chances, strict=True):
        cards = int(shoe.sum())
        for size, (first, longer) in enumerate(pairwise(_LEVELS[2:]), 2):
            hands = first + (row[first:longer] * draws[first:longer]).nonzero()[0]
            if not len(hands):
                break
            flow = row.take(hands)[:, None] * left(shoe, hands)
            sums = np.bincount(_PLACE.take(hands, axis=0).ravel(), flow.ravel())[1:]
            row[longer : longer + len(sums)] += sums / max(cards - size, 1)
    return chances
