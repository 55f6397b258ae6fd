"""Gathers what a station lacks: every entry that has no shift, or is of a shift that it holds."""

from collections.abc import Collection, Iterable
from time import monotonic
from typing import Any

import msgspec
from sqlalchemy import ColumnElement, Text, bindparam, func, literal_column, select

from tablemgr.journal import chain, schema
from tablemgr.journal.chain import Stored
from tablemgr.journal.database import Database
from tablemgr.journal.postgres import Server
from tablemgr.pit import copies
from tablemgr.pit.copies import Copy, Delivery, Take
from tablemgr.server import handover
from tablemgr.store import derived, events, lost, stations
from tablemgr.store.books import Books
from tablemgr.store.membership import CONNECTED_AT, last_number, series, station_number
from tablemgr.store.rows import TableRow

BATCH = 50
"""The window saves a delivery between two keys, so a delivery is small."""
_IMPORTED_PLAYERS = 300
"""The most in a delivery, for the same reason."""
_LOOK_AHEAD = 50_000
_SAVE_PLACE_EVERY = 600.0  # seconds
_SIGNED_IN = msgspec.json.encode(events.SignedIn()).decode()
_entries = schema.entries
_COPIES = chain.COUNTED.add_columns(chain.PREVIOUS).order_by(_entries.c.arrival)

# Each station asks these often, so they are compiled once.
_SHARED = (_entries.c.shift == "") & (_entries.c.payload != _SIGNED_IN)
_CHANGED = (
    select(_entries.c.shift)
    .where(_entries.c.arrival.between(bindparam("first"), bindparam("last")))
    .where(_SHARED | ((_entries.c.shift != "") & (_entries.c.stream != bindparam("own"))))
    .distinct()
)
_ANY_SHIFT = select(derived.shifts.c.id).limit(1)
_STATIONS = select(*(schema.stations.c[name] for name in ("id", "number", "name", "stream")))
_LOCKS = """(SELECT coalesce(string_agg(classid || ':' || objid, ' ' ORDER BY classid, objid), '')
    FROM pg_locks WHERE locktype = 'advisory' AND objsubid = 2 AND pid <> pg_backend_pid()
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database()))"""
"""Other stations' `waiting.TableLocks`, in the form of the fact `lost.HELD_UP`."""
_HELD_UP = select(literal_column(_LOCKS, Text))
_GLANCE = select(
    chain.LAST_ARRIVAL.scalar_subquery(),
    func.array(_CHANGED.scalar_subquery()),
    literal_column(_LOCKS, Text),
    select(func.sum(func.hashtext(func.concat(*_STATIONS.selected_columns)))).scalar_subquery(),
    select(func.count()).where(schema.set_aside.c.stream == func.any(bindparam("streams"))).scalar_subquery(),
)
"""The last arrival, the shifts that changed, and figures that change with all else that `gather` reads."""
_LAST_ASIDE = select(func.max(schema.set_aside.c.sequence)).where(
    schema.set_aside.c.stream == bindparam("stream")
)


class Feed:
    def __init__(self, local: Database, server: Server) -> None:
        self._local, self._server = local, server
        self._stream = local.fact("stream")
        self._series = series(station_number(local))
        arrival, _space, digest = local.fact("copied-to").partition(" ")
        # A server restored from a backup numbers its arrivals again, and the station then starts afresh.
        self.place = int(arrival) if arrival and self._bookmark(int(arrival)) == f"{arrival} {digest}" else 0
        """The last arrival on the server that has been looked at."""
        self._saved_at = monotonic()
        self._facts = self._last_numbers() | {CONNECTED_AT: str(server.value(select(stations.SERVER_NOW)))}
        """Those that the station has still to be told."""
        self._when_in_step: object = None
        """The figures of `_GLANCE` when there was last nothing to deliver."""
        self._not_held: set[str] = set()

    def _bookmark(self, arrival: int) -> str:
        digest = self._server.value(select(_entries.c.hash).where(_entries.c.arrival == arrival))
        return f"{arrival} {bytes(digest or b'').hex()}"

    def _last_numbers(self) -> dict[str, str]:
        """The last shift and case numbers that this station gave out, if a restored backup has lost them."""
        found = {}
        for table in (derived.shifts, derived.cases):
            number = last_number(self._server, table, self._series)
            if number > last_number(self._local, table, self._series):
                found[f"last-of-{table.name}"] = str(number)
        return found

    def gather(
        self, streams: Collection[str], given: TableRow | None, shifts: Collection[str]
    ) -> tuple[Delivery | None, int, bool]:
        """What there is to deliver, the place after it, and whether that is the end.

        `streams` are the station's own and the lost ones. Only the last delivery has the `shifts` and the
        `given` table. Nearly always there is nothing, and one statement shows that.
        """
        end = self.place + _LOOK_AHEAD
        span = {"first": self.place + 1, "last": end, "own": self._stream, "streams": sorted(streams)}
        top, changed, *figures = self._server.run_alone(_GLANCE, span).fetchone()
        asked = given or shifts or self._facts or monotonic() - self._saved_at > _SAVE_PLACE_EVERY
        if figures == self._when_in_step and top <= end and not (asked or self._concerns_station(changed)):
            return None, top, True
        delivery, place, at_end = self._gather_all(streams, given, shifts)
        self._when_in_step, self._not_held = figures if at_end and not delivery else None, set()
        return delivery, place, at_end

    def _concerns_station(self, changed: Collection[str]) -> bool:
        unknown = set(changed) - self._not_held
        self._not_held |= unknown
        return "" in unknown or bool(self._held(unknown))

    def _gather_all(
        self, streams: Iterable[str], given: TableRow | None, shifts: Collection[str]
    ) -> tuple[Delivery | None, int, bool]:
        server = self._server
        with server.snapshot():
            top = server.run_value(chain.LAST_ARRIVAL)
            self._note_tables_held_up()
            found, place = self._next(top)
            take = None
            if place == top:
                take, needed = self._take(given) if given else (None, [])
                for shift in {*shifts, *needed} - self._held({*shifts, *needed}):
                    found += self._copies(_entries.c.shift == shift)
                found.sort()
            rows = copies.cited_rows(server, (copy.entry for copy in found))
            rows |= self._stations() | self._streams({copy.entry.stream for copy in found})
            marks = [mark for stream in streams for mark in self._set_aside(stream)]
            overdue = place != self.place and monotonic() - self._saved_at > _SAVE_PLACE_EVERY
            if not (found or rows or marks or take or self._facts or overdue):
                return None, place, place == top
            facts = {"copied-to": self._bookmark(place), **self._facts}
            sent = chain.head(server, self._stream)[0]
        return Delivery(found, rows, marks, facts, sent, take), place, place == top

    def urgent(self) -> Delivery | None:
        """What cannot wait until the station has sent all of its own: its facts, and its tables' moves."""
        tables = derived.tables.c
        with self._local.snapshot() as connection:
            dealt = connection.scalars(select(tables.id).where(tables.holder == self._stream)).all()
        with self._server.snapshot() as connection:
            self._note_tables_held_up()
            moves = connection.scalars(
                select(tables.move).where(tables.id.in_(dealt), tables.move != "")
            ).all()
            unheard = (
                handover.cited(self._server, each) for each in moves if not handover.cited(self._local, each)
            )
            found = self._copies(_entries.c.arrival.in_([entry.arrival for entry in unheard if entry]))
            if not (found or self._facts):
                return None
            rows = self._stations() | self._streams({copy.entry.stream for copy in found})
        return Delivery(found, rows, [], self._facts, 0)

    def _note_tables_held_up(self) -> None:
        held_up = self._server.run_value(_HELD_UP)
        self._facts.pop(lost.HELD_UP, None)
        if held_up != self._local.fact(lost.HELD_UP):
            self._facts[lost.HELD_UP] = held_up

    def delivered(self, delivery: Delivery) -> None:
        self._facts = {}
        if "copied-to" in delivery.facts:
            self._saved_at = monotonic()

    def _copies(self, *wanted: ColumnElement[bool], limit: int | None = None) -> list[Copy]:
        rows = self._server.connection.execute(_COPIES.where(*wanted).limit(limit))
        return [Copy(Stored._make(row[:-1]), row[-1] or b"") for row in rows]

    def _next(self, top: int) -> tuple[list[Copy], int]:
        if top <= self.place:
            return [], top
        follows_shifts = self._local.run_value(_ANY_SHIFT)
        end = min(top, self.place + _LOOK_AHEAD) if follows_shifts else top
        held: set[str] = set()
        if follows_shifts:
            bounds = {"first": self.place + 1, "last": end, "own": self._stream}
            changed = [shift for (shift,) in self._server.run(_CHANGED, bounds)]
            if not (held := self._held(changed)) and "" not in changed:
                return [], end
        # The station's own changes come back too, and bring their rows as the server has merged them.
        followed = _entries.c.shift.in_(held) & (_entries.c.stream != self._stream)
        span = _entries.c.arrival.between(self.place + 1, end)
        found = self._copies(span, _SHARED | followed if held else _SHARED, limit=BATCH)
        fitting = copies.count_fitting([copy.entry for copy in found], _IMPORTED_PLAYERS)
        more = len(found) == BATCH or fitting < len(found)
        return found[:fitting], found[fitting - 1].entry.arrival if more else end

    def _held(self, shifts: Collection[str]) -> set[str]:
        if not shifts:
            return set()
        with self._local.snapshot() as connection:
            return set(connection.scalars(select(derived.shifts.c.id).where(derived.shifts.c.id.in_(shifts))))

    def _take(self, given: TableRow) -> tuple[Take | None, list[str]]:
        """The taking of a table, and the shifts that it needs: the last two, and that of the last closer."""
        books = Books(self._server)
        if books.table(given.id).move != given.move:
            return None, []
        shifts = [shift.id for shift in books.shifts(given.id, limit=2)]
        closer = books.last_closer(given.id)
        after = handover.last_at_the_table(self._server, given.id, shifts[0] if shifts else "")
        return Take(given.id, given.move, after), shifts + ([closer.shift] if closer else [])

    def _stations(self) -> copies.Rows:
        """The rows of new or changed stations. Counting heartbeats would cost a write every second."""
        table = schema.stations
        with self._local.snapshot():
            known = set(self._local.run(_STATIONS, {}))
        new = [row[0] for row in self._server.run(_STATIONS, {}) if row not in known]
        return {table.name: self._server.rows_by_id(table, new)} if new else {}

    def _streams(self, ids: set[str]) -> copies.Rows:
        table = schema.streams
        return {table.name: self._server.rows_by_id(table, ids)} if ids else {}

    def _set_aside(self, stream: str) -> list[dict[str, Any]]:
        table = schema.set_aside
        if not (last := self._server.run_value(_LAST_ASIDE, stream=stream)):
            return []
        if (known := self._local.run_value(_LAST_ASIDE, stream=stream) or 0) >= last:
            return []
        later = table.select().where(table.c.stream == stream, table.c.sequence > known)
        return [row._asdict() for row in self._server.connection.execute(later)]
