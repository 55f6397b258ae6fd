"""Brings `--reader` to the sample table of a first start, where there are no records and no session."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal

from tablemgr.errors import TablemgrError
from tablemgr.play.keypad import Keypad
from tablemgr.readers import settings
from tablemgr.readers.held import HeldCards
from tablemgr.readers.messages import ReaderMessage, ReaderState
from tablemgr.readers.way_in import WayIn
from tablemgr_ui.readers.kinds import KINDS, Reader, imported
from tablemgr_ui.readers.tray import ReaderTray, announce
from tablemgr_ui.table.console import Console


class SampleReader(QObject):
    """It has the port only while the sample is on show, so that the real table can open it afterwards."""

    changed = Signal()
    _arrived = Signal(object)
    in_use = True

    def __init__(self, console: Console, keypad: Keypad, port: str) -> None:
        super().__init__(console)
        self.state = ReaderState("connecting")
        self._console, self._port = console, port
        self._reader: Reader | None = None
        console.keys = self._way_in = way_in = WayIn(keypad, HeldCards())
        ReaderTray(console, self, lambda: way_in.waiting)
        self._arrived.connect(self._take, Qt.ConnectionType.QueuedConnection)
        console.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show and self._reader is None:
            self._open()
        elif event.type() == QEvent.Type.Hide and self._reader:
            self._reader.close()
            self._reader = None
        return False

    def _open(self) -> None:
        try:
            chosen = settings.at_port(settings.load(), self._port)
            self._reader = imported(KINDS[chosen.kind].reader)(None, chosen, self._arrived.emit)
        except TablemgrError as error:
            self._arrived.emit(ReaderState("unplugged", str(error)))

    def _take(self, message: ReaderMessage) -> None:
        self.state = message if isinstance(message, ReaderState) else ReaderState("ready")
        self.changed.emit()
        if not isinstance(message, ReaderState):
            self._console.respond(self._way_in.offer(message))
        elif message.cause:
            announce(self._console, message)
