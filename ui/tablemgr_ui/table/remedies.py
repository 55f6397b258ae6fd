"""The dialog that records a ruling of management's, chosen from the table's menu."""

from collections.abc import Callable
from typing import TypeAlias

from PySide6.QtWidgets import QWidget

from tablemgr.errors import Refusal
from tablemgr.i18n import _
from tablemgr.pit.shift import Shift
from tablemgr.play.keypad import Keypad
from tablemgr.play.remedies import Decide, PayByDecision
from tablemgr.store import checks
from tablemgr_ui.kit import Dialog, Form, Label, TextField
from tablemgr_ui.shell.session import Session

Decision: TypeAlias = Decide | PayByDecision


class DecisionDialog(Dialog):
    """Asks for the ruling's reason in writing, and then for its approval."""

    def __init__(
        self, over: QWidget, session: Session, keypad: Keypad, decision: Decision, done: Callable[[], object]
    ) -> None:
        self._session, self._keypad, self._decision, self._done = session, keypad, decision, done
        form = Form()
        self.reason = form.add(_("Why?"), TextField(longest=checks.LONGEST_NOTE))
        what = Label(decision.what, "strong", wrap=True)
        super().__init__(over, _("Management's ruling"), what, form, accept=_("Record"), width=620)

    def submit(self) -> None:
        shift, reason = self._session.shift, checks.reason(self.reason.required())
        assert shift is not None
        self._session.write(
            self,
            lambda: self._record(shift, reason),
            lambda _result: self._done(),
            what=f"{self._decision.what}\n{reason}",
        )

    def _record(self, shift: Shift, reason: str) -> None:
        decision = self._decision
        if isinstance(decision, PayByDecision):
            shift.float.adjust("payment", decision.amount, decision.bettor, reason, decision.round)
        elif self._keypad.perform(decision.action).sound == "refused":
            raise Refusal(self._keypad.screen().refusal)
        else:
            self._session.pit.notes.add_note(shift.id, reason, decision.round)
