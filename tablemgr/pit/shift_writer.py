"""Saves the entries of one open shift, for the shift itself and for its float."""

from tablemgr.errors import Refusal
from tablemgr.i18n import _
from tablemgr.pit.access import Access, Permission
from tablemgr.store import clock
from tablemgr.store.entries import cite
from tablemgr.store.events import AnyEvent, ClockSetBack
from tablemgr.store.writer import Writer


class ShiftWriter:
    def __init__(self, writer: Writer, access: Access, shift_id: str) -> None:
        self._writer, self._access = writer, access
        self.shift_id = shift_id
        self.closed = False
        books, last = writer.books, shift_id
        # One that is just opening follows the table's shift before it.
        if not books.last_round(shift_id) and len(books.activity(shift_id)) == 1:
            last = books.shifts(books.shift(shift_id).table_id, limit=2)[-1].id
        self._last_reading = clock.last_reading(books, last)

    def require_author(self) -> str:
        """The id of the user, who must be allowed to deal. It refuses once the shift is closed."""
        if self.closed:
            raise Refusal(_("This shift is closed"), "shift")
        return self._access.require(Permission.DEAL).id

    def save(self, *events: AnyEvent) -> list[str]:
        """Saves all of them or none, and returns their entries' ids. It flags a clock set back."""
        author, now = self.require_author(), self._writer.journal.clock()
        flags = [ClockSetBack(back)] if (back := clock.seconds_set_back(self._last_reading, now)) else []
        stored = self._writer.save([*flags, *events], author, self.shift_id)
        self._last_reading = now
        return [cite(entry) for entry in stored[len(flags) :]]
