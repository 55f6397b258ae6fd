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

ACE, TEN = 0, 9
VALUES = np.arange(1, 11)
ONE_CARD = np.eye(10, dtype=np.int64)


def full_shoe(decks: int) -> Ints:
    return np.array([4 * decks] * 9 + [16 * decks])


def best_total(hard: Ints, has_ace: Flags) -> Ints:
    return np.where(has_ace & (hard <= 11), hard + 10, hard)


def _enumerate() -> tuple[Ints, Ints]:
    hands: list[tuple[tuple[int, ...], int]] = [((0,) * 10, 0)]
    numbers: dict[tuple[int, ...], int] = {}
    following = []
    for hand, hard in hands:  # The list grows as it is read, so shorter hands come first.
        row = [-1] * 10
        for card in range(min(10, 21 - hard)):
            longer = (*hand[:card], hand[card] + 1, *hand[card + 1 :])
            row[card] = numbers.setdefault(longer, len(hands))
            if row[card] == len(hands):
                hands.append((longer, hard + card + 1))
        following.append(row)
    return np.array([hand for hand, _hard in hands]), np.array(following)


CARDS, NEXT = _enumerate()
"""Each hand's cards, and the hand that each further card makes of it: -1 for a bust."""
FITS = NEXT >= 0
COUNT = len(CARDS)
SIZE = CARDS.sum(axis=1)
HARD = CARDS @ VALUES
TOTAL = best_total(HARD, CARDS[:, ACE] > 0)
SOFT = TOTAL != HARD
BY_SIZE = [np.arange(*ends) for ends in pairwise(np.searchsorted(SIZE, range(23)))]
SINGLES = NEXT[0]
TWO_CARDS = BY_SIZE[2]
PAIRS = NEXT[SINGLES, range(10)]
BLACKJACK = int(NEXT[SINGLES[ACE], TEN])


def left(shoe: Ints, hands: Ints) -> Ints:
    """The shoe without each hand. A hand that it cannot supply is never reached, so any figure will do."""
    rest: Ints = np.maximum(shoe - CARDS[hands], 0)
    return rest


def next_card(shoes: Ints) -> Floats:
    chances: Floats = shoes / np.maximum(shoes.sum(axis=-1, keepdims=True), 1)
    return chances


def dealt(shoe: Ints) -> Floats:
    """The chance of being dealt each hand of two cards."""
    nothing = np.where(SIZE == 0, 1.0, 0.0)
    return np.where(SIZE == 2, reached(shoe[None], nothing[None], SIZE < 2)[0], 0.0)


def reached(shoes: Ints, starts: Floats, draws: Flags) -> Floats:
    """For each shoe, the chance of ever holding each hand, if those marked in `draws` take a card."""
    chances = starts.copy()
    for level in BY_SIZE:
        hands = level[draws[level] & chances[:, level].any(axis=0)]
        if len(hands):
            flow = chances[:, hands, None] * next_card(left(shoes[:, None], hands))
            fits = FITS[hands]
            for row, moved in zip(chances, flow[:, fits], strict=True):
                row += np.bincount(NEXT[hands][fits], moved, COUNT)
    return chances
