"""The reports being saved or printed, which neither a closing preview nor a closing window cuts short."""

import logging
from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from tablemgr_ui.background.jobs import Job

_log = logging.getLogger(__name__)


class Deliveries(QObject):
    finished = Signal()
    """The last that was running has succeeded."""
    failed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._jobs: set[Job] = set()

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def start(
        self, call: Callable[[], object], done: Callable[[], object], failed: Callable[[str], object]
    ) -> None:
        """Makes the call as a `Job` does."""

        def on_success(_result: object) -> None:
            self._jobs.remove(job)
            done()
            if not self.busy:
                self.finished.emit()

        def on_failure(cause: str) -> None:
            self._jobs.remove(job)
            failed(cause)
            self.failed.emit(cause)

        job = Job(self, call, done=on_success, failed=on_failure)
        self._jobs.add(job)

    def cancel(self) -> None:
        while self._jobs:
            _log.warning("A report was stopped before it was saved or printed")
            self._jobs.pop().cancel()


deliveries = Deliveries()
