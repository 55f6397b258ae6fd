"""Whether this station's camera is on trial or live. Only the journal says so, never a settings file."""

from tablemgr.pit.access import Permission, PitPart
from tablemgr.store import events


class CameraMode(PitPart):
    def is_live(self, table_id: str) -> bool:
        """False until a manager says otherwise. At another station, the table has another camera."""
        changes, here = self._books.events_of_kind("", events.CameraSet), self._writer.journal.station
        own = [event for event in reversed(changes) if (event.table, event.station) == (table_id, here)]
        return bool(own) and max(own, key=lambda event: event.revision).live

    def make_live(self, table_id: str, compared: int, faults: int) -> None:
        """Lets the camera's cards count. The trial's figures, as the manager saw them, go on the record."""
        self._set(events.CameraSet(table_id, self._writer.journal.station, True, compared, faults))

    def put_on_trial(self, table_id: str) -> None:
        self._set(events.CameraSet(table_id, self._writer.journal.station, False))

    def _set(self, event: events.CameraSet) -> None:
        user = self._access.require(Permission.MANAGE)
        self._books.table(event.table)
        if event.live != self.is_live(event.table):
            self._writer.save([event], user.id)
