"""Loads and saves the small JSON files that a station keeps outside its records."""

import logging
from pathlib import Path
from typing import TypeVar

import msgspec

from tablemgr import saved_text
from tablemgr.journal import files

T = TypeVar("T")


def load(path: Path, kind: type[T]) -> T:
    """The file's settings, or else `kind()`: an unreadable file must not keep a table from opening."""
    try:
        return msgspec.json.decode(saved_text.decode(path.read_bytes()), type=kind)
    except FileNotFoundError:
        pass
    except (OSError, ValueError, saved_text.NotText, msgspec.MsgspecError) as error:
        logging.getLogger(__name__).warning("Ignoring %s: %s", path, error)
    return kind()


def save(path: Path, settings: object) -> None:
    with files.plain_errors(path), files.draft_of(path) as draft:
        draft.write_bytes(msgspec.json.format(msgspec.json.encode(settings)))
