"""What the house should win from some wagers, and how far luck may carry the result from that."""

from collections.abc import Iterable
from math import sqrt
from statistics import NormalDist
from typing import Protocol

from tablemgr.money import Cents
from tablemgr.odds.figures import Odds
from tablemgr.records import Record

CONFIDENCE = 0.95
_RETURNED = ("void", "dead")  # stakes that were never at risk


class Staked(Protocol):
    """A wager, from a round's result or from the books."""

    @property
    def box(self) -> int: ...
    @property
    def kind(self) -> str: ...
    @property
    def stake(self) -> Cents: ...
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
    """For one round's wagers, or any part of them, such as one bettor's."""
    stakes = _Stakes(wagers)
    return Expectation(_mean(odds, stakes), _variance(odds, stakes))


def theoretical_win(odds: Odds, wagers: Iterable[Staked]) -> Cents:
    """For the wagers of any number of rounds."""
    return round(_mean(odds, _Stakes(wagers)))


def variance(odds: Odds, wagers: Iterable[Staked]) -> float:
    """Of one round's result, in cents squared."""
    return _variance(odds, _Stakes(wagers))


class _Stakes:
    """Everyone on a box shares its cards, so only the box's total matters. All insurance wins together."""

    def __init__(self, wagers: Iterable[Staked]) -> None:
        self.main: dict[int, Cents] = {}
        self.bonus: dict[int, Cents] = {}
        self.insurance = 0
        for wager in wagers:
            if wager.reason in _RETURNED:
                continue
            if wager.kind == "main":
                self.main[wager.box] = self.main.get(wager.box, 0) + wager.opening_stake
            elif wager.kind == "bonus":
                self.bonus[wager.box] = self.bonus.get(wager.box, 0) + wager.stake
            elif wager.kind == "insurance":
                self.insurance += wager.stake


def _mean(odds: Odds, stakes: _Stakes) -> float:
    mean = sum(stakes.main.values()) * odds.house_edge
    if stakes.bonus and odds.bonus:
        mean += sum(stakes.bonus.values()) * float(odds.bonus.edge)
    if stakes.insurance:
        mean += stakes.insurance * float(odds.insurance.edge)
    return mean


def _variance(odds: Odds, stakes: _Stakes) -> float:
    main = odds.main
    total = _over_boxes(stakes.main, main.variance, main.with_other_box)
    if stakes.bonus and odds.bonus:
        chance, returns = float(odds.bonus.chance), float(odds.bonus.returns)
        both = float(odds.two_blackjacks)
        total += returns**2 * _over_boxes(stakes.bonus, chance - chance**2, both - chance**2)
        same_box = sum(stake * stakes.main.get(box, 0) for box, stake in stakes.bonus.items())
        total += 2 * returns * main.with_own_blackjack * same_box
    if stakes.insurance:
        chance, payout = float(odds.insurance.chance), stakes.insurance * float(odds.insurance.returns)
        total += payout**2 * (chance - chance**2)
        total += 2 * payout * main.with_insured_blackjack * sum(stakes.main.values())
    return max(total, 0.0)


def _over_boxes(stakes: dict[int, Cents], variance: float, covariance: float) -> float:
    squares = sum(stake**2 for stake in stakes.values())
    return variance * squares + covariance * (sum(stakes.values()) ** 2 - squares)
