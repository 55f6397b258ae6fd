"""Saves the entries of one open shift, for the shift itself and for its float."""

from tablemgr.errors import Refusal
from tablemgr.i18n import _
from tablemgr.pit.access import Access, Permission
from tablemgr.store.entries import cite
from tablemgr.store.events import AnyEvent
from tablemgr.store.writer import Writer


class ShiftWriter:
    def __init__(self, writer: Writer, access: Access, shift_id: str) -> None:
        self._writer, self._access = writer, access
        self.shift_id = shift_id
        self.closed = False

    def require_author(self) -> str:
        """The id of the user, who must be allowed to deal. It refuses once the shift is closed."""
        if self.closed:
            raise Refusal(_("This shift is closed"), "shift")
        return self._access.require(Permission.DEAL).id

    def save(self, *events: AnyEvent) -> list[str]:
        """Saves all of them or none, and returns their entries' ids."""
        return [cite(entry) for entry in self._writer.save(events, self.require_author(), self.shift_id)]
