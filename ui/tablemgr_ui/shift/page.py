"""Opens and closes this table's shifts, and shows their reports."""

from PySide6.QtWidgets import QWidget

from tablemgr import money
from tablemgr.i18n import _
from tablemgr.pit.access import Permission
from tablemgr.pit.rows import Count, ShiftRow
from tablemgr.pit.shift import Shift
from tablemgr.reports.orders import ShiftReport
from tablemgr_ui.kit import (
    Button,
    Card,
    Column,
    Dialog,
    Form,
    Label,
    NoticeBar,
    NumberField,
    TableView,
    TextField,
    column,
    row,
)
from tablemgr_ui.reports.preview import show_report
from tablemgr_ui.session import Session
from tablemgr_ui.shift.opening import open_shift

_LISTED = 50


class ShiftPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.state, self.notice = Label(kind="title"), NoticeBar()
        self.open_button = Button(_("Open a shift"), lambda: open_shift(session, self), "primary")
        self.report_button = Button(_("Report"), self._report)
        self.close_button = Button(_("Count and close"), self._count)
        columns: list[Column[ShiftRow]] = [
            Column(_("Shift"), lambda shift: str(shift.number)),
            Column(_("Opened"), lambda shift: f"{session.pit.house.local(shift.opened_at):%d/%m/%Y %H:%M}"),
            Column(_("State"), lambda shift: _("Closed") if shift.closed_at else _("Open")),
            Column(_("Dealer"), lambda shift: session.pit.books.person(shift.dealer).name, stretch=True),
        ]
        self.shifts = TableView(_("Shifts"), columns, _("No shift has been dealt at this table yet."))
        self.shifts.opened.connect(self._report)
        head = Card("", row(self.state, None, self.report_button, self.close_button, self.open_button))
        self.setLayout(column(head, self.notice, Card(_("Shifts"), self.shifts), margin=12))
        self.setFocusProxy(self.shifts)

    def refresh(self) -> None:
        session, shift = self._session, self._session.shift
        self.state.setText(
            _("Shift {number} is open").format(number=shift.row.number) if shift else _("No shift is open")
        )
        self.open_button.setVisible(shift is None)
        self.close_button.setVisible(shift is not None)
        self.shifts.records.set_rows(session.pit.books.shifts(session.table.id, limit=_LISTED))
        self.shifts.selectRow(0)
        self.report_button.setEnabled(self.shifts.current() is not None)

    def _report(self) -> None:
        with self.notice.catching():
            self._session.pit.access.require(Permission.REPORTS)
            if shift := self.shifts.current():
                show_report(self, self._session.pit.path, ShiftReport(shift.id))

    def _count(self) -> None:
        shift = self._session.shift
        assert shift is not None
        if not shift.has_float:
            self._close(shift, None)
            return
        form = Form(4)
        fields = {chip: form.add(money.show(chip), NumberField(0)) for chip in self._session.pit.house.chips}

        def count() -> None:
            chips = {chip: field.value() for chip, field in fields.items()}
            self._session.write(
                dialog, lambda: shift.count_closer(chips), lambda closer: self._close(shift, closer)
            )

        dialog = Dialog(
            self, _("How many of each chip are in the float?"), form, accept=_("Count"), on_accept=count
        )
        dialog.open()

    def _close(self, shift: Shift, closer: Count | None) -> None:
        form, lines = Form(), []
        if closer is not None:
            lines.append(Label(_("Counted: {amount}").format(amount=money.show(closer.total))))
            if closer.variance is not None:
                lines.append(
                    Label(
                        _("Over or short: {amount}").format(amount=money.show(closer.variance, signed=True))
                    )
                )
        note = form.add(_("Explanation"), TextField())

        def close() -> None:
            self._session.write(dialog, lambda: shift.close(note.text()))

        dialog = Dialog(
            self, _("Close the shift?"), *lines, form, accept=_("Close the shift"), on_accept=close
        )
        dialog.open()
