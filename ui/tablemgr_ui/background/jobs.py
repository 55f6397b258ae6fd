"""One call in a `Worker`, with its outcome delivered on the window's thread."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, QTimer
from shiboken6 import isValid

from tablemgr import i18n
from tablemgr.progress import Progress
from tablemgr.worker import Worker, call_once, failure_text

_POLL = 15  # milliseconds


class Job(QObject):
    """Starts `function(*arguments)` in another process, in the current language, and ends with its parent.

    The function must be defined at the top of a module, and its arguments and its result must pickle.
    Exactly one of `done` and `failed` is called, unless it is cancelled. Either way it deletes itself.
    With `progress`, the function is given a keyword of that name, to be called with (done, total).
    """

    def __init__(
        self,
        parent: QObject | None,
        function: Callable[..., object],
        *arguments: object,
        done: Callable[[Any], object] = lambda _result: None,
        failed: Callable[[str], object] = lambda _cause: None,
        progress: Progress | None = None,
    ) -> None:
        super().__init__(parent)
        self._done, self._failed, self._progress, self._over = done, failed, progress, False
        call = partial(function, *arguments)
        self._worker = worker = Worker(call_once, i18n.display(), call, progress is not None)
        self.destroyed.connect(lambda: worker.close())
        timer = QTimer(self, interval=_POLL)
        timer.timeout.connect(self._poll)
        timer.start()

    def cancel(self) -> None:
        """Stops the work, if it has not ended already."""
        self._over = True
        self._worker.close()
        if isValid(self):
            self.deleteLater()

    def _poll(self) -> None:
        for message in self._worker.messages():
            if self._over:
                return
            if message[0] == "progress" and self._progress:
                self._progress(*message[1:])
                continue
            self.cancel()
            if message[0] == "finished":
                self._done(message[1])
            else:
                self._failed(failure_text(message))
