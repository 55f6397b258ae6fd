"""Saves what an imported list changes: all of it, or nothing."""

from typing import Any, NamedTuple

from msgspec.structs import asdict
from sqlalchemy import func, select

from tablemgr.errors import Refusal
from tablemgr.i18n import _
from tablemgr.journal import schema
from tablemgr.journal.columns import new_id
from tablemgr.journal.database import Database
from tablemgr.pit.access import Access, Permission, PitPart
from tablemgr.pit.players import PlayerRecords, stored_row
from tablemgr.pit.staff import StaffRecords
from tablemgr.store.entries import payload_start
from tablemgr.store.events import IMPORTED_AT_ONCE, AnyEvent, LicenceSet, PlayersImported, Role, StaffSet
from tablemgr.store.rows import Player, Staff
from tablemgr.store.writer import Writer

_entries = schema.entries.c
_PUT_PLAYER = schema.players.insert().prefix_with("OR REPLACE")


class StaffChange(NamedTuple):
    id: str
    """Empty for somebody new."""
    name: str
    role: Role
    licence: str


class Changes(NamedTuple):
    """Checked already. The players are rows as stored, so that the window has only to save them."""

    arrival: int
    """The last entry when the list was compared with the records."""
    added: list[dict[str, Any]]
    corrected: list[dict[str, Any]]
    staff: list[StaffChange]

    def add(self, player: Player) -> None:
        self.added.append(stored_row(player))

    def correct(self, player: Player) -> None:
        self.corrected.append(stored_row(player))


class OutOfDate(Refusal):
    """People have changed since the list was compared with the records, so it must be compared again."""


def last_arrival(database: Database) -> int:
    return int(database.value(select(func.max(_entries.arrival))) or 0)


class Imports(PitPart):
    def __init__(self, writer: Writer, access: Access, staff: StaffRecords, players: PlayerRecords) -> None:
        super().__init__(writer, access)
        self._staff, self._players = staff, players

    def save(self, changes: Changes) -> None:
        author = self._access.require(Permission.MANAGE).id
        about = _entries.payload.startswith(payload_start("staff." if changes.staff else "player."))
        with self._writer.transaction() as connection:
            if connection.scalar(select(_entries.arrival).where(_entries.arrival > changes.arrival, about)):
                raise OutOfDate(
                    _("The records have changed since the list was read. Check it again."), "import"
                )
            self._save_players(changes, author)
            self._save_staff(changes.staff, author)
        self._players.forget_names()
        if changes.corrected:
            self._writer.database.scrub()

    def _save_players(self, changes: Changes, author: str) -> None:
        database, events = self._writer.database, []
        for rows, corrected in ((changes.added, False), (changes.corrected, True)):
            for first in range(0, len(rows), IMPORTED_AT_ONCE):
                ids = tuple(row["id"] for row in rows[first : first + IMPORTED_AT_ONCE])
                events.append(PlayersImported(ids, corrected))
            database.run_many(_PUT_PLAYER, rows)
        self._writer.save(events, author)

    def _save_staff(self, changes: list[StaffChange], author: str) -> None:
        events: list[AnyEvent] = []
        for change in changes:
            if change.id:
                self._staff.change(change.id, role=change.role, licence=change.licence)
        for change in changes:
            if not change.id:
                person = Staff(new_id(), change.name, change.role, True, "")
                self._writer.database.connection.execute(
                    schema.staff.insert(), {**asdict(person), "pin_hash": ""}
                )
                events.append(StaffSet(person.id, person.role))
                if change.licence:
                    events.append(LicenceSet(person.id, note=self._writer.keep_note(change.licence)))
        self._writer.save(events, author)
