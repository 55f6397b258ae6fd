"""Adds a station's entries to the server's records: once each, in order, with their derived rows."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, assert_never

from sqlalchemy import Table, bindparam, exists, func, select
from sqlalchemy.dialects.postgresql import insert

from tablemgr.journal import chain, schema
from tablemgr.journal.chain import Stored
from tablemgr.journal.errors import Forked
from tablemgr.journal.postgres import Server
from tablemgr.pit.copies import Rows
from tablemgr.play.events import Played, Settled
from tablemgr.server import handover
from tablemgr.store import derived, events, lost, projection
from tablemgr.store.books import check_version
from tablemgr.store.entries import cite, decode
from tablemgr.store.events import AnyEvent

_entries, _aside = schema.entries, schema.set_aside
_tables, _shifts = derived.tables.c, derived.shifts.c
# Every station waits while one is in `take_in`, so an upload asks little, and that is compiled once.
_ADD = _entries.insert()
_HEAD = (
    select(_entries.c.sequence)
    .where(_entries.c.stream == bindparam("stream"))
    .order_by(_entries.c.sequence.desc())
    .limit(1)
)
_STATE = select(
    select(schema.facts.c.value).where(schema.facts.c.name == "derived").scalar_subquery(),
    chain.LAST_ARRIVAL.scalar_subquery(),
    _HEAD.scalar_subquery(),
    _HEAD.with_only_columns(_entries.c.hash).scalar_subquery(),
)
_ELSEWHERE = (_tables.moved_to != "") & (_tables.holder != bindparam("stream"))
"""Any stream deals a table until it is first given out, as its house joins."""
_TAKEN = select(_tables.id).where(_tables.id == bindparam("table"), _ELSEWHERE)
_TABLE_OF_SHIFT = select(_shifts.table_id, exists().where(_tables.id == _shifts.table_id, _ELSEWHERE)).where(
    _shifts.id == bindparam("shift")
)
_ONLY_WRITES = Played | Settled
"""Most entries. Their projection reads no reply, so a run of them can go to the server at once."""
_OF_A_PLAYER = "name", "card", "folded", "erased"
_CORRECT_PLAYER = schema.players.update().where(
    schema.players.c.id == bindparam("player"), ~schema.players.c.erased
)
_SET_ASIDE = select(_aside.c.table_id).select_from(_aside.join(_entries, schema.of_entry(_aside)))


class Upload(NamedTuple):
    """One batch for the server."""

    entries: Sequence[Stored]
    rows: Rows
    """Those that the entries cite, and those of their streams and stations."""
    awaited: Mapping[str, list[str]]
    previous: Mapping[str, bytes]
    """For each copy of a lost stream's entry, the hash that it follows."""


class Wait(Exception):
    """An entry is out of turn. `lacking` must come first. If that is empty, its shift's opening must."""

    def __init__(self, entry: Stored, lacking: str = "") -> None:
        self.entry, self.lacking = entry, lacking


def take_in(server: Server, upload: Upload) -> Wait | None:
    """Saves a batch in one transaction. It passes over entries that are there, so it can be tried again.

    Those before one that is out of turn are kept, since the other station may be waiting for them.
    """
    decoded = {cite(entry): decode(entry.payload, server.path) for entry in upload.entries}
    keys: list[tuple[Stored, AnyEvent]] = []
    with server.transaction() as connection:
        heads = {}
        for stream in {entry.stream for entry in upload.entries}:
            version, arrival, sequence, digest = server.run(_STATE, {"stream": stream}).fetchone()
            heads[stream] = sequence or 0, digest or b""
        if version != str(derived.VERSION):
            check_version(server)
        for name, rows in upload.rows.items():
            connection.execute(insert(schema.metadata.tables[name]).on_conflict_do_nothing(), rows)
        tables, wait = _TableOwners(server, upload.awaited), None
        for entry, previous in _new_entries(server, upload, heads):
            arrival += 1
            entry, event = entry._replace(arrival=arrival), decoded[cite(entry)]
            if not (is_key := previous is None and isinstance(event, _ONLY_WRITES)):
                _add_keys(server, keys)
            try:
                table_id = tables.table_moved_away(entry, event)
            except Wait as out_of_turn:
                wait = out_of_turn
                break
            if is_key and not table_id:
                keys.append((entry, event))
            else:
                _add(server, entry, event, previous, table_id, upload.rows)
        _add_keys(server, keys)
    return wait


def _add_keys(server: Server, keys: list[tuple[Stored, AnyEvent]]) -> None:
    """Saves them without waiting for each statement's reply, and empties the list."""
    if keys:
        with server.driver.pipeline():
            for entry, event in keys:
                server.run(_ADD, entry._asdict())
                projection.project(server, entry, event)
        keys.clear()


def _add(
    server: Server, entry: Stored, event: AnyEvent, previous: bytes | None, table_id: str, rows: Rows
) -> None:
    """Saves any entry. With the `table_id` of a table that its station no longer dealt, it is set aside."""
    place = {"stream": entry.stream, "sequence": entry.sequence}
    server.run(_ADD, entry._asdict())
    if previous is not None:
        server.connection.execute(schema.copies.insert().values(**place, previous=previous))
        if table_id and handover.came_before_a_move(server, entry, table_id):
            table_id = ""
    if isinstance(event, events.PeopleEvent | events.NoteChanged):
        _change_row(server, event, rows)
    if table_id:
        server.connection.execute(_aside.insert().values(**place, table_id=table_id))
    else:
        projection.project(server, entry, event)
    if isinstance(event, events.TableTaken):
        handover.set_aside_early_arrivals(server, entry, event)


def _new_entries(
    server: Server, upload: Upload, heads: dict[str, tuple[int, bytes]]
) -> Iterator[tuple[Stored, bytes | None]]:
    """Each entry that the server lacks and, unless it is its stream's next, the hash that it follows.

    Only a lost stream's entries may come out of order. Such a one must be saved before the next is asked for.
    """
    for entry in upload.entries:
        sequence, previous = heads[entry.stream]
        if entry.sequence == sequence + 1 and chain.follows(previous, entry):
            yield entry, None
        elif held := chain.hash_of(server, entry.stream, entry.sequence):
            if held != entry.hash:
                raise Forked(server.address.place, cite(entry))
        else:
            yield entry, _fitted_between(server, entry, upload.previous.get(cite(entry), b""))
        heads[entry.stream] = max(heads[entry.stream], (entry.sequence, entry.hash))


def _fitted_between(server: Server, entry: Stored, given: bytes) -> bytes:
    """The hash that a lost stream's entry follows, once it agrees with whichever neighbours are here."""
    copies = schema.copies.c
    previous = chain.hash_of(server, entry.stream, entry.sequence - 1) or given
    following = copies.stream == entry.stream, copies.sequence == entry.sequence + 1
    expected = server.value(select(copies.previous).where(*following)) or entry.hash
    if (
        entry.stream not in lost.streams(server)
        or not chain.follows(previous, entry)
        or expected != entry.hash
    ):
        raise Forked(server.address.place, cite(entry))
    return previous


def _change_row(server: Server, event: events.PeopleEvent | events.NoteChanged, rows: Rows) -> None:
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


class _TableOwners:
    """Decides which entries count, given that one station at a time deals each table."""

    def __init__(self, server: Server, awaited: Mapping[str, list[str]]) -> None:
        self._server, self._awaited = server, awaited
        self._dealt: set[tuple[str, str]] = set()
        """Streams and shifts found in order since the last move, to spare each card the queries."""

    def table_moved_away(self, entry: Stored, event: AnyEvent) -> str:
        """The table that the entry's station no longer dealt, if the entry must be set aside."""
        for earlier in self._awaited.get(cite(entry), ()):
            if not handover.cited(self._server, earlier):
                raise Wait(entry, earlier)
        if isinstance(event, events.TableMoved):
            self._dealt.clear()
        if isinstance(event, events.ShiftOpened | events.TermsSet):
            return str(self._server.run_value(_TAKEN, table=event.table, stream=entry.stream) or "")
        if not entry.shift or (entry.stream, entry.shift) in self._dealt:
            return ""
        found = self._server.run(_TABLE_OF_SHIFT, {"shift": entry.shift, "stream": entry.stream}).fetchone()
        if found is None:
            return self._table_set_aside(entry)
        table_id, elsewhere = str(found[0]), found[1]
        if not elsewhere:
            self._dealt.add((entry.stream, entry.shift))
            return ""
        from_a_desk = not handover.is_at_the_table(self._server, entry, event)
        return "" if from_a_desk and not self._has_missed_move(entry) else table_id

    def _has_missed_move(self, entry: Stored) -> bool:
        """Whether its station still had entries of this shift in its books that the server has set aside."""
        own = _SET_ASIDE.where(_entries.c.shift == entry.shift, _aside.c.stream == entry.stream)
        last = self._server.value(own.with_only_columns(func.max(_aside.c.sequence)))
        return bool(last) and not handover.has_left(self._server, last, entry)

    def _table_set_aside(self, entry: Stored) -> str:
        if table_id := self._server.value(_SET_ASIDE.where(_entries.c.shift == entry.shift).limit(1)):
            return str(table_id)
        raise Wait(entry)
