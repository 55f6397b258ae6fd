"""Saves entries with their derived rows. Only the pit's own modules, which check permissions, use it."""

from collections.abc import Sequence

from msgspec.structs import replace

from tablemgr.journal import chain, schema
from tablemgr.journal.columns import new_id
from tablemgr.journal.writer import Journal
from tablemgr.store import clock, projection
from tablemgr.store.books import Books
from tablemgr.store.events import (
    AnyEvent,
    DeskEvent,
    EntriesLost,
    HouseEvent,
    PeopleEvent,
    StationClockSetBack,
    TableEvent,
    TermsSet,
)
from tablemgr.store.membership import Membership


class Writer:
    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self.database = journal.database
        self.transaction = journal.database.transaction
        self.books = Books(journal.database)
        self.membership = Membership(journal)
        with self.transaction():
            projection.bring_up_to_date(self.database)
        journal.record_loss(
            lambda mark, count: self.save([EntriesLost(mark.stream, mark.sequence, count, mark.at)], "")
        )

    def save(self, events: Sequence[AnyEvent], keyed_by: str, shift: str = "") -> list[chain.Stored]:
        """Saves all the events with their derived rows, or none of them."""
        with self.transaction():
            if events and not (shift and isinstance(events[0], TableEvent)):
                self._flag_clock()
            if not self.membership.number:
                return self._append(events, keyed_by, shift)
            events = [self.membership.prepare(event) for event in events]
            stored = self._append(events, keyed_by, shift)
            for event in events:
                if shift and isinstance(event, TermsSet):
                    # Other stations do not copy this shift, but they do keep every table's terms.
                    terms = TermsSet(event.table, event.terms, revision=event.revision)
                    self._append([terms], keyed_by, "")
        return stored

    def save_with_note(
        self, event: DeskEvent | PeopleEvent | HouseEvent, text: str, keyed_by: str, shift: str = ""
    ) -> chain.Stored:
        """Saves one event and, if there is any text, the note that it cites."""
        with self.transaction():
            return self.save([replace(event, note=self.keep_note(text))], keyed_by, shift)[0]

    def _flag_clock(self) -> None:
        """Flags a clock that was set back. The flag has no author, so that any supervisor may answer it."""
        if back := clock.set_back_between_shifts(self.books, self.journal.stream, self.journal.clock()):
            self._append([StationClockSetBack(back, self.membership.number)], "", "")

    def save_ahead(self, event: AnyEvent, keyed_by: str) -> None:
        """Saves the event in a stream of its own, which can reach the server ahead of entries that wait."""
        with self.transaction() as connection:
            stream = new_id()
            connection.execute(schema.streams.insert().values(id=stream, station=self.journal.station))
            self._append([event], keyed_by, "", stream)

    def _append(
        self, events: Sequence[AnyEvent], keyed_by: str, shift: str, stream: str = ""
    ) -> list[chain.Stored]:
        stored = self.journal.append(events, keyed_by, shift, stream)
        for entry, event in zip(stored, events, strict=True):
            projection.project(self.database, entry, event)
        return stored

    def keep_note(self, text: str) -> str:
        """A new note's id, or nothing for no text. Call it in the transaction of the entry that cites it."""
        if not text:
            return ""
        note_id = new_id()
        self.database.connection.execute(schema.notes.insert().values(id=note_id, text=text))
        return note_id
