"""Sends a station's entries to the server, and its copies of those of a lost station."""

from collections.abc import Mapping, Sequence

from sqlalchemy import bindparam, select

from tablemgr.journal import chain, schema
from tablemgr.journal.chain import Stored
from tablemgr.journal.errors import Forked
from tablemgr.journal.postgres import Server
from tablemgr.pit import copies
from tablemgr.server import handover, intake, receipts, waiting
from tablemgr.server.intake import Upload
from tablemgr.server.table_owners import Wait
from tablemgr.store import derived, lost, stations
from tablemgr.store.books import Books
from tablemgr.store.entries import cite

BATCH = 200
"""Entries to a transaction: few enough that one station's backlog does not hold up the others."""
_IMPORTED_PLAYERS = 1000
"""The most in a transaction, for the same reason."""
_entries = schema.entries
_STREAMS = select(schema.streams.c.id).where(schema.streams.c.station == bindparam("station"))
_UNSENT = (
    chain.STORED.where(~schema.lists_entry(schema.copies))
    .where(_entries.c.stream == bindparam("own"), _entries.c.sequence > bindparam("head"))
    .order_by(_entries.c.sequence)
    .limit(BATCH)
)


class Sender:
    def __init__(self, books: Books, server: Server) -> None:
        self._books, self._local, self._server = books, books.database, server
        self._station, self._stream = self._local.fact("station"), self._local.fact("stream")
        self._locks = waiting.TableLocks(self._local, server)
        self._listed: set[str] = set()
        """The streams that the server is known to list."""
        self.lost = lost.streams(server)
        heads = {self._stream: 0} | self._heads()
        self.sent = {stream: self._server_head(stream, last) for stream, last in heads.items()}
        """How far the server has each of the station's streams, with none missing."""
        self._noted: dict[str, int] = {}
        self.save_receipts()

    def save_receipts(self) -> None:
        if self.sent != self._noted:
            self._noted = dict(self.sent)
            receipts.save(self._local.path, self.sent)

    def _heads(self) -> dict[str, int]:
        with self._local.snapshot():
            streams = self._local.run(_STREAMS, {"station": self._station}).fetchall()
            return {stream: head for (stream,) in streams if (head := chain.head(self._local, stream)[0])}

    def _server_head(self, stream: str, own_head: int) -> int:
        gaps = lost.gaps(self._server) if stream in self.lost else ()
        head = chain.head(self._server, stream)[0]
        whole = min((gap.first - 1 for gap in gaps if gap.stream == stream), default=head)
        shared = min(whole, own_head)
        own = chain.hash_of(self._local, stream, shared)
        differs = own and own != chain.hash_of(self._server, stream, shared)
        # An uploader that is just ending may have sent more since the station's head was read.
        if differs or (stream == self._stream and head > self._heads().get(stream, 0)):
            raise Forked(self._server.address.place, f"{stream}.{shared if differs else head}")
        return whole

    def count_waiting(self) -> int:
        """How many entries have still to go. It also finds the stream of a new declaration."""
        heads = self._heads()
        self.sent = dict.fromkeys(heads, 0) | self.sent
        return receipts.waiting(heads, self.sent)

    def send(self) -> bool:
        """Sends one batch. True if there may be more."""
        batch = self._unsent(list(self.sent))
        fitting = copies.count_fitting(batch, _IMPORTED_PLAYERS)
        more = len(batch) == BATCH or fitting < len(batch)
        if (wait := self._send_own(batch[:fitting])) is None:
            if not more:
                self._locks.release()
            return more
        self._locks.hold()
        self.count_waiting()
        with self._local.snapshot() as connection:
            declared = connection.scalars(select(derived.lost_streams.c.stream)).all()
        self._send_own(self._unsent([stream for stream in declared if stream in self.sent]))
        known = self.lost
        any_sent, waits = self.send_copies()
        if any_sent or self.lost != known:
            return True
        raise self._explained([wait, *waits])

    def _unsent(self, streams: Sequence[str]) -> list[Stored]:
        with self._local.snapshot():
            found = (self._local.run(_UNSENT, {"own": each, "head": self.sent[each]}) for each in streams)
            return sorted(Stored._make(row) for rows in found for row in rows)[:BATCH]

    def _send_own(self, batch: Sequence[Stored]) -> Wait | None:
        if not batch:
            return None
        wait = self._upload(batch, {})
        for entry in batch:
            if wait and cite(entry) == cite(wait.entry):
                break
            self.sent[entry.stream] = entry.sequence
        return wait

    def send_copies(self) -> tuple[bool, list[Wait]]:
        """Sends a batch of each lost stream. Gives whether any arrived, and what the rest wait for."""
        self.lost, any_sent, waits = lost.streams(self._server), False, []
        for stream in sorted(self.lost):
            if found := waiting.copies_lacking(self._local, self._server, stream, BATCH):
                previous = {cite(copy.entry): copy.previous for copy in found}
                wait = self._upload([copy.entry for copy in found], previous)
                any_sent |= wait is None or cite(wait.entry) != cite(found[0].entry)
                waits += [wait] if wait else []
        return any_sent, waits

    def _upload(self, batch: Sequence[Stored], previous: Mapping[str, bytes]) -> Wait | None:
        with self._local.snapshot():
            rows = copies.cited_rows(self._local, batch)
            awaited = handover.awaited(self._local, batch, self.lost)
            if streams := {entry.stream for entry in batch} - self._listed:
                rows[schema.streams.name] = listed = self._local.rows_by_id(schema.streams, streams)
                # A lost station may have joined after the server's backup was made.
                if others := self._local.rows_by_id(
                    schema.stations, {row["station"] for row in listed} - {self._station}
                ):
                    rows[schema.stations.name] = others
        wait = intake.take_in(self._server, Upload(batch, rows, awaited, previous))
        self._listed |= streams
        return wait

    def _explained(self, waits: Sequence[Wait]) -> waiting.WaitsForStation:
        """The error that names a stream whose arrival or loss would end the wait."""
        shifts, streams = derived.shifts.c, []
        for wait in waits:
            opener = select(shifts.stream).where(shifts.id == wait.entry.shift)
            streams += [handover.stream_of(wait.lacking) or self._local.value(opener) or ""]
        streams += [handover.taker_after(self._local, wait.lacking) for wait in waits if wait.lacking]
        stream = next((each for each in streams if each not in {"", self._stream, *self.lost}), streams[0])
        name = stations.name_of_stream(self._books, stream)
        return waiting.WaitsForStation(self._server.address.place, name, stream)
