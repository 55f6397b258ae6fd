"""Choosing a PIN, changing one's own PIN and language, and what to do about a forgotten PIN."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLayout, QWidget

from tablemgr import home
from tablemgr.i18n import _
from tablemgr.store.text import words
from tablemgr_ui.kit import Button, Card, Dialog, Form, Label, NoticeBar, PinField, column, row
from tablemgr_ui.kit.basics import ENTER_KEYS
from tablemgr_ui.shell.session import Session
from tablemgr_ui.system.language import personal_choice


class NewPin:
    """A new PIN, keyed twice in a form so that a slip of the finger locks nobody out."""

    def __init__(self, form: Form, label: str) -> None:
        self.first = form.add(label, PinField(), hint=_("4 to 12 digits"))
        self.again = form.add(_("The same again"), PinField())

    def value(self) -> str:
        pin = self.first.required()
        if self.again.required() != pin:
            self.again.refuse(_("The two PINs differ"))
        return pin


def to_empty_field(event: QKeyEvent, *fields: PinField) -> bool:
    """On Enter, moves the focus to the first empty field, since a keypad has no Tab. True if it did."""
    empty = [field for field in fields if not field.text()]
    if event.key() in ENTER_KEYS and empty and not empty[0].hasFocus():
        empty[0].setFocus(Qt.FocusReason.TabFocusReason)
        return True
    return False


def recovery_advice(database: Path) -> QLayout:
    elsewhere = "" if database == home.default_database() else f' --database "{database}"'
    line = Label(f"tablemgr recover-pin{elsewhere}", "strong", wrap=True)
    line.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return column(
        Label(_("A manager gives anyone a new PIN in Settings, under Staff."), wrap=True),
        Label(_("If no manager can sign in, close this window and run:"), wrap=True),
        line,
        Label(_("That leaves a mark in the record, which waits for approval."), "muted", wrap=True),
    )


def show_recovery(over: QWidget, database: Path) -> None:
    Dialog(over, _("A forgotten PIN"), recovery_advice(database), width=620).open()


class OwnPinPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self.notice, self.who = session, NoticeBar(), Label(kind="muted", wrap=True)
        form = Form()
        self.current = form.add(_("Current PIN"), PinField())
        self.new = NewPin(form, _("New PIN"))
        self.save_button = Button(_("Change my PIN"), self._save, "primary")
        spoken = Form()
        self.language = spoken.add(_("Language"), personal_choice())
        self.language.activated.connect(self._choose_language)
        sides = row(
            Card(_("Your PIN"), self.who, form, self.notice, row(None, self.save_button)),
            column(
                Card(_("Your language"), spoken),
                Card(_("A forgotten PIN"), recovery_advice(session.pit.path)),
                None,
            ),
        )
        sides.setStretch(0, 1)
        sides.setStretch(1, 1)
        self.setLayout(column(sides, None))
        self.setFocusProxy(self.current)

    def refresh(self) -> None:
        for field in (self.current, self.new.first, self.new.again):
            field.clear()
        self.notice.clear()
        if user := self._session.pit.access.user:
            self.who.setText(f"{user.name} · {_(words.ROLES[user.role])}")
            self.language.set_value(user.language)

    def _choose_language(self) -> None:
        pit, language = self._session.pit, self.language.value()
        with self.notice.catching():
            self._session.write(self, lambda: pit.staff.change(pit.access.require().id, language=language))

    def _save(self) -> None:
        with self.notice.catching():
            current, new = self.current.required(), self.new.value()
            self.current.setFocus(Qt.FocusReason.TabFocusReason)
            self._session.write(self, lambda: self._session.pit.staff.change_own_pin(current, new))
            self.notice.say(_("Your PIN has been changed."), "pay")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER_KEYS or event.isAutoRepeat():
            event.ignore()
        elif not to_empty_field(event, self.current, self.new.first, self.new.again):
            self._save()
