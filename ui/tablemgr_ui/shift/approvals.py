"""Exceptions that wait for a supervisor, from every shift."""

from functools import cache

from PySide6.QtWidgets import QWidget

from tablemgr.i18n import _
from tablemgr.pit.approvals import taken_back
from tablemgr.reports.values import time_text
from tablemgr.store.rows import ExceptionRow
from tablemgr.store.text import words
from tablemgr.store.text.timeline import exception_detail, joined
from tablemgr_ui.kit import (
    Button,
    Card,
    Dialog,
    Form,
    Label,
    ListColumn,
    NoticeBar,
    TableView,
    TextField,
    column,
    row,
)
from tablemgr_ui.shell.session import Session
from tablemgr_ui.shift.stray_keys import StrayKeys


def _effect_of_refusing(exception: ExceptionRow, session: Session) -> str:
    if taken_back(exception, session.pit.books):
        return _("It stops counting, by an amendment dated today. Reports show it as not approved.")
    return _("Reports show it as not approved. That undoes nothing: what happened stays in the books.")


class AnswerDialog(Dialog):
    def __init__(self, over: QWidget, session: Session, exception: ExceptionRow, *, refusing: bool) -> None:
        self._session, self._exception, self._refusing = session, exception, refusing
        books, form = session.pit.books, Form()
        self._what = exception_detail(exception, books)
        label, hint = (
            (_("Reason"), _effect_of_refusing(exception, session)) if refusing else (_("Note, if any"), "")
        )
        self.note = form.add(label, TextField(longest=1000), hint=hint)
        when = time_text(exception.at, books.house().zone, dated=True)
        super().__init__(
            over,
            _(words.EXCEPTION_KINDS[exception.kind]),
            Label(joined(when, books.staff_names().get(exception.keyed_by, "")), "muted", wrap=True),
            Label(self._what, wrap=True),
            form,
            accept=_("Refuse to approve") if refusing else _("Approve"),
            width=620,
        )

    def submit(self) -> None:
        approvals = self._session.pit.approvals
        answer = approvals.decline if self._refusing else approvals.approve
        note = self.note.required() if self._refusing else self.note.text()
        what = joined(_("Refuse to approve") if self._refusing else "", self._what)
        self._session.write(self, lambda: answer(self._exception.id, note), what=what)


class ApprovalsPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._cells = cache(self._read)
        self._rows: dict[str, ExceptionRow] = {}
        columns: list[ListColumn[ExceptionRow]] = [
            ListColumn(_("Time"), lambda each: self._cells(each.id)[0]),
            ListColumn(_("Shift"), lambda each: self._cells(each.id)[1]),
            ListColumn(
                _("What"), lambda each: _(words.EXCEPTION_KINDS[each.kind]), tone=lambda _each: "active"
            ),
            ListColumn(_("Details"), lambda each: self._cells(each.id)[2], stretch=True),
            ListColumn(_("Keyed by"), lambda each: self._cells(each.id)[3]),
        ]
        self.waiting = TableView(_("Awaiting approval"), columns, _("Nothing is waiting for approval."))
        self.waiting.opened.connect(self._approve)
        self.approve_button = Button(_("Approve"), self._approve, "primary")
        self.refuse_button = Button(_("Refuse to approve"), lambda: self._answer(refusing=True), "danger")
        text = _("Play goes on while these wait. A supervisor answers each one, but never their own.")
        head = row(Label(text, "muted", wrap=True), self.refuse_button, self.approve_button)
        head.setStretch(0, 1)
        self.notice = NoticeBar()
        self.setLayout(column(self.notice, Card("", head, self.waiting)))
        StrayKeys(self, session, self.notice)
        self.setFocusProxy(self.waiting)

    def refresh(self) -> None:
        at = self.waiting.currentIndex().row()
        self._rows = {each.id: each for each in reversed(self._session.pit.books.exceptions(waiting=True))}
        self._cells.cache_clear()
        self.waiting.records.set_rows(list(self._rows.values()))
        self.waiting.selectRow(max(0, min(at, len(self._rows) - 1)))
        self.approve_button.setEnabled(bool(self._rows))
        self.refuse_button.setEnabled(bool(self._rows))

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
        self._answer(refusing=False)

    def _answer(self, *, refusing: bool) -> None:
        if exception := self.waiting.current():
            AnswerDialog(self, self._session, exception, refusing=refusing).open()
