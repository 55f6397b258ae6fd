"""Runs a station's uploader and saves what it brings back. No call here waits for the server."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from time import monotonic
from typing import TypeAlias

from tablemgr.errors import TablemgrError
from tablemgr.i18n import _
from tablemgr.journal.address import Address
from tablemgr.journal.errors import StoreError
from tablemgr.pit.copies import Delivery
from tablemgr.pit.gateway import Pit
from tablemgr.server import receipts
from tablemgr.server.waiting import WaitsForStation
from tablemgr.store.membership import SILENCE
from tablemgr.worker import Message, Worker

Fetched: TypeAlias = Callable[[str], object]
"""Called with why the shift could not be fetched, or with "" once it has been."""

_log = logging.getLogger(__name__)
_RESTART_AFTER = 2.0  # seconds
_TIME_TO_FINISH = 1.0


def _upload(*arguments: object) -> None:
    """Runs the uploader, importing it here so that only the worker loads PostgreSQL's driver."""
    from tablemgr.server.uploader import Uploader

    Uploader(*arguments).run()  # type: ignore[arg-type]


def needs_server() -> str:
    return _("This needs the server, which is out of reach")


@dataclass
class News:
    """What has just been copied to the station."""

    shifts: set[str] = field(default_factory=set)
    names: bool = False
    """A name or a note was corrected or erased."""


class Link:
    def __init__(self, pit: Pit, address: Address) -> None:
        self.address = address
        self.saved = True
        """Whether the station's last save worked, for the heartbeat."""
        self.in_sitting = False
        """Whether a trainee is answering at this station."""
        self.training_arrived: Callable[[], object] = lambda: None
        self.trouble = ""
        """Why the server is out of reach, if it has said."""
        self.error: TablemgrError | None = None
        """The last refusal or failure, until the station is in step again."""
        self._pit, self._not_saved, self._not_shared = pit, "", ""
        self._sent = receipts.load(pit.path)
        self._fetches: dict[int, Fetched] = {}
        self._tickets = count()
        self._restart_at: float | None = None
        self._news: News | None = None
        self._start()

    def _start(self) -> None:
        self._worker = Worker(_upload, self._pit.path, self.address)
        self._presence: tuple[str, bool] | None = None
        self._told_of_sitting = False
        self._started_at, self._restart_at = monotonic(), None

    @property
    def online(self) -> bool:
        return self._pit.station.online

    @property
    def waits_for(self) -> WaitsForStation | None:
        return self.error if isinstance(self.error, WaitsForStation) else None

    @property
    def waiting(self) -> int:
        return receipts.waiting(self._pit.station.heads(), self._sent)

    def close(self) -> None:
        self._worker.close(_TIME_TO_FINISH if self.online else 0)
        self._pit.station.set_online(False)

    def fetch(self, shift_id: str, done: Fetched) -> None:
        """Copies a shift to this station. `done` is called from a later `poll`."""
        ticket = next(self._tickets)
        self._fetches[ticket] = done
        self._worker.send("fetch", ticket, shift_id)

    def poll(self) -> News | None:
        """Handles the uploader's messages. Call it a few times a second, on the pit's thread."""
        if self._restart_at is not None and monotonic() > self._restart_at:
            self._start()
        user = self._pit.access.user
        if (presence := (user.id if user else "", self.saved)) != self._presence:
            self._presence = presence
            self._worker.send("presence", *presence)
        if self.in_sitting != self._told_of_sitting:
            self._told_of_sitting = self.in_sitting
            self._worker.send("sitting", self.in_sitting)
        for message in self._worker.messages():
            self._handle(message)
        if not self.online and (self.trouble or monotonic() > self._started_at + SILENCE):
            self._fail_fetches(needs_server())
        news, self._news = self._news, None
        return news

    def _handle(self, message: Message) -> None:
        match message:
            case ("in step", sent):
                self._sent, self.trouble, self.error = sent, "", None
                self._pit.station.set_online(True)
            case ("delivery", delivery):
                self._save(delivery)
            case ("fetched", ticket, found) if ticket in self._fetches:
                self._fetches.pop(ticket)("" if found else _("The server does not have that shift yet"))
            case ("training arrived",):
                self.training_arrived()
            case ("training trouble", cause) if cause != self._not_shared:
                self._not_shared = cause
                _log.warning("Training is not being shared with the other stations. %s", cause)
            case ("trouble", error):
                self.error = error
                if self.waits_for:
                    self._sent = receipts.load(self._pit.path)  # a restored server has less than it had
                self._go_offline(str(error), str(error))
            case ("crashed", trace):
                self._go_offline(
                    _("Sending failed, and will be tried again. The cause is in the log."), trace
                )
            case ("ended",):
                self._worker.close()
                self._pit.station.set_online(False)
                self._restart_at = monotonic() + _RESTART_AFTER

    def _save(self, delivery: Delivery) -> None:
        saved = False
        try:
            names, saved = self._pit.station.receive(delivery), True
            self._news = news = self._news or News()
            news.names |= names
            news.shifts |= {copy.entry.shift for copy in delivery.copies}
        except StoreError as error:
            if str(error) != self._not_saved:
                _log.warning("%s", error)
            self._not_saved = str(error)
            self._fail_fetches(str(error))
        finally:
            self._worker.send("saved", saved)

    def _go_offline(self, trouble: str, for_log: str) -> None:
        if trouble != self.trouble:
            _log.warning("%s", for_log)
        self.trouble = trouble
        self._pit.station.set_online(False)

    def _fail_fetches(self, why: str) -> None:
        waiting, self._fetches = self._fetches, {}
        for done in waiting.values():
            done(why)
