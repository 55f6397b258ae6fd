"""A dialog inside the window. Opening one moves the focus at once, so no key can fall between two windows."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QWidget
from shiboken6 import isValid

from tablemgr.i18n import _
from tablemgr_ui.kit.basics import (
    ENTER_KEYS,
    Button,
    Item,
    Label,
    NoticeBar,
    column,
    row,
    scrolled,
    tab_stops,
)
from tablemgr_ui.kit.keyboard import TouchKeyboard
from tablemgr_ui.system.keymap import table_key
from tablemgr_ui.system.sounds import speaker
from tablemgr_ui.system.theme import theme


class Dialog(QWidget):
    """A dialog whose Enter or main button runs `on_accept`. A user's error is shown, and keeps it open."""

    closed = Signal()

    def __init__(
        self,
        over: QWidget,
        title: str,
        *items: Item,
        accept: str = "",
        on_accept: Callable[[], object] | None = None,
        cancel: str | None = None,
        width: int = 520,
        tall: bool = False,
    ) -> None:
        window = over.window()
        self._covered = window.findChild(QWidget, "dialog_area") or window
        super().__init__(self._covered)
        self.hide()
        self.setAccessibleName(title)
        self._on_accept, self._width, self._tall = on_accept, width, tall
        self._focus_before: QWidget | None = None
        self._open = self._staying = False
        self.title, self.notice = Label(title, "heading", wrap=True), NoticeBar()
        self.body = column(*items, gap=12)
        self._area = scrolled(self.body)
        self.cancel_button = Button(cancel or (_("Cancel") if accept else _("Close")), self.reject)
        self.accept_button = Button(accept, self.accept, "primary")
        self.buttons = row(None, self.cancel_button, self.accept_button)
        self._panel = QFrame(self)
        self._panel.setObjectName("sheet")
        self._layout = column(self.title, self._area, self.notice, self.buttons, gap=14, margin=22)
        self._layout.setStretch(1, 1)
        self._layout.setSizeConstraint(self._layout.SizeConstraint.SetNoConstraint)
        self._panel.setLayout(self._layout)
        self.accept_button.setVisible(bool(accept))
        self.cancel_button.setVisible(cancel != "")
        self._cancellable = cancel != ""

    @staticmethod
    def all_open(widget: QWidget) -> "list[Dialog]":
        """The dialogs open in a widget's window, the uppermost last."""
        return [dialog for dialog in widget.window().findChildren(Dialog) if dialog._open]

    def open(self) -> None:
        self._focus_before, self._open = self.window().focusWidget(), True
        for watched in (self._covered, self._panel, self._area.widget()):
            if watched is not None:
                watched.installEventFilter(self)
        for field in self.findChildren(QLineEdit):
            field.textEdited.connect(self._typed)
        self.show()
        self.raise_()
        self._place()
        self.take_focus()

    def _typed(self, text: str) -> None:
        if text:  # a field that a refusal has emptied is not yet being retyped
            self.notice.hide_error()

    def take_focus(self) -> None:
        stops = [stop for stop in self._stops() if self._area.isAncestorOf(stop)]
        (stops[0] if stops else self).setFocus(Qt.FocusReason.TabFocusReason)

    def submit(self) -> None:
        """What accepting does. A subclass may override it in place of giving `on_accept`."""
        if self._on_accept:
            self._on_accept()

    def accept(self) -> None:
        with self.notice.catching():
            self._staying = False
            self.submit()
            if not self._staying:
                self.finish()

    def stay(self) -> None:
        """Keeps the dialog open after `submit`, for work that is not done yet."""
        self._staying = True

    def reject(self) -> None:
        if self._cancellable:
            self.finish()

    def finish(self) -> None:
        if not self._open:
            return
        self._open = False
        others = self.all_open(self)
        for other in others:
            # A dialog opened by this one's `submit` keeps the focus, and later gives it back in its stead.
            if other._focus_before is self or (other._focus_before and self._holds(other._focus_before)):
                other._focus_before = self._focus_before
        focus = self.window().focusWidget()
        if focus is None or focus is self or self._holds(focus):
            before = self._focus_before if self._focus_before and isValid(self._focus_before) else None
            if others and not (before and others[-1]._holds(before)):
                others[-1].setFocus()
            else:
                (before if before and before.isVisible() else self._covered).setFocus()
            TouchKeyboard.hide_in(self)
        self.hide()
        self.closed.emit()
        self.deleteLater()

    def _holds(self, widget: QWidget) -> bool:
        return isValid(widget) and self.isAncestorOf(widget)

    def _stops(self) -> list[QWidget]:
        return [stop for stop in tab_stops(self._panel) if stop.isVisibleTo(self) and stop.isEnabled()]

    def focusNextPrevChild(self, next: bool) -> bool:
        if stops := self._stops():
            focus = self.window().focusWidget()
            at = stops.index(focus) if focus in stops else -1 if next else 0
            stop = stops[(at + (1 if next else -1)) % len(stops)]
            stop.setFocus(Qt.FocusReason.TabFocusReason)
            if self._area.isAncestorOf(stop):
                self._area.ensureWidgetVisible(stop)
        return True

    def _place(self) -> None:
        self.setGeometry(self._covered.rect())
        edges = 2 * (self._layout.contentsMargins().left() + theme.space(1))
        needed = self.body.totalMinimumSize().width() + edges  # figures cannot wrap
        width = min(max(theme.px(self._width), needed), self.width() - 24)
        inner, most = width - edges, self.height() - 24
        wraps = self.body.hasHeightForWidth()
        body = self.body.totalHeightForWidth(inner) if wraps else self.body.totalSizeHint().height()
        parts = [self.title.heightForWidth(inner), body, self.buttons.sizeHint().height()]
        if self.notice.text():
            parts.append(max(self.notice.heightForWidth(inner), self.notice.minimumSizeHint().height()))
        height = (
            most
            if self._tall
            else min(sum(parts) + self._layout.spacing() * (len(parts) - 1) + edges + 2, most)
        )
        # A bar that appeared for a moment would narrow the text, which would wrap and so keep it there.
        bars = Qt.ScrollBarPolicy
        self._area.setVerticalScrollBarPolicy(
            bars.ScrollBarAsNeeded if height == most else bars.ScrollBarAlwaysOff
        )
        self._panel.setGeometry((self.width() - width) // 2, (self.height() - height) // 2, width, height)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        wanted = QEvent.Type.Resize if watched is self._covered else QEvent.Type.LayoutRequest
        if event.type() == wanted and self._open:
            self._place()
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.isAutoRepeat():
            return
        if event.key() in ENTER_KEYS:
            if self.accept_button.isEnabled():
                self.accept()
        elif event.key() == Qt.Key.Key_Escape:
            self.reject()
        elif event.key() == Qt.Key.Key_F11:
            event.ignore()
        elif table_key(event).isdigit():
            speaker.play("refused")  # a dealer who is not looking must hear that it missed the felt

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def paintEvent(self, event: QPaintEvent) -> None:
        QPainter(self).fillRect(event.rect(), QColor(0, 0, 0, 165))
