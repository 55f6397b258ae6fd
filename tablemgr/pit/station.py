"""This station's place in a pit with a server: joining it, the tables that it deals, and what it copies."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from msgspec.structs import replace
from sqlalchemy import select

from tablemgr.errors import Refusal
from tablemgr.i18n import _
from tablemgr.journal import schema, seal
from tablemgr.journal.address import Address
from tablemgr.pit import copies
from tablemgr.pit.access import Access, Permission, PitPart
from tablemgr.store import checks, derived, events, lost, stations
from tablemgr.store.books import NotFound
from tablemgr.store.entries import cite
from tablemgr.store.rows import TableRow
from tablemgr.store.writer import Writer


class Applicant(NamedTuple):
    """What a server needs to know of a station that asks to join."""

    station: str
    stream: str
    name: str
    has_house: bool
    house: str
    """Empty, and `number` is 0, unless the station has joined before."""
    number: int


class Enrolment(NamedTuple):
    """A server's answer to a station that asks to join."""

    address: Address
    house: str
    """The id of the house's first station."""
    number: int
    founding: bool
    """The server is still empty, and this station's house will be its own."""


class ThisStation(PitPart):
    def __init__(self, writer: Writer, access: Access, after_copies: Callable[[], None]) -> None:
        super().__init__(writer, access)
        self.id, self.stream = writer.journal.station, writer.journal.stream
        self._membership = writer.membership
        self._after_copies = after_copies
        self.set_online = writer.membership.set_online

    @property
    def joined(self) -> bool:
        return bool(self._membership.number)

    @property
    def online(self) -> bool:
        return self._membership.online

    @property
    def address(self) -> Address | None:
        return Address(self._writer.database.fact("server")) if self.joined else None

    @property
    def name(self) -> str:
        return stations.station_name(self._books, self._membership.number or 1)

    def heads(self) -> dict[str, int]:
        """The last entry of each stream that this station has written."""
        return seal.heads(self._writer.database, self.id)

    # Joining

    def applicant(self, name: str = "") -> Applicant:
        name, house = checks.name(name, optional=True), self._writer.database.fact("house")
        return Applicant(self.id, self.stream, name, self._books.is_set_up, house, self._membership.number)

    def enrolled(self, enrolment: Enrolment) -> None:
        """Records joining a server, or its new address. No earlier entry changes, so no seal does."""
        database, user = self._writer.database, self._access.user
        author, before = user.id if user else "", self._membership.number
        try:
            with self._writer.transaction():
                database.set_fact("server", enrolment.address.url)
                database.set_fact("house", enrolment.house)
                database.set_fact("station-number", str(enrolment.number))
                self._membership.number = enrolment.number
                self.set_online(True)
                if before:
                    return
                for table in self._books.tables() if enrolment.founding else ():
                    moved = events.TableMoved(table.id, self.stream, enrolment.number)
                    (move,) = self._writer.save([moved], author)
                    self._writer.save([events.TableTaken(table.id, cite(move))], author)
                # This comes last: when the server has it, it has the whole house, and others may join.
                self._writer.save([events.StationJoined(enrolment.number)], author)
        except BaseException:
            self._membership.number = before
            raise

    def receive(self, delivery: copies.Delivery) -> bool:
        """Saves what the server has sent, and returns whether that replaced a name or a note."""
        with self._noting_tables_left():
            replaced = copies.store(self._writer.database, self.stream, delivery)
            if take := delivery.take:
                table = self._books.table(take.table)
                if (table.move, table.holder) == (take.move, ""):
                    self._writer.save([events.TableTaken(*take)], "")
        if replaced:
            self._writer.database.scrub()
        return replaced

    def holds(self, shift_id: str) -> bool:
        shifts = derived.shifts.c
        return bool(self._writer.database.value(select(shifts.id).where(shifts.id == shift_id)))

    # Tables

    def deals(self, table_id: str) -> bool:
        return not self.joined or self._books.table(table_id).holder == self.stream

    def dealt(self) -> set[str]:
        return {each.id for each in self._books.tables() if not self.joined or each.holder == self.stream}

    def whereabouts(self, table: TableRow) -> str:
        """Where a table that this station does not deal is dealt, in words."""
        if table.moved_to == self.stream:
            return _("{table} is on its way to this station, which needs the server").format(table=table.name)
        if not table.moved_to:
            return _("No station deals {table} yet").format(table=table.name)
        station = stations.name_of_stream(self._books, table.moved_to)
        return _("{table} is dealt at {station}").format(table=table.name, station=station)

    def check_dealt_here(self, table: TableRow) -> None:
        if not self.deals(table.id):
            raise Refusal(self.whereabouts(table), "station")

    def check_not_elsewhere(self, table: TableRow) -> None:
        """Refuses another station's table, since only that station knows whether it has a shift open."""
        if table.moved_to and not self.deals(table.id):
            message = _("{whereabouts}: make this change there")
            raise Refusal(message.format(whereabouts=self.whereabouts(table)), "station")

    def move(self, table_id: str, station_id: str = "") -> None:
        """Gives a table to a station, which carries on from the last card that the server has."""
        user, table = self._access.require(Permission.DEAL), self._books.table(table_id)
        if not self.joined:
            raise Refusal(_("Moving a table needs a server, and this house has none"), "server")
        stream, number = self.stream, self._membership.number
        if station_id and station_id != self.id:
            known = schema.stations
            with self._books.snapshot() as connection:
                found = connection.execute(
                    select(known.c.stream, known.c.number).where(known.c.id == station_id)
                ).first()
            if found is None:
                raise NotFound(_("There is no such station"))
            stream, number = found
        if table.moved_to == stream:
            raise Refusal(_("That station has {table} already").format(table=table.name), "station")
        moved = events.TableMoved(table_id, stream, number)
        self._membership.prepare(moved)  # before anyone is asked for a PIN
        if dealing := lost.held_up_at(self._writer.database, table_id):
            message = _(
                "{table} is dealt at {station}, whose entries have yet to reach the server. "
                "Settings, Server at that station says what they wait for."
            )
            station = stations.station_name(self._books, dealing)
            raise Refusal(message.format(table=table.name, station=station), "station")
        approver = self._access.require_supervisor()
        with self._noting_tables_left():
            self._writer.save([replace(moved, approver=approver)], user.id)

    @contextmanager
    def _noting_tables_left(self) -> Iterator[None]:
        with self._writer.transaction():
            before = self.dealt()
            yield
            if left := sorted(before - self.dealt()):
                self._writer.save([events.TableLeft(table) for table in left], "")
        self._after_copies()

    def declare_lost(self, stream: str, reason: str) -> None:
        """Stops the wait for a stream's own file. Stations then send the copies that they hold of it."""
        user, reason = self._access.require(Permission.MANAGE), checks.reason(reason)
        if stream == self.stream or not (number := stations.number_of_stream(self._books, stream)):
            raise NotFound(_("There is no such station"))
        with self._writer.transaction():
            declared = events.StationLost(stream, number, note=self._writer.keep_note(reason))
            self._writer.save_ahead(declared, user.id)

    def rule_on(self, unsent_id: str, reason: str) -> None:
        """Rules on unsent entries without merging them. A slip, adjustment or amendment puts chips right."""
        user, reason = self._access.require(Permission.SUPERVISE), checks.reason(reason)
        self._writer.save_with_note(events.UnsentRuled(unsent_id), reason, user.id)
