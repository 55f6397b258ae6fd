"""The flow of play that every game shares."""

from collections.abc import Iterator, Sequence
from typing import Protocol, Self, TypeVar

from msgspec.structs import replace

from tablemgr.errors import Refusal
from tablemgr.games.commands import Acknowledge, AnyCommand, Spot
from tablemgr.i18n import _

CONTRADICTION = "contradiction"
"""The rule that a show breaks when it proves the play impossible."""


class _Table(Protocol):
    """What `TurnTaking` needs of a game's round."""

    @property
    def for_hand_in_turn(self) -> tuple[type, ...]: ...
    @property
    def phase(self) -> str: ...
    @property
    def turn(self) -> Spot | None: ...
    @property
    def unacknowledged(self) -> Spot | None: ...
    def next_turn(self) -> tuple[str, Spot | None]: ...
    def waiting_for(self) -> str: ...
    def _apply(self, command: AnyCommand) -> Self: ...
    def _out_of_turn(self) -> Refusal: ...


T = TypeVar("T", bound=_Table)


class TurnTaking:
    """The part of a `Round` that sends commands to the hand in turn, and then moves the turn on."""

    __slots__ = ()

    def routed(self: _Table, command: AnyCommand) -> AnyCommand:
        if command.at is not None or not isinstance(command, (*self.for_hand_in_turn, Acknowledge)):
            return command
        return replace(command, at=self.unacknowledged if isinstance(command, Acknowledge) else self.turn)

    def apply(self: T, command: AnyCommand) -> T:
        if command.at not in (None, self.turn) and isinstance(command, self.for_hand_in_turn):
            raise self._out_of_turn()
        table = self._apply(command)
        phase, turn = table.next_turn()
        if (phase, turn) == (table.phase, table.turn):
            return table
        return replace(table, phase=phase, turn=turn)  # type: ignore[type-var]

    def _out_of_turn(self: _Table) -> Refusal:
        if self.phase == "complete":
            return Refusal(_("The round is complete"), "order")
        return Refusal(_("Not now: the table is waiting for {what}").format(what=self.waiting_for()), "order")


def raise_unless_waived(breaches: Iterator[Refusal], waive: Sequence[str]) -> None:
    """Raises the first breach that is not waived."""
    for breach in breaches:
        if not (breach.waivable and breach.rule in waive):
            try:
                raise breach
            finally:
                del breach  # its traceback holds this frame, and the cycle would keep the whole round alive


def without_first(queue: tuple[int, ...], box: int) -> tuple[int, ...]:
    if box not in queue:
        return queue
    index = queue.index(box)
    return queue[:index] + queue[index + 1 :]
