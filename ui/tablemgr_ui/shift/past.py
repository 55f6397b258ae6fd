"""Closed shifts: their reports and timelines, the counted drop, and amendments."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from tablemgr import money
from tablemgr.i18n import _
from tablemgr.money import Cents
from tablemgr.regions import day_text
from tablemgr.reports.figures.takings import Takings, takings_of
from tablemgr.reports.values import UNDEFINED, time_text
from tablemgr.store import audit
from tablemgr.store.books import Books
from tablemgr.store.events import Figure
from tablemgr.store.rows import ShiftRow
from tablemgr.store.text import carryover, words
from tablemgr.store.text.timeline import exception_detail, joined, verdict
from tablemgr_ui.kit import (
    AmountField,
    Button,
    Card,
    Choice,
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
    withdraw,
)
from tablemgr_ui.shell.session import Session
from tablemgr_ui.shift.boxes import BanknoteDialog, DropDialog, shift_name
from tablemgr_ui.shift.closing import variance_tone
from tablemgr_ui.shift.printing import show_shift_report
from tablemgr_ui.shift.timeline import Timeline


def amount_text(amount: Cents | None, *, signed: bool = False) -> str:
    return UNDEFINED if amount is None else money.show(amount, signed=signed, cents=True)


class AmendDialog(Dialog):
    def __init__(self, over: QWidget, session: Session, shift: ShiftRow) -> None:
        self._session, self._shift = session, shift
        books, form = session.pit.books, Form(2)
        self._account = books.account(shift.id)
        figures: dict[Figure, str] = {name: _(words.FIGURES[name]) for name in words.FIGURES}  # type: ignore[misc]
        if shift.books_only:
            del figures["game"]
        self.figure = form.add(_("Figure"), Choice(figures, "closer"))
        self.value = form.add(_("Should be"), AmountField())
        hint = _("The signed figure stays in the report, beside today's date and this reason.")
        self.reason = form.add(_("Reason"), TextField(longest=1000), hint=hint, span=2)
        self.now = Stat(_("As it stands"))
        self._warning, self.carried = carryover.amendment_warning(books, shift), NoticeBar()
        earlier = [
            Label(
                joined(time_text(each.at, books.house().zone, dated=True), exception_detail(each, books)),
                "small",
                wrap=True,
            )
            for each in books.exceptions(shift.id)
            if each.kind in ("amendment", "reversal")
        ]
        head = Label(shift_name(shift), "muted")
        audited = NoticeBar()
        parts = (head, audited, self.now, form, self.carried, *earlier)
        super().__init__(over, _("Amend a closed shift"), *parts, accept=_("Amend"), width=620)
        if audit.sign_offs(books, shift.day):
            audited.say(
                _("This day has been signed off, so this will be an amendment after audit."), "warning"
            )
        self.figure.currentIndexChanged.connect(self._show_figure)
        self._show_figure()

    def _show_figure(self) -> None:
        amount = getattr(self._account, self.figure.value())
        self.now.set(_("Not counted") if amount is None else money.show(amount))
        self.carried.say(self._warning if self.figure.value() == "closer" else "", "warning")

    def submit(self) -> None:
        value, reason = self.value.read(money.read_signed_amount), self.reason.required()
        closed = self._session.pit.closed_shifts
        self._session.write(self, lambda: closed.amend(self._shift.id, self.figure.value(), value, reason))


def _audit_remark(books: Books, shift: ShiftRow) -> str:
    for last in audit.sign_offs(books, shift.day)[-1:]:
        return _("Signed off") if audit.covers_shift(books, last, shift.id) else _("Amended after audit")
    return ""


class Summary(NamedTuple):
    hours: str
    takings: Takings
    may_count: bool
    """Its drop waits, and the user may take the count."""
    remarks: str


class PastShifts(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self.notice = session, NoticeBar()
        self._summary = summary = cache(self._summarise)
        columns: list[ListColumn[ShiftRow]] = [
            ListColumn(_("Shift"), lambda shift: str(shift.number), figures=True),
            ListColumn(_("Table"), lambda shift: shift.table_name),
            ListColumn(_("Gaming day"), lambda shift: day_text(shift.day)),
            ListColumn(_("Hours"), lambda shift: summary(shift).hours),
            ListColumn(_("Drop"), self._drop, figures=True),
            ListColumn(
                _("Win"), lambda shift: amount_text(summary(shift).takings.win, signed=True), figures=True
            ),
            ListColumn(
                _("Over or short"),
                self._over_or_short,
                figures=True,
                tone=lambda shift: variance_tone(summary(shift).takings.over_short),
            ),
            ListColumn(_("Remarks"), lambda shift: summary(shift).remarks, stretch=True),
        ]
        self.shifts = TableView(_("Past shifts"), columns, _("A shift is listed here once it has closed."))
        self.report_button = Button(_("Report"), partial(self._do, self._report), "primary")
        self.timeline_button = Button(_("Timeline"), partial(self._do, self._timeline))
        self.drop_button = Button(_("Add the counted drop"), partial(self._do, self._count_drop))
        self.amend_button = Button(_("Amend"), partial(self._ask, AmendDialog))
        self.ratings_button = Button(_("Ratings"), partial(self._do, self._ratings))
        buttons = row(
            self.report_button,
            self.timeline_button,
            self.ratings_button,
            None,
            self.drop_button,
            self.amend_button,
        )
        self.setLayout(column(self.notice, Card("", buttons, self.shifts)))
        if session.pit.access.reads_only:
            withdraw(self, self.drop_button, self.amend_button)
        self.setFocusProxy(self.shifts)
        self.shifts.chosen.connect(self._enable_buttons)
        self.shifts.opened.connect(self.report_button.click)

    def refresh(self) -> None:
        at = self.shifts.currentIndex().row()
        self._summary.cache_clear()
        self.shifts.records.set_source(self._page)
        while at >= len(self.shifts.records.rows) and self.shifts.records.canFetchMore(
            self.shifts.rootIndex()
        ):
            self.shifts.records.fetchMore(self.shifts.rootIndex())
        self.shifts.selectRow(max(at, 0))
        self._enable_buttons()

    def _page(self, listed: Sequence[ShiftRow], limit: int) -> list[ShiftRow]:
        books = self._session.pit.books
        # Each table has at most one open shift to leave out.
        found = books.shifts(limit=len(listed) + limit + len(books.tables()))
        return [shift for shift in found if shift.closed_at][len(listed) :][:limit]

    def _summarise(self, shift: ShiftRow) -> Summary:
        books = self._session.pit.books
        account, zone = books.account(shift.id), books.house().zone
        drop_due = shift.has_float and account.counted_drop is None
        remarks = [
            _("Amended on {day}").format(day=day_text(books.house().local(last.at).date()))
            for last in books.amendments(shift.id)[-1:]
        ]
        remarks += [_("Drop not yet counted") if drop_due else "", "" if shift.has_float else _("No float")]
        remarks.append(_("Books only") if shift.books_only else "")
        remarks.append(_audit_remark(books, shift))
        remarks.append(carryover.opener_warning(books, shift))
        hours = "–".join(time_text(at, zone) for at in (shift.opened_at, shift.closed_at) if at)
        may_count = drop_due and self._session.pit.access.may_count(shift)
        return Summary(hours, takings_of(account), may_count, joined(*remarks, books.note(shift.note)))

    def _drop(self, shift: ShiftRow) -> str:
        """Whoever could count it is not shown the buy-ins in its place."""
        blind = self._summary(shift).may_count and not self._session.pit.house.one_person
        return amount_text(self._summary(shift).takings.drop if shift.has_float and not blind else None)

    def _count_drop(self, shift: ShiftRow) -> None:
        if self._session.pit.house.one_person:
            DropDialog(self, self._session, shift).open()
        else:
            BanknoteDialog(self, self._session, shift, self.notice).open()

    def _over_or_short(self, shift: ShiftRow) -> str:
        variance = self._summary(shift).takings.over_short
        return UNDEFINED if variance is None else verdict(variance)

    def _enable_buttons(self) -> None:
        shift = self.shifts.current()
        self.report_button.setEnabled(shift is not None)
        self.timeline_button.setEnabled(shift is not None)
        self.ratings_button.setVisible(shift is not None and shift.books_only)
        self.drop_button.setEnabled(shift is not None and self._summary(shift).may_count)
        self.amend_button.setEnabled(shift is not None and shift.has_float)

    def _do(self, action: Callable[[ShiftRow], object]) -> None:
        with self.notice.catching():
            if shift := self.shifts.current():
                action(shift)

    def _ask(self, dialog: Callable[[QWidget, Session, ShiftRow], Dialog]) -> None:
        self._do(lambda shift: dialog(self, self._session, shift).open())

    def _report(self, shift: ShiftRow) -> None:
        show_shift_report(self, self._session, shift.id)

    def _ratings(self, shift: ShiftRow) -> None:
        from tablemgr_ui.books_only.rating_list import show_ratings

        show_ratings(self, self._session, shift)

    def _timeline(self, shift: ShiftRow) -> None:
        timeline = Timeline(self._session, dated=True)
        Dialog(self, shift_name(shift), timeline, width=1120, tall=True).open()
        timeline.show_shift(shift.id)
        timeline.lines.setFocus()
