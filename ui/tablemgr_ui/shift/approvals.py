"""Exceptions that wait for a supervisor, from every shift."""

from functools import cache

from PySide6.QtWidgets import QWidget

from tablemgr.i18n import _
from tablemgr.pit import words
from tablemgr.pit.rows import ExceptionRow
from tablemgr.pit.timeline import exception_detail, joined
from tablemgr.reports.values import time_text
from tablemgr_ui.kit import Button, Card, Column, Dialog, Form, Label, TableView, TextField, column, row
from tablemgr_ui.session import Session


class ApproveDialog(Dialog):
    def __init__(self, over: QWidget, session: Session, exception: ExceptionRow) -> None:
        self._session, self._exception = session, exception
        books, form = session.pit.books, Form()
        self._what = exception_detail(exception, books)
        self.note = form.add(_("Note, if any"), TextField(longest=1000))
        when = time_text(exception.at, books.house().zone, dated=True)
        super().__init__(
            over,
            _(words.EXCEPTION_KINDS[exception.kind]),
            Label(joined(when, books.staff_names().get(exception.keyed_by, "")), "muted", wrap=True),
            Label(self._what, wrap=True),
            form,
            accept=_("Approve"),
            width=620,
        )

    def submit(self) -> None:
        office = self._session.pit.office
        self._session.write(
            self, lambda: office.approve(self._exception.id, self.note.text()), what=self._what
        )


class ApprovalsPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._cells = cache(self._read)
        self._rows: dict[str, ExceptionRow] = {}
        columns: list[Column[ExceptionRow]] = [
            Column(_("Time"), lambda each: self._cells(each.id)[0]),
            Column(_("Shift"), lambda each: self._cells(each.id)[1]),
            Column(_("What"), lambda each: _(words.EXCEPTION_KINDS[each.kind]), tone=lambda _each: "active"),
            Column(_("Details"), lambda each: self._cells(each.id)[2], stretch=True),
            Column(_("Keyed by"), lambda each: self._cells(each.id)[3]),
        ]
        self.waiting = TableView(_("Awaiting approval"), columns, _("Nothing is waiting for approval."))
        self.waiting.opened.connect(self._approve)
        self.approve_button = Button(_("Approve"), self._approve, "primary")
        text = _("Play goes on while these wait. A supervisor approves each one, but never their own.")
        head = row(Label(text, "muted", wrap=True), self.approve_button)
        head.setStretch(0, 1)
        self.setLayout(column(Card("", head, self.waiting)))
        self.setFocusProxy(self.waiting)

    def refresh(self) -> None:
        at = self.waiting.currentIndex().row()
        self._rows = {each.id: each for each in reversed(self._session.pit.books.exceptions(waiting=True))}
        self._cells.cache_clear()
        self.waiting.records.set_rows(list(self._rows.values()))
        self.waiting.selectRow(max(0, min(at, len(self._rows) - 1)))
        self.approve_button.setEnabled(bool(self._rows))

    def _read(self, exception_id: str) -> tuple[str, str, str, str]:
        books, exception = self._session.pit.books, self._rows[exception_id]
        shift = books.shift(exception.shift) if exception.shift else None
        return (
            time_text(exception.at, books.house().zone, dated=True),
            joined(str(shift.number), shift.table_name) if shift else "",
            exception_detail(exception, books),
            books.person(exception.keyed_by).name if exception.keyed_by else "",
        )

    def _approve(self) -> None:
        if exception := self.waiting.current():
            ApproveDialog(self, self._session, exception).open()
