"""A number on the corner of a tab. It never takes a key or a touch."""

from PySide6.QtCore import QRect, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from tablemgr.i18n import ngettext
from tablemgr_ui.felt.canvas import colour
from tablemgr_ui.kit import column
from tablemgr_ui.shell.session import Session
from tablemgr_ui.system.theme import theme

# The table's keys flag exceptions too, and nothing is added to the way from a key to the screen.
_EVERY = 1500  # milliseconds
_MOST = 99


class TabBadge(QWidget):
    def __init__(self, tab: QWidget) -> None:
        super().__init__()
        self._tab, self.count = tab, 0
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        cover = column(self)
        cover.setSizeConstraint(cover.SizeConstraint.SetNoConstraint)
        tab.setLayout(cover)

    def show_count(self, count: int, meaning: str) -> None:
        if count != self.count:
            self.count = count
            self._tab.setToolTip(meaning if count else "")
            self._tab.setAccessibleDescription(self._tab.toolTip())
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.count:
            return
        text, height = str(min(self.count, _MOST)), theme.px(17)
        width = height + theme.px(5) * (len(text) - 1)
        pill = QRect(self.width() - width, 0, width, height)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour(theme.palette.accent_fill))
            painter.drawRoundedRect(pill, height / 2, height / 2)
            painter.setPen(colour(theme.palette.on_accent))
            painter.setFont(theme.font(11, True))
            painter.drawText(pill, Qt.AlignmentFlag.AlignCenter, text)


class WaitingBadge(TabBadge):
    """How many exceptions await approval."""

    def __init__(self, tab: QWidget, session: Session) -> None:
        super().__init__(tab)
        self._session = session
        session.changed.connect(self.refresh)
        self._timer = QTimer(self, interval=_EVERY)
        self._timer.timeout.connect(self.refresh)
        self._timer.start()

    def refresh(self) -> None:
        if self.isVisible() and (count := self._session.pit.books.waiting_count()) != self.count:
            text = ngettext("{count} exception awaits approval", "{count} exceptions await approval", count)
            self.show_count(count, text.format(count=count))

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()
