"""What a table records. Folding a round's events in order gives the round back, undone entries and all."""

from typing import Literal, TypeAlias

from tablemgr.games.commands import Script
from tablemgr.games.state import Opening, Result
from tablemgr.records import Event

FlagKind: TypeAlias = Literal["mend", "reopened", "override", "void", "remedy", "discard"]


class RoundEvent(Event, frozen=True):
    round: int
    """Counts from 1 in each shift."""


class Opened(RoundEvent, frozen=True, tag="round.opened"):
    """A round opens again, afresh, if the terms or the round before it change while it has no card."""

    opening: Opening


class Played(RoundEvent, frozen=True, tag="round.played"):
    """One step for undo: usually a single command."""

    commands: Script
    held: Script = ()
    """Keys from before a mend, which still wait for their hand's turn."""


class Mended(RoundEvent, frozen=True, tag="round.mended"):
    """Replaces all of the round's commands, as one step for undo."""

    script: Script
    held: Script = ()


class Undone(RoundEvent, frozen=True, tag="round.undone"):
    pass


class Redone(RoundEvent, frozen=True, tag="round.redone"):
    pass


class Settled(RoundEvent, frozen=True, tag="round.settled"):
    """The settlement as it was shown. It replaces any earlier one of the round."""

    result: Result


class Unsettled(RoundEvent, frozen=True, tag="round.unsettled"):
    """An undo or a mend withdrew the settlement, and the round is in play again."""


class Flagged(RoundEvent, frozen=True, tag="round.flagged"):
    """An exception for a supervisor. All but a discard are raised by the entry before. See `flag_text`."""

    kind: FlagKind
    before: Script = ()
    """The commands that were taken out or replaced."""
    after: Script = ()
    """The commands that were put in."""


AnyRoundEvent: TypeAlias = Opened | Played | Mended | Undone | Redone | Settled | Unsettled | Flagged
