"""Reduces splitting and resplitting, exactly, to single hands played from a few shoes.

Under a fixed strategy, the cards that the other hands draw do not change a hand's expectation unless
something is known about them. All that is known is whether each second card matched the pair, for as
long as a match would be split again. "Did not match" is "any card" less "matched", so every case expands
into terms in which the only thing known is that some more of the pair's cards have left the shoe.
"""

from collections.abc import Iterator
from math import comb, perm
from typing import NamedTuple


class Term(NamedTuple):
    """Weights for one hand, played with `gone` more of the pair's cards out of the shoe."""

    gone: int
    unmatched: float
    """For a hand whose second card is not of the pair."""
    unrestricted: float
    """For a hand dealt any second card, because the box can split no more."""


class Resplits:
    def __init__(self, most_hands: int, matching: int, cards: int) -> None:
        """The shoe, without the pair, has `cards` cards, of which `matching` would make it again."""
        self._cases = list(_cases(most_hands))
        self._most_hands = most_hands
        self._matching = matching
        self._cards = cards

    def terms(self) -> list[Term]:
        unmatched: dict[int, float] = {}
        unrestricted: dict[int, float] = {}
        for matches, misses in self._cases:
            # A hand that missed accounts for its own second card, which leaves one miss fewer.
            for weights, hands, others in (
                (unmatched, misses, misses - 1),
                (unrestricted, 2 + matches - misses, misses),
            ):
                for gone, weight in self._expanded(matches, others) if hands else ():
                    weights[gone] = weights.get(gone, 0) + hands * weight
        return [
            Term(gone, unmatched.get(gone, 0), unrestricted.get(gone, 0))
            for gone in sorted(unmatched | unrestricted)
        ]

    def first_hand(self) -> list[Term]:
        """The part of `terms` that is the box's first hand, which takes cards until one does not match."""
        last = self._most_hands - 2
        return [
            Term(gone, weight * (gone < last), weight * (gone == last))
            for matches in range(last + 1)
            for gone, weight in self._expanded(matches, 0)
        ]

    def hands(self) -> list[tuple[int, float]]:
        """Each way that the splitting can go: the number of hands, and its chance."""
        return [
            (2 + matches, sum(weight for _gone, weight in self._expanded(matches, misses)))
            for matches, misses in self._cases
        ]

    def _expanded(self, matches: int, misses: int) -> Iterator[tuple[int, float]]:
        for extra in range(misses + 1):
            if (gone := matches + extra) <= self._matching:
                all_match = perm(self._matching, gone) / perm(self._cards, gone)
                yield gone, (-1) ** extra * comb(misses, extra) * all_match


def _cases(most_hands: int, matches: int = 0, misses: int = 0) -> Iterator[tuple[int, int]]:
    """Every run of second cards, until the box is full or every hand has one."""
    if 2 + matches in (most_hands, misses):
        yield matches, misses
    else:
        yield from _cases(most_hands, matches + 1, misses)
        yield from _cases(most_hands, matches, misses + 1)
