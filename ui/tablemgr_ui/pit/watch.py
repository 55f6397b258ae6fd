"""One table's felt, live and read-only."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from tablemgr.i18n import _
from tablemgr.overview.watching import felt_of
from tablemgr.play.screen import Screen
from tablemgr.store.text.timeline import joined
from tablemgr_ui.felt import Board
from tablemgr_ui.kit import EmptyState, column
from tablemgr_ui.pit.polling import Poll
from tablemgr_ui.pit.wording import Caption
from tablemgr_ui.shell.session import Session

_PAUSE = 250  # milliseconds


class Watch(QWidget):
    facts_changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.table_id = ""
        self.showing: Screen | None = None
        self._books_only = False
        self.board, self.empty, self._stack = Board(), EmptyState(""), QStackedWidget()
        self.board.felt.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._stack.addWidget(self.empty)
        self._stack.addWidget(self.board)
        self.setLayout(column(self._stack))
        self._poll = Poll(self, session, lambda: (felt_of, (self.table_id,)), _PAUSE)
        self._poll.answered.connect(self._show)

    def turn_to(self, table_id: str) -> None:
        self.table_id, self.showing = table_id, None
        self._show_none("")
        if self.isVisible():
            self._poll.start()

    def describe(self, shown: Caption) -> None:
        """Says who is rated at a books-only table, which has no felt to watch."""
        self._books_only = shown.books_only and shown.is_open
        self.empty.text.setText(joined(shown.players, shown.named) if self._books_only else "")
        if self._books_only:
            self._show_none(_("{game}, books only").format(game=shown.game))

    def _show_none(self, why: str) -> None:
        self.empty.title.setText(why)
        self._stack.setCurrentWidget(self.empty)

    def _show(self, screen: Screen | None) -> None:
        before, self.showing = self.showing, screen
        if screen is None:
            if not self._books_only:
                self._show_none(_("No shift is open at this table"))
        elif screen != before:
            self.board.show_views(screen.felt, screen.pays, screen.last_entry)
            self._stack.setCurrentWidget(self.board)
        if screen != before:
            self.facts_changed.emit()

    def showEvent(self, event: QShowEvent) -> None:
        self._poll.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._poll.stop()
