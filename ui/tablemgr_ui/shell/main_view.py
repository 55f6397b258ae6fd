"""The window's content once the house is set up: the top bar and the screens."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from tablemgr.i18n import _
from tablemgr_ui.kit import Button, Label, column, row
from tablemgr_ui.players.badge import AttentionBadge
from tablemgr_ui.shell.clock_badge import ClockBadge
from tablemgr_ui.shell.screens import SCREENS, TabPages
from tablemgr_ui.shell.server_badge import ServerBadge
from tablemgr_ui.shell.session import Session
from tablemgr_ui.shell.top_bar import TopBar, TopBarFacts
from tablemgr_ui.shift.badge import WaitingBadge
from tablemgr_ui.system.keymap import table_key
from tablemgr_ui.system.sounds import speaker
from tablemgr_ui.table.page import TablePage


class MainView(QWidget):
    def __init__(self, session: Session, first: str = "table") -> None:
        super().__init__()
        self.session = session
        self.pages = TabPages(SCREENS, session)
        self.title, self.facts, self.saved = Label(kind="heading"), TopBarFacts(), Label()
        self.saved.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.sample = Label(_("Sample house"), "badge")
        self.fill_due = Label(_("⚠ Fill due"), "badge", tone="warning")
        self.waiting = WaitingBadge(self.pages.buttons["shift"], session)
        self.attention = AttentionBadge(self.pages.buttons["players"], session)
        self.clock = ClockBadge(session)
        self.server = ServerBadge(session.server)
        self.lock_button = Button(_("Lock"), session.lock, "quiet")
        bar = TopBar(
            column(None, self.title, row(self.sample, self.clock, gap=4), None, gap=0),
            self.pages.tabs,
            self.facts,
            column(None, row(self.fill_due, self.saved, gap=8), self.server, None, gap=0),
            self.lock_button,
        )
        self.setLayout(column(bar, self.pages, gap=0))
        self.setFocusProxy(self.pages)
        table = self.pages.open("table")
        assert isinstance(table, TablePage)
        self.table_page = table
        table.facts_changed.connect(self.facts.show_facts)
        table.fill_due_changed.connect(self.fill_due.setVisible)
        self.fill_due.setVisible(table.fill_due)
        self.clock.noticed.connect(self._warn)
        session.changed.connect(self.refresh)
        session.save_state.connect(self._show_saved)
        session.screen_wanted.connect(self.pages.open_if_allowed)
        session.announced.connect(self._announce)
        if first != "table" and self.pages.buttons[first].isEnabled():
            self.pages.open(first)
        self._show_saved(session.saved)
        self.server.refresh()
        self._show_table()

    def refresh(self) -> None:
        if self.isHidden():
            return  # it has just been replaced, for another person
        if self.pages.currentWidget() is not self.table_page:
            self.table_page.refresh()
        self.pages.refresh()
        self._show_table()

    def _show_table(self) -> None:
        self.title.setText(self.session.table.name)
        self.sample.setVisible(self.session.pit.house.sample)
        self.facts.show_facts(self.table_page.facts)

    def _announce(self, news: str) -> None:
        if self.table_page.console:
            self.table_page.console.refresh(news=news)

    def _warn(self, warning: str) -> None:
        if self.table_page.console:
            self.table_page.console.refresh(warning=warning)

    def _show_saved(self, saved: bool) -> None:
        self.saved.setText(_("✓ Saved") if saved else _("✗ Not saved"))
        self.saved.set_tone("pay" if saved else "take")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, control = event.key(), event.modifiers() & Qt.KeyboardModifier.ControlModifier
        if control and key in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab):
            self.pages.turn(1 if key == Qt.Key.Key_Tab else -1)
        elif control and key == Qt.Key.Key_L:
            self.session.lock()
        elif key == Qt.Key.Key_Escape:
            self.pages.open_if_allowed("table")
        elif table_key(event) and self.session.shift and self.pages.name not in ("table", "training"):
            speaker.play("refused")  # a dealer who is not looking must hear that it missed the felt
        else:
            event.ignore()
