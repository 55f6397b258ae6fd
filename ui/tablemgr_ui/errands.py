"""Waiting for a disk or the network in a thread. Work that keeps the processor busy belongs in a `Job`."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Self

from PySide6.QtCore import QObject, Qt, Signal, Slot

from tablemgr.errors import TablemgrError
from tablemgr.i18n import _


def message_of(error: Exception) -> str:
    if isinstance(error, TablemgrError):
        return str(error)
    logging.getLogger(__name__).error("Work in the background failed", exc_info=error)
    return _("This could not be finished. The cause is in the log.")


class Errand(QObject):
    """Emits `finished` or `failed` on the window's thread, unless its parent has gone by then."""

    finished = Signal(object)
    failed = Signal(str)
    _heard = Signal(bool, object)

    def __init__(self, parent: QObject, function: Callable[[], object]) -> None:
        super().__init__(parent)
        self._function = function
        self._heard.connect(self._pass_on, Qt.ConnectionType.QueuedConnection)

    def start(self) -> Self:
        threading.Thread(target=self._run, name="errand", daemon=True).start()
        return self

    def _run(self) -> None:
        try:
            worked, result = True, self._function()
        except Exception as error:
            worked, result = False, message_of(error)
        with suppress(RuntimeError):  # its Qt half may have been deleted meanwhile
            self._heard.emit(worked, result)

    @Slot(bool, object)
    def _pass_on(self, worked: bool, result: object) -> None:
        self.deleteLater()
        (self.finished if worked else self.failed).emit(result)
