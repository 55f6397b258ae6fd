"""Exceptions that wait for a supervisor, from every shift."""

from functools import cache

from PySide6.QtWidgets import QWidget

from tablemgr.i18n import _
from tablemgr.pit.approvals import needs_explaining, taken_back
from tablemgr.reports.values import time_text
from tablemgr.store import events
from tablemgr.store.rows import ExceptionRow
from tablemgr.store.text import words
from tablemgr.store.text.changes import result_change_text
from tablemgr.store.text.timeline import exception_detail, joined, kept_back_text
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
    make_read_only,
    row,
    withdraw,
)
from tablemgr_ui.shell.session import Session
from tablemgr_ui.shift.stray_keys import StrayKeys


def _effect_of_refusing(exception: ExceptionRow, session: Session) -> str:
    if taken_back(exception, session.pit.books):
        return _("It stops counting, by an amendment dated today. Reports show it as not approved.")
    return _("Reports show it as not approved. That undoes nothing: what happened stays in the books.")


def _is_kept_back(exception: ExceptionRow, session: Session) -> bool:
    """Whether it would give this user an open shift's expected float."""
    if exception.kind != "recount":
        return False
    shift = session.pit.books.shift(exception.shift)
    return shift.awaits_count and not session.pit.access.may_read(shift)


def _details(exception: ExceptionRow, session: Session) -> str:
    books = session.pit.books
    if _is_kept_back(exception, session):
        return kept_back_text()
    return joined(exception_detail(exception, books), result_change_text(exception, books))


def _round_of(exception: ExceptionRow, session: Session) -> tuple[str, int] | None:
    """The shift and the number of the round to replay for it."""
    match exception.event:
        case events.Voided(target=target):
            movement = session.pit.books.movement(target)
            return (movement.round_shift, movement.round) if movement.round else None
        case events.Adjusted(round=int(number), round_shift=shift_id):
            return shift_id, number
        case events.Counted(between=events.PlayBetween(rounds=[first, *_later])):
            return None if _is_kept_back(exception, session) else (exception.shift, first)
        case events.NotKeyed():
            return None
    return (exception.shift, exception.round) if exception.round else None


def _show_replay(over: QWidget, session: Session, shift_id: str, number: int) -> None:
    """Opens the round over the approval, which is still there afterwards."""
    from tablemgr_ui.review.round_view import RoundView

    view = RoundView(session)
    view.show_round(shift_id, number)
    withdraw(view, view.what_if_button, view.exercise_button)
    dialog = Dialog(over, _("Replay"), view, width=1340, tall=True)
    view.closed.connect(dialog.finish)
    dialog.open()
    view.setFocus()


class AnswerDialog(Dialog):
    def __init__(self, over: QWidget, session: Session, exception: ExceptionRow, *, refusing: bool) -> None:
        self._session, self._exception, self._refusing = session, exception, refusing
        books, form = session.pit.books, Form()
        label, hint = _("Explanation") if needs_explaining(exception) else _("Note, if any"), ""
        if refusing:
            label, hint = _("Reason"), _effect_of_refusing(exception, session)
        self.note = form.add(label, TextField(longest=1000), hint=hint)
        shift = books.shift(exception.shift) if exception.shift else None
        title, details = _(words.EXCEPTION_KINDS[exception.kind]), _details(exception, session)
        place = (
            _("{table}, shift {number}").format(table=shift.table_name, number=shift.number) if shift else ""
        )
        self._what = joined(title, place, details)
        when = time_text(exception.at, books.house().zone, dated=True)
        super().__init__(
            over,
            title,
            Label(joined(place, when, books.staff_names().get(exception.keyed_by, "")), "muted", wrap=True),
            Label(details, wrap=True),
            form,
            accept=_("Refuse to approve") if refusing else _("Approve"),
            width=660,
        )
        self._round = _round_of(exception, session)
        self.replay_button = Button(_("Open the replay"), self._replay)
        self.buttons.insertWidget(0, self.replay_button)
        self.replay_button.setVisible(self._round is not None)
        self.accept_button.setEnabled(not _is_kept_back(exception, session))

    def _replay(self) -> None:
        assert self._round is not None
        shift_id, number = self._round

        def show() -> None:
            with self.notice.catching():
                _show_replay(self, self._session, shift_id, number)

        if self._session.pit.station.holds(shift_id):
            show()
        else:
            self._session.server.fetch(self, shift_id, done=show, failed=self.notice.say)

    def submit(self) -> None:
        approvals = self._session.pit.approvals
        answer = approvals.decline if self._refusing else approvals.approve
        note = self.note.required() if self._refusing else self.note.text()
        what = joined(_("Refuse to approve") if self._refusing else "", self._what)
        self._session.write(self, lambda: answer(self._exception.id, note), what=what)


class ApprovalList(QWidget):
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
        self.about = Label("", "muted", wrap=True)
        head = row(self.about, self.refuse_button, self.approve_button)
        head.setStretch(0, 1)
        self.notice = NoticeBar()
        self.setLayout(column(self.notice, Card("", head, self.waiting)))
        self.setFocusProxy(self.waiting)

    def refresh(self) -> None:
        self.about.setText(
            _("Play goes on while these wait. In a one-person house, a supervisor answers their own.")
            if self._session.pit.house.one_person
            else _("Play goes on while these wait. A supervisor answers each one, but never their own alone.")
        )
        at = self.waiting.currentIndex().row()
        waiting = sorted(self._session.pit.books.exceptions(waiting=True), key=lambda each: each.at)
        self._rows = {each.id: each for each in reversed(waiting)}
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
            _details(exception, self._session),
            books.person(exception.keyed_by).name if exception.keyed_by else "",
        )

    def _approve(self) -> None:
        self._answer(refusing=False)

    def _answer(self, *, refusing: bool) -> None:
        if exception := self.waiting.current():
            AnswerDialog(self, self._session, exception, refusing=refusing).open()


class ApprovalsPage(ApprovalList):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        StrayKeys(self, session, self.notice)


def show_approvals(over: QWidget, session: Session) -> ApprovalList:
    """Opens the list over another screen."""
    waiting = ApprovalList(session)
    if session.pit.access.reads_only:
        make_read_only(waiting)
    session.changed.connect(waiting.refresh)
    waiting.refresh()
    Dialog(over, _("Approvals"), waiting, width=1240, tall=True).open()
    waiting.setFocus()
    return waiting
