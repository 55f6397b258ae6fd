"""What the cards say in the French rounds that have no drawing."""

from collections.abc import Sequence
from typing import Literal

from tablemgr import cards
from tablemgr.cards import RANKS, Card


def colours(held: Sequence[Card]) -> str:
    """The call that two cards, or three, make good."""
    reds = sum(map(cards.is_red, held))
    if len(held) == 2:
        return "antipathy" if reds == 1 else "sympathy"
    return "red" if reds > 1 else "black"


def pips(held: Sequence[Card]) -> int:
    return sum(map(cards.value, held))


def company(turned: Sequence[Card]) -> Literal["", "pair", "self", "company"]:
    """The dealer's card comes first, then the company's. Empty while neither is paired."""
    ranks = [cards.rank(card) for card in turned]
    if len(ranks) < 2:
        return ""
    if ranks[0] == ranks[1]:
        return "pair"
    if len(ranks) == 2 or ranks[-1] not in ranks[:2]:
        return ""
    return "self" if ranks[-1] == ranks[0] else "company"


def clock(turned: Sequence[Card]) -> Literal["", "clock-struck", "clock-missed"]:
    if turned and cards.rank(turned[-1]) == RANKS[len(turned) - 1]:
        return "clock-struck"
    return "clock-missed" if len(turned) == len(RANKS) else ""
