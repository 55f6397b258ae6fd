"""A change of dealer or of limits, and a note."""

from contextlib import nullcontext

from PySide6.QtWidgets import QWidget

from tablemgr import games
from tablemgr.errors import Refusal
from tablemgr.i18n import _
from tablemgr.pit.access import Permission, holds
from tablemgr.pit.shift import Shift
from tablemgr.store.checks import LONGEST_NOTE
from tablemgr_ui.kit import AmountField, Button, Dialog, Form, Label, TextField
from tablemgr_ui.shell.pin_prompt import PinPrompt
from tablemgr_ui.shell.session import Session


class DealerPrompt(PinPrompt):
    """Asks who takes the table, even in the middle of a round."""

    def __init__(self, over: QWidget, session: Session, shift: Shift) -> None:
        books, dealer = session.pit.books, shift.row.dealer
        people = [one for one in books.staff() if holds(one, Permission.DEAL) and one.id != dealer]
        if not people:
            raise Refusal(
                _("Nobody else on the staff can deal. A manager adds people in Settings, under Staff.")
            )
        self._session, self._shift = session, shift
        text = _("Who takes the table from {name}?").format(name=books.person(dealer).name)
        if shift.hand_over_needs_pin():
            warning = _(
                "To key for them, have them key their PIN first. Without it, the change waits for approval."
            )
            text = f"{text}\n{warning}"
        super().__init__(
            over,
            _("Change the dealer") if shift.table.game.house_banked else _("Change staff"),
            sorted(people, key=lambda one: one.role != "dealer"),
            self._sign_in,
            text=text,
            accept=_("Take the table"),
            first=session.pit.access.require().id,
        )
        self.keep_keys_button = Button(_("I key for them"), self._keep_keys)
        self.buttons.insertWidget(0, self.keep_keys_button)

    def _sign_in(self, staff_id: str, pin: str) -> None:
        self._session.write(self, lambda: self._shift.change_dealer(staff_id, pin), self._changed)

    def _keep_keys(self) -> None:
        """A PIN that has been keyed is the new dealer's signature."""
        dealer, pin = self.person.value(), self.pin.text()
        self.pin.clear()

        def hand_over() -> None:
            with self._session.pit.access.approved_by(dealer, pin) if pin else nullcontext():
                self._shift.set_dealer(dealer)

        with self.notice.catching():
            self._session.write(self, hand_over, self._changed)

    def _changed(self, _nothing: None) -> None:
        self.finish()
        self._session.screen_wanted.emit("table")


class LimitsDialog(Dialog):
    def __init__(self, over: QWidget, session: Session, shift: Shift) -> None:
        shift.table.check_between_rounds()
        self._session, self._terms = session, shift.table.terms
        form = Form(2)
        minimum, maximum = map(_, shift.table.game.wording.limits)
        self.minimum = form.add(minimum, AmountField(self._terms.minimum))
        self.maximum = form.add(maximum, AmountField(self._terms.maximum))
        text = _("They apply from the next round. If the minimum rises, you are asked who keeps the old one.")
        super().__init__(
            over, _("Change the limits"), form, Label(text, "muted", wrap=True), accept=_("Save")
        )

    def submit(self) -> None:
        from tablemgr_ui.settings.rules import save_terms

        now = self._terms
        terms = games.game(now.game).terms(
            self.minimum.value(), self.maximum.value(), now.settings, now.preset
        )
        save_terms(self._session, self, terms, lambda: None)


class NoteDialog(Dialog):
    def __init__(self, over: QWidget, session: Session, shift: Shift) -> None:
        self._session, self._shift = session, shift
        form = Form()
        self.text = form.add(_("Note"), TextField(longest=1000), hint=_("It is printed in the shift report."))
        super().__init__(over, _("Add a note"), form, accept=_("Save"), width=620)

    def submit(self) -> None:
        text = self.text.required()
        self._session.write(self, lambda: self._session.pit.notes.add_note(self._shift.id, text))


class CorrectNoteDialog(Dialog):
    def __init__(self, over: QWidget, session: Session, note_id: str) -> None:
        self._session, self._note_id, self._was = session, note_id, session.pit.books.note(note_id)
        form, hint = Form(), _("An empty note is erased. The change is recorded, but not the old words.")
        self.text = form.add(_("Note"), TextField(longest=LONGEST_NOTE), hint=hint)
        self.text.setText(self._was)
        super().__init__(over, _("Correct or erase a note"), form, accept=_("Save"), width=620)

    def submit(self) -> None:
        if self.text.text() != self._was:
            notes = self._session.pit.notes
            self._session.write(self, lambda: notes.correct_note(self._note_id, self.text.text()))
