"""Slow work in a process of its own. A thread would hold the interpreter's lock and slow the keys."""

import logging
import multiprocessing
import threading
import traceback
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any, Self

from PySide6.QtCore import QObject, Signal

from tablemgr import i18n
from tablemgr.i18n import _
from tablemgr_ui.background.job_process import work
from tablemgr_ui.background.mailbox import mailbox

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
        self.destroyed.connect(lambda: over.set())

    def start(self) -> Self:
        # Even starting a process takes longer than a key may wait, so a thread does that too.
        arguments = self._task, self._over, mailbox(self, self._pass_on)
        threading.Thread(target=_supervise, args=arguments, name="job", daemon=True).start()
        return self

    def cancel(self) -> None:
        self._over.set()

    def _pass_on(self, message: tuple[str, Any]) -> bool:
        """Whether more is to come."""
        kind, payload = message
        if self._over.is_set():
            return False
        if kind == "progress":
            self.progress.emit(*payload)
        elif kind == "finished":
            self.finished.emit(payload)
        elif kind == "refused":
            self.failed.emit(payload)
        else:
            _log.error("A job failed\n%s", payload)
            self.failed.emit(_("This could not be finished. The cause is in the log."))
        return kind == "progress" and not self._over.is_set()


def _supervise(task: tuple[object, ...], over: threading.Event, tell: SimpleQueue[Any]) -> None:
    context = multiprocessing.get_context("spawn")
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=work, args=(sender, *task), daemon=True)
    try:
        with sender:
            process.start()
        kind = "progress"
        while kind == "progress" and not over.is_set():
            if receiver.poll(_SECONDS_BETWEEN_CHECKS):
                kind, payload = receiver.recv()
                tell.put((kind, payload))
    except Exception:
        tell.put(("crashed", traceback.format_exc()))
    finally:
        if process.pid is not None:
            process.terminate()
            process.join()
        receiver.close()
        if over.is_set():
            tell.put(("cancelled", None))
