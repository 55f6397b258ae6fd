"""Keeps a page up to date with what other stations send to the server while it is on show."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QWidget

from tablemgr_ui.kit import Dialog
from tablemgr_ui.pit.polling import Poll, Question
from tablemgr_ui.shell.session import Session

EVERY = 2000  # milliseconds


class ServerFollower(Poll):
    """Calls `changed` with each answer that differs from the last, or with None when the server is lost."""

    def __init__(
        self,
        page: QWidget,
        session: Session,
        question: Callable[[], Question],
        changed: Callable[[Any], None],
    ) -> None:
        super().__init__(page, session, question, EVERY)
        self._page, self._changed = page, changed
        self._last: object = ()
        self.answered.connect(self._compare)
        self.failed.connect(lambda _why: self._compare(None))
        page.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show and self._server.joined:
            self.start()
        elif event.type() == QEvent.Type.Hide:
            self.stop()
        return False

    def _compare(self, answer: object) -> None:
        if answer != self._last and not Dialog.all_open(self._page):
            self._last = answer
            self._changed(answer)
