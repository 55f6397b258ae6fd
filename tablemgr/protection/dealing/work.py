"""What one shift shows about its dealers.

It names bettors and not players, so it can be kept: naming a bettor or merging players does not change it.
"""

from datetime import date
from typing import Literal, TypeAlias

from tablemgr.money import Cents
from tablemgr.records import Record

CorrectionKind: TypeAlias = Literal["mend", "void", "mispay", "ruling"]

ACROSS_BOXES = 0.4
"""The correlation of two boxes' results in one round, which face the same dealer's hand."""


class RoundCorrection(Record, frozen=True):
    """Everything of one kind that was corrected in one round."""

    kind: CorrectionKind
    round: int | None
    """None for a mispay that names no round."""
    gains: dict[str, Cents]
    """What it gave each bettor, or below 0 took from them. Empty if it changed no known result."""


class BettorPlay(Record, frozen=True, array_like=True):
    """One bettor's main bets against one dealer in one shift."""

    bettor: str
    first_round: int
    last_round: int
    hands: int
    staked: Cents
    net: Cents
    stakes: tuple[tuple[Cents, int], ...]
    """Each opening stake, and in how many rounds. Several boxes count as the one stake that swings alike."""
    best: tuple[tuple[Cents, int], ...]
    """Their largest few wins, each with its round."""


class DealerWork(Record, frozen=True):
    dealer: str
    first_round: int | None
    rounds: int
    """Void ones included."""
    hands: int
    """Main bets, back bets included."""
    timed: dict[int, tuple[int, float]]
    """By the number of boxes in play: the rounds timed, and the sum of their seconds' logarithms."""
    corrections: tuple[RoundCorrection, ...] = ()
    bettors: tuple[BettorPlay, ...] = ()


class ShiftWork(Record, frozen=True):
    shift: str
    number: int
    table: str
    day: date
    dealers: tuple[DealerWork, ...]
    """Empty where no card is keyed, or where the players deal to one another."""
    variance: Cents | None = None
    """Its over or short. None until it closes, or if rounds that were not keyed make it unreliable."""
