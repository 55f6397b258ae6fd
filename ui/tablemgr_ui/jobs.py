"""Slow work in a process of its own. A thread would hold the interpreter's lock and slow the keys."""

import logging
import multiprocessing
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Self

from PySide6.QtCore import QObject, Qt, Signal, Slot

from tablemgr import i18n
from tablemgr.i18n import _
from tablemgr_ui.job_process import work

_log = logging.getLogger(__name__)
_SECONDS_BETWEEN_CHECKS = 0.05


class Job(QObject):
    """Runs `function(*arguments, **keywords)` in the current language, and ends with its parent.

    The function must be defined at the top of a module, and it, its arguments and its result must pickle.
    `with_progress` passes it one more keyword, `progress`, to be called with (done, total).
    Exactly one of `finished` and `failed` is emitted, unless the job is cancelled.
    """

    progress = Signal(int, int)
    finished = Signal(object)
    failed = Signal(str)
    _heard = Signal(object)

    def __init__(
        self,
        parent: QObject | None,
        function: Callable[..., object],
        *arguments: object,
        with_progress: bool = False,
        **keywords: object,
    ) -> None:
        super().__init__(parent)
        self._task = (i18n.display(), function, arguments, keywords, with_progress)
        self._over = over = threading.Event()
        self._heard.connect(self._pass_on, Qt.ConnectionType.QueuedConnection)
        self.destroyed.connect(lambda: over.set())

    def start(self) -> Self:
        # Even starting a process takes longer than a key may wait, so a thread does that too.
        threading.Thread(target=self._supervise, name="job", daemon=True).start()
        return self

    def cancel(self) -> None:
        self._over.set()

    def _supervise(self) -> None:
        context = multiprocessing.get_context("spawn")
        receiver, sender = context.Pipe(duplex=False)
        process = context.Process(target=work, args=(sender, *self._task), daemon=True)
        try:
            with sender:
                process.start()
            kind = "progress"
            while kind == "progress" and not self._over.is_set():
                if receiver.poll(_SECONDS_BETWEEN_CHECKS):
                    kind, payload = receiver.recv()
                    self._tell(kind, payload)
        except Exception:
            self._tell("crashed", traceback.format_exc())
        finally:
            if process.pid is not None:
                process.terminate()
                process.join()
            receiver.close()

    def _tell(self, kind: str, payload: object) -> None:
        # The job's Qt half may have been deleted meanwhile.
        with suppress(RuntimeError):
            self._heard.emit((kind, payload))

    @Slot(object)
    def _pass_on(self, message: tuple[str, Any]) -> None:
        kind, payload = message
        if self._over.is_set():
            return
        if kind == "progress":
            self.progress.emit(*payload)
        elif kind == "finished":
            self.finished.emit(payload)
        elif kind == "refused":
            self.failed.emit(payload)
        else:
            _log.error("A job failed\n%s", payload)
            self.failed.emit(_("This could not be finished. The cause is in the log."))
