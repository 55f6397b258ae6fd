"""Opens the readers that send codes: on a serial port, or through the keyboard."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QWindow

from tablemgr.readers import codes, wedge
from tablemgr.readers.codes import CodeReader
from tablemgr.readers.framing import AngelEyeFrames, CodeLines
from tablemgr.readers.messages import ReaderState, Tell
from tablemgr.readers.serial_port import SerialReader
from tablemgr.readers.settings import ReaderSettings
from tablemgr.settings_file import UnreadableSettings
from tablemgr_ui.shell.session import Session
from tablemgr_ui.system.keymap import keypad_sign

_ENDS = Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab


def open_lines(_session: Session | None, settings: ReaderSettings, tell: Tell) -> SerialReader:
    lines = CodeLines(CodeReader("serial", codes.load(), settings.linger))
    return SerialReader(settings.port, settings.baud, lines, tell)


def open_angel_eye(_session: Session | None, settings: ReaderSettings, tell: Tell) -> SerialReader:
    return SerialReader(settings.port, AngelEyeFrames.BAUD, AngelEyeFrames(), tell)


class WedgeScanner(QObject):
    """Takes a scan's keys at the window itself, before any field, PIN prompt or keypad can see them."""

    places_cards = True

    def __init__(self, session: Session, settings: ReaderSettings, tell: Tell) -> None:
        super().__init__(session)
        taught, state = {}, ReaderState("ready")
        try:
            taught = codes.load()
        except UnreadableSettings as error:  # its keys must still be kept from the keypad
            state = ReaderState("rubbish", str(error))
        self._keys = wedge.WedgeKeys(settings.prefix, CodeReader("wedge", taught, settings.linger), tell)
        self._open = True
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.focusWindowChanged.connect(self._watch)
        self._watch(app.focusWindow())
        tell(state)

    def _watch(self, window: QWindow | None) -> None:
        if window:
            window.installEventFilter(self)

    def close(self) -> None:
        self._open = False
        self.deleteLater()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (self._open and isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        text = wedge.END if event.key() in _ENDS else keypad_sign(event) or event.text()
        if not text:
            return False  # such as Shift
        return self._keys.takes(text, event.timestamp() / 1000, on_keypad=event.key() == Qt.Key.Key_Enter)
