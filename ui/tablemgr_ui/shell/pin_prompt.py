"""Asks for somebody's PIN. It takes every key, so that a PIN never becomes cards."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from tablemgr.games.prompt import PLUS, UNDO
from tablemgr.i18n import _
from tablemgr.store.rows import Staff
from tablemgr_ui.kit import Choice, Dialog, Form, Label, PinField, column, row
from tablemgr_ui.kit.keyboard import number_pad
from tablemgr_ui.system.keymap import table_key


class PinPrompt(Dialog):
    """A choice of person and a PIN. `check(staff id, PIN)` raises a user's error to keep it open."""

    def __init__(
        self,
        over: QWidget,
        title: str,
        people: Sequence[Staff],
        check: Callable[[str, str], object],
        *,
        what: str = "",
        text: str = "",
        accept: str = "",
        first: str = "",
        cancellable: bool = True,
    ) -> None:
        self._check = check
        form = Form()
        hint = _("+ chooses the next person") if len(people) > 1 else ""
        self.person = form.add(_("Name"), Choice({one.id: one.name for one in people}, first), hint=hint)
        self.pin = form.add(_("PIN"), PinField())
        self.pin.removeAction(self.pin.keyboard_action)
        above = [Label(what, "strong", wrap=True)] if what else []
        words = [Label(text, wrap=True)] if text else []
        sides = row(column(*words, form, None), number_pad("7894561230", 68), gap=22)
        sides.setStretch(0, 1)
        cancel = None if cancellable else ""
        super().__init__(over, title, *above, sides, accept=accept or _("Approve"), cancel=cancel, width=600)
        for field in (self.person, self.pin):
            field.installEventFilter(self)
        self.person.activated.connect(lambda: self.pin.setFocus())

    def take_focus(self) -> None:
        self.pin.setFocus()

    def submit(self) -> None:
        pin = self.pin.required()
        self.pin.clear()
        self.pin.setFocus()
        self._check(self.person.value(), pin)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if (
            watched in (self.person, self.pin)
            and isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.KeyPress
        ):
            if event.isAutoRepeat():
                return True
            key = table_key(event)
            if key.isdigit():
                self.pin.setFocus()
                self.pin.insert(key)
            elif key == PLUS:
                self.person.choose_next()
            elif event.text() == "-" and not self.pin.text():
                self.reject()  # a keypad has no Esc
            elif key == UNDO:
                self.pin.backspace()
            return key.isdigit() or key in (PLUS, UNDO)
        return super().eventFilter(watched, event)
