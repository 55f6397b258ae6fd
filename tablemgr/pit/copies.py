"""What a station copies from the server, and how it joins the station's own records."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple, TypeAlias

from sqlalchemy import Table, Update, bindparam, or_, select

from tablemgr.journal import chain, schema
from tablemgr.journal.chain import Stored
from tablemgr.journal.columns import ALPHABET
from tablemgr.journal.database import Database
from tablemgr.journal.errors import Damaged
from tablemgr.store import derived, events, projection
from tablemgr.store.entries import decode, payload_start, tag_of
from tablemgr.store.membership import last_number, last_slip, series, station_number

Rows: TypeAlias = dict[str, list[dict[str, Any]]]
"""Database rows, by the name of their table."""

CITED = (schema.staff, schema.players, schema.notes)
"""The tables outside the chain whose rows travel with the entries that cite them."""
_ID = re.compile(f'"([{ALPHABET}]{{12}})"')
_OF_A_ROUND, _OF_AN_IMPORT = payload_start("round."), payload_start(tag_of(events.PlayersImported))
_CHANGING_CITED = ("staff.", "player.", tag_of(events.NoteChanged))
_entries = schema.entries


class Copy(NamedTuple):
    entry: Stored
    previous: bytes


class Take(NamedTuple):
    """Tells a station to take up a table that was given to it, as it now has all the server's entries."""

    table: str
    move: str
    after: str


class Delivery(NamedTuple):
    """One batch from the server, which is saved whole or not at all."""

    copies: list[Copy]
    rows: Rows
    set_aside: list[dict[str, Any]]
    facts: dict[str, str]
    sent: int
    """The server had this station's own stream up to here when `rows` were read."""
    take: Take | None = None


def cited_ids(entries: Iterable[Stored]) -> set[str]:
    beside_rounds = (each for each in entries if not each.payload.startswith(_OF_A_ROUND))
    return {found for entry in beside_rounds for found in _ID.findall(entry.payload)}


def count_fitting(entries: Sequence[Stored], most_players: int) -> int:
    """How many of the first entries can travel together, if they may bring only so many imported players."""
    imports = [at for at, entry in enumerate(entries) if entry.payload.startswith(_OF_AN_IMPORT)]
    return next(iter(imports[most_players // events.IMPORTED_AT_ONCE :]), len(entries))


def cited_rows(database: Database, entries: Iterable[Stored]) -> Rows:
    if not (ids := cited_ids(entries)):
        return {}
    with database.snapshot():
        return {table.name: rows for table in CITED if (rows := database.rows_by_id(table, ids))}


def is_erased(row: dict[str, Any]) -> bool:
    return bool(row.get("erased")) or row.get("text") == ""


_HELD = select(_entries.c.arrival).where(
    _entries.c.stream == bindparam("s"), _entries.c.sequence == bindparam("n")
)
_ADD, _ADD_COPY = _entries.insert(), schema.copies.insert()


def store(database: Database, own_stream: str, delivery: Delivery) -> bool:
    """Saves a delivery, in the caller's transaction. True if a replaced name or note must be scrubbed."""
    replaced = _store_rows(database, own_stream, delivery)
    if delivery.set_aside:
        _set_aside(database, delivery.set_aside)
    for entry, previous in delivery.copies:
        if database.run(_HELD, {"s": entry.stream, "n": entry.sequence}).fetchone():
            continue
        if not chain.follows(previous, entry):
            raise Damaged(database.path)
        row = entry._asdict()
        del row["arrival"]
        arrival = database.run(_ADD, row).lastrowid
        database.run(_ADD_COPY, {"stream": entry.stream, "sequence": entry.sequence, "previous": previous})
        projection.project(database, entry._replace(arrival=arrival), decode(entry.payload, database.path))
    for name, value in delivery.facts.items():
        database.set_fact(name, value)
    return replaced


@cache
def _update(table: Table) -> Update:
    return table.update().where(table.c.id == bindparam("own"))


def _store_rows(database: Database, own_stream: str, delivery: Delivery) -> bool:
    if not delivery.rows:
        return False
    # A change made here and not yet sent must not be overwritten. Its row comes back once it has been.
    later = chain.STORED.where(
        _entries.c.stream == own_stream,
        _entries.c.sequence > delivery.sent,
        or_(*(_entries.c.payload.startswith(payload_start(tag)) for tag in _CHANGING_CITED)),
    )
    execute, replaced = database.connection.execute, False
    unsent = cited_ids(map(Stored._make, execute(later)))
    for name, rows in delivery.rows.items():
        table = schema.metadata.tables[name]
        here = table.select().where(table.c.id.in_([row["id"] for row in rows]))
        known = {held.id: held for held in execute(here)}
        if new := [row for row in rows if row["id"] not in known]:
            execute(table.insert(), new)
        for row in rows:
            held = known.get(row["id"])
            if held and held._asdict() != row and (row["id"] not in unsent or is_erased(row)):
                execute(_update(table), {**row, "own": row["id"]})
                replaced |= table in CITED
                if table is schema.staff and held.pin_hash != row["pin_hash"]:
                    execute(schema.wrong_pins.delete().where(schema.wrong_pins.c.staff == row["id"]))
    return replaced


def _set_aside(database: Database, marks: list[dict[str, Any]]) -> None:
    """Takes the entries out of the derived tables, so that the station agrees with the server."""
    execute, shifts, reaches_further = database.connection.execute, set(), False
    _keep_numbers_used(database)
    execute(schema.set_aside.insert().prefix_with("OR IGNORE"), marks)
    for mark in marks:
        place = _entries.c.stream == mark["stream"], _entries.c.sequence == mark["sequence"]
        for entry in map(Stored._make, execute(chain.STORED.where(*place))):
            shifts.add(entry.shift)
            event = decode(entry.payload, database.path)
            reaches_further |= isinstance(event, events.TermsSet | events.BettorNamed)
    movements = derived.movements.c
    across = (movements.shift.in_(shifts) | movements.round_shift.in_(shifts)) & (
        movements.round_shift != movements.shift
    )
    if reaches_further or database.value(select(movements.id).where(across, movements.round_shift != "")):
        projection.rebuild(database, chain.counted(database))
        return
    for shift in shifts:
        derive_again(database, shift)


def _keep_numbers_used(database: Database) -> None:
    """Remembers the last slip, shift and case numbers: one that is set aside may have been printed."""
    own = series(station_number(database))
    for table in (derived.shifts, derived.cases):
        database.set_fact(f"last-of-{table.name}", str(last_number(database, table, own)))
    database.set_fact("last-slip", last_slip(database, database.fact("stream")))


def derive_again(database: Database, shift: str) -> None:
    """Rebuilds one shift's derived rows: much quicker than all, if its entries changed no other."""
    execute, shifts = database.connection.execute, derived.shifts
    if (row := execute(shifts.select().where(shifts.c.id == shift)).first()) is None:
        return
    execute(shifts.delete().where(shifts.c.id == shift))
    for table in derived.metadata.tables.values():
        if "shift" in table.c:
            execute(table.delete().where(table.c.shift == shift))
    own = chain.COUNTED.where(_entries.c.arrival >= row.arrival, _entries.c.shift == shift)
    for entry in chain.everything(database, among=own):
        projection.project(database, entry, decode(entry.payload, database.path))
    # The table may have been renamed since.
    execute(shifts.update().where(shifts.c.id == shift).values(table_name=row.table_name))
