"""The gaming days, each with its sign-off and its amendments after audit."""

from datetime import date

from PySide6.QtWidgets import QWidget

from tablemgr.errors import Refusal
from tablemgr.games.view import Tone
from tablemgr.i18n import _, labelled
from tablemgr.overview import lists
from tablemgr.overview.audit import LATEST_DAYS, AuditPulse, DayReview, pulse, review_day
from tablemgr.regions import day_text
from tablemgr.reports.figures.audit import takings_in
from tablemgr.reports.values import UNDEFINED, time_text
from tablemgr.store.audit import ListedDay
from tablemgr.store.checks import LONGEST_NOTE
from tablemgr.store.events import DayFigures
from tablemgr.store.text.after_audit import LaterChange, change_text
from tablemgr.store.text.timeline import joined
from tablemgr_ui.kit import (
    Button,
    Card,
    Dialog,
    Form,
    Label,
    ListColumn,
    NoticeBar,
    Stat,
    TableView,
    TextField,
    column,
    row,
)
from tablemgr_ui.shell.house_list import HouseList
from tablemgr_ui.shell.session import Session
from tablemgr_ui.shift.following import ServerFollower
from tablemgr_ui.shift.past import amount_text
from tablemgr_ui.shift.two_enters import TwoEntersDialog
from tablemgr_ui.system.theme import theme


def _status(day: ListedDay) -> tuple[str, Tone]:
    if day.amended:
        return _("Amended after audit"), "warning"
    if day.sign_off:
        return _("Signed off"), "pay"
    return (_("Still open"), "plain") if day.still_open else (_("To sign off"), "active")


def _totals(figures: DayFigures) -> list[str]:
    takings = takings_in(figures)
    return [amount_text(takings.drop), amount_text(takings.win, signed=True), amount_text(takings.tips)]


def _captions() -> list[str]:
    return [_("Drop"), _("Win"), _("Tips")]


class SignOffDialog(TwoEntersDialog):
    def __init__(self, over: QWidget, session: Session, review: DayReview) -> None:
        self._session, self._state = session, review.audited.state
        form, unfinished = Form(), NoticeBar()
        hint = _("A sign-off cannot be taken back. Whatever changes later shows as an amendment after audit.")
        self.remark = form.add(_("Remarks"), TextField(longest=LONGEST_NOTE), hint=hint)
        totals = row(*map(Stat, _captions(), _totals(self._state.figures)))
        title = _("Sign off {day}?").format(day=day_text(self._state.day, "full"))
        super().__init__(over, title, totals, unfinished, form, accept=_("Sign the day off"), width=680)
        unfinished.say("\n".join(review.unfinished), "warning")

    def submit(self) -> None:
        self._session.write(self, lambda: self._session.pit.audit.sign_off(self._state, self.remark.text()))


class AuditPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, zone = session, session.pit.house.zone
        self.review: DayReview | None = None
        self._day: date | None = None
        self._asking: object = None
        self._filling = False
        self.days = TableView[ListedDay](
            _("Gaming days"),
            [
                ListColumn(_("Gaming day"), lambda each: day_text(each.day)),
                ListColumn(
                    _("Status"),
                    lambda each: _status(each)[0],
                    stretch=True,
                    tone=lambda each: _status(each)[1],
                ),
            ],
            _("A day is listed here once a shift has been opened."),
        )
        self.changes = TableView[LaterChange](
            _("Amendments after audit"),
            [
                ListColumn(_("Time"), lambda each: time_text(each.at, zone, dated=True) if each.at else ""),
                ListColumn(_("Shift"), lambda each: joined(str(each.shift or ""), each.table)),
                ListColumn(
                    _("What"),
                    change_text,
                    stretch=True,
                    tone=lambda each: "plain" if each.signed_off else "warning",
                ),
                ListColumn(_("Keyed by"), lambda each: each.keyed_by),
            ],
            _("Amendments after audit are listed here."),
        )
        self.source = HouseList(self.days, session.pit.books, session.server)
        self.title, self.status = Label(kind="heading"), Label(wrap=True)
        self.unfinished = NoticeBar()
        self.totals = [(Stat(caption), Label(kind="small", tone="warning")) for caption in _captions()]
        self.report_button = Button(_("Report"), self._report)
        self.sign_button = Button(_("Sign the day off"), self._sign, "primary")
        head = row(self.title, None, self.report_button, self.sign_button)
        totals = row(*(column(*each, None, gap=0) for each in self.totals))
        details = Card("", head, totals, self.status, self.unfinished, self.changes)
        details.body.setStretchFactor(self.changes, 1)
        listed = Card("", self.days)
        listed.setFixedWidth(theme.px(390))
        self.setLayout(column(self.source, row(listed, details)))
        self.sign_button.setVisible(session.pit.access.reads_only)
        self.setFocusProxy(self.days)
        self.days.chosen.connect(self._choose)
        self.days.opened.connect(self.report_button.click)
        self.changes.opened.connect(self._details)
        self.follower = ServerFollower(self, session, lambda: (pulse, (self._day,)), self._follow)
        self._show(None)

    def _follow(self, now: AuditPulse | None) -> None:
        if now is None or not self.source.begins_with(now.days, LATEST_DAYS):
            self.refresh()
        elif chosen := self.days.current():
            self._choose(chosen)

    def refresh(self) -> None:
        self._filling, self.review = True, None
        self.source.fill(lists.days, self._filled)

    def _filled(self) -> None:
        rows = self.days.records.rows
        wanted = [at for at, each in enumerate(rows) if each.day == self._day]
        wanted += [at for at, each in enumerate(rows) if not each.still_open]
        self.days.selectRow([*wanted, 0][0])
        self._filling = False
        if chosen := self.days.current():
            self._choose(chosen)

    def _choose(self, listed: ListedDay) -> None:
        def answered(review: DayReview) -> None:
            if asking is self._asking and review != self.review:
                self._show(review)

        def from_station(_trouble: str = "") -> None:
            answered(review_day(session.pit.books, listed.day))

        if self._filling:
            return
        session, before, self._day = self._session, self._day, listed.day
        self._asking = asking = object()
        if session.server.joined:
            if before != listed.day:
                self._show(None)
            session.server.ask(self, review_day, listed.day, done=answered, failed=from_station)
        else:
            from_station()

    def _show(self, review: DayReview | None) -> None:
        self.review, audited = review, review.audited if review else None
        self.title.setText(day_text(self._day, "full") if self._day else "")
        now = _totals(audited.state.figures) if audited else [UNDEFINED] * len(self.totals)
        signed = now
        if review and review.whole and review.audited.sign_offs:
            signed = _totals(review.audited.sign_offs[-1].figures)
        for (stat, was), value, before in zip(self.totals, now, signed, strict=True):
            stat.set(value)
            was.setText("" if value == before else labelled(_("As signed off"), before))
        self.changes.records.set_rows(audited.changes if audited else [])
        self.report_button.setEnabled(review is not None)
        why_not = self._why_not(review) if review and self._session.pit.access.reads_only else ""
        self.sign_button.setEnabled(review is not None and not why_not)
        settled = audited and audited.sign_offs and not audited.unsigned_changes
        self.status.setText(review.status if review else "")
        self.unfinished.say(
            "\n".join(filter(None, ["" if settled else why_not, *(review.unfinished if review else ())])),
            "warning",
        )

    def _why_not(self, review: DayReview) -> str:
        if not review.whole:
            return _("Signing a day off needs the server, which is out of reach")
        try:
            self._session.pit.audit.check(review.audited.state)
        except Refusal as refusal:
            return str(refusal)
        return ""

    def _sign(self) -> None:
        if self.review:
            SignOffDialog(self, self._session, self.review).open()

    def _report(self) -> None:
        from tablemgr.reports.requests import PeriodReport
        from tablemgr_ui.reports.preview import show_report

        if self._day:
            show_report(self, self._session.server.best_source, PeriodReport("day", self._day))

    def _details(self, change: LaterChange) -> None:
        Dialog(self, _("Amended after audit"), Label(change_text(change), wrap=True), width=620).open()
