"""Backs the records up after each shift's close, in another process, and warns if it cannot."""

import logging

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal

from tablemgr import backups
from tablemgr.errors import TablemgrError
from tablemgr.i18n import _
from tablemgr.pit.access import Permission
from tablemgr.pit.gateway import Pit
from tablemgr.store.books import Books
from tablemgr_ui.background.jobs import Job

_log = logging.getLogger(__name__)
_AFTER_START = 5000  # milliseconds
_AFTER_FAILURE = 15 * 60_000


class BackupScheduler(QObject):
    changed = Signal()
    warned = Signal(str)
    """Carries the warning, or "" once a backup has worked again."""

    def __init__(self, parent: QObject, pit: Pit) -> None:
        super().__init__(parent)
        self._pit = pit
        self._job: Job | None = None
        self._run_again = self._stopped = False
        self.plan = backups.load_plan(pit.path)
        self.warning = ""
        # One may be owed from a shift that closed just before a power cut.
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.back_up_if_due)
        self._timer.start(_AFTER_START)

    @property
    def busy(self) -> bool:
        return self._job is not None

    def choose(self, folder: str, keep: int) -> None:
        self._pit.access.require(Permission.MANAGE)
        plan = replace(self.plan, folder=folder, keep=keep)
        backups.save_plan(self._pit.path, plan)
        self.plan = plan
        self.back_up()

    def back_up_if_due(self) -> None:
        if not self._stopped and backups.is_due(self._pit.books, self.plan):
            self.back_up()

    def back_up(self) -> None:
        self._run_again = self.busy
        if self._job is None:
            self._timer.stop()
            self._job = Job(
                self,
                backups.back_up,
                self._pit.path,
                self.plan,
                done=lambda result: self._ended(self._record(result)),
                failed=lambda cause: self._ended(_failure(cause)),
            )
            self.changed.emit()

    def _record(self, result: backups.BackupResult) -> str:
        """Notes the backup in the plan, and returns any warning about it."""
        self.plan = replace(self.plan, covered=result.covered, station=result.station)
        try:
            backups.save_plan(self._pit.path, self.plan)
        except TablemgrError as error:
            _log.warning("The backup was made, but not noted: %s", error)
        trouble = result.copied.trouble
        return trouble and _("The backup was made, but needs attention. {cause}").format(cause=trouble)

    def _ended(self, warning: str) -> None:
        self._job, before, self.warning = None, self.warning, warning
        if self.warning:
            _log.warning("%s", self.warning)
            self._timer.start(_AFTER_FAILURE)
        if self.warning or before:
            self.warned.emit(self.warning)
        if self._run_again:
            self.back_up()
        self.changed.emit()

    def stop(self) -> None:
        self._stopped = True
        self._timer.stop()
        if self._job:
            self._job.cancel()

    def finish(self) -> None:
        """Makes any backup still due once the window has gone: people close it straight after the shift."""
        try:
            with Books.open(self._pit.path) as books:
                due = backups.is_due(books, self.plan)
            if due:
                self._record(backups.back_up(self._pit.path, self.plan))
        except TablemgrError as error:
            _log.warning("%s", _failure(str(error)))  # the next start tries again, and says so


def _failure(cause: str) -> str:
    return _("The backup failed. Play can go on, but tell a manager. {cause}").format(cause=cause)
