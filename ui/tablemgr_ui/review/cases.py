"""The list of cases, and the dialogs that open one, add to it and put a mispay right."""

from typing import cast

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tablemgr import money
from tablemgr.i18n import _, labelled
from tablemgr.overview import lists
from tablemgr.reports.values import time_text
from tablemgr.review import words
from tablemgr.review.replay import Replay
from tablemgr.review.search import ListedCase
from tablemgr.store import casebook
from tablemgr.store.checks import LONGEST_NOTE
from tablemgr.store.events import CaseStatus
from tablemgr.store.rows import Case
from tablemgr.store.text.timeline import joined
from tablemgr.store.text.words import CASE_STATUSES
from tablemgr_ui.kit import (
    AmountField,
    Button,
    Choice,
    Dialog,
    Form,
    Label,
    ListColumn,
    TableView,
    TextField,
    column,
    row,
)
from tablemgr_ui.shell.house_list import HouseList
from tablemgr_ui.shell.session import Session


class CasesPanel(QWidget):
    opened = Signal(str, int, int)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, zone = session, session.pit.house.zone
        columns: list[ListColumn[ListedCase]] = [
            ListColumn(_("Case"), lambda each: str(each.case.number), figures=True),
            ListColumn(_("Opened"), lambda each: time_text(each.case.at, zone, dated=True)),
            ListColumn(_("Table"), lambda each: each.table_name),
            ListColumn(_("Round"), lambda each: str(each.case.round), figures=True),
            ListColumn(_("Claim"), lambda each: " ".join(each.claim.split()), stretch=True),
            ListColumn(
                _("Status"),
                lambda each: words.outcome(each.case),
                tone=lambda each: "warning" if each.case.status in casebook.UNDECIDED else "plain",
            ),
        ]
        self.cases = TableView(
            _("Cases"), columns, _("There are no cases. Find the round, then open one on it.")
        )
        self.cases.opened.connect(self._open)
        self.source = HouseList(self.cases, session.pit.books, session.server)
        self.setLayout(column(self.source, self.cases, row(None, Button(_("Replay"), self._open, "primary"))))
        self.setFocusProxy(self.cases)

    def refresh(self) -> None:
        self.source.fill(lists.cases)

    def _open(self) -> None:
        if listed := self.cases.current():
            self.opened.emit(listed.case.shift, listed.case.round, 0)


def open_case(over: QWidget, session: Session, replay: Replay, box: int) -> None:
    """Shows the round's open or latest case, or the dialog for a new one if it has none."""
    assert replay.history is not None
    if case := replay.history.open_case or next(reversed(replay.history.cases), None):
        CaseDialog(over, session, replay, case).open()
    else:
        NewCaseDialog(over, session, replay, box).open()


class NewCaseDialog(Dialog):
    def __init__(self, over: QWidget, session: Session, replay: Replay, box: int = 0) -> None:
        assert replay.history is not None
        self._session, self._history, places = session, replay.history, replay.history.places()
        people = {"": _("Nobody in particular"), **{bettor: replay.who(bettor) for bettor in places}}
        form = Form(2)
        self.claim = form.add(_("The claim, in the player's words"), TextField(longest=LONGEST_NOTE), span=2)
        first = next((bettor for bettor, place in places.items() if box and place[0] == box), "")
        self.bettor = form.add(_("Raised by"), Choice(people, first))
        self.footage = form.add(
            _("Surveillance reference"), TextField(placeholder=_("It can be added later"))
        )
        title = _("Open a case on round {number}").format(number=replay.original.number)
        super().__init__(over, title, form, accept=_("Open the case"), width=720)

    def submit(self) -> None:
        about = self._history.shift.id, self._history.keyed.number
        details = self.claim.required(), self.bettor.value(), self.footage.text()
        self._session.write(self, lambda: self._session.pit.cases.open(*about, *details))


class CaseDialog(Dialog):
    def __init__(self, over: QWidget, session: Session, replay: Replay, case: Case) -> None:
        assert replay.history is not None
        self._session, self._case, books = session, case, session.pit.books
        zone = books.house().zone
        story = [Label(_("Claim: {text}").format(text=books.note(case.note)), "strong", wrap=True)]
        for note in words.case_notes(books, replay.history, case):
            story.append(
                Label(labelled(f"{time_text(note.at, zone, dated=True)} · {note.who}", note.text), wrap=True)
            )
        if case.ruling:
            text = _("{ruling}. {reason}\nRuled by {name}").format(
                ruling=words.outcome(case),
                reason=books.note(case.ruling_note),
                name=books.staff_names().get(words.approver_of(case), ""),
            )
            story.append(Label(text, tone="active", wrap=True))
        title = _("Case {number}").format(number=case.number)
        if session.pit.access.reads_only:
            status = labelled(_("Status"), _(CASE_STATUSES[case.status]))
            footage = case.footage and labelled(_("Surveillance reference"), books.note(case.footage))
            facts = [Label(text, "muted", wrap=True) for text in (status, footage) if text]
            super().__init__(over, title, *story, *facts, width=720)
            return
        form = Form(2)
        self.note = form.add(_("Add a note"), TextField(longest=LONGEST_NOTE), span=2)
        statuses = {
            cast(CaseStatus, key): _(label)
            for key, label in CASE_STATUSES.items()
            if (key == "ruled") == bool(case.ruling)
        }
        self.status = form.add(_("Status"), Choice(statuses, case.status))
        self.footage = form.add(_("Surveillance reference"), TextField(books.note(case.footage)))
        super().__init__(over, title, *story, form, accept=_("Save"), width=720)

        def another() -> None:
            self.finish()
            NewCaseDialog(over, session, replay).open()

        self.buttons.insertWidget(0, Button(_("Open another case"), another, "quiet"))

    def submit(self) -> None:
        if self._session.pit.access.reads_only:
            return
        changes = self.note.text(), self.status.value(), self.footage.text()
        claim = self._session.pit.books.note(self._case.note)
        what = joined(self.title.text(), claim, f"→ {self.status.currentText()}", self.note.text())
        self._session.write(self, lambda: self._session.pit.cases.update(self._case.id, *changes), what=what)


def make_good(over: QWidget, session: Session, replay: Replay, bettor: str) -> None:
    history = replay.history
    assert history is not None
    owed, form = history.owed()[bettor], Form()
    amount = form.add(_("Amount"), AmountField(abs(owed)))
    reason = form.add(_("Reason"), TextField(_("A mispay is put right")))

    def save() -> None:
        details = history.shift.id, history.keyed.number, bettor, amount.value(), reason.required()
        what = joined(title, f"{verb} {money.show(amount.value())}", reason.text())
        session.write(dialog, lambda: session.pit.cases.make_good(*details, session.shift), what=what)

    where = Label(_("The chips move now, at {table}.").format(table=session.table.name), "muted", wrap=True)
    title, verb = words.owed_text(replay.who(bettor), owed), _("Repay") if owed > 0 else _("Recover")
    dialog = Dialog(over, title, where, form, accept=verb, on_accept=save)
    dialog.open()
