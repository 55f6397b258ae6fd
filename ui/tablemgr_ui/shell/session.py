"""What every screen is given: the pit, this station's table and shift, and the way to write."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from tablemgr.demo.people import pins_by_role
from tablemgr.games.state import Terms
from tablemgr.i18n import _
from tablemgr.journal.errors import StoreError
from tablemgr.pit.access import NeedsApproval, Permission
from tablemgr.pit.gateway import Pit
from tablemgr.pit.shift import Shift
from tablemgr.store.rows import TableRow
from tablemgr_ui.backups.scheduler import BackupScheduler
from tablemgr_ui.camera.expiry import PictureExpiry
from tablemgr_ui.kit import Dialog
from tablemgr_ui.readers.link import ReaderLink
from tablemgr_ui.shell.pin_prompt import PinPrompt
from tablemgr_ui.shell.server_link import ServerLink
from tablemgr_ui.system.station import Station

if TYPE_CHECKING:
    from tablemgr.server.link import News

T = TypeVar("T")


class Session(QObject):
    changed = Signal()
    """After `write` or `reload`: the user, the table, the shift or the house may be different."""
    idle_changed = Signal()
    save_state = Signal(bool)
    screen_wanted = Signal(str)
    announced = Signal(str)
    """News for the table's prompt bar, of something recorded on another screen."""
    round_wanted = Signal(str, int)
    """A shift and a round for the Review screen, once that has been asked for."""
    finding_wanted = Signal(str)
    """Likewise, an alert of game protection's."""

    table: TableRow
    tables_here: list[TableRow]
    """Those in use that this station may deal."""
    shift: Shift | None

    def __init__(self, pit: Pit, station: Station) -> None:
        super().__init__()
        self.pit, self.station = pit, station
        self.saved = True
        """False from a failed save until the next one that works."""
        self.shift = None
        self.idle_user = ""
        """While the idle lock is on, the person for whom the screens are kept as they were."""
        self._kept_for: object = None
        self._change_waits = False
        self.scheduler = BackupScheduler(self, pit)
        self.picture_expiry = PictureExpiry(self, pit)
        self.server = ServerLink(self, pit)
        self.reader = ReaderLink(self)
        self.server.copied.connect(self._follow_copies)
        self.save_state.connect(self.server.set_saved)
        self._shared: object = None
        self._dealt: set[str] = set()
        self.reload()

    @property
    def terms(self) -> Terms:
        return self.shift.table.terms if self.shift else self.table.terms

    @property
    def books_only(self) -> str:
        """The game of this table's open shift, or else of its next, if that is books-only."""
        if self.shift is None:
            return self.table.books_only
        return self.shift.row.game if self.shift.books_only else ""

    @property
    def pin_hint(self) -> str:
        """The sample house's PINs, to show wherever one is asked for. Empty in a real house."""
        return pins_by_role() if self.pit.house.sample else ""

    def reload(self) -> None:
        books = self.pit.books
        # A table that is moved away stays on show, so that the next key cannot go to another.
        wanted = self.station.preferences.table, self.table.id if self._shared else ""
        self._dealt = self.pit.station.dealt()
        tables = books.tables()
        self.tables_here = [row for row in tables if row.active and row.id in self._dealt]
        self.table = min(
            tables,
            key=lambda row: (not row.active, *(row.id != each for each in wanted), row.id not in self._dealt),
        )
        self._shared = self._read_shared()
        row = books.open_shift_at(self.table.id) if self.table.id in self._dealt else None
        if row is None or self.shift is None or self.shift.id != row.id:
            left, self.shift = self.shift, self.pit.shift_at(self.table.id)
            if left:
                self.scheduler.back_up_if_due()
        # Under the idle lock nobody is signed in for whom a screen could refresh itself.
        self._change_waits = bool(self.idle_user) and self._kept_for == self._people_and_shift()
        if not self._change_waits:
            self._end_idle()
            self.changed.emit()

    def _read_shared(self) -> object:
        books = self.pit.books
        names = [(row.name, row.active, row.books_only) for row in books.tables()]
        return books.house(), books.staff(), books.table(self.table.id), names, self.pit.station.dealt()

    def _follow_copies(self, news: "News") -> None:
        """Reloads only if other stations' entries concern a screen here: it disturbs a half-filled form."""
        if (
            (given := self.pit.station.dealt() - self._dealt)
            and self.shift is None
            and self.table.id not in given
        ):
            self.move_to(min(given))
        elif (
            news.names or (self.shift and self.shift.id in news.shifts) or self._shared != self._read_shared()
        ):
            self.reload()

    def move_to(self, table_id: str) -> None:
        self.station.prefer(replace(self.station.preferences, table=table_id))
        self.reload()

    def lock(self) -> None:
        self.pit.access.lock()
        self._end_idle()
        self.changed.emit()

    def lock_idle(self) -> None:
        """Signs the user out, but keeps their screens unless the staff or the shift changes meanwhile."""
        self.idle_user, self._kept_for = self.pit.access.require().id, self._people_and_shift()
        self.pit.access.lock()
        self.idle_changed.emit()

    def unlock_idle(self) -> None:
        """Follows a sign-in under the idle lock."""
        same = self.idle_user == self.pit.access.require().id
        self._end_idle()
        if self._change_waits or not same:
            self.reload()

    def _end_idle(self) -> None:
        if self.idle_user:
            self.idle_user = ""
            self.idle_changed.emit()

    def _people_and_shift(self) -> object:
        return self.pit.books.staff(), self.table.id, self.shift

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

        `what` tells the signer what they are approving. If `over` is a dialog, its title does by default,
        and it stays under the PIN prompt, so that nothing typed in it is lost.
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
            what = what or (over.title.text() if isinstance(over, Dialog) else "")
            title = _("Approval for {name}").format(name=self.pit.access.require().name)
            text = f"{needed}\n{self.pin_hint}".strip()
            # Beside a supervisor, the second to sign is as a rule the dealer at the table.
            first = self.shift.row.dealer if self.shift and self.pit.access.may(Permission.SUPERVISE) else ""
            prompt = PinPrompt(over, title, needed.signers, approve, what=what, text=text, first=first)
            prompt.open()
            if isinstance(over, Dialog):
                over.stay()
        else:
            written(result)

    @contextmanager
    def saving(self) -> Iterator[None]:
        """Sets the top bar to Saved or Not saved, by whether the block raises a `StoreError`."""
        try:
            yield
        except StoreError:
            self.set_saved(False)
            raise
        self.set_saved(True)
