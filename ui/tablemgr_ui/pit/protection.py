"""Game protection's alerts for the Pit screen, if the house wants them."""

from PySide6.QtCore import QObject, QTimer, Signal

from tablemgr.i18n import _, labelled
from tablemgr.overview.alerts import Alert
from tablemgr.protection.access import at_live_table
from tablemgr_ui.background.jobs import Job
from tablemgr_ui.shell.session import Session

_PAUSE = 120_000  # milliseconds


class ProtectionWatch(QObject):
    """Looks every two minutes while it is started, in a process of its own."""

    trouble = Signal(str)
    """Why there are no newer alerts, or nothing once there are."""

    def __init__(self, parent: QObject, session: Session) -> None:
        super().__init__(parent)
        self._session = session
        self.alerts: tuple[Alert, ...] = ()
        self._job: Job | None = None
        self._timer = QTimer(self, singleShot=True, interval=_PAUSE)
        self._timer.timeout.connect(self.start)

    def start(self) -> None:
        pit = self._session.pit
        if not pit.house.protection_alerts or at_live_table(pit):
            self.stop()
            self.alerts = ()
        elif self._job is None and not self._timer.isActive():
            from tablemgr.overview.protection import protection_alerts

            # Under the idle lock nobody is signed in, and an alert shows no result.
            reader = pit.access.reader or self._session.idle_user
            source = self._session.server.source
            self._job = Job(self, protection_alerts, source, reader, done=self._done, failed=self._failed)

    def stop(self) -> None:
        self._timer.stop()
        if self._job:
            self._job.cancel()
        self._job = None

    def _done(self, alerts: tuple[Alert, ...], trouble: str = "") -> None:
        known = {alert.id: alert for alert in self.alerts}  # each keeps the time at which it was first seen
        self.alerts, self._job = tuple(known.get(alert.id, alert) for alert in alerts), None
        self._timer.start()
        self.trouble.emit(trouble)

    def _failed(self, cause: str) -> None:
        self._done(self.alerts, labelled(_("Game protection"), cause))
