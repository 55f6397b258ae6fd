"""Compares the staff list, which decides who may do what, with the chain's record of each role."""

from tablemgr.i18n import _
from tablemgr.journal.chain import Stored
from tablemgr.review.findings import Finding, Unsound
from tablemgr.store.books import Books
from tablemgr.store.events import Role, StaffSet
from tablemgr.store.text.words import ROLES


class StaffCheck:
    def __init__(self, books: Books, shared: bool) -> None:
        """`shared` says that several stations write to these records."""
        self._books, self._shared = books, shared
        self._last_to_arrive: dict[str, StaffSet] = {}
        self._last_by_clock: dict[str, tuple[int, StaffSet]] = {}

    def take(self, entry: Stored, event: StaffSet) -> None:
        self._last_to_arrive[event.staff] = event
        if entry.at >= self._last_by_clock.get(event.staff, (entry.at,))[0]:
            self._last_by_clock[event.staff] = entry.at, event

    def finish(self) -> None:
        listed = {person.id: person for person in self._books.staff()}
        for person in listed.values():
            if (last := self._last_to_arrive.get(person.id)) is None:
                raise self._unsound(
                    _("{name} is on the staff list, but no entry put them there."), person.name
                )
            # Two stations' changes may cross, and a restored server is sent them in any order.
            allowed = [last, self._last_by_clock[person.id][1]] if self._shared else [last]
            if all((event.role, event.active) != (person.role, person.active) for event in allowed):
                text = _("The staff list has {name} as “{found}”, but the entries make it “{wanted}”.")
                found, wanted = _standing(person.role, person.active), _standing(last.role, last.active)
                raise self._unsound(text, person.name, found=found, wanted=wanted)
        for missing in sorted(self._last_to_arrive.keys() - listed.keys()):
            raise self._unsound(
                _("The staff list has lost a person whom the entries name ({name})."), missing
            )

    def _unsound(self, text: str, name: str, **values: str) -> Unsound:
        text = text.format(name=name, **values)
        if self._shared:
            text += " " + _("If entries are still on their way, verify again once they have arrived.")
        return Unsound(Finding("staff", text))


def _standing(role: Role, active: bool) -> str:
    return _(ROLES[role]) if active else _("{role}, deactivated").format(role=_(ROLES[role]))
