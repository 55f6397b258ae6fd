"""What a player's decisions cost them. Money is in unrounded cents, and separate spells of play add up."""

from collections import defaultdict
from collections.abc import Iterable
from math import sqrt
from statistics import NormalDist
from typing import Literal, TypeAlias

from msgspec import field
from msgspec.structs import astuple

from tablemgr.money import Cents
from tablemgr.odds.luck import CONFIDENCE
from tablemgr.protection import habits
from tablemgr.protection.observations import BetObservation, Decision, RoundObservation
from tablemgr.records import Record

FEWEST_ROUNDS = 50
SOUND, POOR = 0.3, 2.0
"""Costs, as percentages of opening stakes: sound play is under the first, and poor play over the second."""
_LEAST_NAMED = 0.05
"""A habit that costs a smaller percentage is not worth naming."""
_UNEXPLAINED = 1 / 3
"""No count is exact, so the cards seen may leave this much of a right habit's cost unexplained."""
_LAPSES_KEPT = 30

Grade: TypeAlias = Literal["too-few", "sound", "ordinary", "poor"]
RoundKey: TypeAlias = tuple[str, int]
"""A round's shift and its number there. In a file, the shift is empty."""


class Lapse(Record, frozen=True):
    """One error, and where to find it."""

    cost: float
    round: RoundKey
    box: int
    cards: tuple[int, ...]
    upcard: int


class Habit(Record, frozen=True):
    times: int = 0
    cost: float = 0.0
    cost_in_shoe: float = 0.0
    lapses: tuple[Lapse, ...] = ()
    """The costliest first, and none that was right for the cards left."""

    def __add__(self, other: "Habit") -> "Habit":
        lapses = self.lapses
        if other.lapses and (len(lapses) < _LAPSES_KEPT or other.lapses[0].cost >= lapses[-1].cost):
            lapses = _costliest((*lapses, *other.lapses))
        return Habit(
            self.times + other.times,
            self.cost + other.cost,
            self.cost_in_shoe + other.cost_in_shoe,
            lapses,
        )

    @property
    def right_for_shoe(self) -> bool:
        """Whether these departures, as a whole, suited the cards left, as a counter's do."""
        return self.cost > 0 and self.cost_in_shoe <= _UNEXPLAINED * self.cost


class Spread(Record, frozen=True):
    """Sums over rounds, from which the uncertainty of a cost follows."""

    cost_squared: float = 0.0
    cost_by_stake: float = 0.0
    stake_squared: float = 0.0

    def __add__(self, other: "Spread") -> "Spread":
        return Spread(*map(sum, zip(astuple(self), astuple(other), strict=True)))


class PlayerSkill(Record, frozen=True):
    rounds: int = 0
    stakes: Cents = 0
    """Opening stakes on the main bet."""
    net: Cents = 0
    theoretical_win: float = 0.0
    """The standard one, which supposes basic strategy."""
    in_theory: float = 0.0
    """The part of the cost that it holds already: insurance, above all."""
    spread: Spread = Spread()
    habits: dict[str, Habit] = field(default_factory=dict)
    """By `habits.kind_of`."""

    def __add__(self, other: "PlayerSkill") -> "PlayerSkill":
        both = {kind: self.habits[kind] + other.habits[kind] for kind in self.habits.keys() & other.habits}
        return PlayerSkill(
            self.rounds + other.rounds,
            self.stakes + other.stakes,
            self.net + other.net,
            self.theoretical_win + other.theoretical_win,
            self.in_theory + other.in_theory,
            self.spread + other.spread,
            self.habits | other.habits | both,
        )

    @property
    def cost(self) -> float:
        """Of every departure from the best play for a full shoe."""
        return sum(habit.cost for habit in self.habits.values())

    @property
    def excused(self) -> float:
        """The part of `cost` in habits that were right for the cards left."""
        return sum(habit.cost for habit in self.habits.values() if habit.right_for_shoe)

    @property
    def error_cost_percent(self) -> float:
        return self.percent(self.cost)

    @property
    def poor_play_percent(self) -> float:
        """What a player is graded by, so that a counter's right departures are not held against them."""
        return self.percent(self.cost - self.excused)

    @property
    def true_theoretical_win(self) -> float:
        return self.theoretical_win + self.cost - self.excused - self.in_theory

    @property
    def margin_percent(self) -> float:
        """How far the hands that happened to be dealt may have carried the cost from its long-run figure."""
        return NormalDist().inv_cdf((1 + CONFIDENCE) / 2) * self._standard_error

    @property
    def chance_of_luck(self) -> float:
        """The chance that somebody whose long-run cost is `POOR` would show at least this one."""
        return NormalDist().cdf((POOR - self.poor_play_percent) / max(self._standard_error, 1e-9))

    @property
    def grade(self) -> Grade:
        if self.rounds < FEWEST_ROUNDS:
            return "too-few"
        if self.poor_play_percent - self.margin_percent > POOR:
            return "poor"
        return "sound" if self.poor_play_percent < SOUND else "ordinary"

    def costliest_habits(self) -> list[tuple[str, Habit]]:
        named = [
            (kind, habit)
            for kind, habit in self.habits.items()
            if self.percent(habit.cost) >= _LEAST_NAMED and not habit.right_for_shoe
        ]
        return sorted(named, key=lambda each: -each[1].cost)

    def percent(self, cost: float) -> float:
        return 100 * cost / self.stakes if self.stakes else 0.0

    @property
    def _standard_error(self) -> float:
        share, sums = self.error_cost_percent / 100, self.spread
        squares = sums.cost_squared - 2 * share * sums.cost_by_stake + share**2 * sums.stake_squared
        return self.percent(sqrt(max(squares, 0)))


def skills(rounds: Iterable[tuple[RoundKey, RoundObservation]]) -> dict[str, PlayerSkill]:
    """By bettor, for everyone who had a bet, in the order in which they first appear."""
    played: dict[str, list[tuple[RoundKey, list[BetObservation]]]] = {}
    for key, seen in rounds:
        own: dict[str, list[BetObservation]] = {bettor: [] for bettor in seen.present}
        for bet in seen.bets:
            own.setdefault(bet.bettor, []).append(bet)
        for bettor, bets in own.items():
            played.setdefault(bettor, []).extend([(key, bets)] if bets else [])
    return {bettor: _skill(own_rounds) for bettor, own_rounds in played.items()}


def _skill(rounds: list[tuple[RoundKey, list[BetObservation]]]) -> PlayerSkill:
    departures: defaultdict[str, list[tuple[RoundKey, int, Decision]]] = defaultdict(list)
    costs, stakes = [], []
    for key, bets in rounds:
        erring = [(key, bet.box, each) for bet in bets for each in bet.decisions if each.made != each.best]
        for departure in erring:
            departures[habits.kind_of(departure[2])].append(departure)
        costs.append(sum(decision.cost for _key, _box, decision in erring))
        stakes.append(sum(bet.stake for bet in bets))
    every_bet = [bet for _key, bets in rounds for bet in bets]
    return PlayerSkill(
        rounds=len(rounds),
        stakes=sum(stakes),
        net=sum(bet.net for bet in every_bet),
        theoretical_win=sum(bet.theoretical_win for bet in every_bet),
        in_theory=sum(decision.in_theory for bet in every_bet for decision in bet.decisions),
        spread=Spread(
            sum(cost**2 for cost in costs),
            sum(cost * stake for cost, stake in zip(costs, stakes, strict=True)),
            float(sum(stake**2 for stake in stakes)),
        ),
        habits={kind: _habit(found) for kind, found in departures.items()},
    )


def _habit(departures: list[tuple[RoundKey, int, Decision]]) -> Habit:
    lapses = (
        Lapse(decision.cost, key, box, decision.cards, decision.upcard)
        for key, box, decision in departures
        if decision.cost > 0 and decision.cost_in_shoe > 0
    )
    return Habit(
        len(departures),
        sum(decision.cost for _key, _box, decision in departures),
        sum(decision.cost_in_shoe for _key, _box, decision in departures),
        _costliest(lapses),
    )


def _costliest(lapses: Iterable[Lapse]) -> tuple[Lapse, ...]:
    return tuple(sorted(lapses, key=lambda lapse: (-lapse.cost, lapse.round, lapse.box))[:_LAPSES_KEPT])
