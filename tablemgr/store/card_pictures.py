"""The camera's pictures of cards. They lie beside the records, outside the chain, in a folder for each day.

A picture's id begins with its day in UTC, so any station can tell from a card's entry that it has expired.
"""

import logging
import re
import shutil
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from tablemgr.errors import TablemgrError
from tablemgr.i18n import _, ngettext
from tablemgr.journal import files
from tablemgr.journal.columns import new_id
from tablemgr.store import stations
from tablemgr.store.books import Books
from tablemgr.store.membership import station_number

ROOM_FOR_RECORDS = 500_000_000
"""Bytes that pictures leave free, so that they are never what fills the disk under the records."""

_log = logging.getLogger(__name__)
_ID = re.compile(r"(\d{8})-(\w+)", re.ASCII)


def camera_folder(records: Path) -> Path:
    return files.beside(records, "-camera")


def _day(name: str) -> date | None:
    with suppress(ValueError):
        return date.fromisoformat(name)
    return None


def _first_day_kept(days: int, now: datetime) -> date:
    return now.astimezone(UTC).date() - timedelta(days=days)


class PictureStore:
    def __init__(self, records: Path) -> None:
        self.folder = camera_folder(records) / "pictures"

    def _path(self, picture_id: str) -> Path | None:
        found = _ID.fullmatch(picture_id)
        return self.folder / found[1] / f"{found[2]}.jpg" if found else None

    def keep(self, jpeg: bytes, now: datetime) -> str:
        """Saves a picture and returns its id, which is empty if the disk would not take it."""
        picture_id = f"{now.astimezone(UTC):%Y%m%d}-{new_id()}"
        path = self._path(picture_id)
        assert path is not None
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            if shutil.disk_usage(path.parent).free < ROOM_FOR_RECORDS:
                return ""
            path.write_bytes(jpeg)
        except OSError as error:
            _log.warning("A card's picture was not kept: %s", error)
            return ""
        return picture_id

    def read(self, picture_id: str) -> bytes:
        """The picture as a JPEG. Empty if it is not here, or was cut short."""
        with suppress(OSError):
            jpeg = path.read_bytes() if (path := self._path(picture_id)) else b""
            if jpeg.startswith(b"\xff\xd8") and jpeg.endswith(b"\xff\xd9"):
                return jpeg
        return b""

    def expired(self, days: int, now: datetime) -> list[Path]:
        """The folder of each day whose last picture is `days` old."""
        first = _first_day_kept(days, now)
        return [folder for folder in self.folder.glob("*/") if (day := _day(folder.name)) and day < first]

    def delete_expired(self, days: int, now: datetime) -> None:
        for folder in self.expired(days, now):
            shutil.rmtree(folder, ignore_errors=True)  # what is in use now goes next time
        if left := self.expired(days, now):
            raise TablemgrError(_("Expired pictures could not be deleted from {path}").format(path=left[0]))


class FoundPicture(NamedTuple):
    """A JPEG, or else why there is none."""

    jpeg: bytes = b""
    absence: str = ""


def find(books: Books, picture_id: str, stream: str = "") -> FoundPicture:
    """The picture with this id, which was taken by the station of `stream`, or else by this one."""
    if not picture_id:
        return FoundPicture(absence=_("No picture could be saved."))
    days, day = books.house().picture_days, _day(picture_id.partition("-")[0])
    if day and day < _first_day_kept(days, datetime.now(UTC)):
        text = ngettext(
            "The picture has expired: pictures are kept for {count} day.",
            "The picture has expired: pictures are kept for {count} days.",
            days,
        )
        return FoundPicture(absence=text.format(count=days))
    if not books.on_server and (jpeg := PictureStore(books.database.path).read(picture_id)):
        return FoundPicture(jpeg)
    own = 0 if books.on_server else station_number(books.database)
    if stream and stations.number_of_stream(books, stream) not in (0, own):
        text = _("The picture is not here: it is kept at {station}.")
        return FoundPicture(absence=text.format(station=stations.name_of_stream(books, stream)))
    return FoundPicture(absence=_("The picture is no longer on this computer."))
