"""The one way to write to the records. Permissions are enforced from here down, never by a screen."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Self

from msgspec.structs import replace

from tablemgr.errors import Refusal
from tablemgr.games import game
from tablemgr.games.state import Opening, Terms
from tablemgr.i18n import _
from tablemgr.journal.columns import new_id
from tablemgr.journal.writer import Clock, Journal
from tablemgr.pit.access import Access, Permission, check
from tablemgr.pit.approvals import Approvals
from tablemgr.pit.audit import Audit
from tablemgr.pit.camera import CameraMode
from tablemgr.pit.cases import Cases
from tablemgr.pit.closed_shifts import ClosedShifts
from tablemgr.pit.imports import Imports
from tablemgr.pit.notes import Notes
from tablemgr.pit.people import read_away
from tablemgr.pit.players import PlayerRecords
from tablemgr.pit.ratings import RatingRecords
from tablemgr.pit.reader import ReaderRecord
from tablemgr.pit.shift import Shift, checked_terms, latest_events
from tablemgr.pit.staff import StaffRecords
from tablemgr.pit.station import ThisStation
from tablemgr.play.table import Table
from tablemgr.store import books_only, checks, derived, events
from tablemgr.store.books import is_up_to_date
from tablemgr.store.events import AnyEvent, Chips
from tablemgr.store.house import House, zone_named
from tablemgr.store.rows import ShiftRow, TableRow
from tablemgr.store.writer import Writer


class Pit:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._writer = writer = Writer(journal)
        self._shifts: dict[str, Shift] = {}
        self.path = journal.database.path
        self.books = writer.books
        self.access = Access(writer)
        self.staff = StaffRecords(writer, self.access)
        self.players = PlayerRecords(writer, self.access)
        self.imports = Imports(writer, self.access, self.staff, self.players)
        self.approvals = Approvals(writer, self.access)
        self.closed_shifts = ClosedShifts(writer, self.access)
        self.notes = Notes(writer, self.access)
        self.station = ThisStation(writer, self.access, self._refresh_after_copies)
        self.audit = Audit(writer, self.access)
        self.cases = Cases(writer, self.access)
        self.ratings = RatingRecords(writer, self.access)
        self.camera = CameraMode(writer, self.access)
        self.reader = ReaderRecord(writer, self.access)

    @classmethod
    def open(cls, path: Path, clock: Clock | None = None) -> Self:
        """Opens the records, or creates them. Only one `Pit` at a time can have them, in any process."""
        with ExitStack() as on_failure:
            journal = Journal(path, is_up_to_date, clock)
            on_failure.callback(journal.close)
            pit = cls(journal)
            on_failure.pop_all()
        return pit

    def close(self) -> None:
        self._journal.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @contextmanager
    def bulk(self) -> Iterator[None]:
        """Saves many steps as one, or none of them. Not for live play: nothing is on disk until the end."""
        try:
            with self._writer.transaction():
                yield
        except BaseException:
            # What is in memory is now ahead of the records.
            for shift in self._shifts.values():
                shift.abandon()
            self._shifts.clear()
            self.players.forget_names()
            raise

    def _refresh_after_copies(self) -> None:
        self.access.refresh()
        self.players.forget_names()
        for table_id in [each for each in self._shifts if not self.station.deals(each)]:
            self._shifts.pop(table_id).abandon()

    # The house

    @property
    def is_set_up(self) -> bool:
        return self.books.is_set_up

    @property
    def house(self) -> House:
        return self.books.house()

    def set_up(self, house: House, manager_name: str, pin: str, table_name: str, terms: Terms) -> TableRow:
        """The first start: the house, its manager, who is left signed in, and its first table."""
        if self.is_set_up:
            raise Refusal(_("These records already have a house"), "house")
        house = _checked(house)
        try:
            with self.bulk():
                manager = self.staff.add(manager_name, "manager", pin)
                self._writer.save([events.HouseSet(house)], manager.id)
                self.access.sign_in(manager.id, pin)
                return self.add_table(table_name, terms)
        except BaseException:
            self.access.lock()
            raise

    def set_house(self, house: House) -> None:
        user, before = self.access.require(Permission.MANAGE), self.house
        house = _checked(house)
        if house.sample != before.sample:
            raise Refusal(_("Sample records and real records cannot be turned into each other"), "sample")
        if house.currency != before.currency and self.books.shifts(limit=1):
            message = _(
                "The books are kept in {currency}. For another currency, start a new file of records."
            )
            raise Refusal(message.format(currency=before.currency), "currency")
        approver = self._approver_of_working_alone() if house.one_person and not before.one_person else ""
        if house != before:
            self._writer.save([events.HouseSet(house, before, approver=approver)], user.id)

    def _approver_of_working_alone(self) -> str:
        """A one-person house has no blind counts, so a manager who is dealing cannot declare one alone."""
        shifts = (self.books.open_shift_at(table.id) for table in self.books.tables())
        blind = (shift for shift in shifts if shift and not self.access.may_read(shift))
        return next((self.access.require_witness(each) for each in blind if self.access.witnesses(each)), "")

    def add_table(self, name: str, terms: Terms) -> TableRow:
        user, table_id = self.access.require(Permission.MANAGE), new_id()
        added = events.TableSet(table_id, self._unique_name(table_id, name), added=True)
        self._writer.save([added, events.TermsSet(table_id, checked_terms(terms))], user.id)
        return self.books.table(table_id)

    def change_table(
        self,
        table_id: str,
        *,
        name: str | None = None,
        terms: Terms | None = None,
        active: bool | None = None,
    ) -> TableRow:
        """Changes a table's name, terms or use. An open shift's terms are changed by `Shift.set_terms`."""
        user, before = self.access.require(Permission.DEAL), self.books.table(table_id)
        name = before.name if name is None else self._unique_name(table_id, name)
        terms = before.terms if terms is None else checked_terms(terms)
        active = before.active if active is None else active
        if terms != before.terms or not active:
            self._check_no_shift_open(before)
        changes: list[AnyEvent] = []
        if (name, active) != (before.name, before.active):
            self.access.require(Permission.MANAGE)
            changes.append(events.TableSet(table_id, name, active))
        if terms != before.terms or not active:
            self.station.check_not_elsewhere(before)
        if terms != before.terms:
            changes.append(
                events.TermsSet(table_id, terms, before.terms, approver=self.access.require_supervisor())
            )
        self._writer.save(changes, user.id)
        return self.books.table(table_id)

    def set_books_only(self, table_id: str, game_name: str) -> TableRow:
        """Makes the table's next shifts books-only, for that game, or with no name card by card again."""
        user, table = self.access.require(Permission.DEAL), self.books.table(table_id)
        stored = game_name and books_only.stored_game(game_name)
        if stored != table.books_only:
            self._check_no_shift_open(table)
            self.station.check_not_elsewhere(table)
            approver = self.access.require_supervisor()
            self._writer.save([events.BooksOnlySet(table_id, stored, approver=approver)], user.id)
        return self.books.table(table_id)

    def _check_no_shift_open(self, table: TableRow) -> None:
        if self.books.open_shift_at(table.id):
            raise Refusal(_("{table} has a shift open: close it first").format(table=table.name), "shift")

    def _unique_name(self, table_id: str, name: str) -> str:
        name = checks.name(name)
        if any(
            other.id != table_id and other.name.casefold() == name.casefold() for other in self.books.tables()
        ):
            raise Refusal(_("There is already a table called {name}").format(name=name), "name")
        return name

    # Shifts

    def shift_at(self, table_id: str) -> Shift | None:
        """The table's open shift, at the last key that was saved."""
        row = self.books.open_shift_at(table_id)
        if row is None or not self.station.deals(table_id):
            return None
        if table_id not in self._shifts or self._shifts[table_id].id != row.id:
            self._shifts[table_id] = Shift(self._writer, self.access, self.players, row)
        return self._shifts[table_id]

    def open_shift(
        self, table_id: str, opener: Chips | None = None, dealer: str = "", continuing: bool = False
    ) -> Shift:
        """Opens a shift. When `continuing`, the players and shoe stay, and the last closer is the opener."""
        user, table = self.access.require(Permission.DEAL), self.books.table(table_id)
        dealer = check(self.books.person(dealer or user.id), Permission.DEAL).id
        self.station.check_dealt_here(table)
        if not table.active:
            raise Refusal(_("{table} is no longer in use").format(table=table.name), "table")
        self._check_no_shift_open(table)
        last = next(iter(self.books.shifts(table_id, limit=1)), None)
        previous = last if continuing else None
        opened = events.ShiftOpened(
            table_id,
            number=self._writer.membership.next_number(derived.shifts),
            day=self.house.gaming_day(self._journal.clock()),
            game=table.books_only or table.terms.game,
            has_float=bool(table.books_only) or game(table.terms.game).house_banked,
            dealer=dealer,
            nth=last.nth + 1 if last else 1,
        )
        shift_id, opening = new_id(), self._opening(table.terms, previous)
        with self._writer.transaction():
            self._writer.save([opened], user.id, shift_id)
            shift = Shift(self._writer, self.access, self.players, self.books.shift(shift_id), opening)
            if opener is not None:
                shift.float.count_opener(opener)
            elif previous and shift.has_float:
                shift.float.carry_closer()
            if previous and shift.books_only:
                self.ratings.carry_over(previous.id, shift_id)
            elif previous and previous.game == table.terms.game:
                left_as = Table.resume(latest_events(self.books, previous.id))
                if away := read_away(self.books, previous.id, left_as):
                    shift.people.note(*away)
        self._shifts[table_id] = shift
        return shift

    def _opening(self, terms: Terms, previous: ShiftRow | None) -> Opening:
        if previous is None or previous.game != terms.game:
            return game(terms.game).first_opening(terms)
        unrecorded = Table.resume(latest_events(self.books, previous.id))
        if checked_terms(unrecorded.terms) != terms:
            unrecorded.set_terms(terms)
        return unrecorded.next_opening()


def _checked(house: House) -> House:
    house.check()
    zone = zone_named(house.zone) or house.zone
    return replace(house, name=checks.name(house.name), zone=zone, chips=tuple(sorted(house.chips)))
