"""A note of a station's last entry, kept beside the file to show when its write-ahead log has been lost.

SQLite takes a missing or damaged log for one that ends early. The mark is written only after a commit is on
disk, and is never synchronised: a kill or a power cut can leave it stale or unreadable, but never ahead.
"""

import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from sqlalchemy import bindparam, select

from tablemgr.journal import chain
from tablemgr.journal.database import Database
from tablemgr.journal.files import beside
from tablemgr.journal.schema import entries

ENDING = "-head"
_WIDTH = 64
_LAST = (
    select(entries.c.sequence, entries.c.at)
    .where(entries.c.stream == bindparam("stream"))
    .order_by(entries.c.sequence.desc())
    .limit(1)
)


class HeadMark(NamedTuple):
    stream: str
    sequence: int
    at: int
    """Milliseconds since 1970."""


def _line(mark: HeadMark) -> bytes:
    text = f"{mark.stream} {mark.sequence} {mark.at}".encode()
    return (b"%s %d" % (text, crc32(text))).ljust(_WIDTH)


def read(records: Path) -> HeadMark | None:
    """The mark, unless there is none or it was only partly written."""
    with suppress(OSError, ValueError), beside(records.resolve(), ENDING).open("rb") as file:
        line = file.read(_WIDTH)
        stream, sequence, at, _checksum = line.decode().split()
        if _line(mark := HeadMark(stream, int(sequence), int(at))) == line:
            return mark
    return None


def missing(database: Database, mark: HeadMark | None) -> int:
    """How many of the marked entries the file lacks. A restored backup has another stream, and lacks none."""
    if mark is None or mark.stream != database.fact("stream"):
        return 0
    return max(mark.sequence - chain.head(database, mark.stream)[0], 0)


class MarkWriter:
    """Keeps the mark. A failure to write it is ignored, since it must never stop a key."""

    def __init__(self, database: Database) -> None:
        self._database, self._path = database, beside(database.path, ENDING)
        self._file = None
        with suppress(OSError):
            self._path.touch()
            self._file = self._path.open("r+b", buffering=0)

    def update(self, stream: str) -> None:
        with suppress(OSError, sqlite3.Error):
            if self._file and (last := self._database.run(_LAST, {"stream": stream}).fetchone()):
                self._file.seek(0)
                self._file.write(_line(HeadMark(stream, *last)))

    def close(self, *, remove: bool) -> None:
        with suppress(OSError):
            if self._file:
                self._file.close()
            if remove:
                self._path.unlink()
