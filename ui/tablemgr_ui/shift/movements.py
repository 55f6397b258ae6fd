"""Buy-ins, tips, fills and credits, and voiding them."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from tablemgr import money
from tablemgr.games.away import away_label
from tablemgr.games.commands import Spot
from tablemgr.i18n import _
from tablemgr.pit.shift import Shift
from tablemgr.store import checks
from tablemgr.store.events import SlipKind
from tablemgr.store.rows import Movement
from tablemgr.store.text import words
from tablemgr.store.text.timeline import joined
from tablemgr_ui.kit import AmountField, Choice, Dialog, Form, Label, TextField
from tablemgr_ui.shell.session import Session
from tablemgr_ui.shift.chips import ChipDialog
from tablemgr_ui.shift.printing import show_slip


class AmountDialog(Dialog):
    amount: AmountField
    news = ""
    """What was recorded, for the table to say."""

    def open(self) -> None:
        self.amount.installEventFilter(self)
        super().open()

    def sign_pressed(self, sign: str) -> None:
        """Cancels on −, since a keypad has no Esc and these amounts have no sign."""
        if sign == "-":
            self.reject()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        pressed = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.text()
        if watched is self.amount and pressed in ("+", "-"):
            self.sign_pressed(str(pressed))
            return True
        return super().eventFilter(watched, event)


class BuyInDialog(AmountDialog):
    def __init__(self, over: QWidget, session: Session, shift: Shift) -> None:
        self._session, self._shift = session, shift
        game, people = shift.table.game, {"": _("Someone not yet betting")}
        for box, position, bettor in shift.table.seated():
            who = game.bettor_name(shift.name_of, bettor, box, position)
            people.setdefault(bettor, joined(game.spot_name(Spot(box)), who))
        people |= {each.bettor: away_label(each, shift.name_of) for each in shift.people.away()}
        form = Form()
        self.amount = form.add(_("Cash changed for chips"), AmountField())
        self.bettor = form.add(_("Whose"), Choice(people), hint=_("+ chooses the next person"))
        super().__init__(over, _("Buy-in"), form, accept=_("Record"), width=440)

    def submit(self) -> None:
        self._session.write(self, lambda: self._shift.people.buy_in(self.amount.value(), self.bettor.value()))
        self.news = _("Buy-in of {amount} recorded").format(amount=money.show(self.amount.value()))

    def sign_pressed(self, sign: str) -> None:
        if sign == "+":
            self.bettor.choose_next()
        super().sign_pressed(sign)


class TipDialog(AmountDialog):
    def __init__(self, over: QWidget, session: Session, shift: Shift) -> None:
        self._session, self._shift = session, shift
        form = Form()
        hint = _("Tips go in their own box, and stay out of the float and the win.")
        self.amount = form.add(_("Amount"), AmountField(), hint=hint)
        super().__init__(over, _("Tip"), form, accept=_("Record"), width=440)

    def submit(self) -> None:
        self._session.write(self, lambda: self._shift.float.tip(self.amount.value()))
        self.news = _("Tip of {amount} recorded").format(amount=money.show(self.amount.value()))


class SlipDialog(ChipDialog):
    def __init__(self, over: QWidget, session: Session, shift: Shift, kind: SlipKind) -> None:
        self._session, self._over = session, over
        self._write = shift.float.fill if kind == "fill" else shift.float.credit
        text = (
            _("The chips that have come from the cage. The slip gets the next number.")
            if kind == "fill"
            else _("The chips that go back to the cage. The slip gets the next number.")
        )
        title = _(words.MOVEMENT_KINDS[kind])
        super().__init__(over, title, text, session.pit.house.chips, _("Write the slip"))

    def submit(self) -> None:
        chips = self.chips()
        self._session.write(
            self,
            lambda: self._write(chips),
            lambda slip: show_slip(self._over, self._session, slip),
            what=joined(self.title.text(), money.show(checks.total(chips))),
        )


class VoidDialog(Dialog):
    def __init__(self, over: QWidget, session: Session, shift: Shift, movement: Movement) -> None:
        self._session, self._shift, self._movement = session, shift, movement
        self._what = joined(
            _(words.MOVEMENT_KINDS[movement.kind]), movement.slip, money.show(movement.amount)
        )
        form = Form()
        hint = _("It stays in the record and counts for nothing. A slip keeps its number.")
        self.reason = form.add(_("Reason"), TextField(), hint=hint)
        super().__init__(over, _("Void this entry?"), Label(self._what, "strong"), form, accept=_("Void it"))

    def submit(self) -> None:
        reason = self.reason.required()
        what = joined(_("Void: {entry}").format(entry=self._what), reason)
        self._session.write(self, lambda: self._shift.float.void(self._movement.id, reason), what=what)
