"""Adding and changing staff. Leavers are deactivated, so that their entries keep a name."""

from typing import get_args

from msgspec.structs import asdict, replace

from tablemgr.errors import Refusal
from tablemgr.i18n import _
from tablemgr.journal.columns import new_id
from tablemgr.journal.schema import staff
from tablemgr.money import quoted
from tablemgr.pit import pins
from tablemgr.pit.access import Permission, PitPart, holds
from tablemgr.store import checks
from tablemgr.store.events import AnyEvent, LanguageChosen, LicenceSet, PinSet, Role, StaffRenamed, StaffSet
from tablemgr.store.rows import Staff


class StaffRecords(PitPart):
    def add(self, name: str, role: Role, pin: str, language: str = "", licence: str = "") -> Staff:
        """Adds a person. The very first needs nobody's permission, and is a manager."""
        first = role == "manager" and not self._books.staff()
        person = Staff(new_id(), checks.name(name), role, True, language)
        author = person if first else self._access.require(Permission.MANAGE)
        self._check(person)
        pin_hash = pins.hashed(pin)
        with self._writer.transaction() as connection:
            connection.execute(staff.insert().values(**asdict(person), pin_hash=pin_hash))
            self._writer.save([StaffSet(person.id, role)], author.id)
            self._set_licence(person.id, licence)
        return person

    def change(
        self,
        staff_id: str,
        *,
        name: str | None = None,
        role: Role | None = None,
        active: bool | None = None,
        language: str | None = None,
        licence: str | None = None,
    ) -> Staff:
        """Changes a person's details. Anyone may choose their own language; the rest is for a manager."""
        user, before = self._access.require(), self._books.person(staff_id)
        asked = {
            "name": name if name is None else checks.name(name),
            "role": role,
            "active": active,
            "language": language,
        }
        person = replace(before, **{field: value for field, value in asked.items() if value is not None})
        events: list[AnyEvent] = [StaffRenamed(staff_id)] if person.name != before.name else []
        if (person.role, person.active) != (before.role, before.active):
            events.append(StaffSet(staff_id, person.role, person.active))
        if events or user.id != staff_id:
            self._access.require(Permission.MANAGE)
        if person.language != before.language:
            events.append(LanguageChosen(staff_id))
        self._check(person)
        with self._writer.transaction() as connection:
            connection.execute(staff.update().where(staff.c.id == staff_id).values(asdict(person)))
            if events:
                self._writer.save(events, user.id)
            if licence is not None:
                self._set_licence(staff_id, licence)
        self._access.refresh()
        return person

    def _set_licence(self, staff_id: str, number: str) -> None:
        number, held = checks.name(number, optional=True), self._books.licences()
        if number == held.pop(staff_id, ""):
            return
        user = self._access.require(Permission.MANAGE)
        for other in self._books.staff(active_only=True) if number else ():
            if held.get(other.id, "").casefold() == number.casefold():
                message = _("Licence {number} belongs to {name}")
                raise Refusal(message.format(number=number, name=other.name), "licence")
        self._writer.save_with_note(LicenceSet(staff_id), number, user.id)

    def one_person_outgrown(self) -> bool:
        """Whether the house is set as run by one person, though two could sign."""
        without_pin = self._books.without_pin()
        signers = sum(holds(one, Permission.DEAL) for one in self._books.staff() if one.id not in without_pin)
        return self._books.house().one_person and signers > 1

    def _check(self, person: Staff) -> None:
        if person.role not in get_args(Role):
            raise Refusal(_("There is no role called {name}").format(name=quoted(person.role)), "role")
        if person.language:
            checks.language(person.language)
        others = [other for other in self._books.staff(active_only=True) if other.id != person.id]
        if person.active and any(other.name.casefold() == person.name.casefold() for other in others):
            message = _("Somebody on the staff is already called {name}: add an initial to tell them apart")
            raise Refusal(message.format(name=person.name), "name")
        if not any(holds(each, Permission.MANAGE) for each in [person, *others]):
            raise Refusal(_("The house must keep at least one manager"), "role")
        for table in () if holds(person, Permission.DEAL) else self._books.tables():
            if (shift := self._books.open_shift_at(table.id)) and shift.dealer == person.id:
                message = _("{name} is dealing at {table}: change the dealer first")
                raise Refusal(message.format(name=person.name, table=table.name), "role")

    def set_pin(self, staff_id: str, pin: str) -> None:
        user = self._access.require(Permission.MANAGE)
        self._set_pin(PinSet(self._books.person(staff_id).id), pin, user.id)

    def change_own_pin(self, present: str, pin: str) -> None:
        """Changes the user's PIN. It takes the present one, in case the screen was left unlocked."""
        user = self._access.identify(self._access.require().id, present)
        self._set_pin(PinSet(user.id), pin, user.id)

    def recover_pin(self, staff_id: str, pin: str) -> None:
        """Gives a locked-out manager a new PIN. Nobody vouches for it, so it leaves an exception."""
        person = self._books.person(staff_id)
        if not holds(person, Permission.MANAGE):
            message = _("{name} is not a manager: a manager can give them a new PIN")
            raise Refusal(message.format(name=person.name), "role")
        self._set_pin(PinSet(staff_id, recovered=True), pin, "")

    def _set_pin(self, event: PinSet, pin: str, author: str) -> None:
        pin_hash = pins.hashed(pin)
        with self._writer.transaction() as connection:
            connection.execute(staff.update().where(staff.c.id == event.staff).values(pin_hash=pin_hash))
            pins.forget_tries(self._writer.database, event.staff)
            self._writer.save([event], author)
