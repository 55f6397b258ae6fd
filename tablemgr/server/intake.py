"""Adds a station's entries to the server's records: once each, in order, with their derived rows."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.dialects.postgresql import insert

from tablemgr.journal import chain, schema
from tablemgr.journal.chain import Stored
from tablemgr.journal.errors import Forked
from tablemgr.journal.postgres import Server
from tablemgr.pit.copies import Rows
from tablemgr.play.events import Played, Settled
from tablemgr.server import corrections, handover
from tablemgr.server.table_owners import TableOwners, Wait
from tablemgr.store import derived, events, lost, projection
from tablemgr.store.books import check_version
from tablemgr.store.entries import cite, decode
from tablemgr.store.events import AnyEvent

_entries, _aside = schema.entries, schema.set_aside
# Every station waits while one is in `take_in`, so an upload asks little, and that is compiled once.
_ADD = _entries.insert()
_STATE = select(
    select(schema.facts.c.value).where(schema.facts.c.name == "derived").scalar_subquery(),
    chain.LAST_ARRIVAL.scalar_subquery(),
    chain.HEAD.with_only_columns(_entries.c.sequence).scalar_subquery(),
    chain.HEAD.with_only_columns(_entries.c.hash).scalar_subquery(),
)
_ONLY_WRITES = Played | Settled
"""Most entries. Their projection reads no reply, so a run of them can go to the server at once."""


class Upload(NamedTuple):
    """One batch for the server."""

    entries: Sequence[Stored]
    rows: Rows
    """Those that the entries cite, and those of their streams and stations."""
    awaited: Mapping[str, list[str]]
    previous: Mapping[str, bytes]
    """For each copy of a lost stream's entry, the hash that it follows."""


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
        tables, wait = TableOwners(server, upload.awaited), None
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
        corrections.change_row(server, event, rows)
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
