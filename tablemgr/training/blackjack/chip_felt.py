"""The school's picture of a table: stakes as chips to be read, and what the players do with their hands."""

from typing import Literal, TypeAlias

from tablemgr.games.state import Wager
from tablemgr.games.view import BoxView, FeltView, Tone
from tablemgr.i18n import N_
from tablemgr.money import Cents, Cut
from tablemgr.records import Record

HandSignal: TypeAlias = Literal["hit", "stand", "double", "split", "surrender"]
GESTURES: dict[HandSignal, str] = {
    "hit": N_("A finger taps the cloth."),
    "stand": N_("A flat hand waves over the cards."),
    "double": N_("A second stake, and one finger held up."),
    "split": N_("A second stake, and two fingers apart."),
    "surrender": N_("A finger draws a line behind the bet."),
}
"""What each signal looks like, without what it means."""


StakePlace: TypeAlias = tuple[int, int, int, str]


def place_of(wager: Wager) -> StakePlace:
    """What tells a wager from the round's others. Unlike its key, it does not say who bet."""
    return wager.box, wager.hand, wager.position, wager.kind


class StakeView(Record, frozen=True, cache_hash=True):
    label: str
    """`Anna`, or `Anna · Bonus`."""
    amounts: tuple[Cents, ...]
    """Each is cut into chips by itself, as a double stands beside its bet."""
    lit: bool = False
    """The question is about it."""
    mark: str = ""
    """`Pay 15`, or `Took 25`."""
    tone: Tone = "plain"
    counted: bool = False
    """Its value is printed, as it is once the question has been answered."""
    cut: Cut = ()
    """The very chips, where they are not the fewest that make the amount."""
    place: StakePlace | None = None


class ChipBox(BoxView, frozen=True):
    stakes: tuple[StakeView, ...] = ()


class ChipFelt(FeltView, frozen=True):
    """It has only the boxes in play. The active box or hand fills the cloth, unless `whole` is set."""

    whole: bool = False
    signal: HandSignal | None = None
    """Made at the active box."""
    legend: tuple[tuple[HandSignal, str], ...] = ()
    """Signals and their meanings, to be learnt."""
    notes: tuple[Cents, ...] = ()
    """Banknotes on the cloth."""
    loose: StakeView | None = None
    """Chips that are on no box."""
