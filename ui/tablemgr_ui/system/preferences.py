"""What this station remembers about its display. None of it belongs to the records."""

import logging
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from tablemgr import home, saved_text
from tablemgr.i18n import N_
from tablemgr.journal.errors import from_system
from tablemgr.records import Record

TEXT_SCALES = {1.0: N_("Normal"), 1.15: N_("Large"), 1.3: N_("Larger")}


class Preferences(Record, frozen=True):
    palette: Literal["dark", "light"] = "dark"
    text_scale: Annotated[float, msgspec.Meta(ge=1, le=2)] = 1.0
    sounds: bool = True
    full_screen: bool = False
    table: str = ""
    """The id of the table that this station deals."""


def _path() -> Path:
    return home.settings_folder() / "station.json"


def load() -> Preferences:
    """A file that cannot be read must not keep a table from opening."""
    try:
        return msgspec.json.decode(saved_text.read(_path()), type=Preferences)
    except FileNotFoundError:
        pass
    except (OSError, ValueError, msgspec.MsgspecError) as error:
        logging.getLogger(__name__).warning("Ignoring %s: %s", _path(), error)
    return Preferences()


def save(preferences: Preferences) -> None:
    path = _path()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(".new")
        draft.write_bytes(msgspec.json.format(msgspec.json.encode(preferences)))
        draft.replace(path)
    except OSError as error:
        raise from_system(error, path) from error
