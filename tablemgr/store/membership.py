"""What changes for a station's writes once its house is on a server."""

from time import monotonic
from typing import assert_never

from msgspec.structs import replace
from sqlalchemy import Table, func, select

from tablemgr.errors import Refusal
from tablemgr.i18n import N_, _
from tablemgr.journal.database import Database
from tablemgr.journal.writer import Journal
from tablemgr.store import derived, events
from tablemgr.store.events import AnyEvent

SERIES = 100_000
"""Station 1 numbers its shifts and cases from 1, and station n from n times this."""
SILENCE = 5.0
"""Seconds without a word, after which a station and its server count as out of touch."""
CONNECTED_AT = "connected-at"
"""A station's fact: the server's time when it last connected. Revisions count on from it, so that a change
made on a restored server stands against older ones that other stations have still to send again."""
_HOUSE_OFFLINE = N_("Changing the house, its tables or their rules needs the server, which is out of reach")


class NeedsServer(Refusal):
    pass


def station_number(database: Database) -> int:
    """The number that a server gave this station, or 0 if it has joined none."""
    return int(database.fact("station-number") or 0)


def series(station: int) -> tuple[int, int]:
    """A station's range of shift and case numbers: the one before its first, and its last."""
    return (station * SERIES if station > 1 else 0), (max(station, 1) + 1) * SERIES - 1


def last_number(database: Database, table: Table, among: tuple[int, int]) -> int:
    """The highest number used in a series, counting those whose rows are not at this station."""
    found = database.value(select(func.max(table.c.number)).where(table.c.number.between(*among)))
    return max(found or among[0], int(database.fact(f"last-of-{table.name}") or 0))


def slip_letters(stream: str) -> str:
    return stream[:4]


def slip_number(letters: str, number: int) -> str:
    return f"{letters}-{number:06}"


def last_slip(database: Database, stream: str) -> str:
    """The last slip number used. Each stream has its own series, so a restored backup repeats none."""
    letters, slip, kept = slip_letters(stream), derived.movements.c.slip, database.fact("last-slip")
    found = database.value(select(func.max(slip)).where(slip.between(f"{letters}-0", f"{letters}-A")))
    # Two streams' ids may begin alike, so each station also counts in its own series.
    before = series(station_number(database))[0]
    return max(found or slip_number(letters, before), kept if kept.startswith(f"{letters}-") else "")


class Membership:
    def __init__(self, journal: Journal) -> None:
        self._database = journal.database
        self.number = station_number(self._database)
        """0 without a server."""
        self._in_touch_until = 0.0

    @property
    def online(self) -> bool:
        return monotonic() < self._in_touch_until

    def set_online(self, online: bool) -> None:
        self._in_touch_until = monotonic() + SILENCE if online else 0.0

    def next_number(self, table: Table) -> int:
        """The number for this station's next shift or case."""
        return last_number(self._database, table, series(self.number)) + 1

    def prepare(self, event: AnyEvent) -> AnyEvent:
        """The event as it is to be saved. What the whole pit shares is refused without the server."""
        if not isinstance(event, events.HouseEvent | events.PeopleEvent | events.TermsSet):
            return event
        if not self.online and (refusal := _offline_refusal(event)):
            raise NeedsServer(refusal, "server")
        if isinstance(event, events.Revised):
            latest = self._database.value(select(func.max(derived.revisions.c.revision)))
            return replace(event, revision=max(latest or 0, int(self._database.fact(CONNECTED_AT) or 0)) + 1)
        return event


def _offline_refusal(event: events.HouseEvent | events.PeopleEvent | events.TermsSet) -> str:
    """Why the event cannot be saved while the server is out of reach. Empty if it can."""
    match event:
        case events.TermsSet(terms=new, before=old):
            same_rules = old and (old.game, old.settings) == (new.game, new.settings)
            return "" if same_rules else _(_HOUSE_OFFLINE)  # limits are the table's own affair
        case events.HouseSet() | events.TableSet():
            return _(_HOUSE_OFFLINE)
        case events.PinSet(recovered=True) | events.SignedIn() | events.PlayerChanged():
            return ""
        case (
            events.StaffSet()
            | events.StaffRenamed()
            | events.LanguageChosen()
            | events.PinSet()
            | events.LicenceSet()
        ):
            return _("Changing staff needs the server, which is out of reach")
        case (
            events.PlayerMerged()
            | events.PlayerMarked()
            | events.IdentityChecked()
            | events.PlayersImported()
        ):
            return ""
        case events.DaySignedOff():
            return _("Signing a day off needs the server, which is out of reach")
        case events.TableMoved():
            return _("Moving a table needs the server, which is out of reach")
        case events.StationJoined() | events.TableTaken() | events.TableLeft() | events.EntriesLost():
            return ""
        case events.StationLost() | events.UnsentRuled() | events.Acknowledged() | events.CameraSet():
            return ""
        case events.StationClockSetBack() | events.ReaderSet() | events.BooksOnlySet():
            return ""
    assert_never(event)
