"""What the house should win from some wagers, and how far luck may carry the result from that."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import product
from math import sqrt
from statistics import NormalDist
from typing import Protocol

from tablemgr.games.state import NEVER_AT_RISK
from tablemgr.money import Cents
from tablemgr.odds.figures import Odds
from tablemgr.records import Record

CONFIDENCE = 0.95


class Staked(Protocol):
    """A wager, from a round's result or from the books."""

    @property
    def box(self) -> int: ...
    @property
    def kind(self) -> str: ...
    @property
    def opening_stake(self) -> Cents: ...
    @property
    def reason(self) -> str: ...


class Expectation(Record, frozen=True):
    """The house's win, in unrounded cents. Add those of separate rounds: `sum(rounds, Expectation())`."""

    mean: float = 0.0
    variance: float = 0.0

    def __add__(self, other: "Expectation") -> "Expectation":
        return Expectation(self.mean + other.mean, self.variance + other.variance)

    @property
    def theoretical_win(self) -> Cents:
        return round(self.mean)

    def luck_range(self, confidence: float = CONFIDENCE) -> tuple[Cents, Cents]:
        """The lowest and highest win that luck explains. It needs a few dozen rounds to be reliable."""
        reach = NormalDist().inv_cdf((1 + confidence) / 2) * sqrt(self.variance)
        return round(self.mean - reach), round(self.mean + reach)

    def explains(self, win: Cents, confidence: float = CONFIDENCE) -> bool:
        low, high = self.luck_range(confidence)
        return low <= win <= high


def expectation(odds: Odds, wagers: Iterable[Staked]) -> Expectation:
    """The house's expected win on one round's wagers, or on any part of them, such as one bettor's."""
    # Everyone on a box shares its cards, so only the box's total of each kind matters.
    stakes: defaultdict[str, Counter[int]] = defaultdict(Counter)
    for wager in wagers:
        if _at_risk(wager):
            stakes[wager.kind][wager.box] += wager.opening_stake
    mean = sum(on_box.total() * float(odds.bets[kind].edge) for kind, on_box in stakes.items())
    variance = sum(
        _covariance(stakes[first], stakes[second], *odds.covariances[first, second])
        for first, second in product(stakes, repeat=2)
    )
    return Expectation(mean, max(variance, 0.0))


def mean_win(odds: Odds, wagers: Iterable[Staked]) -> float:
    """The mean of their `expectation`, which is far quicker to find alone."""
    return sum(wager.opening_stake * float(odds.bets[wager.kind].edge) for wager in wagers if _at_risk(wager))


def _at_risk(wager: Staked) -> bool:
    # The prize for three 7s has no stake: it is part of the main bet's edge.
    return bool(wager.opening_stake) and wager.reason not in NEVER_AT_RISK


def _covariance(first: Counter[int], second: Counter[int], on_one_box: float, across_boxes: float) -> float:
    """The covariance of the results of two sets of stakes by box, given that of two stakes of 1."""
    together = sum(stake * second[box] for box, stake in first.items())
    return on_one_box * together + across_boxes * (first.total() * second.total() - together)
