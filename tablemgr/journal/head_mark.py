"""A note of a station's last entry, kept beside the file to show when its write-ahead log has been lost.

SQLite takes a missing or damaged log for one that ends early. The mark is written only after a commit is on
disk, and is never synchronised: a kill or a power cut can leave it stale or unreadable, but never ahead.
"""

from contextlib import suppress
from mmap import mmap
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from tablemgr.journal import chain
from tablemgr.journal.database import Database
from tablemgr.journal.files import beside

ENDING = "-head"
_WIDTH = 64


class HeadMark(NamedTuple):
    stream: str
    sequence: int
    at: int
    """Milliseconds since 1970."""


def _line(stream: str, sequence: int, at: int) -> bytes:
    text = f"{stream} {sequence} {at}".encode()
    return (b"%s %d" % (text, crc32(text))).ljust(_WIDTH)[:_WIDTH]


def read(records: Path) -> HeadMark | None:
    """The mark, unless there is none or it was only partly written."""
    with suppress(OSError, ValueError), beside(records.resolve(), ENDING).open("rb") as file:
        line = file.read(_WIDTH)
        stream, sequence, at, _checksum = line.decode().split()
        mark = HeadMark(stream, int(sequence), int(at))
        if _line(*mark) == line:
            return mark
    return None


def missing(database: Database, mark: HeadMark | None) -> int:
    """How many of the marked entries the file lacks. A restored backup has another stream, and lacks none."""
    if mark is None or mark.stream != database.fact("stream"):
        return 0
    return max(mark.sequence - chain.head(database, mark.stream)[0], 0)


class MarkWriter:
    """Keeps the mark. A failure to write it is ignored, since it must never stop a key."""

    def __init__(self, records: Path) -> None:
        self._path = beside(records, ENDING)
        self._uncommitted: chain.Stored | None = None
        # Mapped, as SQLite's own index is: a write to the file would slow the next commit's sync.
        self._memory: mmap | None = None
        with suppress(OSError), self._path.open("a+b") as file:
            file.write(bytes(max(_WIDTH - file.tell(), 0)))
            file.flush()
            self._memory = mmap(file.fileno(), _WIDTH)

    def expect(self, entry: chain.Stored) -> None:
        """Takes the last entry of a transaction that is still open."""
        self._uncommitted = entry

    def rolled_back(self) -> None:
        self._uncommitted = None

    def committed(self) -> None:
        if self._memory and (entry := self._uncommitted):
            self._memory[:] = _line(entry.stream, entry.sequence, entry.at)
        self._uncommitted = None

    def close(self, *, remove: bool) -> None:
        if self._memory:
            self._memory.close()
        if remove:
            with suppress(OSError):
                self._path.unlink()
