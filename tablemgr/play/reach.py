"""The latest rounds of a shift, which keys can still change."""

from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from tablemgr.games.base import Round
from tablemgr.play.events import AnyRoundEvent, Opened, Played
from tablemgr.play.keyed_round import KeyedRound, Step

ROUNDS_IN_REACH = 3
"""Stray keys can play out one whole round and open another, and undo still leads back past both."""


def first_in_reach(highest: int) -> int:
    """The earliest round that can still change, once the round numbered `highest` has been opened."""
    return max(highest - ROUNDS_IN_REACH + 1, 1)


class _Link(NamedTuple):
    keyed: KeyedRound
    follows: Step | None
    """Where the round before stood when this one opened. Once that round moves, this must open again."""


class RoundsInReach:
    """The rounds that keys can reach, oldest first. Those with a card standing come before those without."""

    def __init__(self, links: dict[int, _Link] | None = None) -> None:
        self._links = links or {}

    def __getitem__(self, number: int) -> KeyedRound:
        return self._links[number].keyed

    def get(self, number: int) -> KeyedRound | None:
        return self[number] if number in self._links else None

    def after(self, event: AnyRoundEvent, state: Round | None = None) -> "RoundsInReach":
        links, number = dict(self._links), event.round
        before = links.get(number - 1)
        if before and before.keyed.undone and isinstance(event, Opened | Played):
            links[number - 1] = before._replace(keyed=replace(before.keyed, undone=()))
        if isinstance(event, Opened):
            keyed = KeyedRound.opened(number, event.opening, self.get(number))
            links[number] = _Link(keyed, before.keyed.step if before else None)
            links.pop(first_in_reach(number) - 1, None)
        else:
            links[number] = _Link(self[number].after(event, state), links[number].follows)
        return RoundsInReach(links)

    @cached_property
    def last(self) -> KeyedRound | None:
        """The latest round in which a card stands. It can be undone and mended."""
        rounds = (link.keyed for link in reversed(self._links.values()))
        return next((keyed for keyed in rounds if keyed.state.started or keyed.state.complete), None)

    @property
    def coming(self) -> KeyedRound | None:
        """The round after `last`, if it has ever been opened."""
        return self.get(self.last.number + 1 if self.last else min(self._links))

    @property
    def recorded_coming(self) -> KeyedRound | None:
        """`coming`, unless `last` has changed since it was opened."""
        coming, last = self.coming, self.last
        return (
            coming if coming and (last is None or last.step is self._links[coming.number].follows) else None
        )

    def current(self) -> KeyedRound:
        """The round that takes keys. It may not be recorded yet: a round opens with its first entry."""
        if coming := self.recorded_coming:
            return coming
        last = self.last
        assert last is not None
        if not last.state.complete or last.state.unacknowledged:
            return last
        return KeyedRound.opened(last.number + 1, last.state.next_opening(last.opening.terms))
