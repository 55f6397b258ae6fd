"""An evening's file: its format, then a line of JSON for each key, on disk before the key is shown."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeAlias, TypeVar

import msgspec

from tablemgr import settings_file
from tablemgr.i18n import N_
from tablemgr.journal import errors, files
from tablemgr.journal.writer import station_lock
from tablemgr.money import Cents
from tablemgr.play.events import AnyRoundEvent
from tablemgr.records import Record

FORMAT = 1
_T = TypeVar("_T")


class _FirstLine(Record, frozen=True):
    evening_format: int


class GuestNamed(Record, frozen=True, tag_field="type", tag="evening.named"):
    bettor: str
    name: str


class CounterValued(Record, frozen=True, tag_field="type", tag="evening.valued"):
    value: Cents | None


EveningEntry: TypeAlias = AnyRoundEvent | GuestNamed | CounterValued
_FIRST_LINE, _KEY_LINE = msgspec.json.Decoder(_FirstLine), msgspec.json.Decoder(list[EveningEntry])


class UnreadableEvening(errors.StoreError):
    wording = N_("The last evening cannot be carried on: {path} is damaged.")


class UnreadableLine(UnreadableEvening):
    wording = N_("The last evening cannot be carried on: line {cause} of {path} is damaged.")


class LaterEvening(errors.StoreError):
    wording = N_("The last evening cannot be carried on: {path} is from a later release of tablemgr.")


def _folder(records: Path) -> Path:
    return records.with_name(f"{records.stem}.evenings")


def _numbers(records: Path) -> list[int]:
    with files.plain_errors(folder := _folder(records)):
        return [int(path.stem) for path in folder.glob("*.jsonl") if path.stem.isdecimal()]


def _path(records: Path, number: int) -> Path:
    return _folder(records) / f"{number:04}.jsonl"


def _line(content: _FirstLine | Sequence[EveningEntry]) -> bytes:
    return msgspec.json.encode(content) + b"\n"


class EveningLog:
    """The file is open only while it is read or added to, so there is nothing to close."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._length = 0
        """Of the whole lines. What follows them is from a write that failed, and was never shown."""
        self._ends_open = False
        """The last line is whole, but lacks its line end."""

    @classmethod
    def latest(cls, records: Path) -> "EveningLog | None":
        numbers = _numbers(records)
        return cls(_path(records, max(numbers))) if numbers else None

    @classmethod
    def create(cls, records: Path, first: Sequence[EveningEntry]) -> "EveningLog":
        """A new evening's file. Those of earlier evenings stay."""
        path = _path(records, max(_numbers(records), default=0) + 1)
        with files.plain_errors(path):
            path.parent.mkdir(parents=True, exist_ok=True)
        settings_file.write(path, _line(_FirstLine(FORMAT)) + _line(first))
        return cls(path)

    def read(self) -> list[EveningEntry]:
        with files.plain_errors(self.path):
            data = self.path.read_bytes()
        self._length = data.rfind(b"\n") + 1
        with suppress(msgspec.DecodeError, UnicodeDecodeError):
            msgspec.json.decode(data[self._length :])
            self._length, self._ends_open = len(data), True
        first, *keys = data[: self._length].split(b"\n")
        if self._decoded(first, 1, _FIRST_LINE).evening_format > FORMAT:
            raise LaterEvening(self.path)
        lines = (
            self._decoded(line, number, _KEY_LINE) for number, line in enumerate(keys, 2) if line.strip()
        )
        return [entry for line in lines for entry in line]

    def _decoded(self, line: bytes, number: int, decoder: "msgspec.json.Decoder[_T]") -> _T:
        try:
            return decoder.decode(line)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise UnreadableLine(self.path, str(number)) from error

    def append(self, entries: Sequence[EveningEntry]) -> None:
        line, lock = b"\n" * self._ends_open + _line(entries), self.path.with_name("writing")
        with files.plain_errors(self.path), station_lock(lock), self.path.open("r+b", buffering=0) as file:
            file.seek(self._length)
            if b"\n" in file.read():
                raise errors.InUse(self.path)  # another window has keyed since this one read the file
            file.seek(self._length)
            try:
                rest = line
                while rest:
                    rest = rest[file.write(rest) :]
                file.truncate()
                os.fsync(file.fileno())
            except OSError:
                file.truncate(self._length)
                raise
        self._length, self._ends_open = self._length + len(line), False
