"""Deletes the camera's expired pictures, whether or not there is still a camera."""

from datetime import UTC, datetime

from PySide6.QtCore import QObject, QTimer, Signal

from tablemgr.pit.gateway import Pit
from tablemgr.store.card_pictures import PictureStore
from tablemgr_ui.background.jobs import Job

_AFTER_START = 8000  # milliseconds
_HOUR = 3_600_000


class PictureExpiry(QObject):
    warned = Signal(str)

    def __init__(self, parent: QObject, pit: Pit) -> None:
        super().__init__(parent)
        self._pit = pit
        self._timer = QTimer(self)
        self._timer.timeout.connect(self.delete_expired)
        self._timer.start(_AFTER_START)

    def delete_expired(self) -> None:
        self._timer.start(_HOUR)
        store, days, now = PictureStore(self._pit.path), self._pit.house.picture_days, datetime.now(UTC)
        if store.expired(days, now):
            Job(self, store.delete_expired, days, now, failed=self.warned.emit)

    def stop(self) -> None:
        self._timer.stop()
