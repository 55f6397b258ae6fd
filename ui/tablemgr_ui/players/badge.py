"""How many people wait for a supervisor, on the Players tab."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from tablemgr.i18n import _
from tablemgr_ui.shell.session import Session
from tablemgr_ui.shift.badge import TabBadge

_EVERY = 3000  # milliseconds


class AttentionBadge(TabBadge):
    """Players can see this screen, so it is silent, and the same for an exclusion as for a large buy-in."""

    def __init__(self, tab: QWidget, session: Session) -> None:
        super().__init__(tab)
        self._session, self._asking = session, False
        # Only the timer reads, so that neither a key nor the start waits for it.
        self._timer = QTimer(self, interval=_EVERY)
        self._timer.timeout.connect(self.refresh)
        self._timer.start()

    def refresh(self) -> None:
        from tablemgr.overview import attention
        from tablemgr_ui.players.reading import Item, for_this_user, read

        def show(waiting: list[Item]) -> None:
            self._asking = False
            self.show_count(len(for_this_user(self._session, waiting)), _("For a supervisor"))

        if self.isVisible() and not self._asking and attention.is_used(self._session.pit.books):
            self._asking = self._session.server.online
            read(self, self._session, show, attention.waiting)
