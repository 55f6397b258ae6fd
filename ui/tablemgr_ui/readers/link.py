"""Runs this station's card reader, and carries its messages to the window's thread."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QWidget

from tablemgr.errors import TablemgrError
from tablemgr.games.commands import Start
from tablemgr.i18n import _
from tablemgr.readers import settings
from tablemgr.readers.messages import ReaderMessage, ReaderState, Tell
from tablemgr.readers.settings import ReaderSettings
from tablemgr.store.events import ReaderSetup
from tablemgr_ui.readers.kinds import KINDS, Reader, imported
from tablemgr_ui.system.sounds import speaker

if TYPE_CHECKING:
    from tablemgr.play.keypad import Keypad
    from tablemgr_ui.readers.live_table import LiveTable
    from tablemgr_ui.shell.session import Session
    from tablemgr_ui.table.console import Console


class ReaderLink(QObject):
    told = Signal(object)
    """Every message, wherever it then goes."""
    for_table = Signal(object)
    """A card, read or declined, that no screen has borrowed. It is sent on trial too."""
    offered = Signal(object)
    """The same, if the reader places its cards."""
    changed = Signal()
    """The settings or the state are different."""
    warned = Signal(str)
    """For the window's notice bar. Empty takes the warning back."""
    _arrived = Signal(int, object)

    def __init__(self, session: "Session") -> None:
        super().__init__(session)
        self._session = session
        self.settings = ReaderSettings()
        self.state = ReaderState("connecting")
        self.reader: Reader | None = None
        self.live_table: LiveTable | None = None
        """None until there is a reader or a held card, so that a house without them loads no more."""
        self.closed = False
        self._served: tuple[Console, Keypad] | None = None
        self._opened = 0
        self._borrowers: dict[int, tuple[QWidget, Tell]] = {}
        self._setup: ReaderSetup | None = None
        self._noted_at = ""
        session.changed.connect(self._note_setup)
        self._arrived.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def in_use(self) -> bool:
        return self.settings.kind != "none"

    def start(self, port: str = "") -> None:
        """Opens the saved reader. A port from the command line holds for this run only."""
        try:
            self.settings = settings.load()
        except TablemgrError as error:
            self.warned.emit(str(error))
        if port:
            self.settings = settings.at_port(self.settings, port)
        if self.in_use:
            self.reopen(found=True)

    def use(self, chosen: ReaderSettings) -> None:
        """Saves the settings, and opens the reader that they describe."""
        settings.save(chosen)
        self.settings = chosen
        self.warned.emit("")
        self.reopen()

    def serve(self, console: "Console", keypad: "Keypad") -> None:
        """Takes note of the open shift's console, to which cards go."""
        self._served = console, keypad
        self._connect_table()

    def _connect_table(self) -> None:
        session, shift = self._session, self._session.shift
        if self.live_table is None and (
            self.in_use or (shift and settings.held_path(session.pit.path, shift.id).exists())
        ):
            from tablemgr_ui.readers.live_table import LiveTable

            self.live_table = LiveTable(session, self)
        if self.live_table and shift and self._served and self._served[1].table is shift.table:
            self.live_table.serve(*self._served)

    def reopen(self, *, found: bool = False) -> None:
        """`found` says that the user did not choose this reader or its codes just now."""
        from tablemgr.readers.codes import setup_of

        self._stop_reader()
        self._connect_table()
        self.state, self._setup = ReaderState("connecting"), None
        try:
            if name := KINDS[self.settings.kind].reader:
                speaker.start(for_alarms=True)
                self.reader = imported(name)(self._session, self.settings, partial(self._tell, self._opened))
            self._setup, self._noted_at = setup_of(self.settings), ""
        except TablemgrError as error:
            self.state = ReaderState("unplugged", str(error))
        self._note_setup(found=found)
        self.changed.emit()

    def note_change(self) -> None:
        """Puts on the record what a running reader has changed in its own files."""
        from tablemgr.readers.codes import setup_of

        self._setup, self._noted_at = setup_of(self.settings), ""
        self._note_setup(found=False)

    def _note_setup(self, *, found: bool = True) -> None:
        """Puts the set-up on the record, once somebody is signed in, for each table that it serves."""
        pit, table = self._session.pit, self._session.table.id
        signed_in = pit.access.user and not pit.access.reads_only
        # A books-only table takes no card, so a reader that is merely left running does not serve it.
        serves = pit.station.deals(table) and not (found and self._session.books_only)
        if self._setup and self._noted_at != table and signed_in and serves:
            try:
                pit.reader.note(table, self._setup, found=found)
                self._noted_at = table
            except TablemgrError as error:
                self.warned.emit(_("Not recorded. {cause}").format(cause=error))

    def close(self) -> None:
        self.closed = True
        self._stop_reader()

    def _stop_reader(self) -> None:
        self._opened += 1
        if self.reader:
            self.reader.close()
            self.reader = None

    def borrow(self, screen: QWidget, take: Callable[[ReaderMessage], object]) -> None:
        """Gives the messages to `take` instead of the table while `screen` is on show, as for a test.

        The latest borrower comes first. A locked station or a round in play keeps them for the table.
        """
        self._borrowers[id(screen)] = screen, take
        screen.destroyed.connect(partial(_forget, self._borrowers, id(screen)))

    @property
    def round_in_play(self) -> bool:
        shift = self._session.shift
        return shift is not None and any(isinstance(command, Start) for command in shift.table.keyed.script)

    @property
    def may_lend(self) -> bool:
        return self._session.pit.access.user is not None and not self.round_in_play

    def borrower(self) -> Tell | None:
        on_show = (take for screen, take in reversed(self._borrowers.values()) if screen.isVisible())
        take = next(on_show, None)
        return take if take and self.may_lend else None

    def show_state(self, state: ReaderState) -> None:
        if state != self.state:
            self.state = state
            self.changed.emit()

    def _tell(self, opened: int, message: ReaderMessage) -> None:
        with suppress(RuntimeError):  # the window has gone
            self._arrived.emit(opened, message)

    def _deliver(self, opened: int, message: ReaderMessage) -> None:
        if opened != self._opened:
            return  # from a reader that has since been closed
        if isinstance(message, ReaderState):
            self.show_state(message)
        elif self.state.condition != "ready" and not self.state.title:  # a slow camera still sends cards
            self.show_state(ReaderState("ready"))
        self.told.emit(message)
        if take := self.borrower():
            take(message)
        elif not isinstance(message, ReaderState):
            self.for_table.emit(message)
            if self.reader and self.reader.places_cards:
                self.offered.emit(message)


def _forget(borrowers: dict[int, tuple[QWidget, Tell]], key: int, *_screen: object) -> None:
    borrowers.pop(key, None)
