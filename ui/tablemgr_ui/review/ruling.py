"""Ruling on a round. What the ruling would do is shown before it is signed."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from tablemgr.errors import TablemgrError
from tablemgr.games.commands import Script
from tablemgr.games.words import ruling_text
from tablemgr.i18n import _, labelled
from tablemgr.money import Cents
from tablemgr.pit.rulings import Ruling, effect_of, possible_rulings
from tablemgr.review.replay import Replay
from tablemgr.review.words import effect_lines
from tablemgr.store.casebook import WagerKey
from tablemgr.store.checks import LONGEST_NOTE
from tablemgr_ui.kit import AmountField, Choice, Dialog, Form, Label, TextField, Tick
from tablemgr_ui.shell.session import Session


class RulingDialog(Dialog):
    """Rules on the round's open case, opening one if need be. `script` is a what-if's corrected round."""

    def __init__(
        self,
        over: QWidget,
        session: Session,
        replay: Replay,
        box: int = 0,
        script: Script = (),
        done: Callable[[], object] = lambda: None,
    ) -> None:
        assert replay.history is not None
        self._session, self._replay, self._history = session, replay, replay.history
        self._script, self._done, self._case = script, done, replay.history.open_case
        self._lines = {line.wager.key: line for line in replay.lines()}
        self._paid: dict[WagerKey, Cents] = {}
        top, self._money, bottom = Form(), Form(4), Form()
        self.claim = TextField(longest=LONGEST_NOTE)
        if self._case is None:
            top.add(_("The claim"), self.claim)
        kinds = {kind: ruling_text(*kind) for kind in possible_rulings(self._history, corrected=bool(script))}
        self.kind = top.add(_("Ruling"), Choice(kinds))
        wagers = {
            key: labelled(f"{line.place} · {line.who} · {line.kind}", line.due)
            for key, line in self._lines.items()
        }
        claimant = self._case.bettor if self._case else ""
        first = next((key for key in wagers if key[2] == claimant or (key[0] == box and not claimant)), None)
        self.wager = self._money.add(_("Wager"), Choice(wagers, first), span=2)
        self.direction = self._money.add(_("The chips"), Choice({1: _("Paid"), -1: _("Taken")}))
        self.amount = self._money.add(_("Amount"), AmountField())
        self._hint = Label(kind="small", wrap=True)
        self.pay_now = Tick(_("The chips move now, at this table. Otherwise they stay owing."), True)
        self.reason = bottom.add(_("Reason"), TextField(longest=LONGEST_NOTE))
        self.effect = Label(kind="strong", wrap=True)
        if self._case:
            title = _("Rule on case {number}").format(number=self._case.number)
            head = [Label(session.pit.books.note(self._case.note), "muted", wrap=True)]
        else:
            title, head = _("Rule on round {number}").format(number=replay.original.number), []
        parts = *head, top, self._money, self._hint, self.pay_now, bottom, self.effect
        super().__init__(over, title, *parts, accept=_("Give the ruling"), width=780)
        self.kind.currentIndexChanged.connect(self._kind_changed)
        self.wager.currentIndexChanged.connect(self._wager_changed)
        self.amount.textEdited.connect(self._amount_changed)
        self.direction.activated.connect(self._amount_changed)
        self.pay_now.toggled.connect(self._show_effect)
        self._kind_changed()

    def _kind_changed(self) -> None:
        verdict, fault = self.kind.value()
        asks = bool(self._lines) and (verdict == "payment" or (verdict, fault) == ("corrected", "payment"))
        for widget in (self._money, self._hint):
            widget.setVisible(asks)
        self._hint.setText(
            _("What management pays this bettor, beyond the result.")
            if verdict == "payment"
            else _(
                "What this wager really got at the time, without its stake. Choose each wager that was wrong."
            )
        )
        self.direction.setEnabled(verdict != "payment")
        self.pay_now.setVisible(fault == "payment")
        self._wager_changed()

    def _wager_changed(self) -> None:
        if self._lines:
            key, by_decision = self.wager.value(), self.kind.value()[0] == "payment"
            paid = self._paid.get(key, self._lines[key].paid)
            self.direction.set_value(-1 if paid < 0 and not by_decision else 1)
            self.amount.set_value(None if by_decision else abs(paid))
        self._show_effect()

    def _amount_changed(self) -> None:
        if self.kind.value()[0] != "payment" and (amount := self.amount.so_far()) is not None:
            self._paid[self.wager.value()] = self.direction.value() * amount
        self._show_effect()

    def ruling(self) -> Ruling:
        verdict, fault = self.kind.value()
        paid = self._paid if (verdict, fault) == ("corrected", "payment") else {}
        bettor = self.wager.value()[2] if self._money.isVisibleTo(self) else ""
        amount = self.amount.so_far() or 0 if verdict == "payment" else 0
        return Ruling(verdict, fault, self._script, paid, bettor, amount, self.pay_now.isChecked())

    def _show_effect(self) -> None:
        ruling = self.ruling()
        try:
            self.effect.setText(
                "\n".join(effect_lines(self._replay, ruling, effect_of(self._history, ruling)))
            )
            self.effect.set_tone("active")
        except TablemgrError as error:
            self.effect.setText(str(error))
            self.effect.set_tone("push")

    def submit(self) -> None:
        session, case = self._session, self._case
        claim = "" if case else self.claim.required()
        if self._money.isVisibleTo(self):
            self.amount.value()
        ruling, reason = self.ruling(), self.reason.required()

        def rule() -> None:
            if case:
                session.pit.cases.rule(case.id, ruling, reason, session.shift)
            else:
                session.pit.cases.open_and_rule(self._history, claim, ruling, reason, session.shift)

        session.write(
            self,
            rule,
            lambda _result: self._done(),
            what=f"{self.title.text()}\n{self.kind.currentText()}.\n{self.effect.text()}\n{reason}",
        )
