"""The Pit screen. It reads nothing on the window's thread, and nothing at all while it is hidden."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from tablemgr import money
from tablemgr.games.words import tone_of
from tablemgr.i18n import _
from tablemgr.overview.alerts import Alert
from tablemgr.overview.tables import Overview, TableStatus, read_overview
from tablemgr.reports.values import time_text
from tablemgr_ui.kit import Button, Dialog, Label, NoticeBar, Stat, column, row, scrolled, withdraw
from tablemgr_ui.pit.alert_list import AlertList
from tablemgr_ui.pit.grid import TableGrid
from tablemgr_ui.pit.polling import Poll, Question
from tablemgr_ui.pit.protection import ProtectionWatch
from tablemgr_ui.pit.stations import MoveDialog, StationList
from tablemgr_ui.pit.strip import AlertStrip
from tablemgr_ui.pit.unsent import rule_on
from tablemgr_ui.pit.watch import Watch
from tablemgr_ui.pit.wording import caption, no_alerts_text, result_text
from tablemgr_ui.players.attention import check_identity
from tablemgr_ui.shell.session import Session
from tablemgr_ui.shell.top_bar import TopBarFacts
from tablemgr_ui.system.theme import theme

_PAUSE = 250  # milliseconds
_STALE = 3.0  # seconds


class PitPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._viewer = session, session.pit.access.require()
        self.overview: Overview | None = None
        self._acknowledged: dict[str, Alert] = {}
        """Alerts acknowledged at this station, which the server may not have yet."""
        self._failure = ""
        self.stale_notice, self.notice = NoticeBar(), NoticeBar(closable=True)
        self._reads_only = session.pit.access.reads_only
        self.strip, self.grid, self.watch = AlertStrip(self._reads_only), TableGrid(), Watch(session)
        self._heads, self._bodies, self._area = (
            QStackedWidget(),
            QStackedWidget(),
            scrolled(column(self.grid)),
        )
        for head, body in ((self._totals(), self._area), (self._watch_head(), self.watch)):
            self._heads.addWidget(head)
            self._bodies.addWidget(body)
        self.alerts_button = Button(_("Alerts"), self._list_alerts)
        self.stations_button = Button(_("Stations"), self._list_stations)
        self.approvals_button = Button(_("Approvals"), self._list_approvals)
        top = row(self._heads, self.stations_button, self.approvals_button, self.alerts_button)
        top.setStretch(0, 1)
        layout = column(top, self.stale_notice, self.notice, self.strip, self._bodies, gap=8, margin=10)
        layout.setStretch(4, 1)
        self.setLayout(layout)
        if self._reads_only:
            withdraw(self, self.move_button)
        self.setFocusProxy(self.grid)
        self.stations_button.setVisible(session.server.joined)
        self.approvals_button.hide()
        session.idle_changed.connect(self._show)

        self.grid.watch_wanted.connect(self._watch)
        self.grid.review_wanted.connect(self._review_table)
        self.grid.moved_to.connect(lambda y: self._area.ensureVisible(0, y, 0, theme.px(60)))
        self.strip.answered.connect(self._answer_from_strip)
        self.strip.opened.connect(self._investigate)
        self.watch.facts_changed.connect(self._show_watched)
        self.protection = ProtectionWatch(self, session)
        self.protection.trouble.connect(lambda text: self.notice.say(text, "warning", about="protection"))
        self._poll = Poll(self, session, self._question, _PAUSE)
        self._poll.answered.connect(self._receive)
        self._poll.failed.connect(self._fail)
        # A server that has stopped answering says nothing, so the age of the figures is watched too.
        self._clock = QTimer(self, interval=1000)
        self._clock.timeout.connect(self._tick)

    def _totals(self) -> QWidget:
        self.open_tables, self.players = Stat(_("Tables open")), Stat(_("Players"))
        self.drop, self.result = Stat(_("Drop, open shifts")), Stat(_("House's result, open shifts"))
        head = QWidget()
        head.setLayout(row(4, self.open_tables, self.players, self.drop, self.result, None, gap=36))
        return head

    def _watch_head(self) -> QWidget:
        self.back_button = Button(_("‹ All tables"), lambda: self._show_page(0))
        self.title, self.contact, self.facts = Label(kind="title"), Label(), TopBarFacts("window")
        self.review_button = Button(_("Review"), lambda: self._review_table(self.watch.table_id))
        self.move_button = Button(_("Move…"), self._move)
        head = QWidget()
        about = self.title, self.contact, self.facts
        head.setLayout(row(self.back_button, 4, *about, self.review_button, self.move_button))
        return head

    # Polling

    def _question(self) -> Question:
        known = self.overview.known() if self.overview else {}
        return read_overview, (self._viewer.id, known, None, self.protection.alerts)

    def refresh(self) -> None:
        self.protection.start()

    def showEvent(self, event: QShowEvent) -> None:
        self.stations_button.setVisible(self._session.server.joined)
        self.move_button.setVisible(self._session.server.joined)
        self.protection.start()
        self._poll.start()
        self._clock.start()
        if self.overview is None:
            self._show()

    def hideEvent(self, event: QHideEvent) -> None:
        self.protection.stop()
        self._poll.stop()
        self._clock.stop()

    def _receive(self, overview: Overview) -> None:
        self.overview, self._failure = overview, ""
        waiting = {alert.id for alert in overview.waiting}
        self._acknowledged = {key: alert for key, alert in self._acknowledged.items() if key in waiting}
        self._show()

    def _fail(self, message: str) -> None:
        self._failure = message
        self._show()

    def _tick(self) -> None:
        if self._poll.age > _STALE:
            self._show()

    def _as_seen_here(self, overview: Overview) -> Overview:
        alerts = [self._acknowledged.get(alert.id, alert) for alert in overview.alerts]
        return replace(overview, alerts=tuple(sorted(alerts, key=lambda alert: alert.seen_at is not None)))

    def _show(self) -> None:
        if self.overview is None:
            self.strip.show_alerts((), "UTC", "" if self._failure else _("Looking at the tables…"))
            self.stale_notice.say(self._failure)
            return
        overview = self._as_seen_here(self.overview)
        if self._session.idle_user:
            overview = overview.for_passers_by()
        stale = self._poll.age if self._failure or self._poll.age > _STALE else 0
        old = _("These figures are from {time}.").format(time=time_text(overview.at, overview.zone))
        why = self._failure or _("Waiting for newer ones.")
        self.stale_notice.say(f"{old} {why}" if stale else "", "warning")
        takings, waiting = overview.takings, overview.waiting
        self.open_tables.set(
            _("{open} of {all}").format(open=len(overview.in_play), all=len(overview.tables))
        )
        self.players.set(str(overview.players))
        self.drop.set(money.show(takings.drop))
        if any(figures.blind for figures in overview.in_play):
            self.result.set(_("Hidden"))
        else:
            result = takings.if_keyed(takings.win_by_wagers)
            self.result.set(result_text(result), tone_of(result or 0))
        keyed, every = _("House's result, keyed tables"), _("House's result, open shifts")
        self.result.caption.setText(keyed if takings.books_only_shifts else every)
        self.alerts_button.setText(
            _("Alerts: {count}").format(count=len(waiting)) if waiting else _("Alerts")
        )
        self.approvals_button.setText(_("Approvals: {count}").format(count=len(overview.approvals)))
        self.approvals_button.setVisible(bool(overview.approvals))
        self.strip.show_alerts(waiting, overview.zone, "" if stale else no_alerts_text(overview))
        self.grid.show_tables([caption(status, overview, stale) for status in overview.tables])
        self._show_watched()
        for dialog in Dialog.all_open(self):
            if isinstance(dialog, AlertList):
                dialog.show_alerts(overview.alerts)
            elif isinstance(dialog, StationList):
                dialog.show_stations(overview)

    # One table

    def _status_of(self, table_id: str) -> TableStatus | None:
        tables = self.overview.tables if self.overview else ()
        return next((status for status in tables if status.table.id == table_id), None)

    def _show_page(self, index: int) -> None:
        self._heads.setCurrentIndex(index)
        self._bodies.setCurrentIndex(index)
        self.setFocusProxy(self.back_button if index else self.grid)
        self.setFocus()

    def _watch(self, table_id: str) -> None:
        self.watch.turn_to(table_id)
        self._show_watched()
        self._show_page(1)

    def _show_watched(self) -> None:
        if shown := next((each for each in self.grid.captions if each.table_id == self.watch.table_id), None):
            screen = self.watch.showing
            self.title.setText(shown.name)
            self.contact.setText(shown.contact)
            self.contact.set_tone(shown.contact_tone)
            result = "" if shown.books_only else shown.result and _("Result {amount}")
            facts = *(screen.facts if screen else ()), shown.dealer, result.format(amount=shown.result)
            self.facts.show_facts(list(filter(None, facts)))
            self.review_button.setEnabled(shown.has_rounds)
            self.watch.describe(shown)

    def _review_table(self, table_id: str) -> None:
        if (status := self._status_of(table_id)) and status.shift and not status.shift.books_only:
            self._review(status.shift.id, 0)

    def _review(self, shift_id: str, number: int) -> None:
        def fetched() -> None:
            self.notice.clear()
            if self.isVisible():
                self._session.screen_wanted.emit("review")
                self._session.round_wanted.emit(shift_id, number)

        self._session.server.fetch(self, shift_id, done=fetched, failed=self.notice.say)

    def _move(self) -> None:
        if self.overview and (status := self._status_of(self.watch.table_id)):
            MoveDialog(self, self._session, self.overview, status.table.id).open()

    # Alerts

    def _list_alerts(self) -> None:
        if self.overview:
            answer = None if self._reads_only else self._answer
            AlertList(self, self.overview.zone, answer, self._investigate).open()
            self._show()

    def _list_approvals(self) -> None:
        """Opens what waits here at once, and adds other stations' as their shifts are fetched."""
        from tablemgr_ui.shift.approvals import show_approvals

        waiting, session = show_approvals(self, self._session), self._session
        for shift_id in dict.fromkeys(self.overview.approvals if self.overview else ()):
            if shift_id and not session.pit.station.holds(shift_id):
                session.server.fetch(waiting, shift_id, done=waiting.refresh, failed=waiting.notice.say)

    def _list_stations(self) -> None:
        if self.overview:
            StationList(self, self._session).open()
            self._show()

    def _answer_from_strip(self, alert: Alert) -> None:
        with self.notice.catching():
            self._answer(alert)

    def _answer(self, alert: Alert) -> None:
        if alert.kind == "unsent":
            rule_on(self, self._session, alert.id, self.notice.say)
            return
        assert self.overview is not None
        if alert.kind == "identity":
            check_identity(self, self._session, alert.id)
            return
        self._session.write(self, partial(self._session.pit.approvals.acknowledge, alert.id))
        self._acknowledged[alert.id] = replace(alert, seen_by=self._viewer.name, seen_at=self.overview.at)
        self._show()

    def _investigate(self, alert: Alert) -> None:
        if alert.kind == "unsent":
            self._answer(alert)
        elif alert.kind == "protection":
            self._session.screen_wanted.emit("review")
            self._session.finding_wanted.emit(alert.id)
        elif alert.round is None:
            self._watch(alert.table_id)
        else:
            self._review(alert.shift, alert.round)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.watch.isVisible():
            self._show_page(0)
        elif event.key() == Qt.Key.Key_A:
            self._list_alerts()
        else:
            event.ignore()
