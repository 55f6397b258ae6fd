"""Small pieces of every game's flow of play."""

from collections.abc import Iterator, Sequence
from typing import Protocol, TypeVar

from msgspec.structs import replace

from tablemgr.errors import Refusal
from tablemgr.games.commands import Spot

CONTRADICTION = "contradiction"
"""The rule that a show breaks when it proves the play impossible."""


class _TakesTurns(Protocol):
    @property
    def phase(self) -> str: ...

    @property
    def turn(self) -> Spot | None: ...

    def next_turn(self) -> tuple[str, Spot | None]: ...


T = TypeVar("T", bound=_TakesTurns)


def moved_on(table: T) -> T:
    """The table with the phase and the turn that its cards now call for."""
    phase, turn = table.next_turn()
    if (phase, turn) == (table.phase, table.turn):
        return table
    return replace(table, phase=phase, turn=turn)  # type: ignore[type-var]


def insist(breaches: Iterator[Refusal], waive: Sequence[str]) -> None:
    for breach in breaches:
        if not (breach.waivable and breach.rule in waive):
            raise breach


def without_first(queue: tuple[int, ...], box: int) -> tuple[int, ...]:
    if box not in queue:
        return queue
    index = queue.index(box)
    return queue[:index] + queue[index + 1 :]
