"""What comparing the dealers, and the pairs of dealer and player, comes to."""

from datetime import date
from typing import Literal, TypeAlias

from tablemgr.money import Cents
from tablemgr.protection.chances import WORTH_A_LOOK
from tablemgr.protection.dealing.work import CorrectionKind, ShiftWork
from tablemgr.records import Record

DealerMeasure: TypeAlias = Literal["pace", "mends", "voids", "mispays", "direction", "shorts", "overs"]
PairMeasure: TypeAlias = Literal["corrections", "results"]
CitedKind: TypeAlias = CorrectionKind | Literal["win", "count", "pace"]
NotCompared: TypeAlias = Literal["", "too-few", "alone"]
"""`alone` is that no other dealer has enough of the same to be compared with."""


class CitedPlay(Record, frozen=True):
    """A round to open in Review or, with no round, a shift."""

    shift: str
    shift_number: int
    table: str
    day: date
    round: int | None
    kind: CitedKind
    amount: Cents | None = None
    """In the players' favour or, for a count, the over or short."""


def cited(work: ShiftWork, number: int | None, kind: CitedKind, amount: Cents | None = None) -> CitedPlay:
    return CitedPlay(work.shift, work.number, work.table, work.day, number, kind, amount)


class DealerComparison(Record, frozen=True):
    """One measure of one dealer against the others.

    Pace is in rounds an hour, `out_of` those timed. The rest are counts: of rounds corrected, out of those
    dealt; of corrections that fell the players' way, out of those that moved money; or of shifts that were
    over or short, out of those counted.
    """

    dealer: str
    measure: DealerMeasure
    observed: float
    out_of: int
    usual: float | None = None
    """What the other dealers would have had in their place."""
    chance: float | None = None
    """That luck shows anything as odd among all the dealers and measures. None if it was not compared."""
    not_compared: NotCompared = ""
    evidence: tuple[CitedPlay, ...] = ()
    beyond: Cents = 0
    """An over or short counts if it is larger than this."""

    @property
    def is_finding(self) -> bool:
        return self.chance is not None and self.chance < WORTH_A_LOOK


class DealerRecord(Record, frozen=True):
    dealer: str
    shifts: int
    rounds: int
    to_players: Cents
    """What their corrections gave players."""
    to_house: Cents
    variance: Cents | None
    """Their shifts' overs and shorts, each shared among its dealers by rounds dealt."""
    measures: dict[DealerMeasure, DealerComparison]


class PairFinding(Record, frozen=True):
    dealer: str
    player: str
    """Empty for a bettor who was never named."""
    bettor: str
    """Only where there is no player."""
    measure: PairMeasure
    rounds: int
    staked: Cents
    amount: Cents
    """What the corrections gave the player, or what the player won on main bets."""
    chance: float
    """That luck shows anything as odd among all the pairs."""
    evidence: tuple[CitedPlay, ...]
    """Every correction that fell the player's way, or their largest wins."""
    usual: float = 0.0
    """How many such corrections were to be expected."""
    rounds_elsewhere: int = 0
    """The player's, with other dealers."""
    amount_elsewhere: Cents = 0


class DealingFindings(Record, frozen=True):
    dealers: tuple[DealerRecord, ...]
    pairs: tuple[PairFinding, ...]
    """Only those worth a look, the least likely first."""
    pairs_looked_at: int

    @property
    def about_dealers(self) -> list[DealerComparison]:
        """The comparisons that are worth a look, the least likely first."""
        found = [each for dealer in self.dealers for each in dealer.measures.values() if each.is_finding]
        return sorted(found, key=lambda each: each.chance or 0)
