"""The Review screen: the search and the cases, a round's replay and its what-if, and game protection."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QProgressBar, QStackedLayout, QWidget

from tablemgr.i18n import _, labelled
from tablemgr.notation.packed import PackedRounds
from tablemgr.protection.access import is_offered
from tablemgr_ui.background.jobs import Job
from tablemgr_ui.kit import Button, NoticeBar, Pages, column, row
from tablemgr_ui.kit.files import ask_to_open
from tablemgr_ui.review.cases import CasesPanel
from tablemgr_ui.review.find import FindPanel
from tablemgr_ui.review.round_view import RoundView
from tablemgr_ui.review.verify import VerifyPanel
from tablemgr_ui.review.what_if import WhatIfView
from tablemgr_ui.shell.session import Session


class ReviewPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.notice, self.pages = NoticeBar(closable=True), Pages()
        self.finder, self.cases = FindPanel(session), CasesPanel(session)
        self.pages.add("find", _("Find a round"), lambda: self.finder)
        self.pages.add("cases", _("Cases"), lambda: self.cases)
        self.pages.add("verify", _("Verify the records"), lambda: VerifyPanel(session))
        self.pages.add("protection", _("Protection"), self._protection)
        self.open_button = Button(_("Open a notation file…"), self._ask_file)
        self._reading: Job | None = None
        self.progress, self.stop_button = QProgressBar(), Button(_("Cancel"), lambda: self._stop_reading())
        self.progress.setAccessibleName(_("Progress"))
        self._stop_reading()
        self._lists = QWidget()
        head = row(self.pages.tabs, None, self.progress, self.stop_button, self.open_button)
        self._lists.setLayout(column(head, self.pages))
        self._lists.setFocusProxy(self.pages)
        self.round = RoundView(session)
        self.what_if: WhatIfView | None = None
        self._back_to = ""
        self._stack = QStackedLayout()
        # First, or the stack would show its first page as a window of its own, and take the focus.
        self.setLayout(column(self.notice, self._stack, margin=12))
        for widget in (self._lists, self.round):
            self._stack.addWidget(widget)
        self.finder.opened.connect(self._fetch_round)
        self.cases.opened.connect(self._fetch_round)
        self.round.closed.connect(self.go_back)
        self.round.what_if_wanted.connect(self._open_what_if)
        session.finding_wanted.connect(self._show_finding)
        session.round_wanted.connect(self._wanted)
        self._switch_to(self._lists)
        self.pages.buttons["protection"].hide()
        self.pages.open("find")

    def _protection(self) -> QWidget:
        from tablemgr_ui.protection.page import ProtectionPage

        page = ProtectionPage(self.session)
        page.opened.connect(self._fetch_round)
        return page

    def refresh(self) -> None:
        self.pages.buttons["protection"].setVisible(is_offered(self.session.pit))
        if self._stack.currentWidget() is self._lists:
            self.pages.refresh()
        else:
            self.round.reload()

    def _switch_to(self, widget: QWidget) -> None:
        self._stack.setCurrentWidget(widget)
        self.setFocusProxy(widget)
        widget.setFocus()
        if self.what_if and widget is not self.what_if:
            self._stack.removeWidget(self.what_if)
            self.what_if.deleteLater()
            self.what_if = None

    def _wanted(self, shift_id: str, number: int) -> None:
        """Shows a round that another screen asks for or, with no number, the rounds of that shift's table."""
        if number:
            self.open_round(shift_id, number)
            at_table = self.session.shift is not None and self.session.shift.id == shift_id
            self._back_to = "table" if at_table else ""
        else:
            self._switch_to(self._lists)
            self.pages.open("find")
            self.finder.show_table_of(shift_id)

    def _show_finding(self, alert_id: str) -> None:
        from tablemgr_ui.protection.page import ProtectionPage

        self._switch_to(self._lists)
        page = self.pages.open("protection")
        assert isinstance(page, ProtectionPage)
        page.show_finding(alert_id)

    def _fetch_round(self, shift_id: str, number: int, box: int) -> None:
        """Opens a round, first copying its shift here if another station dealt it."""
        show, server = partial(self.open_round, shift_id, number, box), self.session.server
        if self.session.pit.station.holds(shift_id):
            show()
        else:
            self.notice.say(_("Fetching the shift from the server…"), "plain")
            server.fetch(self, shift_id, done=show, failed=self.notice.say)

    def open_round(self, shift_id: str, number: int, box: int = 0) -> None:
        self._back_to = ""
        self._stop_reading()  # or the file would later take this round's place
        with self.notice.catching():
            self.round.show_round(shift_id, number, box)
            self._switch_to(self.round)

    def _ask_file(self) -> None:
        ask_to_open(self, _("Open a notation file"), _("Round notation"), ".txt", self.open_file)

    def open_file(self, path: Path) -> None:
        """Shows a notation file's rounds. Nothing of them reaches the books."""

        def read(rounds: PackedRounds) -> None:
            self._stop_reading("" if rounds else _("The file has no round."))
            if rounds:
                self._back_to = ""
                self.round.show_file(path.name, rounds)
                self._switch_to(self.round)

        self._stop_reading()
        self.notice.say(_("Reading {name}…").format(name=path.name), "plain")
        self._reading = Job(
            self,
            PackedRounds,
            path,
            done=read,
            failed=lambda cause: self._stop_reading(labelled(path.name, cause)),
            progress=self._show_progress,
        )
        self._show_progress(0, 0)

    def _show_progress(self, done: int, total: int) -> None:
        self.progress.setRange(0, total)
        self.progress.setValue(done)
        self.progress.show()
        self.stop_button.show()

    def _stop_reading(self, why: str = "") -> None:
        if self._reading:
            self._reading.cancel()
        self._reading = None
        self.progress.hide()
        self.stop_button.hide()
        self.notice.say(why)

    def _open_what_if(self) -> None:
        with self.round.notice.catching():
            self.what_if = WhatIfView(self.session, self.round.replay)
            self.what_if.closed.connect(self.go_back)
            self._stack.addWidget(self.what_if)
            self._switch_to(self.what_if)

    def go_back(self) -> None:
        if self.what_if:
            self._switch_to(self.round)
            self.round.reload()
            return
        self._switch_to(self._lists)
        self.pages.refresh()
        if self._back_to:
            self.session.screen_wanted.emit(self._back_to)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        leaves = event.key() == Qt.Key.Key_Escape or (event.key() == Qt.Key.Key_F8 and self._back_to)
        if not leaves or self._stack.currentWidget() is self._lists:
            event.ignore()
        elif not event.isAutoRepeat():
            self.go_back()
