"""Loads and saves the small JSON files that a station keeps outside its records."""

import os
import re
from pathlib import Path
from typing import TypeVar

import msgspec

from tablemgr import saved_text
from tablemgr.errors import TablemgrError, Unreadable
from tablemgr.i18n import _
from tablemgr.journal import files

T = TypeVar("T")


class UnreadableSettings(Unreadable):
    def __init__(self, path: Path, cause: object) -> None:
        text = _("The settings in {path} cannot be used, and the file was left as it is. {cause}.")
        super().__init__(text.format(path=path, cause=str(cause).rstrip(".")))


def load(path: Path, kind: type[T]) -> T:
    """The file's settings, or `kind()` if there is no file. Raises `UnreadableSettings`."""
    try:
        data = saved_text.decode(path.read_bytes()).encode()
        return msgspec.json.decode(data, type=kind, strict=False)
    except FileNotFoundError:
        return kind()
    except OSError as error:
        raise UnreadableSettings(path, error.strerror) from None
    except TablemgrError as error:
        raise UnreadableSettings(path, error) from None
    except msgspec.DecodeError as error:
        raise UnreadableSettings(path, _in_plain_words(str(error), data)) from None


def _in_plain_words(error: str, data: bytes) -> str:
    """msgspec's message, which is in English and counts bytes, for whoever edited the file."""
    if found := re.search(r"unknown field `(.*)`", error):
        return _("There is no setting called “{name}”").format(name=found[1])
    if found := re.search(r"`\$\.(\w+)", error):
        return _("“{name}” has a value that is not allowed").format(name=found[1])
    if found := re.search(r"\(byte (\d+)\)", error):
        return _("It has a mistake on or just before line {line}").format(
            line=data.count(b"\n", 0, int(found[1])) + 1
        )
    return _("It is empty, cut short, or not a list of settings")


def save(path: Path, settings: object) -> None:
    """Makes the file's folder if need be."""
    with files.plain_errors(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    write(path, msgspec.json.format(msgspec.json.encode(settings)))


def remove(path: Path) -> None:
    with files.plain_errors(path):
        path.unlink(missing_ok=True)


def write(path: Path, data: bytes) -> None:
    with files.plain_errors(path), files.draft_of(path) as draft, draft.open("wb") as stream:
        stream.write(data)
        stream.flush()
        os.fsync(stream.fileno())  # or a power cut could leave an empty file under its name
