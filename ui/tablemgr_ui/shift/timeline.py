"""A shift's timeline, with what can be done to the line chosen."""

from PySide6.QtWidgets import QWidget

from tablemgr import money
from tablemgr.games.view import Tone
from tablemgr.i18n import _, pgettext
from tablemgr.pit.access import Permission
from tablemgr.reports.values import time_text
from tablemgr.store.text.timeline import Moment, joined, timeline
from tablemgr_ui.kit import Button, Dialog, Label, ListColumn, TableView, column, row, withdraw
from tablemgr_ui.kit.basics import Item
from tablemgr_ui.shell.session import Session
from tablemgr_ui.shift.changes import CorrectNoteDialog
from tablemgr_ui.shift.chips import chip_list
from tablemgr_ui.shift.movements import VoidDialog
from tablemgr_ui.shift.printing import show_slip


def _tone(moment: Moment) -> Tone:
    return "take" if moment.movement and moment.movement.voided_at else "plain"


def _signed_tone(moment: Moment) -> Tone:
    return "active" if moment.waiting else "take" if moment.declined else "plain"


class Timeline(QWidget):
    """A shift's entries, the latest first."""

    def __init__(self, session: Session, *head: Item, dated: bool = False) -> None:
        super().__init__()
        self._session, self._shift_id, self._zone = session, "", ""
        self._names: dict[str, str] = {}
        columns: list[ListColumn[Moment]] = [
            ListColumn(_("Time"), lambda moment: time_text(moment.at, self._zone, dated=dated)),
            ListColumn(_("What"), lambda moment: moment.title, tone=_tone),
            ListColumn(
                _("Amount"),
                lambda moment: "" if moment.amount is None else money.show(moment.amount, cents=True),
                figures=True,
                tone=_tone,
            ),
            ListColumn(_("Details"), lambda moment: moment.detail, stretch=True, tone=_tone),
            ListColumn(_("Signed"), self._signers, tone=_signed_tone),
        ]
        self.lines = TableView(_("The shift's timeline"), columns)
        self.lines.horizontalHeader().setMaximumSectionSize(260)
        self.details_button = Button(_("Details"), self._details)
        self.slip_button = Button(_("Print the slip"), self._slip)
        self.void_button = Button(pgettext("verb", "Void"), self._void, "danger")
        self.note_button = Button(_("Correct the note"), self._correct_note)
        buttons = row(*head, None, self.note_button, self.details_button, self.slip_button, self.void_button)
        self.setLayout(column(buttons, self.lines))
        if session.pit.access.reads_only:
            withdraw(self, self.void_button)
        self.lines.chosen.connect(self._enable_buttons)
        self.lines.opened.connect(self._details)

    def show_shift(self, shift_id: str) -> None:
        books, shift = self._session.pit.books, self._session.shift
        self._shift_id, self._zone, self._names = shift_id, books.house().zone, books.staff_names()
        self.void_button.setVisible(shift is not None and shift.id == shift_id and shift.has_float)
        self.slip_button.setVisible(books.shift(shift_id).has_float)
        verdicts = self._session.pit.access.may_read(books.shift(shift_id))
        self.lines.records.set_rows(timeline(books, shift_id, verdicts=verdicts)[::-1])
        self.lines.selectRow(0)

    def _signers(self, moment: Moment) -> str:
        if moment.waiting:
            return _("Awaits approval")
        if moment.declined:
            return _("Not approved")
        return ", ".join(self._names[one] for one in dict.fromkeys((moment.keyed_by, moment.approver)) if one)

    def _enable_buttons(self, moment: Moment) -> None:
        movement = moment.movement
        self.note_button.setVisible(bool(moment.note) and self._session.pit.access.may(Permission.MANAGE))
        self.slip_button.setEnabled(bool(movement and movement.slip))
        self.void_button.setEnabled(bool(movement and not movement.voided_at))

    def _details(self) -> None:
        if (moment := self.lines.current()) is None:
            return
        source = moment.count or moment.movement
        when = joined(time_text(moment.at, self._zone, dated=True), self._signers(moment))
        Dialog(
            self,
            joined(moment.title, "" if moment.amount is None else money.show(moment.amount)),
            Label(when, "muted", wrap=True),
            *([Label(moment.detail, wrap=True)] if moment.detail else []),
            *([chip_list(source.chips)] if source and source.chips else []),
            width=620,
        ).open()

    def _correct_note(self) -> None:
        if moment := self.lines.current():
            dialog = CorrectNoteDialog(self, self._session, moment.note)
            dialog.closed.connect(lambda: self.show_shift(self._shift_id))
            dialog.open()

    def _slip(self) -> None:
        if (moment := self.lines.current()) and moment.movement:
            show_slip(self, self._session, moment.movement)

    def _void(self) -> None:
        if (moment := self.lines.current()) and moment.movement and self._session.shift:
            VoidDialog(self, self._session, self._session.shift, moment.movement).open()
