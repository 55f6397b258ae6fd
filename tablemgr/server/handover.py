"""Where a table's history passes from one station to the next.

A server restored from a backup is sent entries again, by stations in any order. A `TableTaken` cites the
last entry before it, so the line is drawn where it was the first time.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import TypeVar, cast

from sqlalchemy import ColumnElement, func, select

from tablemgr.journal import chain, schema
from tablemgr.journal.chain import Stored
from tablemgr.journal.database import Database
from tablemgr.pit import copies
from tablemgr.store import casebook, derived, events, projection
from tablemgr.store.books import Books
from tablemgr.store.entries import cite, decode, tag_of
from tablemgr.store.events import AnyEvent

E = TypeVar("E", bound=events.PitEvent)

_entries, _activity = schema.entries, derived.activity


def has_whole_house(server: Database) -> bool:
    activity = derived.activity.c
    joined = activity.type == tag_of(events.StationJoined)
    return server.value(select(activity.id).where(activity.shift == "", joined).limit(1)) is not None


def is_at_the_table(server: Database, entry: Stored, event: AnyEvent) -> bool:
    """Whether only the table's station may write it. A ruling's mispays come from wherever it was made."""
    return isinstance(event, events.TableEvent) and not casebook.made_by_ruling(server, entry.shift, event)


def last_at_the_table(server: Database, table_id: str, shift: str) -> str:
    """The id of the last entry that only the table's station may write. `shift` is its latest, if any."""
    query = chain.COUNTED.where(_entries.c.shift == shift).order_by(_entries.c.arrival.desc())
    entries = map(Stored._make, server.connection.execute(query) if shift else ())
    last = next((e for e in entries if is_at_the_table(server, e, decode(e.payload, server.path))), None)
    last = max(_terms_set(server, table_id, last.arrival if last else 0), default=last)
    return cite(last) if last else ""


def _terms_set(server: Database, table_id: str, since: int) -> list[Stored]:
    found = _of_kind(server, events.TermsSet, _activity.c.shift == "", _activity.c.arrival > since)
    return [entry for entry, event in found if event.table == table_id]


def cited(database: Database, entry_id: str) -> Stored | None:
    stream, _dot, sequence = entry_id.partition(".")
    query = chain.STORED.where(_entries.c.stream == stream, _entries.c.sequence == int(sequence))
    row = database.connection.execute(query).first()
    return Stored._make(row) if row else None


def stream_of(entry_id: str) -> str:
    return entry_id.partition(".")[0]


def awaited(local: Database, batch: Sequence[Stored], lost: Collection[str]) -> dict[str, list[str]]:
    """For some of a station's entries, those of other streams that the server must have first.

    A move follows the table's last entry before it. A ruling, an approval or the like follows what it saw.
    """

    def last_before(taker: str, taken: events.TableTaken) -> list[str]:
        # Only its own station and the taker are sure to hold it.
        gone = taken.after and stream_of(taken.after) in lost and taker in lost
        return [] if not taken.after or (gone and not cited(local, taken.after)) else [taken.after]

    found, moves = {}, set()
    for entry in batch:
        event = decode(entry.payload, local.path)
        if isinstance(event, events.TableMoved):
            moves.add(cite(entry))
        elif isinstance(event, events.TableTaken):
            found[cite(entry)] = [*last_before(entry.stream, event), event.move]
        elif entry.shift and not isinstance(event, events.TableEvent):
            seen = select(_entries.c.stream, func.max(_entries.c.sequence)).where(
                _entries.c.shift == entry.shift,
                _entries.c.arrival < entry.arrival,
                _entries.c.stream != entry.stream,
            )
            heads = local.connection.execute(seen.group_by(_entries.c.stream))
            found[cite(entry)] = [f"{stream}.{sequence}" for stream, sequence in heads]
    takes = _of_kind(local, events.TableTaken, _activity.c.shift == "") if moves else ()
    return found | {each.move: last_before(entry.stream, each) for entry, each in takes if each.move in moves}


def taker_after(local: Database, entry_id: str) -> str:
    """The stream that took a table over after this entry, and so has a copy of it. Empty if none did."""
    takes = _of_kind(local, events.TableTaken, _activity.c.shift == "")
    return next((entry.stream for entry, taken in takes if taken.after == entry_id), "")


def came_before_a_move(server: Database, entry: Stored, table_id: str) -> bool:
    """Whether the table was taken over after a later entry of this stream, which counts."""
    for _entry, taken in _of_kind(server, events.TableTaken, _activity.c.shift == ""):
        stream, _dot, sequence = taken.after.partition(".")
        if (taken.table, stream) == (table_id, entry.stream) and int(sequence) > entry.sequence:
            place = _entries.c.stream == stream, _entries.c.sequence == int(sequence)
            if server.value(chain.COUNTED.where(*place)):
                return True
    return False


def set_aside_early_arrivals(server: Database, entry: Stored, taken: events.TableTaken) -> None:
    """Sets aside what the old station keyed after a move, if that reached the server before the move."""
    table = Books(server).table(taken.table)
    # A house's first station takes its own tables as it joins, with all their history.
    if (table.move, table.holder) != (taken.move, entry.stream) or not has_whole_house(server):
        return
    last = cited(server, taken.after) if taken.after else None
    if taken.after and not last:
        return  # it was lost with its station, so nothing that the server has came after it
    since = last.arrival if last else 0
    terms = _terms_set(server, table.id, since)
    late = _keyed_after(server, table.id, since) + terms
    if not late:
        return
    marks = [{"stream": each.stream, "sequence": each.sequence, "table_id": table.id} for each in late]
    server.connection.execute(schema.set_aside.insert(), marks)
    for shift in {each.shift for each in late} - {""}:
        copies.derive_again(server, shift)
    for listing in (_activity, derived.exceptions):
        server.connection.execute(listing.delete().where(listing.c.id.in_([cite(each) for each in terms])))
    _restore_terms_and_names(server, table.id, [decode(each.payload, server.path) for each in late])


def _keyed_after(server: Database, table_id: str, since: int) -> list[Stored]:
    """A table's entries after an arrival: later shifts whole, and what was keyed in the one before."""
    shifts, execute = derived.shifts.c, server.connection.execute
    # A lost station's earlier shift may arrive after a later one.
    own = select(shifts.id, shifts.nth).where(shifts.table_id == table_id)
    newest = own.where(shifts.arrival <= since).order_by(shifts.nth.desc(), shifts.arrival.desc())
    before, nth = execute(newest.limit(1)).first() or (None, 0)
    opened = server.connection.scalars(own.where(shifts.arrival > since, shifts.nth >= nth)).all()
    query = chain.COUNTED.where(_entries.c.shift.in_([*opened, before]), _entries.c.arrival > since)
    late, first = [], None
    for entry in map(Stored._make, execute(query.order_by(_entries.c.arrival)).all()):
        if not first and is_at_the_table(server, entry, decode(entry.payload, server.path)):
            first = entry
        missed_move = first and entry.stream == first.stream and not has_left(server, first.sequence, entry)
        if missed_move or entry.shift in opened:
            late.append(entry)
    return late


def has_left(server: Database, since: int, entry: Stored) -> bool:
    """Whether its station learnt of a move between the two entries."""
    activity = _activity.c
    left = activity.shift == "", activity.type == tag_of(events.TableLeft)
    between = activity.stream == entry.stream, activity.sequence.between(since, entry.sequence)
    return server.value(select(activity.id).where(*left, *between).limit(1)) is not None


def _restore_terms_and_names(server: Database, table_id: str, undone: Sequence[AnyEvent]) -> None:
    """Derives a table's terms and bettors' names again. A rebuild is slow, and needs the owner's rights."""
    bettors = {event.bettor for event in undone if isinstance(event, events.BettorNamed)}
    if bettors:
        server.connection.execute(derived.bettors.delete().where(derived.bettors.c.bettor.in_(bettors)))
        for entry, event in _of_kind(server, events.BettorNamed):
            if event.bettor in bettors:
                projection.apply(server, entry, event)
    if any(isinstance(event, events.TermsSet) for event in undone):
        revisions, subject = derived.revisions, f"{tag_of(events.TermsSet)} {table_id}"
        server.connection.execute(revisions.delete().where(revisions.c.subject == subject))
        for entry in _terms_set(server, table_id, 0):
            projection.apply(server, entry, decode(entry.payload, server.path))


def _of_kind(database: Database, kind: type[E], *wanted: ColumnElement[bool]) -> Iterator[tuple[Stored, E]]:
    query = chain.STORED.join(_activity, schema.of_entry(_activity)).where(
        _activity.c.type == tag_of(kind), *wanted
    )
    for entry in chain.everything(database, among=query):
        yield entry, cast(E, decode(entry.payload, database.path))
