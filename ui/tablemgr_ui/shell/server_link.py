"""The window's connection to the pit's server. Worker processes do the waiting, so nothing here blocks."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, QTimer, Signal
from shiboken6 import isValid

from tablemgr.errors import TablemgrError
from tablemgr.i18n import _
from tablemgr.journal.address import Address
from tablemgr.journal.errors import StoreError
from tablemgr.pit.gateway import Pit
from tablemgr.pit.station import Enrolment
from tablemgr.store.membership import SILENCE
from tablemgr_ui.background.jobs import Job

if TYPE_CHECKING:
    from tablemgr.server.link import Link
    from tablemgr.server.reader import BooksReader
    from tablemgr.server.waiting import WaitsForStation

_POLL = 50  # milliseconds
_STATUS = 500
_AFTER_FIRST_PAINT = 300
_SITTING_LEFT_AFTER = 45.0  # seconds without a key


def _while_alive(owner: QObject, function: Callable[..., object]) -> Callable[..., None]:
    def call(*arguments: object) -> None:
        if isValid(owner):
            function(*arguments)

    return call


class ServerLink(QObject):
    changed = Signal()
    """It has joined, gone online or offline, or has a new count of waiting entries."""
    copied = Signal(object)
    """Other stations' entries have arrived, with their `link.News`."""
    training_arrived = Signal()
    warned = Signal(str)

    def __init__(self, parent: QObject, pit: Pit) -> None:
        super().__init__(parent)
        self._pit = pit
        self.address = pit.station.address
        self.waiting = 0
        self.connecting = self.joined
        """True from starting until the server answers, refuses or has been silent too long."""
        self._sitting_until = 0.0
        self._saved = True
        self._link: Link | None = None
        self._reader: BooksReader | None = None
        self._job: Job | None = None
        self._shown: object = None
        self._poller, self._status_timer = QTimer(self, interval=_POLL), QTimer(self, interval=_STATUS)
        self._starter = QTimer(self, singleShot=True, interval=_AFTER_FIRST_PAINT)
        self._timeout = QTimer(self, singleShot=True, interval=int(SILENCE * 1000))
        self._poller.timeout.connect(self._poll)
        self._status_timer.timeout.connect(self._update_status)
        self._starter.timeout.connect(self._start)
        self._timeout.timeout.connect(self._stop_connecting)
        if self.joined:
            self._starter.start()

    @property
    def joined(self) -> bool:
        return self._pit.station.joined

    @property
    def online(self) -> bool:
        return self._pit.station.online

    @property
    def trouble(self) -> str:
        return self._link.trouble if self._link else ""

    @property
    def error(self) -> TablemgrError | None:
        return self._link.error if self._link else None

    @property
    def waits_for(self) -> "WaitsForStation | None":
        return self._link.waits_for if self._link else None

    @property
    def source(self) -> Path | Address:
        """Where a job finds the whole house's books."""
        return self.address or self._pit.path

    @property
    def best_source(self) -> Path | Address:
        """The server's books if they can be had, and otherwise this station's."""
        return self.source if self.online else self._pit.path

    def set_saved(self, saved: bool) -> None:
        self._saved = saved

    @property
    def in_sitting(self) -> bool:
        """Whether a trainee is answering, during which the uploader leaves the training file to them."""
        return monotonic() < self._sitting_until and self._pit.access.user is not None

    def note_sitting(self, goes_on: bool) -> None:
        """To be called at each of a trainee's keys."""
        self._sitting_until = monotonic() + _SITTING_LEFT_AFTER if goes_on else 0

    # Joining

    def use(self, address: Address) -> None:
        """Connects to that server, joining it if it is new. A failure is a warning, and changes nothing."""
        if self.address and self.address.url == address.url:
            self.address = address
            self._start()
        else:
            self.join(self, address, "", lambda _remembered: None, self.warned.emit)

    def join(
        self,
        owner: QObject,
        address: Address,
        name: str,
        done: Callable[[bool], object],
        failed: Callable[[str], object],
    ) -> None:
        """Joins the server and starts uploading. `done` is told whether the password will be remembered."""
        from tablemgr.server.joining import enrol_and_remember

        done, failed = _while_alive(owner, done), _while_alive(owner, failed)

        def enrolled(answer: tuple[Enrolment, bool]) -> None:
            try:
                self._pit.station.enrolled(answer[0])
            except TablemgrError as error:
                failed(str(error))
                return
            self.address = address
            self._start()
            done(answer[1])

        applicant = self._pit.station.applicant(name)
        self._job = Job(self, enrol_and_remember, address, applicant, done=enrolled, failed=failed)

    def _start(self) -> None:
        from tablemgr.server.link import Link

        assert self.address is not None
        self._stop_workers(_("The server's address has changed: try again"))
        self._link, self.connecting = Link(self._pit, self.address), True
        self._link.training_arrived = self.training_arrived.emit
        for timer in (self._poller, self._status_timer, self._timeout):
            timer.start()
        self._update_status()

    def close(self) -> None:
        for timer in (self._poller, self._status_timer, self._timeout):
            timer.stop()
        if self._job:
            self._job.cancel()
        self._stop_workers("")

    def _stop_workers(self, why: str) -> None:
        self._starter.stop()
        link, reader, self._link, self._reader = self._link, self._reader, None, None
        if link:
            link.close()
        if reader:
            reader.give_up(why) if why else reader.close()

    # Reading

    def ask(
        self,
        owner: QObject,
        function: Callable[..., object],
        *arguments: object,
        done: Callable[[Any], object],
        failed: Callable[[str], object],
    ) -> None:
        """Runs `function(books, *arguments)` on the whole house's books. All three must pickle."""
        from tablemgr.server.reader import BooksReader

        if not self._within_reach(owner, failed):
            return
        self._reader = self._reader or BooksReader(self.source)
        self._reader.ask(function, arguments, _while_alive(owner, done), _while_alive(owner, failed))
        if not self._poller.isActive():
            self._poller.start()

    def fetch(
        self, owner: QObject, shift_id: str, done: Callable[[], object], failed: Callable[[str], object]
    ) -> None:
        """Copies a shift to this station, where it is kept up to date from then on."""
        if self._link is None or (not self.online and self._pit.station.holds(shift_id)):
            done()
        elif self._within_reach(owner, failed):
            self._link.fetch(shift_id, _while_alive(owner, lambda why: failed(why) if why else done()))

    def _within_reach(self, owner: QObject, failed: Callable[[str], object]) -> bool:
        from tablemgr.server.link import needs_server

        if self.joined and not (self.online or self.connecting):
            QTimer.singleShot(0, owner, partial(failed, needs_server()))
            return False
        return True

    # Polling

    def _poll(self) -> None:
        if link := self._link:
            link.saved, link.in_sitting = self._saved, self.in_sitting
            if news := link.poll():
                self.copied.emit(news)
            if self.connecting and (link.online or link.trouble):
                self._stop_connecting()
        if self._reader:
            self._reader.poll()
        if not self._link and not (self._reader and self._reader.busy):
            self._poller.stop()

    def _stop_connecting(self) -> None:
        self.connecting = False
        self._update_status()

    def _update_status(self) -> None:
        from tablemgr.server.link import needs_server

        if self._link is None:
            return
        with suppress(StoreError):
            self.waiting = self._link.waiting
        if self._reader and self._reader.busy and not (self.online or self.connecting):
            self._reader.give_up(needs_server())
        if (state := (self.online, self.connecting, self.waiting, self.trouble)) != self._shown:
            self._shown = state
            self.changed.emit()
