"""Keeps the sign on a screen that the table is not on, as screens come and go."""

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from tablemgr.i18n import _
from tablemgr_ui.shell.session import Session
from tablemgr_ui.sign.board import SignBoard, sign_of
from tablemgr_ui.system.displays import other_screens

_SETTLING = 300  # milliseconds for the system to move windows after a screen comes or goes


class SignWindow(QObject):
    """Owns the sign's window. It listens to the session and the screens, and never to a key."""

    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self._window, self._session = window, session
        self.board: SignBoard | None = None
        self.screen: QScreen | None = None
        self._closed = False
        self._later = QTimer(self, singleShot=True, interval=_SETTLING)
        self._later.timeout.connect(self.place)
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.screenAdded.connect(self._watch)
        app.screenRemoved.connect(self._screens_changed)
        for screen in app.screens():
            self._watch(screen)
        window.winId()  # so that it has a handle before it is first shown
        window.windowHandle().screenChanged.connect(self._screens_changed)
        session.changed.connect(self._follow_table)
        session.station.changed.connect(self.place)

    def _watch(self, screen: QScreen) -> None:
        screen.geometryChanged.connect(self._screens_changed)
        self._later.start()

    def _screens_changed(self) -> None:
        """Takes the sign down at once, since the system would move it over the table."""
        self._take_down()
        self._later.start()

    def _follow_table(self) -> None:
        if self.board is not None:
            self.board.show_sign(sign_of(self._session))

    def place(self) -> None:
        chosen = self._session.station.preferences
        screens = other_screens(self._window) if chosen.sign and not self._closed else []
        screen = min(screens, key=lambda screen: screen.name() != chosen.sign_screen, default=None)
        if screen is not self.screen:
            self._take_down()
            if screen is not None:
                self._put_up(screen)

    def _put_up(self, screen: QScreen) -> None:
        self.screen, self.board = screen, SignBoard(sign_of(self._session))
        board, flag = self.board, Qt.WindowType
        board.setWindowTitle(_("Sign for the players"))
        board.setWindowFlags(flag.Window | flag.FramelessWindowHint | flag.WindowDoesNotAcceptFocus)
        board.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        board.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        board.setCursor(Qt.CursorShape.BlankCursor)
        board.setScreen(screen)
        board.setGeometry(screen.geometry())
        board.setWindowState(Qt.WindowState.WindowFullScreen)  # `showFullScreen` would also ask for the focus
        board.show()

    def _take_down(self) -> None:
        if self.board is not None:
            self.board.hide()
            self.board.deleteLater()
        self.board = self.screen = None

    def close(self) -> None:
        self._closed = True
        self._take_down()
