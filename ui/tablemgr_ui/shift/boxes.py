"""The dialogs that take the count of a closed shift's drop box or tip box."""

from PySide6.QtWidgets import QGridLayout, QWidget

from tablemgr import money
from tablemgr.errors import Unreadable
from tablemgr.i18n import _, labelled
from tablemgr.money import Cents
from tablemgr.regions import day_text
from tablemgr.store import checks
from tablemgr.store.banknotes import banknotes_of
from tablemgr.store.counting import read_count
from tablemgr.store.entries import cite
from tablemgr.store.rows import ShiftRow
from tablemgr.store.text.timeline import joined
from tablemgr_ui.kit import AmountField, Dialog, Form, Label, NoticeBar, Tick
from tablemgr_ui.shell.session import Session
from tablemgr_ui.shift.counting import CountDialog, CountField

_CENT: Cents = 1
"""Coins and other amounts are added up as so many cents."""


def shift_name(shift: ShiftRow) -> str:
    return _("{table}, shift {number} · {day}").format(
        table=shift.table_name, number=shift.number, day=day_text(shift.day)
    )


def _tell(notice: NoticeBar, session: Session, shift: ShiftRow, text: str) -> None:
    """Says how a count compares, which is shown only once it is saved."""
    waiting = session.pit.books.exceptions(shift.id, waiting=True)
    waits = bool(waiting) and cite(session.pit.books.activity(shift.id)[-1]) == waiting[-1].id
    more = _("It waits under Approvals.") if waits else ""
    notice.say(f"{shift_name(shift)}. {text} {more}".strip(), "warning" if waits else "pay")


class _DealerCounts(Tick):
    """Whether a dealer counts at this screen. It is offered only where one may, and fixed where one must."""

    def __init__(self, session: Session, shift: ShiftRow) -> None:
        super().__init__(_("A dealer counts, and signs"))
        access = session.pit.access
        self.setChecked(access.counter_kind(shift) == "blind")
        self.setEnabled(not self.isChecked())
        if access.counter_kind(shift, blind=True) != "blind":
            self.hide()


class DropDialog(Dialog):
    """The drop as one amount, for a one-person house."""

    def __init__(self, over: QWidget, session: Session, shift: ShiftRow) -> None:
        self._session, self._shift = session, shift
        form = Form()
        hint = _("As the count room found it. From now on it stands in place of the recorded buy-ins.")
        self.amount = form.add(_("Counted drop"), AmountField(), hint=hint)
        super().__init__(
            over, _("Add the counted drop"), Label(shift_name(shift), "muted"), form, accept=_("Save")
        )

    def submit(self) -> None:
        closed = self._session.pit.closed_shifts
        self._session.write(self, lambda: closed.count_drop(self._shift.id, self.amount.value()))


class _BanknoteField(CountField):
    def value(self) -> int:
        try:
            return read_count(self.text())
        except Unreadable:
            self.refuse(_("Give a number of banknotes, such as 43 or 2*20+3"))


class _OtherAmountField(CountField):
    def value(self) -> Cents:
        return self.read(money.read_amount) if self.text().strip() else 0

    def so_far(self) -> Cents | None:
        try:
            return money.read_amount(self.text().rstrip(".,") or "0")
        except Unreadable:
            return None


class BanknoteDialog(CountDialog):
    pad_signs = "789456123*0."

    def __init__(self, over: QWidget, session: Session, shift: ShiftRow, notice: NoticeBar) -> None:
        self._session, self._shift, self._result = session, shift, notice
        fields: dict[Cents, CountField] = {
            note: _BanknoteField() for note in banknotes_of(session.pit.house.currency)
        }
        fields[_CENT] = _OtherAmountField()
        hint = Label(_("Enter: next line.  −: the one before.\nBy bundles: 2*20+3"), "small", wrap=True)
        title = _("Count the drop box")
        self.blind = _DealerCounts(session, shift)
        extras = hint, self.blind
        super().__init__(over, title, shift_name(shift), fields, _("Save the count"), *extras, width=780)

    def _add_row(self, rows: QGridLayout, index: int, value: Cents, worth: Label) -> None:
        name = (
            _("Coins or other amount") if value == _CENT else _("{note} notes").format(note=money.show(value))
        )
        self.fields[value].setAccessibleName(name)
        for place, cell in enumerate((Label(name, "strong", wrap=True), self.fields[value], worth)):
            rows.addWidget(cell, index, place)
        rows.setColumnStretch(0, 1)

    def submit(self) -> None:
        counts = self.counts(_("Key how many there are of each banknote, or 0 for an empty box"))
        amount, pit, shift = checks.total(counts), self._session.pit, self._shift
        del counts[_CENT]

        def saved(_none: None) -> None:
            text = _("The drop is {drop}, and the recorded buy-ins are {buy_ins}.")
            buy_ins = money.show(pit.books.account(shift.id).buy_ins)
            _tell(self._result, self._session, shift, text.format(drop=money.show(amount), buy_ins=buy_ins))

        self._session.write(
            self,
            lambda: pit.closed_shifts.count_drop(shift.id, amount, counts, self.blind.isChecked()),
            saved,
            what=joined(shift_name(shift), labelled(_("Counted drop"), money.show(amount))),
        )


class TipBoxDialog(Dialog):
    def __init__(self, over: QWidget, session: Session, shift: ShiftRow, notice: NoticeBar) -> None:
        self._session, self._shift, self._result = session, shift, notice
        form = Form()
        hint = _("Chips and cash together. From now on it stands in place of the tips that were keyed.")
        self.amount = form.add(_("Tip box"), AmountField(), hint=hint)
        title, about = _("Count the tip box"), Label(shift_name(shift), "muted")
        self.blind = _DealerCounts(session, shift)
        super().__init__(over, title, about, form, self.blind, accept=_("Save the count"))

    def submit(self) -> None:
        amount, pit, shift = self.amount.value(), self._session.pit, self._shift
        text = _("The tip box held {amount}, and {keyed} was keyed.").format(
            amount=money.show(amount), keyed=money.show(pit.books.account(shift.id).tips)
        )
        self._session.write(
            self,
            lambda: pit.closed_shifts.count_tips(shift.id, amount, self.blind.isChecked()),
            lambda _none: _tell(self._result, self._session, shift, text),
            what=joined(shift_name(shift), labelled(_("Tip box"), money.show(amount))),
        )
