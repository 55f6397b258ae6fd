"""Waiting for a disk or the network in a thread. Work that keeps the processor busy belongs in a `Job`."""

import logging
import threading
from collections.abc import Callable
from queue import SimpleQueue
from typing import Self

from PySide6.QtCore import QObject, Signal

from tablemgr.errors import TablemgrError
from tablemgr.i18n import _
from tablemgr_ui.background.mailbox import mailbox


def message_of(error: Exception) -> str:
    if isinstance(error, TablemgrError):
        return str(error)
    logging.getLogger(__name__).error("Work in the background failed", exc_info=error)
    return _("This could not be finished. The cause is in the log.")


class Errand(QObject):
    """Emits `finished` or `failed` on the window's thread, unless its parent has gone by then."""

    finished = Signal(object)
    failed = Signal(str)

    def __init__(self, parent: QObject, function: Callable[[], object]) -> None:
        super().__init__(parent)
        self._function = function

    def start(self) -> Self:
        arguments = self._function, mailbox(self, self._pass_on)
        threading.Thread(target=_run, args=arguments, name="errand", daemon=True).start()
        return self

    def _pass_on(self, outcome: tuple[bool, object]) -> bool:
        worked, result = outcome
        self.deleteLater()
        (self.finished if worked else self.failed).emit(result)
        return False


def _run(function: Callable[[], object], tell: SimpleQueue[tuple[bool, object]]) -> None:
    try:
        tell.put((True, function()))
    except Exception as error:
        tell.put((False, message_of(error)))
