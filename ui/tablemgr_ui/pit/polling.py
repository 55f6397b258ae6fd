"""Asks the books the same question again and again, away from the window's thread."""

from collections.abc import Callable
from time import monotonic

from PySide6.QtCore import QObject, QTimer, Signal

from tablemgr_ui.shell.session import Session

Question = tuple[Callable[..., object], tuple[object, ...]]


class Poll(QObject):
    """A question asked after each pause. It waits for the answer, so a slow server gets no backlog."""

    answered = Signal(object)
    failed = Signal(str)

    def __init__(
        self, parent: QObject, session: Session, question: Callable[[], Question], pause: int
    ) -> None:
        super().__init__(parent)
        self._server, self._question, self._pause = session.server, question, pause
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._ask)
        self._running = self._asking = self._superseded = False
        self._answered_at = monotonic()

    @property
    def age(self) -> float:
        """Seconds since the last answer."""
        return monotonic() - self._answered_at

    def start(self) -> None:
        """Asks at once. An answer that is on its way is to an old question, and is dropped."""
        self._running, self._superseded = True, self._asking
        self._ask()

    def stop(self) -> None:
        self._running = False
        self._timer.stop()

    def _ask(self) -> None:
        if not self._asking:
            self._asking = True
            self._timer.stop()
            function, arguments = self._question()
            self._server.ask(self, function, *arguments, done=self._done, failed=self._failed)

    def _wanted(self) -> bool:
        superseded, self._superseded, self._asking = self._superseded, False, False
        if self._running:
            self._timer.start(0 if superseded else self._pause)
        return self._running and not superseded

    def _done(self, answer: object) -> None:
        if self._wanted():
            self._answered_at = monotonic()
            self.answered.emit(answer)

    def _failed(self, message: str) -> None:
        if self._wanted():
            self.failed.emit(message)
