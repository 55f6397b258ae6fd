"""The one writer of a station's file."""

import os
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, ExitStack, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeAlias

import msgspec
from filelock import FileLock, Timeout

from tablemgr.journal import errors, files, head_mark
from tablemgr.journal.chain import Stored, head, link
from tablemgr.journal.columns import to_milliseconds
from tablemgr.journal.schema import entries
from tablemgr.records import Event

Clock: TypeAlias = Callable[[], datetime]

_encode = msgspec.json.Encoder().encode
_INSERT = entries.insert()


def station_lock(path: Path) -> AbstractContextManager[object]:
    """Locks the station's file, or raises `InUse`. The system releases the lock if the process dies."""
    try:
        return FileLock(files.beside(path, ".lock")).acquire(timeout=0)
    except Timeout:
        raise errors.InUse(path) from None


class Journal:
    def __init__(self, path: Path, check: files.FileCheck, clock: Clock | None = None) -> None:
        self.clock: Clock = clock or (lambda: datetime.now(UTC))
        with files.plain_errors(path), ExitStack() as opened:
            path = path.resolve()
            if path.is_dir():
                raise errors.NotOurs(path)
            files.check_writable(path)
            path.parent.mkdir(parents=True, exist_ok=True)
            opened.enter_context(station_lock(path))
            self.database = files.open_to_write(path, check)
            opened.callback(self.database.close)
            if not self.database.fact("stream"):
                files.begin_stream(self.database)
                self.database.empty_log()  # the mark means nothing to a file that has lost its stream's name
            self.stream = self.database.fact("stream")
            self.station = self.database.fact("station")
            self._file = path.stat()
            self._found_mark = head_mark.read(path)
            self._missing = head_mark.missing(self.database, self._found_mark)
            self._mark = head_mark.MarkWriter(path)
            self.database.after_commit = self._mark.committed
            self.database.after_rollback = self._mark.rolled_back
            opened.callback(self._empty_log)
            self._opened = opened.pop_all()

    def close(self) -> None:
        self._opened.close()

    def _empty_log(self) -> None:
        # SQLite does this only for the last to close, and the uploader or a report may still be reading.
        self._mark.close(remove=self.database.empty_log() and not self._missing)

    def record_loss(self, record: Callable[[head_mark.HeadMark, int], object]) -> None:
        """If entries were lost with the log, has `record(mark, count)` save that, as a new stream's first.

        The old stream cannot go on, since a server or a printed seal may hold the entries that it has lost.
        """
        if self._found_mark and self._missing:
            with self.database.transaction():
                files.begin_stream(self.database)
                self.stream = self.database.fact("stream")
                record(self._found_mark, self._missing)
            self.database.empty_log()
            self._missing = 0

    def _check_in_place(self) -> None:
        """Refuses a file that was moved. SQLite would go on saving where no later start would look."""
        with suppress(OSError):
            if os.path.samestat(self._file, self.database.path.stat()):
                return
        raise errors.Moved(self.database.path)

    def append(
        self, events: Sequence[Event], keyed_by: str, shift: str = "", stream: str = ""
    ) -> list[Stored]:
        """Chains the events on to this file's stream, or another of its own. Call it inside a transaction."""
        assert self.database.depth
        self._check_in_place()
        run, stream, at = self.database.run, stream or self.stream, to_milliseconds(self.clock())
        # The head is read, not remembered, so that no rollback can leave it wrong.
        sequence, digest = head(self.database, stream)
        stored = []
        for event in events:
            sequence += 1
            payload = _encode(event).decode()
            digest = link(digest, stream, sequence, at, keyed_by, shift, payload)
            entry = Stored(0, stream, sequence, at, keyed_by, shift, payload, digest)
            arrival = run(_INSERT, {**entry._asdict(), "arrival": None}).lastrowid  # SQLite numbers it
            stored.append(entry._replace(arrival=arrival))
        if stored and stream == self.stream:
            self._mark.expect(stored[-1])
        return stored
