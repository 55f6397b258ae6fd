"""What an analysis finds. Edges are shares of the stake, and positive when they favour the house."""

from fractions import Fraction

from tablemgr.odds.chart import Chart
from tablemgr.records import Record


class MainBet(Record, frozen=True):
    """A box's result on an opening stake of 1, with its doubles and splits."""

    edge: float
    variance: float
    with_other_box: float
    """Its covariance with another box's result in the same round."""
    with_own_blackjack: float
    """Its covariance with the box's having a blackjack, counted as 1 or 0."""
    with_insured_blackjack: float
    """Its covariance with the dealer's having one, in the rounds where an ace shows."""


class SideBet(Record, frozen=True):
    """A bet that wins at fixed odds or loses."""

    chance: Fraction
    returns: Fraction
    """What a winning stake of 1 becomes."""

    @property
    def edge(self) -> Fraction:
        return 1 - self.chance * self.returns


class Odds(Record, frozen=True):
    main: MainBet
    bonus: SideBet | None
    insurance: SideBet
    two_blackjacks: Fraction
    """The chance that two given boxes both have one."""
    chart: Chart

    @property
    def house_edge(self) -> float:
        return self.main.edge

    @property
    def bonus_edge(self) -> Fraction | None:
        return self.bonus.edge if self.bonus else None

    @property
    def insurance_edge(self) -> Fraction:
        return self.insurance.edge
