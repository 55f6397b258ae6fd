"""The helper process that keeps a station in step. `Link` is its other end."""

import traceback
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from queue import Empty, SimpleQueue

from tablemgr.errors import TablemgrError
from tablemgr.journal.address import Address
from tablemgr.journal.errors import ServerError, StoreError, Unreachable
from tablemgr.pit.copies import Delivery
from tablemgr.server.exchange import Exchange
from tablemgr.store.books import NotFound
from tablemgr.worker import Message

PAUSE = 0.5  # seconds
_AFTER_SILENCE = 1.0
_AFTER_REFUSAL = 5.0


class _Stopped(Exception):
    pass


class _NotSaved(Exception):
    """The station could not save a delivery. It is brought again, and sending goes on."""


class Uploader:
    def __init__(
        self, inbox: SimpleQueue[Message], tell: Callable[[Message], None], path: Path, address: Address
    ) -> None:
        self._inbox, self._tell, self._path, self._address = inbox, tell, path, address
        self._presence = "", True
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
                    self._tell(("trouble", error))
                    pause = _AFTER_SILENCE if isinstance(error, Unreachable) else _AFTER_REFUSAL
                except Exception:
                    self._tell(("crashed", traceback.format_exc()))
                    pause = _AFTER_REFUSAL
                self._fetches.clear()
                self._listen(pause)

    def _keep_in_step(self, exchange: Exchange) -> None:
        try:
            while True:
                exchange.user, exchange.saved = self._presence
                try:
                    more = exchange.tick(self._deliver)
                    self._tell(("in step", exchange.sent))
                    while self._fetches:
                        self._fetch(exchange, *self._fetches[0])
                        del self._fetches[0]
                except _NotSaved:
                    self._tell(("in step", exchange.sent))
                    more = False
                self._listen(0 if more else PAUSE)
        except _Stopped:
            # The window has closed, perhaps just after the shift did.
            with suppress(TablemgrError):
                while exchange.send():
                    pass
                exchange.user = ""
                exchange.beat()
            raise

    def _fetch(self, exchange: Exchange, ticket: int, shift: str) -> None:
        try:
            exchange.fetch(shift, self._deliver)
        except NotFound:
            self._tell(("fetched", ticket, False))
        else:
            self._tell(("fetched", ticket, True))

    def _deliver(self, delivery: Delivery) -> None:
        self._tell(("delivery", delivery))
        while (message := self._heed(self._inbox.get()))[0] != "saved":
            pass
        if not message[1]:
            raise _NotSaved

    def _listen(self, seconds: float) -> None:
        with suppress(Empty):
            self._heed(self._inbox.get(timeout=seconds))
            while True:
                self._heed(self._inbox.get_nowait())

    def _heed(self, message: Message) -> Message:
        match message:
            case ("ended",):
                raise _Stopped
            case ("presence", user, saved):
                self._presence = user, saved
            case ("fetch", ticket, shift):
                self._fetches.append((ticket, shift))
        return message
