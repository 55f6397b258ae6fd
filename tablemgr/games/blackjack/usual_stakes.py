"""The stakes that one digit stands for, which follow the table's limits and the house's chips."""

from functools import lru_cache
from math import gcd

from tablemgr.games.blackjack.layout import Layout
from tablemgr.games.state import TIP_BET
from tablemgr.money import Cents

_ROUND_FIGURES = tuple(
    figure * 10**power for power in range(10) for figure in (10, 15, 20, 25, 30, 40, 50, 75)
)


def usual_stakes(table: Layout, kind: str, chips: tuple[Cents, ...]) -> tuple[Cents, ...]:
    """The amounts for the digits 1 to 9, or as many as the limits leave, for that kind of bet."""
    terms, smallest = table.opening.terms, table.rules.smallest_chip
    if kind == "main":
        above = _round_stakes(terms.minimum, terms.maximum, chips, smallest)
        return (terms.minimum, *(amount for amount in above if amount > terms.minimum))[:9]
    most = terms.maximum if kind == TIP_BET else table.rules.side_bet(kind).cap(terms)
    return _round_stakes(terms.minimum, most, chips, smallest)[:9]


@lru_cache(maxsize=32)
def _round_stakes(
    minimum: Cents, most: Cents, chips: tuple[Cents, ...], smallest: Cents
) -> tuple[Cents, ...]:
    # Chips below a fifth of the minimum are for paying odd amounts, and are seldom bet.
    step = gcd(*(chip for chip in chips if 5 * chip >= minimum)) or max(chips)
    fitting = (amount for amount in _ROUND_FIGURES if minimum <= 5 * amount <= 5 * most)
    return tuple(amount for amount in fitting if amount % step == amount % smallest == 0)
