"""The top bar's warning that the clock was set back. It stays until a supervisor has answered that."""

from PySide6.QtCore import QTimer, Signal

from tablemgr.i18n import _
from tablemgr.store import clock
from tablemgr_ui.kit import Label
from tablemgr_ui.shell.session import Session

_EVERY = 1500  # milliseconds. Nothing is added to the way from a key to the screen.


class ClockBadge(Label):
    noticed = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__(_("⚠ Clock"), "badge", tone="warning")
        self._session = session
        self.setToolTip(_("This computer's clock went back. Play can go on: tell a supervisor."))
        self.setAccessibleDescription(self.toolTip())
        self.hide()
        session.changed.connect(self.refresh)
        self._timer = QTimer(self, interval=_EVERY)
        self._timer.timeout.connect(self.refresh)
        self._timer.start()

    def refresh(self) -> None:
        if (bar := self.parentWidget()) is None or not bar.isVisible():
            return
        shift = self._session.shift
        set_back = clock.awaits_supervisor(self._session.pit.books, shift.id if shift else "")
        if set_back and self.isHidden():
            self.noticed.emit(self.toolTip())
        self.setVisible(set_back)
