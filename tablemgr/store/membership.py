"""What changes for a station's writes once its house is on a server."""

from time import monotonic

from msgspec.structs import replace
from sqlalchemy import Table, func, select

from tablemgr.errors import Refusal
from tablemgr.games.state import Terms
from tablemgr.i18n import N_, _
from tablemgr.journal.database import Database
from tablemgr.journal.writer import Journal
from tablemgr.store import derived, events
from tablemgr.store.events import AnyEvent

SERIES = 100_000
"""Station 1 numbers its shifts and cases from 1, and station n from n times this."""
SILENCE = 5.0
"""Seconds without a word, after which a station and its server count as out of touch."""


class NeedsServer(Refusal):
    pass


def series(station_number: int) -> tuple[int, int]:
    """The number before a station's first, and its last."""
    return (station_number * SERIES if station_number > 1 else 0), (max(station_number, 1) + 1) * SERIES - 1


def last_number(database: Database, table: Table, among: tuple[int, int]) -> int:
    """The fact remembers numbers that were used, though their rows are not at this station."""
    found = database.value(select(func.max(table.c.number)).where(table.c.number.between(*among)))
    return max(found or among[0], int(database.fact(f"last-of-{table.name}") or 0))


def last_slip(database: Database, stream: str) -> str:
    """The series is the stream's, so a station restored from a backup never repeats a number."""
    start, slip, kept = f"{stream[:4]}-", derived.movements.c.slip, database.fact("last-slip")
    found = database.value(select(func.max(slip)).where(slip.between(f"{start}0", f"{start}A")))
    # Two streams' ids may begin alike, so each station also counts in its own series.
    before = series(int(database.fact("station-number") or 0))[0]
    return max(found or f"{start}{before:06}", kept if kept.startswith(start) else "")


class Membership:
    def __init__(self, journal: Journal) -> None:
        self._database = journal.database
        self.number = int(self._database.fact("station-number") or 0)
        """0 without a server."""
        self._in_touch_until = 0.0

    @property
    def online(self) -> bool:
        return monotonic() < self._in_touch_until

    def set_online(self, online: bool) -> None:
        self._in_touch_until = monotonic() + SILENCE if online else 0.0

    def next_number(self, table: Table) -> int:
        """For a shift or a case."""
        return last_number(self._database, table, series(self.number)) + 1

    def admitted(self, event: AnyEvent) -> AnyEvent:
        """The event as it is to be saved. What the whole pit shares is refused without the server."""
        if not isinstance(event, events.PitEvent):
            return event
        if (refusal := _needs_server(event)) and not self.online:
            raise NeedsServer(_(refusal), "server")
        if isinstance(event, events.Revised):
            latest = self._database.value(select(func.max(derived.revisions.c.revision)))
            return replace(event, revision=(latest or 0) + 1)
        return event


def _needs_server(event: events.PitEvent) -> str:
    match event:
        case events.TermsSet(before=Terms() as old, terms=new) if (old.game, old.settings) == (
            new.game,
            new.settings,
        ):
            return ""  # limits are the table's own affair
        case events.HouseSet() | events.TableSet() | events.TermsSet():
            return N_("Changing the house, its tables or their rules needs the server, which is out of reach")
        case (
            events.StaffSet()
            | events.StaffRenamed()
            | events.LanguageChosen()
            | events.PinSet(recovered=False)
        ):
            return N_("Changing staff needs the server, which is out of reach")
        case events.TableMoved():
            return N_("Moving a table needs the server, which is out of reach")
    return ""
