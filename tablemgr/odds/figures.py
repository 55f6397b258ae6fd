"""What an analysis finds. Edges are shares of the stake, and positive when they favour the house."""

from fractions import Fraction

from tablemgr.games.side_bets import SIDE_BETS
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


class BetOdds(Record, frozen=True):
    """One kind of wager's result on an opening stake of 1, and its covariances within a round."""

    edge: Fraction | float
    variance: float
    with_other_box: float
    with_own_main_bet: float = 0.0
    with_other_main_bet: float = 0.0


class Odds(Record, frozen=True):
    bets: dict[str, BetOdds]
    """By `Wager.kind`, for every kind that the rules offer."""
    chart: Chart

    @property
    def house_edge(self) -> float:
        return float(self.bets["main"].edge)

    @property
    def insurance_edge(self) -> Fraction | float:
        return self.bets["insurance"].edge

    @property
    def side_bet_edges(self) -> dict[str, Fraction | float]:
        return {kind: bet.edge for kind, bet in self.bets.items() if kind in SIDE_BETS}
