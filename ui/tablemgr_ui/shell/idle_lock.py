"""Locks a screen that has been left alone. Unlike Ctrl+L, it keeps everything for the same person."""

from time import monotonic

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QWidget

from tablemgr.i18n import _
from tablemgr_ui.kit import Dialog, Label, column
from tablemgr_ui.shell.main_view import MainView
from tablemgr_ui.shell.pin_prompt import PinPrompt
from tablemgr_ui.shell.session import Session
from tablemgr_ui.system.keymap import table_key
from tablemgr_ui.system.sounds import speaker
from tablemgr_ui.system.theme import theme

_EVERY = 5000  # milliseconds
_INPUT = frozenset(
    (QEvent.Type.KeyPress, QEvent.Type.MouseButtonPress, QEvent.Type.TouchBegin, QEvent.Type.Wheel)
)


class UnlockPrompt(PinPrompt):
    """Hides what is under it, unless that is the Pit screen, to which it can be cancelled."""

    def __init__(self, over: QWidget, session: Session, *, hiding: bool) -> None:
        self._session, self._hiding = session, hiding
        name = session.pit.books.person(session.idle_user).name
        text = _("It locked because it was left alone. {name} carries on exactly where they were.")
        super().__init__(
            over,
            _("This screen is locked"),
            session.pit.books.staff(active_only=True),
            self._sign_in,
            text=f"{text.format(name=name)}\n{session.pin_hint}".strip(),
            accept=_("Sign in"),
            first=session.idle_user,
            cancellable=not hiding,
        )

    def _sign_in(self, staff_id: str, pin: str) -> None:
        session = self._session
        with session.saving():
            session.pit.access.sign_in(staff_id, pin)
        for dialog in [self] if staff_id == session.idle_user else reversed(Dialog.all_open(self)):
            dialog.finish()
        session.unlock_idle()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._hiding:
            QPainter(self).fillRect(event.rect(), QColor(theme.palette.window))
        super().paintEvent(event)


class PitCover(QWidget):
    """Leaves the Pit screen on show, but takes every key and touch."""

    touched = Signal()

    def __init__(self, view: MainView) -> None:
        super().__init__(view)
        self._view = view
        self.label = Label(_("Locked. Touch the screen or press a key to sign in."), "heading")
        self.label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setAccessibleName(self.label.text())
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setLayout(column(self.label, None))
        view.pages.installEventFilter(self)
        self._place()
        self.show()
        self.setFocus()

    def _place(self) -> None:
        self.setGeometry(self._view.rect())
        self.label.setFixedHeight(self._view.pages.y())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        QPainter(self).fillRect(self.label.geometry(), QColor(theme.palette.control))

    def focusNextPrevChild(self, next: bool) -> bool:
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if table_key(event):
            speaker.play("refused")
        self.touched.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.touched.emit()


class IdleLock(QTimer):
    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window, interval=_EVERY)
        self._window, self._session = window, session
        self.used_at = monotonic()
        self._round: object = None
        self.cover: PitCover | None = None
        self.timeout.connect(self.check)
        session.idle_changed.connect(self._uncover)
        window.windowHandle().installEventFilter(self)
        self.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _INPUT:
            self.used_at = monotonic()
        return False

    def check(self) -> None:
        session, table = self._session, self._session.shift.table if self._session.shift else None
        # A reader deals whole rounds without a key.
        before, self._round = self._round, table.keyed.step if table else None
        if (
            session.pit.access.user is None
            or before is not self._round
            or (table and not table.between_rounds)
        ):
            self.used_at = monotonic()
        elif 0 < 60 * session.pit.house.idle_lock <= monotonic() - self.used_at:
            self._lock()

    def _lock(self) -> None:
        for apart in (QApplication.activePopupWidget(), QApplication.activeModalWidget()):
            if apart is not None:
                apart.close()  # an open list, or a file dialog, would stay above the lock
        self._session.lock_idle()
        view = next(each for each in self._window.findChildren(MainView) if each.isVisible())
        if view.pages.name == "pit" and not Dialog.all_open(view):
            self.cover = PitCover(view)
            self.cover.touched.connect(lambda: UnlockPrompt(view, self._session, hiding=False).open())
        else:
            UnlockPrompt(view, self._session, hiding=True).open()

    def _uncover(self) -> None:
        if self.cover is not None:
            cover, self.cover = self.cover, None
            cover.hide()
            cover.deleteLater()
            if view := cover.parentWidget():
                view.setFocus()
