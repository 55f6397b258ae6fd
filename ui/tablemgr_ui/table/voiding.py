"""Asks why a round is voided, where that gives back money that bettors had lost."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from tablemgr.errors import Refusal
from tablemgr.games.commands import Void
from tablemgr.games.prompt import PLUS
from tablemgr.i18n import N_, _
from tablemgr.pit.shift import Shift
from tablemgr.play.keypad import Keypad
from tablemgr.play.requests import Intervene
from tablemgr.play.screen import Response
from tablemgr.store.text.changes import void_text
from tablemgr.store.text.timeline import joined
from tablemgr_ui.kit import Choice, Dialog, Form, Label, TextField
from tablemgr_ui.shell.session import Session
from tablemgr_ui.system.keymap import table_key

_USUAL_REASONS = (
    N_("The cards were misdealt"),
    N_("It was keyed, but never dealt"),
    N_("It was keyed too wrongly to mend"),
    N_("A supervisor said to void it"),
)


class VoidReasonDialog(Dialog):
    """A keypad alone can answer it, but Enter alone cannot."""

    def __init__(
        self,
        over: QWidget,
        session: Session,
        shift: Shift,
        keypad: Keypad,
        done: Callable[[Response], object],
    ) -> None:
        self._session, self._shift, self._keypad, self._done = session, shift, keypad, done
        keyed, form = shift.table.shown, Form()
        reasons = {"": _("Another reason, written below")} | {_(each): _(each) for each in _USUAL_REASONS}
        self.usual = form.add(
            _("Why?"), Choice(reasons), hint=_("+ chooses the next reason, and − goes back")
        )
        self.written = form.add(_("In your own words"), TextField(longest=1000))
        super().__init__(
            over,
            _("Void round {number}?").format(number=keyed.number),
            Label(void_text(keyed), "strong", wrap=True),
            form,
            accept=_("Void it"),
            width=620,
        )
        self.usual.installEventFilter(self)

    def submit(self) -> None:
        reason = joined(self.usual.value(), self.written.text())

        def void() -> Response:
            with self._shift.voiding_because(reason):
                response = self._keypad.perform(Intervene((Void(),)))
            if response.sound == "refused":
                raise Refusal(self._keypad.screen().refusal)
            return response

        self._session.write(self, void, self._done)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self.usual and isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if table_key(event) == PLUS:
                self.usual.choose_next()
                return True
            if event.text() == "-":
                self.reject()  # a keypad has no Esc
                return True
        return super().eventFilter(watched, event)
