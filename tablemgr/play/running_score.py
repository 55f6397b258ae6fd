"""Each person's counters so far, where a player is the bank."""

from collections import Counter
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from tablemgr.games.view import FeltView, Names
from tablemgr.money import Cents
from tablemgr.play.events import AnyRoundEvent, Settled, Unsettled


class RunningScore:
    def __init__(self, by_round: Mapping[int, Mapping[str, Cents]] | None = None) -> None:
        self._by_round: dict[int, Mapping[str, Cents]] = {}
        self.totals: Counter[str] = Counter()
        """By bettor."""
        for number, nets in (by_round or {}).items():
            self._set(number, nets)

    def follow(self, events: Iterable[AnyRoundEvent]) -> None:
        for event in events:
            if isinstance(event, Settled) and event.result.bank:
                self._set(event.round, event.result.nets())
            elif isinstance(event, Unsettled) and event.round in self._by_round:
                self._set(event.round, {})

    def _set(self, number: int, nets: Mapping[str, Cents]) -> None:
        self.totals.subtract(self._by_round.get(number, {}))
        self.totals.update(nets)
        self._by_round[number] = nets

    def on(self, felt: FeltView, names: Names) -> FeltView:
        """The felt with a score on each seat. Someone who comes back under their name has their old one."""
        seated = {box.sitter for box in felt.boxes}
        absent: Counter[str | None] = Counter()
        for bettor, total in self.totals.items():
            if bettor not in seated and (name := names(bettor)):
                absent[name] += total
        boxes = (
            replace(box, score=self.totals[box.sitter] + absent.pop(names(box.sitter), 0))
            if box.sitter
            else box
            for box in felt.boxes
        )
        return replace(felt, boxes=tuple(boxes))
