"""The staff: adding people, their roles and PINs, and leavers."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from tablemgr.i18n import N_, _, labelled
from tablemgr.pit.access import Permission
from tablemgr.store.events import Role
from tablemgr.store.rows import Staff
from tablemgr.store.text import words
from tablemgr_ui.importing.button import ImportButton
from tablemgr_ui.kit import (
    Button,
    Card,
    Choice,
    Dialog,
    Form,
    Label,
    ListColumn,
    NoticeBar,
    TableView,
    TextField,
    column,
    row,
)
from tablemgr_ui.shell.session import Session
from tablemgr_ui.staff.pins import NewPin, to_empty_field
from tablemgr_ui.system.language import personal_choice

_LICENCE_COLUMN = 3
_MAY: dict[Role, str] = {
    "trainee": N_("Trains, and never works at a live table"),
    "dealer": N_("Deals, counts the float, and records buy-ins and tips"),
    "supervisor": N_("Deals, approves, reads reports and amends closed shifts"),
    "manager": N_("Supervises, and manages the staff and the settings of the house"),
    "auditor": N_("Reads everything, changes nothing, and signs each gaming day off"),
}


class SecondSignerDialog(Dialog):
    def __init__(self, over: QWidget, session: Session, person: Staff) -> None:
        self._session = session
        text = _(
            "{name} can sign too. With this setting off, a fill, a credit and a close need two people, and"
            " nobody approves their own entry: it waits for another supervisor."
        ).format(name=person.name)
        title = _("Turn off “one-person house”?")
        super().__init__(
            over, title, Label(text, wrap=True), accept=_("Turn it off"), cancel=_("Keep it on"), width=600
        )

    def submit(self) -> None:
        pit = self._session.pit
        self._session.write(self, lambda: pit.set_house(replace(pit.house, one_person=False)))


def _save_person(over: QWidget, session: Session, action: Callable[[], Staff]) -> None:
    outgrown = session.pit.staff.one_person_outgrown
    already = outgrown()

    def saved(person: Staff) -> None:
        if outgrown() and not already and session.pit.access.may(Permission.MANAGE):
            SecondSignerDialog(over, session, person).open()

    session.write(over, action, saved)


class PersonDialog(Dialog):
    def __init__(self, over: QWidget, session: Session, person: Staff | None) -> None:
        self._session, self._person = session, person
        form, roles = Form(2), {role: _(words.ROLES[role]) for role in _MAY}
        self.name = form.add(_("Name"), TextField(person.name if person else ""))
        self.role = form.add(_("Role"), Choice(roles, person.role if person else "dealer"))
        self.language = form.add(_("Language"), personal_choice(person.language if person else ""))
        licence = session.pit.books.licences().get(person.id, "") if person else ""
        self.licence = form.add(_("Licence number"), TextField(licence, _("If they have one")))
        self.pin = None if person else NewPin(form, _("Their PIN"))
        self.may = Label(kind="muted", wrap=True)
        title = _("Change details") if person else _("Add someone to the staff")
        super().__init__(over, title, form, self.may, accept=_("Save"), width=600)
        self.role.currentIndexChanged.connect(self._describe)
        self._describe()

    def _describe(self) -> None:
        self.may.setText(labelled(self.role.currentText(), _(_MAY[self.role.value()])))

    def submit(self) -> None:
        staff, person = self._session.pit.staff, self._person
        name, role, pin = self.name.required(), self.role.value(), self.pin.value() if self.pin else ""
        language, licence = self.language.value(), self.licence.text()
        if person:
            _save_person(
                self,
                self._session,
                lambda: staff.change(person.id, name=name, role=role, language=language, licence=licence),
            )
        else:
            _save_person(self, self._session, lambda: staff.add(name, role, pin, language, licence))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not (self.pin and to_empty_field(event, self.pin.first, self.pin.again)):
            super().keyPressEvent(event)


class PinDialog(Dialog):
    def __init__(self, over: QWidget, session: Session, person: Staff, notice: NoticeBar) -> None:
        self._session, self._person, self._notice = session, person, notice
        form = Form(2)
        self.pin = NewPin(form, _("New PIN"))
        text = Label(_("Let them key it themselves."), "muted")
        super().__init__(
            over, _("A new PIN for {name}").format(name=person.name), text, form, accept=_("Save")
        )

    def submit(self) -> None:
        pin = self.pin.value()

        def give() -> Staff:
            self._session.pit.staff.set_pin(self._person.id, pin)
            return self._person

        _save_person(self, self._session, give)
        self._notice.say(_("{name} has a new PIN.").format(name=self._person.name), "pay")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not to_empty_field(event, self.pin.first, self.pin.again):
            super().keyPressEvent(event)


class StaffPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self.notice = session, NoticeBar()
        self._licences: dict[str, str] = {}
        self._without_pin: set[str] = set()
        columns: list[ListColumn[Staff]] = [
            ListColumn(_("Name"), lambda one: one.name),
            ListColumn(_("Role"), lambda one: _(words.ROLES[one.role])),
            ListColumn(
                _("Status"),
                self._status,
                tone=lambda one: "pay" if one.active and one.id not in self._without_pin else "warning",
            ),
            ListColumn(_("Licence number"), lambda one: self._licences.get(one.id, "")),
            ListColumn(_("What they do"), lambda one: _(_MAY[one.role]) if one.active else "", stretch=True),
        ]
        self.people = TableView(_("Staff"), columns)
        self.add_button = Button(
            _("Add someone"), lambda: PersonDialog(self, session, None).open(), "primary"
        )
        self.import_button = ImportButton(self, session, "staff", self.notice)
        self.change_button = Button(_("Change details"), self._change)
        self.pin_button = Button(_("New PIN"), self._new_pin)
        self.active_button = Button(_("Deactivate"), self._toggle_active)
        buttons = row(
            self.add_button, self.import_button, None, self.change_button, self.pin_button, self.active_button
        )
        self.setLayout(column(self.notice, Card("", buttons, self.people)))
        self.setFocusProxy(self.people)
        self.people.chosen.connect(self._enable_buttons)
        self.people.opened.connect(self._change)

    def refresh(self) -> None:
        known, chosen = {one.id for one in self.people.records.rows}, self.people.current()
        people = sorted(self._session.pit.books.staff(), key=lambda one: not one.active)
        ids = [one.id for one in people]
        wanted = [one for one in ids if one not in known] or ([chosen.id] if chosen else ids)
        self._licences = self._session.pit.books.licences()
        self._without_pin = self._session.pit.books.without_pin()
        self.people.setColumnHidden(_LICENCE_COLUMN, not self._licences)
        self.people.records.set_rows(people)
        self.people.selectRow(ids.index(wanted[0]))
        self.notice.clear()
        if self._session.pit.staff.one_person_outgrown():
            text = _(
                "This is set as a one-person house, so a supervisor signs alone and approves their own "
                "entries. Change that under House."
            )
            self.notice.say(text, "warning")

    def _status(self, person: Staff) -> str:
        if not person.active:
            return _("Deactivated")
        return _("No PIN yet") if person.id in self._without_pin else _("Active")

    def _enable_buttons(self, person: Staff) -> None:
        self.active_button.setText(_("Deactivate") if person.active else _("Reactivate"))
        self.pin_button.setEnabled(person.active)

    def _change(self) -> None:
        if person := self.people.current():
            PersonDialog(self, self._session, person).open()

    def _new_pin(self) -> None:
        if person := self.people.current():
            PinDialog(self, self._session, person, self.notice).open()

    def _toggle_active(self) -> None:
        if (person := self.people.current()) is None:
            return
        session = self._session

        def toggle(over: QWidget) -> None:
            _save_person(over, session, lambda: session.pit.staff.change(person.id, active=not person.active))

        if not person.active:
            with self.notice.catching():
                toggle(self)
            return
        text = _("They can no longer sign in or approve. Their name stays on all that they recorded.")
        dialog: Dialog = Dialog(
            self,
            _("Deactivate {name}?").format(name=person.name),
            Label(text, wrap=True),
            accept=_("Deactivate"),
            on_accept=lambda: toggle(dialog),
        )
        dialog.open()
