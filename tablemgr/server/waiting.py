"""A station whose entries wait for another's, as they may after the server is restored from a backup.

While it waits, it holds a lock for each of its tables, so that no other station is given one meanwhile.
Once the other is declared lost, each station sends the copies that it holds of that one's entries.
"""

from pathlib import Path
from typing import Self

from sqlalchemy import func, or_, select

from tablemgr.i18n import N_
from tablemgr.journal import chain, schema
from tablemgr.journal.chain import Stored
from tablemgr.journal.database import Database
from tablemgr.journal.errors import OutOfTurn
from tablemgr.pit.copies import Copy
from tablemgr.store import derived, lost
from tablemgr.store.membership import station_number

_entries, _copies = schema.entries, schema.copies


class WaitsForStation(OutOfTurn):
    wording = N_(
        "This station's entries wait for {cause}, which has earlier ones that the server at {place} lacks. "
        "Connect that station to this server. If its records are gone for good, a manager can declare it "
        "lost at this station, in Settings, Server."
    )

    def __init__(self, place: Path | str, station: str, stream: str) -> None:
        super().__init__(place, station)
        self.place, self.station, self.stream = place, station, stream

    def __reduce__(self) -> tuple[type[Self], tuple[Path | str, str, str]]:  # type: ignore[override]
        return type(self), (self.place, self.station, self.stream)


class TableLocks:
    """The locks last as long as the connection, so a station that dies holds no table."""

    def __init__(self, local: Database, server: Database) -> None:
        self._local, self._server = local, server
        self._held: set[str] = set()

    def hold(self) -> None:
        tables, number = derived.tables.c, station_number(self._local)
        with self._local.snapshot() as connection:
            dealt = set(
                connection.scalars(select(tables.id).where(tables.holder == self._local.fact("stream")))
            )
        if dealt != self._held:
            self.release()
            for table in dealt:
                self._server.value(select(func.pg_advisory_lock_shared(lost.table_key(table), number)))
            self._held = dealt

    def release(self) -> None:
        if self._held:
            self._server.value(select(func.pg_advisory_unlock_all()))
            self._held = set()


def copies_lacking(local: Database, server: Database, stream: str, limit: int) -> list[Copy]:
    """The first entries of a lost stream that this station has and the server has not."""
    sequence = _entries.c.sequence
    runs = (sequence.between(gap.first, gap.last) for gap in lost.gaps(server) if gap.stream == stream)
    lacking = or_(sequence > chain.head(server, stream)[0], *runs)
    query = chain.STORED.add_columns(_copies.c.previous).join(_copies, schema.of_entry(_copies))
    with local.snapshot() as connection:
        rows = connection.execute(
            query.where(_entries.c.stream == stream, lacking).order_by(sequence).limit(limit)
        )
        return [Copy(Stored._make(row[:-1]), row[-1]) for row in rows]
