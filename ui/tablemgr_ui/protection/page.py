"""The Protection screen. Another process does its reading, and it shows nothing at a live table."""

from collections.abc import Callable
from datetime import date
from time import monotonic

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QProgressBar, QStackedWidget, QWidget
from shiboken6 import isValid

from tablemgr.i18n import _, pgettext
from tablemgr.protection import access
from tablemgr.protection.survey import words
from tablemgr.protection.survey.reading import survey_at
from tablemgr.protection.survey.results import Exhibit, Survey
from tablemgr.regions import number_text
from tablemgr.reports import lookup
from tablemgr.reports.values import time_text
from tablemgr.server.link import needs_server
from tablemgr_ui.background.jobs import Job
from tablemgr_ui.kit import Button, Dialog, EmptyState, Label, NoticeBar, Pages, column, row
from tablemgr_ui.protection.period import PeriodChoice
from tablemgr_ui.protection.views import DealersView, FindingsView, PairsView, PeopleView, SurveyView
from tablemgr_ui.shell.session import Session

_FRESH = 60  # seconds for which coming back to the screen does not read it again


class ProtectionPage(QWidget):
    opened = Signal(str, int, int)
    """A shift, a round and a box, for the replay."""
    surveyed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.survey: Survey | None = None
        self._job: Job | None = None
        self._preview: QWidget | None = None
        self._asked: object = None
        self._read_at, self._alert_id = 0.0, ""
        self.notice, self.pages, self.status = NoticeBar(), Pages(), Label(kind="small", wrap=True)
        for name, title, view in (
            ("findings", _("Findings"), FindingsView),
            ("players", _("Players"), PeopleView),
            ("dealers", _("Dealers"), DealersView),
            ("pairs", pgettext("a dealer and a player", "Pairs"), PairsView),
        ):
            self.pages.add(name, title, self._builder(view))
        self.period = PeriodChoice(lambda: lookup.today(session.pit.books))
        self.update_button = Button(_("Update"), self.read)
        self.report_button = Button(_("Report…"), self._report)
        self.progress = QProgressBar()
        self.progress.setAccessibleName(_("Progress"))
        self.message, self._stack, self._head = EmptyState(""), QStackedWidget(), QWidget()
        self._stack.addWidget(self.message)
        self._stack.addWidget(self.pages)
        tools = self.period, self.update_button, self.report_button
        self._head.setLayout(row(self.pages.tabs, 8, self.status, *tools, stretch={self.status: 1}))
        parts = self._head, self.notice, self.progress, self._stack
        self.setLayout(column(*parts, gap=8, stretch={self._stack: 1}))
        self.pages.open("findings")
        self.period.changed.connect(self.read)
        session.server.changed.connect(self._follow_server)

    def _builder(self, kind: Callable[[], FindingsView | PeopleView | DealersView]) -> Callable[[], QWidget]:
        def build() -> QWidget:
            view = kind()
            view.opened.connect(self._open)
            if self.survey:
                view.show_survey(self.survey)
            return view

        return build

    def _question(self) -> tuple[date, date, str]:
        return *self.period.days(), self._session.pit.access.reader

    def refresh(self) -> None:
        pit = self._session.pit
        shown = access.is_offered(pit) and not access.at_live_table(pit)
        self._head.setVisible(shown)
        if not shown:
            for dialog in reversed(Dialog.all_open(self)):
                if (
                    self._preview is not None
                    and isValid(self._preview)
                    and dialog.isAncestorOf(self._preview)
                ):
                    dialog.finish()  # a table in play has just been moved here
            text = _("Open it at a desk, or here once the shift has closed.")
            self._show_message(_("Protection is never shown at a table in play"), text)
        elif self._asked != self._question() or not (self._job or monotonic() - self._read_at < _FRESH):
            self.read()

    def show_finding(self, alert_id: str) -> None:
        """Goes to the finding that a Pit alert is about."""
        self._alert_id = alert_id
        self.period.use_usual()
        if self._head.isVisibleTo(self):
            self.read()

    def hideEvent(self, event: QHideEvent) -> None:
        if self._job and not event.spontaneous():
            self._stop()  # the shifts that it has finished are kept
            self._asked = None

    def _follow_server(self) -> None:
        server = self._session.server
        if self.isVisible() and self._head.isVisible() and not server.connecting:
            if not server.online:
                self._fail(needs_server())
            elif self._asked is None:
                self.read()

    def read(self, at_once: bool = True) -> None:
        """With nothing on show, the kept figures come first, and whatever must be replayed follows."""
        server, question = self._session.server, self._question()
        if self.survey is None or (self.survey.first_day, self.survey.last_day) != question[:2]:
            self._show_message(_("Reading the rounds…"))
        self._stop()
        if server.joined and not (server.online or server.connecting):
            self._fail(needs_server())
            return
        self._asked = question
        self.update_button.setEnabled(False)
        asked = server.source, *question, self.survey is None and at_once
        self._job = Job(
            self, survey_at, *asked, done=self._receive, failed=self._fail, progress=self._advance
        )

    def _stop(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = None
        self.progress.hide()
        self.update_button.setEnabled(True)

    def _advance(self, done: int, total: int) -> None:
        self.progress.setRange(0, total)
        self.progress.setValue(done)
        self.progress.show()
        text = _("{done} of {total} rounds. The figures are kept, so next time is quick.")
        self.message.text.setText(text.format(done=number_text(done), total=number_text(total)))

    def _show_message(self, title: str, text: str = "") -> None:
        """Takes the place of the figures, which are forgotten."""
        self._stop()
        self.survey = self._asked = None
        self.message.title.setText(title)
        self.message.text.setText(text)
        self.status.setText("")
        self.notice.clear()
        self.report_button.setEnabled(False)
        self._stack.setCurrentWidget(self.message)
        self.setFocusProxy(self.period)

    def _fail(self, cause: str) -> None:
        """One station's shifts would give other findings than the house's, so they never stand in."""
        if self.survey is None:
            self._show_message(_("The figures cannot be read"), cause)
            return
        self._stop()
        self._asked = None
        self.notice.say(f"{self._age(self.survey)} {cause}", "warning", about="failure")

    def _age(self, survey: Survey) -> str:
        return _("These figures are from {time}.").format(
            time=time_text(survey.made, self._session.pit.house.zone)
        )

    def _receive(self, survey: Survey) -> None:
        if survey.rounds or not survey.unread:
            self._show(survey)
        if survey.unread:
            self.read(at_once=False)
            self._advance(0, survey.unread)

    def _show(self, survey: Survey) -> None:
        first = self.survey is None
        self._stop()
        self.survey, self._read_at = survey, monotonic()
        self.notice.clear()
        self.notice.say(
            " ".join(filter(None, (words.unread_text(survey), words.blind_text(survey)))), "warning"
        )
        self.status.setText(" ".join(filter(None, (self._age(survey), words.shoes_text(survey)))))
        self.report_button.setEnabled(not survey.unread)
        for view in self.pages.built.values():
            assert isinstance(view, SurveyView)
            view.show_survey(survey)
        self._stack.setCurrentWidget(self.pages)
        for at, concern in enumerate(survey.concerns):
            if self._alert_id.endswith(concern.id):
                findings = self.pages.open("findings")
                assert isinstance(findings, FindingsView)
                findings.list.selectRow(at)
        self._alert_id = self._alert_id if survey.unread else ""
        self.setFocusProxy(self.pages)
        if first and self.isVisible() and not Dialog.all_open(self):
            self.pages.setFocus()
        self.surveyed.emit()

    def _open(self, exhibit: Exhibit) -> None:
        self.opened.emit(exhibit.shift.id, exhibit.round, exhibit.box)

    def _report(self) -> None:
        from tablemgr.reports.requests import ProtectionReport
        from tablemgr_ui.reports.preview import show_report

        self._preview = show_report(self, self._session.server.source, ProtectionReport(*self._question()))
