"""Notes on a shift or a round."""

from tablemgr.errors import Refusal
from tablemgr.i18n import _
from tablemgr.journal.schema import notes
from tablemgr.pit.access import Permission, PitPart
from tablemgr.store import checks, events
from tablemgr.store.books import NotFound


class Notes(PitPart):
    def add_note(self, shift_id: str, text: str, round: int | None = None) -> str:
        """Adds a note to a shift or one of its rounds, and returns the note's id."""
        user = self._access.require(Permission.DEAL)
        if not (text := checks.note(text)):
            raise Refusal(_("The note is empty"), "note")
        self._books.check_round(shift_id, round)
        with self._writer.transaction():
            note_id = self._writer.keep_note(text)
            self._writer.save([events.Noted(round, note=note_id)], user.id, shift_id)
        return note_id

    def correct_note(self, note_id: str, text: str) -> None:
        """Replaces a note, or erases it if `text` is empty. The old words go: they may name somebody."""
        user, text = self._access.require(Permission.MANAGE), checks.note(text)
        with self._writer.transaction() as connection:
            if not connection.execute(notes.update().where(notes.c.id == note_id).values(text=text)).rowcount:
                raise NotFound(_("There is no such note"))
            event = events.NoteChanged(note_id, erased=not text)
            self._writer.save([event], user.id, self._books.shift_of_note(note_id))
        self._writer.database.scrub()
