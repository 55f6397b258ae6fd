"""What every screen is given: the pit, this station's table and shift, and the way to write."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from tablemgr.games.state import Terms
from tablemgr.i18n import _
from tablemgr.journal.errors import StoreError
from tablemgr.pit.access import NeedsApproval
from tablemgr.pit.gateway import Pit
from tablemgr.pit.rows import TableRow
from tablemgr.pit.shift import Shift
from tablemgr_ui.kit import Dialog
from tablemgr_ui.pin import PinPrompt
from tablemgr_ui.station import Station

T = TypeVar("T")


class Session(QObject):
    changed = Signal()
    """After `write` or `reload`: the user, the table, the shift or the house may be different."""
    save_state = Signal(bool)
    screen_wanted = Signal(str)

    table: TableRow
    shift: Shift | None

    def __init__(self, pit: Pit, station: Station) -> None:
        super().__init__()
        self.pit, self.station = pit, station
        self.saved = True
        """False from a failed save until the next one that works."""
        self.shift = None
        self.reload()

    @property
    def terms(self) -> Terms:
        return self.shift.table.terms if self.shift else self.table.terms

    def reload(self) -> None:
        books = self.pit.books
        wanted = self.station.preferences.table
        self.table = min(books.tables(), key=lambda row: (not row.active, row.id != wanted))
        row = books.open_shift_at(self.table.id)
        if row is None or self.shift is None or self.shift.id != row.id:
            self.shift = self.pit.shift_at(self.table.id)
        self.changed.emit()

    def move_to(self, table_id: str) -> None:
        self.station.prefer(replace(self.station.preferences, table=table_id))
        self.reload()

    def lock(self) -> None:
        self.pit.access.lock()
        self.changed.emit()

    def set_saved(self, saved: bool) -> None:
        if saved != self.saved:
            self.saved = saved
            self.save_state.emit(saved)

    def write(
        self,
        over: QWidget,
        action: Callable[[], T],
        done: Callable[[T], object] | None = None,
        *,
        what: str = "",
    ) -> None:
        """Runs one write, asking for a second person's PIN if the pit wants it. Other errors are raised.

        If `over` is a dialog, it stays under the PIN prompt, so that nothing typed in it is lost.
        """

        def written(result: T) -> None:
            self.reload()
            if done:
                done(result)

        def approve(staff_id: str, pin: str) -> None:
            with self.saving(), self.pit.access.approved_by(staff_id, pin):
                result = action()
            prompt.finish()
            if isinstance(over, Dialog):
                over.finish()
            written(result)

        try:
            with self.saving():
                result = action()
        except NeedsApproval as needed:
            prompt = PinPrompt(over, _("Approval"), needed.signers, approve, text=f"{what}\n{needed}".strip())
            prompt.open()
            if isinstance(over, Dialog):
                over.stay()
        else:
            written(result)

    @contextmanager
    def saving(self) -> Iterator[None]:
        """Keeps the top bar's Saved true to what happens inside."""
        try:
            yield
        except StoreError:
            self.set_saved(False)
            raise
        self.set_saved(True)
