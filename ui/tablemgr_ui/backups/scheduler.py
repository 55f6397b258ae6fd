"""Backs the records up after each shift's close, in another process, and warns if it cannot."""

import logging
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal

from tablemgr import backups
from tablemgr.errors import TablemgrError
from tablemgr.i18n import _
from tablemgr.pit.access import Permission
from tablemgr.pit.gateway import Pit
from tablemgr.settings_file import UnreadableSettings
from tablemgr.store.books import Books
from tablemgr_ui.background.jobs import Job

_log = logging.getLogger(__name__)
_AFTER_START = 5000  # milliseconds
_AFTER_FAILURE = 15 * 60_000


class BackupScheduler(QObject):
    changed = Signal()
    warned = Signal(str)
    """Carries the warning, or "" once all is well again."""

    def __init__(self, parent: QObject, pit: Pit) -> None:
        super().__init__(parent)
        self._pit = pit
        self._job: Job | None = None
        self._run_again = self._stopped = False
        self.plan, self.warning = backups.BackupPlan(), ""
        self._trouble = ""
        """What went wrong with the last backup."""
        self.unreadable = ""
        """Why the plan's file cannot be used. Meanwhile it is not written, and no backup is deleted."""
        self.read_plan()
        # One may be owed from a shift that closed just before a power cut.
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.back_up_if_due)
        self._timer.start(_AFTER_START)

    @property
    def busy(self) -> bool:
        return self._job is not None

    def read_plan(self) -> None:
        """Reads the plan's file again, since it may have been edited, spoilt or mended."""
        try:
            plan, self.unreadable = backups.load_plan(self._pit.path), ""
        except UnreadableSettings as error:
            advice = _(
                "No old backup is deleted until a manager mends it, or saves the Backups page in Settings."
            )
            self.unreadable = f"{error} {advice}"
        else:
            # What was last backed up may not have been noted, on a full disk or in an unreadable file.
            known = self.plan if self.plan.station else plan
            self.plan = replace(plan, covered=known.covered, station=known.station)
            if self.warning != self._trouble:
                self._warn()  # it has been mended

    def choose(self, folder: str, keep: int) -> None:
        self._pit.access.require(Permission.MANAGE)
        plan = backups.BackupPlan(folder, keep, self.plan.covered, self.plan.station)
        backups.save_plan(self._pit.path, plan)
        self.back_up()

    def back_up_if_due(self) -> None:
        if self._stopped:
            return
        self.read_plan()
        if backups.is_due(self._pit.books, self.plan):
            self.back_up()
        elif self.unreadable:
            self._warn()

    def back_up(self) -> None:
        self._run_again = self.busy
        if self._job is None:
            self._timer.stop()
            self.read_plan()
            self._job = Job(
                self,
                self._backing_up(),
                done=lambda result: self._ended(self._record(result)),
                failed=lambda cause: self._ended(_failure(cause)),
            )
            self.changed.emit()

    def _backing_up(self) -> Callable[[], backups.BackupResult]:
        return partial(backups.back_up, self._pit.path, self.plan, rotate=not self.unreadable)

    def _record(self, result: backups.BackupResult) -> str:
        """Notes the backup in the plan, and returns any warning about it."""
        self.plan = replace(self.plan, covered=result.covered, station=result.station)
        self.read_plan()
        try:
            if not self.unreadable:
                backups.save_plan(self._pit.path, self.plan)
        except TablemgrError as error:
            _log.warning("The backup was made, but not noted: %s", error)
        trouble = result.copied.trouble
        return trouble and _("The backup was made, but needs attention. {cause}").format(cause=trouble)

    def _ended(self, trouble: str) -> None:
        self._job, self._trouble = None, trouble
        if trouble:
            self._timer.start(_AFTER_FAILURE)
        self._warn()
        if self._run_again:
            self.back_up()
        self.changed.emit()

    def _warn(self) -> None:
        warning = f"{self._trouble} {self.unreadable}".strip()
        before, self.warning = self.warning, warning
        if warning:
            _log.warning("%s", warning)
        if warning or before:
            self.warned.emit(warning)

    def stop(self) -> None:
        self._stopped = True
        self._timer.stop()
        if self._job:
            self._job.cancel()

    def finish(self) -> None:
        """Makes any backup still due once the window has gone: people close it straight after the shift."""
        self.read_plan()
        try:
            with Books.open(self._pit.path) as books:
                due = backups.is_due(books, self.plan)
            if due:
                self._record(self._backing_up()())
        except TablemgrError as error:
            _log.warning("%s", _failure(str(error)))  # the next start tries again, and says so


def _failure(cause: str) -> str:
    return _("The backup failed. Play can go on, but tell a manager. {cause}").format(cause=cause)
