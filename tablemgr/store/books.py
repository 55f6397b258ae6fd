"""`Books`, which reads the records of a station or a server."""

from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, ExitStack
from datetime import date, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar, cast

from sqlalchemy import (
    ColumnElement,
    CompoundSelect,
    Connection,
    MetaData,
    Select,
    Table,
    bindparam,
    func,
    select,
    true,
)
from sqlalchemy.schema import CreateTable

from tablemgr.errors import TablemgrError
from tablemgr.i18n import _
from tablemgr.journal import chain, files, integrity, schema, seal
from tablemgr.journal.address import Address
from tablemgr.journal.database import Database
from tablemgr.journal.errors import NewerFormat, OlderFormat, ServerNewer, ServerNotSetUp
from tablemgr.money import quoted
from tablemgr.play.events import AnyRoundEvent, RoundEvent
from tablemgr.store import accounts, checks, derived, duplicates, player_search
from tablemgr.store.entries import Entry, decode, read, tag_of
from tablemgr.store.events import EntriesLost, PitEvent, ReaderSet, Role, StaffSet
from tablemgr.store.house import House
from tablemgr.store.rows import (
    Amendment,
    Count,
    ExceptionRow,
    FloatAccount,
    Movement,
    Player,
    ShiftRow,
    Staff,
    TableRow,
)

if TYPE_CHECKING:
    from tablemgr.journal.postgres import Server
    from tablemgr.play.keyed_round import KeyedRound

T = TypeVar("T")
E = TypeVar("E", bound=PitEvent)
_ROUNDS_AT_ONCE = 100
_entries = schema.entries
# These are asked again and again during play, when building a statement would leave garbage.
_HOUSE = select(derived.house.c.settings)
_TABLES = select(
    derived.tables, func.coalesce(derived.books_only_tables.c.game, "").label("books_only")
).outerjoin_from(
    derived.tables, derived.books_only_tables, derived.books_only_tables.c.id == derived.tables.c.id
)
_PLAYER = select(*(schema.players.c[name] for name in Player.__struct_fields__)).where(
    schema.players.c.id == bindparam("id")
)
_own = derived.shifts.alias().c
# A lost station's earlier shift may arrive after a later one.
_NEWEST = (
    select(_own.id)
    .where(_own.table_id == derived.tables.c.id)
    .order_by(_own.nth.desc(), _own.arrival.desc())
    .limit(1)
)
# To drop repeats from a plain union, newer releases of SQLite walk every shift in order.
_RECENT_IDS = (
    select(_NEWEST.scalar_subquery())
    .select_from(derived.tables)
    .union_all(select(_own.id).where(_own.day >= bindparam("since")))
)
_RECENT_SHIFTS = (
    derived.shifts.select()
    .where(derived.shifts.c.id.in_(_RECENT_IDS))
    .order_by(derived.shifts.c.nth, derived.shifts.c.arrival)
)
_WAITING_COUNT = select(func.count()).where(derived.exceptions.c.waiting == true())


class NotFound(TablemgrError):
    pass


def _one(found: list[T], message: str) -> T:
    if not found:
        raise NotFound(message)
    return found[0]


def _of_shift(table: Table, shift_id: str) -> Select[Any]:
    return table.select().where(table.c.shift == shift_id).order_by(table.c.arrival)


def is_up_to_date(database: Database) -> bool:
    """Whether the derived tables are this release's. Those of a newer one are refused."""
    version = database.fact("derived")
    if version.isdecimal() and int(version) > derived.VERSION:
        raise NewerFormat(database.path)
    return version == str(derived.VERSION)


def _prepare_derived(database: Database) -> None:
    """Checks a file's derived tables. Those that an older release did not have are stood in for, empty."""
    every = derived.metadata.tables.values()
    held = every if is_up_to_date(database) else derived.STILL_READABLE.get(database.fact("derived"))
    if held is None:
        raise OlderFormat(database.path)
    integrity.check_columns(database, held)
    for table in set(every).difference(held):
        database.connection.execute(CreateTable(table.to_metadata(MetaData(), schema="temp")))


def connect(address: Address) -> "Server":
    """Connects to a server, which must have been set up by this release."""
    from tablemgr.journal.postgres import Server

    with ExitStack() as on_failure:
        server = Server(address)
        on_failure.callback(server.close)
        check_version(server)
        on_failure.pop_all()
    return server


def check_version(server: "Server") -> None:
    try:
        if server.format() != schema.FORMATS[-1] or not is_up_to_date(server):
            raise ServerNotSetUp(server.address.place)
    except NewerFormat:
        raise ServerNewer(server.address.place) from None


class Books:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.on_server = database.on_server

    @classmethod
    def open(cls, path: Path | Address) -> Self:
        """Opens the records read-only, which neither waits for a table in play nor holds one up."""
        if isinstance(path, Address):
            return cls(connect(path))
        with ExitStack() as on_failure:
            database = files.open_to_read(path)
            on_failure.callback(database.close)
            _prepare_derived(database)
            on_failure.pop_all()
        return cls(database)

    def close(self) -> None:
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def snapshot(self) -> AbstractContextManager[Connection]:
        """A context in which every read sees the records at one moment."""
        return self.database.snapshot()

    # The house and its people

    @property
    def is_set_up(self) -> bool:
        return bool(self.database.value(select(derived.house.c.stream)))

    def house(self) -> House:
        house: House | None = self.database.value(_HOUSE)
        if house is None:
            raise NotFound(_("No house has been set up in {path} yet").format(path=self.database.path))
        return house

    def tables(self) -> list[TableRow]:
        # A table's name and its terms may come from the server in different deliveries.
        query = _TABLES.where(derived.tables.c.terms.is_not(None))
        found = self.database.rows(TableRow, query)
        return sorted(found, key=lambda table: checks.natural(table.name))

    def table(self, table_id: str) -> TableRow:
        query = _TABLES.where(derived.tables.c.id == table_id)
        return _one(self.database.rows(TableRow, query), _("There is no such table"))

    @property
    def uses_books_only(self) -> bool:
        """Whether any table is books-only, or ever was."""
        return bool(self.database.value(select(derived.books_only_tables.c.id).limit(1)))

    def staff(self, active_only: bool = False) -> list[Staff]:
        found = self.database.rows(Staff, schema.staff.select())
        wanted = (person for person in found if person.active or not active_only)
        return sorted(wanted, key=lambda person: checks.natural(person.name))

    def person(self, staff_id: str) -> Staff:
        query = schema.staff.select().where(schema.staff.c.id == staff_id)
        return _one(self.database.rows(Staff, query), _("There is no such member of staff"))

    def staff_names(self) -> dict[str, str]:
        return {person.id: person.name for person in self.staff()}

    def without_pin(self) -> set[str]:
        """The imported staff who have still to be given a PIN."""
        with self.snapshot() as connection:
            return set(connection.scalars(select(schema.staff.c.id).where(schema.staff.c.pin_hash == "")))

    def licences(self) -> dict[str, str]:
        """The licence number of each member of staff who has one."""
        given, notes = derived.licences, schema.notes
        query = select(given.c.staff, notes.c.text).outerjoin(notes, notes.c.id == given.c.note)
        with self.snapshot() as connection:
            latest = dict(connection.execute(query.order_by(given.c.arrival)).all())
        return {staff_id: number for staff_id, number in latest.items() if number}

    def signing_names(self) -> dict[str, str]:
        """The staff's names as they stand under a line to sign on: with any licence number."""
        text, numbers = _("{name}, licence {number}"), self.licences()
        return {
            staff_id: text.format(name=name, number=numbers[staff_id]) if staff_id in numbers else name
            for staff_id, name in self.staff_names().items()
        }

    def roles_at(self, at: datetime) -> dict[str, Role]:
        """The role that each member of staff held at that time."""
        changes = sorted(self.activity_of_kind("", StaffSet), key=lambda change: change[0].at)
        return {event.staff: event.role for entry, event in changes if entry.at <= at}

    def players(self, text: str = "", limit: int | None = 20) -> list[Player]:
        """The players for whom each word typed starts a word of the name, or the card number."""
        return player_search.matching(self.database, text, limit)

    def players_called(self, text: str, *, card_only: bool = False) -> list[Player]:
        """The players with just that card number or, if there are none, that name."""
        return player_search.exactly(self.database, text, card_only=card_only)

    def find_player(self, player_id: str) -> Player | None:
        with self.snapshot() as connection:
            row = connection.execute(_PLAYER, {"id": player_id}).first()
        return None if row is None else Player(*row)

    def player(self, player_id: str) -> Player:
        if (player := self.find_player(player_id)) is None:
            raise NotFound(_("There is no such player"))
        return player

    def kept_player(self, player_id: str) -> Player:
        """That player or, if they were merged, the one who was kept."""
        query = select(derived.duplicates.c.player).where(derived.duplicates.c.id == player_id)
        return self.player(self.database.value(query) or player_id)

    def duplicates_of(self, player_id: str) -> list[Player]:
        merged = select(derived.duplicates.c.id).where(derived.duplicates.c.player == player_id)
        query = schema.players.select().where(schema.players.c.id.in_(merged))
        return self.database.rows(Player, query.order_by(schema.players.c.folded))

    def player_behind(self, bettor: str) -> Player | None:
        return self.players_behind([bettor]).get(bettor)

    def bettor_name(self, bettor: str) -> str | None:
        return player.label if (player := self.player_behind(bettor)) else None

    def players_of(self, shift_id: str) -> dict[str, Player]:
        """The shift's named bettors."""
        wagers, present, movements = derived.wagers, derived.also_present, derived.movements
        return self.players_behind(
            select(wagers.c.bettor)
            .where(wagers.c.shift == shift_id)
            .union(
                select(present.c.bettor).where(present.c.shift == shift_id),
                select(movements.c.bettor).where(movements.c.shift == shift_id),
            )
        )

    def players_behind(self, among: Collection[str] | CompoundSelect[Any]) -> dict[str, Player]:
        """The player behind each of these bettors who was named."""
        bettors, players = derived.bettors, schema.players
        query = (
            select(bettors.c.bettor, players.c.id, players.c.name, players.c.card, players.c.erased)
            .join_from(bettors, players, players.c.id == duplicates.kept(bettors.c.player))
            .where(bettors.c.bettor.in_(among))
        )
        with self.snapshot() as connection:
            return {bettor: Player(*player) for bettor, *player in connection.execute(query)}

    def note(self, note_id: str) -> str:
        """A note's text. Empty if there is no such note, or it was erased."""
        query = select(schema.notes.c.text).where(schema.notes.c.id == note_id)
        return str(note_id and (self.database.value(query) or ""))

    def shift_of_note(self, note_id: str) -> str:
        activity = derived.activity
        return str(self.database.value(select(activity.c.shift).where(activity.c.note == note_id)) or "")

    # Shifts

    def shifts(
        self,
        table_id: str | None = None,
        first_day: date | None = None,
        last_day: date | None = None,
        limit: int | None = None,
    ) -> list[ShiftRow]:
        """The shifts of a table or of some gaming days, the newest first."""
        shifts = derived.shifts
        wanted = [shifts.c.table_id == table_id] if table_id else []
        wanted += [shifts.c.day >= first_day] if first_day else []
        wanted += [shifts.c.day <= last_day] if last_day else []
        return self._shifts(*wanted, limit=limit, one_table=bool(table_id))

    def _shifts(
        self, *wanted: ColumnElement[bool], limit: int | None = 1, one_table: bool = False
    ) -> list[ShiftRow]:
        # A station may fetch a table's earlier shift after a later one.
        order = [derived.shifts.c.nth] * one_table + [derived.shifts.c.arrival]
        query = derived.shifts.select().where(*wanted).order_by(*(column.desc() for column in order))
        return self.database.rows(ShiftRow, query.limit(limit))

    def recent_shifts(self, since: date) -> list[ShiftRow]:
        """Each table's last shift, and all those from that gaming day on. A table's oldest comes first."""
        return self.database.rows(ShiftRow, _RECENT_SHIFTS, since=since)

    def shift(self, shift_id: str) -> ShiftRow:
        return _one(self._shifts(derived.shifts.c.id == shift_id), _("There is no such shift"))

    def find_shift(self, text: str) -> ShiftRow:
        """The shift that the text names: by `last` (opened last, closed or not), by number, or by id."""
        text = text.strip().upper()
        last = _one(self._shifts(), _("No shift has been opened yet"))
        if text == "LAST":
            return last
        numbered = text.isascii() and text.isdigit() and len(text) < 10
        found = self._shifts(
            derived.shifts.c.number == int(text) if numbered else derived.shifts.c.id == text
        )
        message = _("There is no shift {text}: give “last”, or a number from 1 to {most}")
        return _one(found, message.format(text=quoted(text.lower()), most=last.number))

    def previous_shift(self, shift: ShiftRow) -> ShiftRow | None:
        """The table's last shift with a closer, before this one."""
        shifts = derived.shifts.c
        earlier = (shifts.table_id == shift.table_id, shifts.nth < shift.nth, shifts.closer.is_not(None))
        return next(iter(self._shifts(*earlier, one_table=True)), None)

    def next_shift(self, shift: ShiftRow) -> ShiftRow | None:
        """The table's shift whose opener follows this one's closer."""
        shifts = derived.shifts.c
        later = (shifts.table_id == shift.table_id, shifts.nth > shift.nth, shifts.opener.is_not(None))
        query = derived.shifts.select().where(*later).order_by(shifts.nth).limit(1)
        following = next(iter(self.database.rows(ShiftRow, query)), None)
        previous = following and self.previous_shift(following)
        return following if previous and previous.id == shift.id else None

    def open_shift_at(self, table_id: str) -> ShiftRow | None:
        return next((shift for shift in self.shifts(table_id, limit=1) if shift.closed_at is None), None)

    # The float

    def account(self, shift_id: str, amended: bool = True) -> FloatAccount:
        """A shift's figures. With `amended` false, a closed shift's as they were signed."""
        with self.snapshot() as connection:
            self.shift(shift_id)
            account = accounts.as_recorded(connection, shift_id)
            return (accounts.amended if amended else accounts.as_signed)(account, self.amendments(shift_id))

    def counts(self, shift_id: str) -> list[Count]:
        """A shift's counts in order, recounts included. The last opener and the last closer stand."""
        return self.database.rows(Count, _of_shift(derived.counts, shift_id))

    def last_closer(self, table_id: str) -> Count | None:
        shifts = derived.shifts.c
        for shift in self._shifts(shifts.table_id == table_id, shifts.closer.is_not(None), one_table=True):
            return [count for count in self.counts(shift.id) if count.kind == "closer"][-1]
        return None

    def movements(self, shift_id: str) -> list[Movement]:
        return self.database.rows(Movement, _of_shift(derived.movements, shift_id))

    def movement(self, movement_id: str) -> Movement:
        query = derived.movements.select().where(derived.movements.c.id == movement_id)
        return _one(self.database.rows(Movement, query), _("There is no such buy-in, slip or payment"))

    def amendments(self, shift_id: str) -> list[Amendment]:
        return self.database.rows(Amendment, _of_shift(derived.amendments, shift_id))

    # Exceptions

    def exceptions(
        self,
        shift_id: str | None = None,
        waiting: bool = False,
        since: datetime | None = None,
        until: datetime | None = None,
    ) -> list[ExceptionRow]:
        """The exceptions that match, in the order of their arrival. `until` is not included."""
        table = derived.exceptions
        wanted: list[ColumnElement[bool]] = [table.c.waiting == waiting] if waiting else []
        wanted += [table.c.shift == shift_id] if shift_id is not None else []
        wanted += [table.c.at >= since] if since else []
        wanted += [table.c.at < until] if until else []
        return self._exceptions(*wanted)

    def losses(self, waiting: bool = False) -> list[EntriesLost]:
        """The recorded losses of entries, or only those that no supervisor has answered yet."""
        table = derived.exceptions
        rows = self._exceptions(table.c.kind == "lost", *([table.c.waiting == true()] if waiting else []))
        return [row.event for row in rows if isinstance(row.event, EntriesLost)]

    def waiting_count(self) -> int:
        return int(self.database.run_value(_WAITING_COUNT))

    def exception(self, exception_id: str) -> ExceptionRow:
        return _one(
            self._exceptions(derived.exceptions.c.id == exception_id), _("There is no such exception")
        )

    def _exceptions(self, *wanted: ColumnElement[bool]) -> list[ExceptionRow]:
        table = derived.exceptions
        columns = [table.c[name] for name in ExceptionRow.__struct_fields__[:-1]]
        query = select(*columns, _entries.c.payload).join(_entries, schema.of_entry(table)).where(*wanted)
        with self.snapshot() as connection:
            rows = connection.execute(query.order_by(table.c.arrival))
            return [ExceptionRow(*row[:-1], decode(row[-1], self.database.path)) for row in rows]  # type: ignore[call-arg]

    # Entries

    def entries(self, query: Select[Any]) -> list[Entry]:
        """The entries that a query built on `chain.STORED` finds."""
        with self.snapshot() as connection:
            return [read(chain.Stored._make(row), self.database.path) for row in connection.execute(query)]

    def activity(self, shift_id: str, *wanted: ColumnElement[bool]) -> list[Entry]:
        """The shift's entries, apart from those of its rounds."""
        table = derived.activity
        query = chain.STORED.join(table, schema.of_entry(table)).where(table.c.shift == shift_id, *wanted)
        return self.entries(query.order_by(table.c.arrival))

    def activity_of_kind(self, shift_id: str, *kinds: type[E]) -> list[tuple[Entry, E]]:
        """The shift's entries of those kinds, each with its event. The house's own have an empty shift."""
        found = self.activity(shift_id, derived.activity.c.type.in_([tag_of(kind) for kind in kinds]))
        return [(entry, cast(E, entry.event)) for entry in found]

    def events_of_kind(self, shift_id: str, *kinds: type[E]) -> list[E]:
        return [event for _entry, event in self.activity_of_kind(shift_id, *kinds)]

    def reader_at(self, table_id: str, until: datetime | None = None) -> tuple[Entry, ReaderSet] | None:
        """The latest entry on the table's card reader, or the latest by that time."""
        for entry, event in reversed(self.activity_of_kind("", ReaderSet)):
            if event.table == table_id and entry.at <= (until or entry.at):
                return entry, event
        return None

    def last_round(self, shift_id: str) -> int:
        rounds = derived.rounds.c
        return int(self.database.value(select(func.max(rounds.number)).where(rounds.shift == shift_id)) or 0)

    def check_round(self, shift_id: str, number: int | None) -> None:
        """Raises `NotFound` unless the shift exists, and its round too if one is named."""
        shift = self.shift(shift_id)
        if number is not None and not 1 <= number <= self.last_round(shift_id):
            raise NotFound(_("Shift {shift} has no round {number}").format(shift=shift.number, number=number))

    def round_entries(self, shift_id: str, first: int, last: int | None = None) -> list[Entry]:
        """Everything keyed in some rounds, in order, undone entries included."""
        rounds, numbers = derived.rounds, range(first, (last or first) + 1)
        span = select(func.min(rounds.c.first_arrival), func.max(rounds.c.last_arrival)).where(
            rounds.c.shift == shift_id, rounds.c.number.between(first, last or first)
        )
        with self.snapshot() as connection:
            within = _entries.c.arrival.between(*connection.execute(span).one())
            found = self.entries(
                chain.COUNTED.where(within, _entries.c.shift == shift_id).order_by(_entries.c.arrival)
            )
        return [each for each in found if isinstance(each.event, RoundEvent) and each.event.round in numbers]

    def round_events(self, shift_id: str, first: int, last: int | None = None) -> list[AnyRoundEvent]:
        events = (entry.event for entry in self.round_entries(shift_id, first, last))
        return [event for event in events if isinstance(event, RoundEvent)]

    def keyed_rounds(self, shift_id: str, numbers: range | None = None) -> Iterator["KeyedRound"]:
        """Those rounds of the shift, or else all. Its last is the open one, which may not have started."""
        from tablemgr.play.keyed_round import KeyedRound

        numbers = numbers or range(1, self.last_round(shift_id) + 1)
        for first in numbers[::_ROUNDS_AT_ONCE]:
            by_round: dict[int, list[AnyRoundEvent]] = {}
            for event in self.round_events(shift_id, first, min(first + _ROUNDS_AT_ONCE - 1, numbers[-1])):
                by_round.setdefault(event.round, []).append(event)
            yield from map(KeyedRound.fold, by_round.values())

    def seal(self, shift_ids: Collection[str] | None = None) -> str:
        """The seal of all the records, or of some shifts. Theirs changes only when one of them does."""
        with self.snapshot() as connection:
            if not shift_ids:
                return seal.make(self.database, seal.heads(self.database))
            rounds, used = derived.rounds.c, []
            for last in (rounds.last_sequence, derived.activity.c.sequence):
                columns = last.table.c
                query = select(columns.stream, func.max(last)).where(columns.shift.in_(shift_ids))
                used += [tuple(head) for head in connection.execute(query.group_by(columns.stream))]
            handed_over = select(rounds.shift, rounds.number).where(
                rounds.shift.in_(shift_ids), rounds.first_stream != rounds.stream
            )
            for shift_id, number in connection.execute(handed_over).all():
                used += [(entry.stream, entry.sequence) for entry in self.round_entries(shift_id, number)]
            # In order, each stream's highest entry is the one that stays.
            return seal.make(self.database, dict(sorted(used)))

    def matches_hashes(self, shift_id: str, first_round: int = 1) -> bool:
        """Whether each entry of the shift's rounds has the hash that follows from the one before it."""
        rounds = derived.rounds.c
        span = select(func.min(rounds.first_arrival), func.max(rounds.last_arrival)).where(
            rounds.shift == shift_id, rounds.number >= first_round
        )
        with self.snapshot() as connection:
            first, last = connection.execute(span).one()
            return chain.all_follow(
                self.database, _entries.c.arrival.between(first, last), _entries.c.shift == shift_id
            )

    def check_seal(self, text: str) -> None:
        with self.snapshot():
            seal.check(self.database, text)
