"""The exact chances of side bets' wins, from a full shoe of `packs` packs."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from math import comb, perm
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from tablemgr.games.blackjack.rules import Rules

Chance: TypeAlias = Callable[["Rules"], Fraction]


def of_deals(cards: int, ways: Callable[[int], int]) -> Chance:
    """The chance that so many cards, in any order, are one of `ways(packs)` sets."""
    return lambda rules: Fraction(ways(rules.decks), comb(52 * rules.decks, cards))


def _by_value(packs: int) -> dict[int, int]:
    return {value: (16 if value == 10 else 4) * packs for value in range(1, 11)}


def of_two_totalling(totals: range) -> Chance:
    """The chance that two cards make one of those totals, with an ace as 1."""

    def ways(packs: int) -> int:
        shoe = _by_value(packs)
        return sum(shoe[a] * (shoe[b] - (a == b)) for a in shoe for b in shoe if a + b in totals) // 2

    return of_deals(2, ways)


def of_dealer_totalling(totals: range) -> Chance:
    """The chance that the dealer ends on one of those totals, a blackjack aside."""
    return lambda rules: Fraction(sum(p for total, p in _dealer_totals(rules).items() if total in totals))


@lru_cache(maxsize=8)
def _dealer_totals(rules: "Rules") -> dict[int, Fraction]:
    shoe, totals = _by_value(rules.decks), {21: -rules.blackjack_chance()}
    # Each hand that draws, as its sorted values, with the number of ways in which it can be dealt.
    drawing: dict[tuple[int, ...], int] = {(): 1}
    size = 0
    while drawing:
        longer: Counter[tuple[int, ...]] = Counter()
        ended: Counter[int] = Counter()
        for held, ways in drawing.items():
            for value, copies in shoe.items():
                hard = sum(held) + value
                soft = hard <= 11 and (value == 1 or 1 in held)
                if rules.dealer_draws(total := hard + 10 * soft, soft):
                    longer[tuple(sorted((*held, value)))] += ways * (copies - held.count(value))
                else:
                    ended[total] += ways * (copies - held.count(value))
        drawing, size = +longer, size + 1
        for total, ways in ended.items():
            totals[total] = totals.get(total, 0) + Fraction(ways, perm(52 * rules.decks, size))
    return totals
