"""Keeps the record of which card reader serves a table, since a wrongly taught code changes money."""

from msgspec.structs import replace

from tablemgr.pit.access import Permission, PitPart
from tablemgr.store import events


class ReaderRecord(PitPart):
    def note(self, table_id: str, setup: events.ReaderSetup, *, found: bool = False) -> None:
        """Makes an entry if the set-up is not the table's last. Only a supervisor chooses one.

        Its files can be edited or copied, so one that is `found` in use is noted for whoever is signed in.
        """
        station, last = self._writer.journal.station, self._books.reader_at(table_id)
        before = last[1] if last else events.ReaderSet(table_id, station, events.ReaderSetup())
        if setup.codes is None:  # so that a change of codes still shows after a spell without them
            setup = replace(setup, digest=before.setup.digest)
        if (before.station, before.setup) != (station, setup):
            user = self._access.require(None if found else Permission.SUPERVISE)
            if self._access.reads_only:
                return  # an auditor deals no card, and the next person's sign-in notes it
            recoded = last is not None and before.setup.digest != setup.digest
            self._writer.save([events.ReaderSet(table_id, station, setup, recoded, found)], user.id)
