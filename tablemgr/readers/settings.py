"""Which card reader this station has. It belongs to the computer, not to the records."""

from pathlib import Path
from typing import Annotated, Literal, TypeAlias

import msgspec
from msgspec.structs import replace

from tablemgr import home, settings_file
from tablemgr.journal import files
from tablemgr.records import Record
from tablemgr.store.events import ReaderKind

Prefix: TypeAlias = Literal["|", "~", "#", "$", "%", "@"]
"""Signs that a scanner can type, and that mean nothing at the table."""


class ReaderSettings(Record, frozen=True):
    kind: ReaderKind = "none"
    port: str = ""
    """A serial port's name, or `socket://HOST:PORT`."""
    baud: Annotated[int, msgspec.Meta(ge=50, le=4_000_000)] = 9600
    prefix: Prefix = "|"
    linger: Annotated[float, msgspec.Meta(ge=0, le=10)] | None = None
    """A code that comes again within these seconds is the same card. None leaves it to `CodeReader`."""


def at_port(saved: ReaderSettings, port: str) -> ReaderSettings:
    """The settings for a port that the command line names."""
    return replace(saved, kind="angel-eye" if saved.kind == "angel-eye" else "serial", port=port)


def _path() -> Path:
    return home.settings_folder() / "reader.json"


def held_path(records: Path, shift_id: str) -> Path:
    """The file of a shift's held cards. There is none while no card is held."""
    return files.beside(records, "-held") / f"{shift_id}.json"


def load() -> ReaderSettings:
    return settings_file.load(_path(), ReaderSettings)


def save(settings: ReaderSettings) -> None:
    settings_file.save(_path(), settings)
