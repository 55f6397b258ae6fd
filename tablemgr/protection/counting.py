"""Whether a player's bets, entries and insurance follow the shoe. Separate spells of play add up.

`count_test` makes these records from a table's rounds.
"""

from collections.abc import Callable
from functools import cached_property
from math import erfc, sqrt
from operator import add
from typing import Literal, NamedTuple, TypeAlias, TypeVar

from msgspec import field
from msgspec.structs import astuple

from tablemgr.money import Cents
from tablemgr.protection.chances import WORTH_A_LOOK
from tablemgr.records import Record

FEWEST_DEALT = 40
"""The rounds that a finding needs in the player's shoes, with a bet or without."""
FEWEST_PLAYED = 50
"""The rounds with a bet that are needed to say that there is no sign."""
FEWEST_DEALT_IF_VARIED = 100
"""If their play varied, that also needs so many in their shoes. In fewer, many counters are missed."""
BAND = 0.005
"""The width of a band of advantage on the chart."""
OUTERMOST_BAND = 8
"""This band, on either side of 0, also holds all that lies beyond it."""
_LEAST_CORRELATION = 0.2
"""A correlation must be clearly above this. "A blackjack is due" has some, and gains nothing."""

BETS, ENTRIES, INSURANCE = "bets", "entries", "insurance"
"""What may follow the cards. So may a side bet, which goes by its own name."""

Verdict: TypeAlias = Literal["follows", "no-sign", "too-few", "continuous", "not-keyed"]
_Key = TypeVar("_Key")
_Sum = TypeVar("_Sum")


class CountLink(Record, frozen=True, array_like=True):
    """Sums that tie one thing that a player does to one count."""

    share: float = 0.0
    """This test's weight among a player's tests."""
    score: float = 0.0
    """Of their changes times the count's. By luck alone its mean is 0."""
    variance: float = 0.0
    together: float = 0.0
    """This and the next two give the correlation of what they do with the count itself."""
    own: float = 0.0
    count: float = 0.0

    def __add__(self, other: "CountLink") -> "CountLink":
        return CountLink(
            max(self.share, other.share),
            self.score + other.score,
            self.variance + other.variance,
            self.together + other.together,
            self.own + other.own,
            self.count + other.count,
        )

    @property
    def correlation(self) -> float:
        return self.together / sqrt(self.own * self.count) if self.own * self.count else 0.0

    @property
    def chance(self) -> float:
        return erfc(self.score / sqrt(2 * self.variance)) / 2


class Band(Record, frozen=True, array_like=True):
    """The rounds of a player's shoes that began with much the same advantage."""

    dealt: int = 0
    played: int = 0
    stakes: Cents = 0
    """Opening stakes on the main bet, on all their boxes."""

    def __add__(self, other: "Band") -> "Band":
        return Band(self.dealt + other.dealt, self.played + other.played, self.stakes + other.stakes)

    @property
    def average_bet(self) -> Cents:
        """In the rounds that they played."""
        return round(self.stakes / self.played) if self.played else 0


class SideStakes(Record, frozen=True, array_like=True):
    stakes: Cents
    expected: float
    """What they were worth to the player, in cents."""

    def __add__(self, other: "SideStakes") -> "SideStakes":
        return SideStakes(self.stakes + other.stakes, self.expected + other.expected)

    @property
    def edge(self) -> float:
        return self.expected / self.stakes


class Point(NamedTuple):
    advantage: float
    """The middle of the band, as a share of the stake. Above 0 the shoe favours the player."""
    band: Band


class CountEvidence(NamedTuple):
    kind: str
    """`BETS`, `ENTRIES`, `INSURANCE` or a side bet's name."""
    chance_of_luck: float
    """Allowing for everything else that was tested about this player."""
    correlation: float


class Counting(Record, frozen=True, dict=True):
    """One player's shoes: those that could be followed, and in which they had a bet."""

    shoes: int = 0
    bands: dict[int, Band] = field(default_factory=dict)
    """By the advantage at a band's lower end, in units of `BAND`."""
    links: dict[str, dict[str, CountLink]] = field(default_factory=dict)
    """By the kind of evidence, and then by count. What never varied has none."""
    expected: float = 0.0
    """What their main bets were worth to them with basic strategy, in cents."""
    advantages: float = 0.0
    """The sum of the advantage in every round dealt."""
    continuous: int = 0
    """Their rounds at a continuous shuffler, which are in no other figure."""
    not_keyed: int = 0
    """Likewise, their rounds in shoes that had lost cards unrecorded."""
    side_bets: dict[str, SideStakes] = field(default_factory=dict)
    """Those that can be counted, and that they played."""

    def __add__(self, other: "Counting") -> "Counting":
        return Counting(
            self.shoes + other.shoes,
            _merged(self.bands, other.bands),
            _merged(self.links, other.links, _merged),
            self.expected + other.expected,
            self.advantages + other.advantages,
            self.continuous + other.continuous,
            self.not_keyed + other.not_keyed,
            _merged(self.side_bets, other.side_bets),
        )

    @cached_property
    def total(self) -> Band:
        return Band(*map(sum, zip(*map(astuple, self.bands.values()), strict=True)))

    @property
    def verdict(self) -> Verdict:
        total = self.total
        if total.dealt >= FEWEST_DEALT and self._least_chance < WORTH_A_LOOK:
            return "follows"
        if total.played >= FEWEST_PLAYED and (total.dealt >= FEWEST_DEALT_IF_VARIED or not self.links):
            return "no-sign"
        if max(self.continuous, self.not_keyed) > total.played:
            return "continuous" if self.continuous >= self.not_keyed else "not-keyed"
        return "too-few"

    @property
    def follows_count(self) -> bool | None:
        return {"follows": True, "no-sign": False}.get(self.verdict)

    @property
    def chance_of_luck(self) -> float | None:
        """At most this share of players who ignore the cards would look as much like a counter."""
        return None if self.follows_count is None else self._least_chance

    @cached_property
    def _least_chance(self) -> float:
        chance = self._allowing_for_all()
        return min((chance(link) for each in self.links.values() for link in each.values()), default=1.0)

    def _allowing_for_all(self) -> Callable[[CountLink], float]:
        """Gives a link's chance of luck, raised for all the others that were tested."""
        shares = sum(link.share for by_count in self.links.values() for link in by_count.values())
        least = _LEAST_CORRELATION + 3 / sqrt(max(self.total.dealt, 1))
        return lambda link: min(link.chance * shares / link.share, 1.0) if link.correlation >= least else 1.0

    def evidence(self) -> list[CountEvidence]:
        """For each thing that they varied, by the count that fits it best. The strongest is first."""
        chance = self._allowing_for_all()

        def best(kind: str) -> CountEvidence:
            found = (
                CountEvidence(kind, chance(link), link.correlation) for link in self.links[kind].values()
            )
            return min(found, key=strength)

        def strength(evidence: CountEvidence) -> tuple[float, float]:
            return evidence.chance_of_luck, -evidence.correlation

        return sorted(map(best, self.links), key=strength)

    def points(self) -> list[Point]:
        """For a chart of bet against advantage, from the worst shoes to the best."""
        return [Point((at + 0.5) * BAND, band) for at, band in sorted(self.bands.items())]

    def part(self, *, favourable: bool) -> Band:
        """The rounds in which the shoe favoured the player, or the house."""
        return sum((band for at, band in self.bands.items() if (at >= 0) == favourable), Band())

    @property
    def edge(self) -> float | None:
        """Their advantage on each unit that they staked, with basic strategy."""
        return self.expected / self.total.stakes if self.total.stakes else None

    @property
    def flat_edge(self) -> float | None:
        """The same for one bet in every round of the same shoes."""
        return self.advantages / self.total.dealt if self.bands else None

    @property
    def gain(self) -> float:
        """What it was worth to them, in cents, to place their stakes when they did and not evenly."""
        return self.expected - (self.flat_edge or 0) * self.total.stakes


def _merged(
    one: dict[_Key, _Sum], other: dict[_Key, _Sum], join: Callable[[_Sum, _Sum], _Sum] = add
) -> dict[_Key, _Sum]:
    return one | {key: join(one[key], value) if key in one else value for key, value in other.items()}
