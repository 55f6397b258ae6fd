"""Projects a run of stored entries, giving the same rows as play did with fewer statements."""

from tablemgr.games.commands import Deal
from tablemgr.journal.chain import Stored
from tablemgr.journal.database import Database
from tablemgr.play.events import Played
from tablemgr.store.events import AnyEvent
from tablemgr.store.projection import project


class Rebuilder:
    """After a round's first card, a key only moves the round's end. So of a run of keys, the last will do."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._dealing: dict[str, int] = {}
        """By shift, the round in which a run of keys has dealt a card."""
        self._last_keys: dict[str, tuple[Stored, Played]] = {}

    def take(self, entry: Stored, event: AnyEvent) -> None:
        shift = entry.shift
        if type(event) is Played and self._dealing.get(shift) == event.round:
            self._last_keys[shift] = entry, event
            return
        self._dealing.pop(shift, None)
        if last := self._last_keys.pop(shift, None):
            project(self._database, *last)
        project(self._database, entry, event)
        if type(event) is Played and any(isinstance(command, Deal) for command in event.commands):
            self._dealing[shift] = event.round

    def finish(self) -> None:
        while self._last_keys:
            project(self._database, *self._last_keys.popitem()[1])
