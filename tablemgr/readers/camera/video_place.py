"""How far a stand-in video has got, kept so that no crash makes it send its cards again."""

import logging
from contextlib import suppress
from pathlib import Path

from tablemgr import settings_file
from tablemgr.errors import TablemgrError
from tablemgr.records import Record
from tablemgr.store.card_pictures import camera_folder

_log = logging.getLogger(__name__)


class _SavedPlace(Record, frozen=True):
    video: str = ""
    seconds: float = 0.0
    modified: int = 0


def _modified(video: str) -> int:
    """Tells a new recording from the one that had its name."""
    with suppress(OSError):
        return Path(video).stat().st_mtime_ns
    return 0


class VideoPlace:
    """A disk that fails here must not stop the table, so its errors are only logged."""

    def __init__(self, records: Path) -> None:
        self._path = camera_folder(records) / "video.json"

    def load(self, video: str) -> float:
        try:
            saved = settings_file.load(self._path, _SavedPlace)
        except TablemgrError as error:
            _log.warning("%s", error)
            return 0
        return saved.seconds if (saved.video, saved.modified) == (video, _modified(video)) else 0

    def save(self, video: str, seconds: float) -> None:
        """Nothing is kept for a video at its start."""
        try:
            if seconds:
                settings_file.save(self._path, _SavedPlace(video, seconds, _modified(video)))
            else:
                settings_file.remove(self._path)
        except TablemgrError as error:
            _log.warning("%s", error)
