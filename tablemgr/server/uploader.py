"""The worker that exchanges a station's entries with the server. `Link` is its other end."""

import traceback
from contextlib import closing, suppress
from pathlib import Path
from queue import Empty
from time import monotonic

from tablemgr.errors import TablemgrError
from tablemgr.journal.address import Address
from tablemgr.journal.errors import ServerError, StoreError, Unreachable
from tablemgr.pit.copies import Delivery
from tablemgr.server.exchange import Exchange
from tablemgr.server.waiting import WaitsForStation
from tablemgr.store.books import NotFound
from tablemgr.worker import Inbox, Message, Send

PAUSE = 0.5  # seconds
_SHORT_WAIT = 1.0
_LONG_WAIT = 5.0


class _Stopped(Exception):
    pass


class _NotSaved(Exception):
    """The station could not save a delivery. It is brought again, and sending goes on."""


class Uploader:
    def __init__(self, inbox: Inbox, send: Send, path: Path, address: Address) -> None:
        self._inbox, self._send, self._path, self._address = inbox, send, path, address
        self._presence = "", True
        self._in_sitting = False
        self._fetches: list[tuple[int, str]] = []

    def run(self) -> None:
        with suppress(_Stopped):
            while True:
                try:
                    with closing(Exchange(self._path, self._address)) as exchange:
                        self._keep_in_step(exchange)
                except _Stopped:
                    raise
                except (ServerError, StoreError) as error:
                    self._send(("trouble", error))
                    pause = _SHORT_WAIT if isinstance(error, Unreachable) else _LONG_WAIT
                except Exception:
                    self._send(("crashed", traceback.format_exc()))
                    pause = _LONG_WAIT
                self._fetches.clear()
                self._wait(pause)

    def _keep_in_step(self, exchange: Exchange) -> None:
        try:
            while True:
                exchange.user, exchange.saved = self._presence
                try:
                    more = exchange.tick(self._deliver)
                    self._send(("in step", exchange.sent))
                    while self._fetches:
                        self._fetch(exchange, *self._fetches[0])
                        del self._fetches[0]
                except _NotSaved:
                    self._send(("in step", exchange.sent))
                    more = False
                except WaitsForStation as error:
                    # The connection stays open, since it holds the locks on the station's tables.
                    self._send(("trouble", error))
                    self._fetches.clear()
                    self._wait(_SHORT_WAIT)
                    continue
                self._wait(0 if more else self._share_training(exchange))
        except _Stopped:
            # The window has closed, perhaps just after the shift did.
            with suppress(TablemgrError):
                while exchange.send():
                    pass
                exchange.user = ""
                exchange.beat()
            raise

    def _share_training(self, exchange: Exchange) -> float:
        """Gives training up to half of the pause between uploads, and returns what is left of the pause.

        It waits while a trainee is answering, so that no answer finds the file locked.
        """
        began = monotonic()
        try:
            if not self._in_sitting and exchange.training.work_until(began + PAUSE / 2):
                self._send(("training arrived",))
        except Unreachable:
            raise
        except (ServerError, StoreError) as error:
            self._send(("training trouble", str(error)))
        except Exception:  # no fault in training may stop a table's entries
            self._send(("training trouble", traceback.format_exc()))
        return max(began + PAUSE - monotonic(), 0)

    def _fetch(self, exchange: Exchange, ticket: int, shift: str) -> None:
        try:
            exchange.fetch(shift, self._deliver)
        except NotFound:
            self._send(("fetched", ticket, False))
        else:
            self._send(("fetched", ticket, True))

    def _deliver(self, delivery: Delivery) -> None:
        self._send(("delivery", delivery))
        while (message := self._handle(self._inbox.get()))[0] != "saved":
            pass
        if not message[1]:
            raise _NotSaved

    def _wait(self, seconds: float) -> None:
        with suppress(Empty):
            self._handle(self._inbox.get(timeout=seconds))
            while True:
                self._handle(self._inbox.get_nowait())

    def _handle(self, message: Message) -> Message:
        match message:
            case ("ended",):
                raise _Stopped
            case ("presence", user, saved):
                self._presence = user, saved
            case ("sitting", in_sitting):
                self._in_sitting = in_sitting
            case ("fetch", ticket, shift):
                self._fetches.append((ticket, shift))
        return message
