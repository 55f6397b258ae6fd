"""What an analysis finds. Edges are shares of the stake, and positive when they favour the house."""

from fractions import Fraction
from typing import NamedTuple, TypeAlias

from tablemgr.games.side_bets import SIDE_BETS
from tablemgr.odds.chart import Chart
from tablemgr.records import Record

OUTCOMES = 8
"""How the dealer's hand can end: on 17 to 21, then these three. `PUSH` is a 22, where that is not a bust."""
BUST, NATURAL, PUSH = 5, 6, 7

Grid: TypeAlias = list[list[float]]


class HandBet(Record, frozen=True):
    """The result of an opening stake of 1 on a box's play. Cards are indexed by their value less 1."""

    square: float
    """Its mean square."""
    by_dealer: Grid
    """Its mean, in parts by the dealer's upcard and outcome."""


class Analysis(Record, frozen=True, eq=False):
    main: HandBet
    tip: HandBet | None
    dealer: Grid
    """The chance of each upcard and outcome."""
    by_deal: list[Grid]
    """The main bet's mean result, given the upcard and the box's two cards."""
    chart: Chart


class BetOdds(Record, frozen=True):
    """One kind of wager's result on an opening stake of 1."""

    edge: Fraction | float
    variance: float


class Covariance(NamedTuple):
    """Of the results of two opening stakes of 1 in the same round."""

    on_one_box: float
    across_boxes: float


class Odds(Record, frozen=True):
    bets: dict[str, BetOdds]
    """By `Wager.kind`, for every kind of stake that the rules offer."""
    covariances: dict[tuple[str, str], Covariance]
    """For every two of those kinds, in either order, and for each with itself."""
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

    @property
    def favouring_the_player(self) -> dict[str, Fraction | float]:
        """The edge of each bet that loses the house money against best play: `main`, or a side bet."""
        edges = {"main": self.house_edge, **self.side_bet_edges}
        return {kind: edge for kind, edge in edges.items() if edge < 0}
