"""Corrects the server's staff, players and notes, which are outside the chain, as their entries arrive."""

from collections.abc import Sequence
from typing import Any, assert_never

from sqlalchemy import Table, bindparam

from tablemgr.journal import schema
from tablemgr.journal.postgres import Server
from tablemgr.pit.copies import Rows
from tablemgr.store import events

_OF_A_PLAYER = "name", "card", "folded", "erased"
_CORRECT_PLAYER = schema.players.update().where(
    schema.players.c.id == bindparam("player"), ~schema.players.c.erased
)


def change_row(server: Server, event: events.PeopleEvent | events.NoteChanged, rows: Rows) -> None:
    """Updates only the event's own columns, so that two stations' changes to one person both stand."""

    def change(table: Table, row_id: str, names: Sequence[str], *unless_erased: Any) -> None:
        for row in (each for each in rows.get(table.name, ()) if each["id"] == row_id):
            values = {name: row[name] for name in names}
            server.connection.execute(
                table.update().where(table.c.id == row_id, *unless_erased).values(values)
            )

    match event:
        case events.StaffSet():
            change(schema.staff, event.staff, ("role", "active"))
        case events.StaffRenamed():
            change(schema.staff, event.staff, ("name",))
        case events.LanguageChosen():
            change(schema.staff, event.staff, ("language",))
        case events.PinSet():
            change(schema.staff, event.staff, ("pin_hash",))
        case events.PlayerChanged():
            change(schema.players, event.player, _OF_A_PLAYER, ~schema.players.c.erased)
        case events.PlayersImported():
            corrected = set(event.players if event.corrected else ())
            for row in (each for each in rows.get(schema.players.name, ()) if each["id"] in corrected):
                server.run(
                    _CORRECT_PLAYER, {"player": row["id"], **{name: row[name] for name in _OF_A_PLAYER}}
                )
        case events.NoteChanged():
            change(schema.notes, event.target, ("text",), schema.notes.c.text != "")
        case events.LicenceSet() | events.PlayerMerged() | events.PlayerMarked() | events.IdentityChecked():
            pass
        case events.SignedIn():
            pass
        case _:
            assert_never(event)
