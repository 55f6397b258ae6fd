"""Refuses keys meant for the felt on a page that has been left on show."""

from time import monotonic

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from tablemgr.games.prompt import ESCAPE
from tablemgr.i18n import _
from tablemgr_ui.kit import NoticeBar
from tablemgr_ui.shell.session import Session
from tablemgr_ui.system.keymap import table_key
from tablemgr_ui.system.sounds import speaker

ATTENDED_FOR = 10  # seconds


class StrayKeys(QObject):
    """Lets the table's keys work a page only while somebody is plainly attending to it.

    That is for a short time after it is opened, touched, or given a key that the table has no use for.
    A bet such as `2` `50` Enter is otherwise a tip. `−` goes to the table, since a keypad has no Esc.
    """

    def __init__(self, page: QWidget, session: Session, notice: NoticeBar) -> None:
        super().__init__(page)
        self._page, self._session, self._notice = page, session, notice
        self._attended_at, self._warned = monotonic(), False
        self._watch()

    def _watch(self) -> None:
        """Covers every widget that the page now has."""
        for widget in (self._page, *self._page.findChildren(QWidget)):
            widget.installEventFilter(self)

    def expire(self) -> None:
        """Refuses the table's keys from now until the page is next attended to."""
        self._attended_at = monotonic() - ATTENDED_FOR

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            return self._takes(event)
        if kind == QEvent.Type.MouseButtonRelease or (kind == QEvent.Type.Show and watched is self._page):
            self._attend()
        return False

    def _attend(self) -> None:
        self._attended_at = monotonic()
        if self._warned:
            self._warned = False
            self._notice.clear()

    def _is_attended(self) -> bool:
        return self._session.shift is None or monotonic() - self._attended_at < ATTENDED_FOR

    def _takes(self, event: QKeyEvent) -> bool:
        if event.text() == "-" and not table_key(event).isdigit():
            self._session.screen_wanted.emit("table")
            return True
        if table_key(event) in ("", ESCAPE):
            self._attend()
            return False
        if self._is_attended():
            return False
        speaker.play("refused")
        self._warned = True
        text = _(
            "Not recorded: this is not the table. − goes to the table; "
            "a touch here brings back this screen's keys."
        )
        self._notice.say(text, "warning")
        return True


class StrayKeypadKeys(StrayKeys):
    """The same for forms, where typing is attention: only the numeric keypad, after a pause, is refused."""

    def __init__(self, page: QWidget, session: Session, notice: NoticeBar) -> None:
        super().__init__(page, session, notice)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow_focus)

    def _follow_focus(self, _before: QWidget | None, now: QWidget | None) -> None:
        if now and self._page.isAncestorOf(now):
            self._watch()  # forms are built when they are first shown

    def _takes(self, event: QKeyEvent) -> bool:
        if event.modifiers() & Qt.KeyboardModifier.KeypadModifier and not self._is_attended():
            return super()._takes(event)
        self._attend()
        return False
