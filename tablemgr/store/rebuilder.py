"""Projects a run of stored entries, giving the same rows as play did with fewer statements."""

from tablemgr.journal.chain import Stored
from tablemgr.journal.database import Database
from tablemgr.play.events import Played, RoundEvent
from tablemgr.store.events import AnyEvent
from tablemgr.store.projection import project
from tablemgr.store.round_projection import deals_a_card


class Rebuilder:
    """Skips the keys that only move their round's end, which the round's next entry will move again."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._started: dict[str, int] = {}
        """By shift, the round whose first card has been projected."""
        self._held: dict[str, tuple[Stored, Played]] = {}
        """By shift, a key that is projected only if it turns out to be its round's last entry for now."""

    def take(self, entry: Stored, event: AnyEvent) -> None:
        shift = entry.shift
        held = self._held.pop(shift, None)
        if held and not (isinstance(event, RoundEvent) and event.round == held[1].round):
            project(self._database, *held)
        if type(event) is not Played:
            self._started.pop(shift, None)
        elif self._started.get(shift) == event.round or not deals_a_card(event):
            self._held[shift] = entry, event
            return
        else:
            self._started[shift] = event.round
        project(self._database, entry, event)

    def finish(self) -> None:
        while self._held:
            project(self._database, *self._held.popitem()[1])
