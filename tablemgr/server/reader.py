"""Reads the server's books, or a file's, in a worker process that stays connected."""

from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from tablemgr import i18n
from tablemgr.journal.address import Address
from tablemgr.journal.errors import Unreachable
from tablemgr.store.books import Books
from tablemgr.worker import ENDED, Inbox, Send, Worker, failure_text, send_outcome


class BooksReader:
    """Answers questions in the order asked. Its worker starts with the first one."""

    def __init__(self, source: Path | Address) -> None:
        self._source = source
        self._worker: Worker | None = None
        self._asked: deque[tuple[Callable[[Any], object], Callable[[str], object]]] = deque()

    @property
    def busy(self) -> bool:
        return bool(self._asked)

    def ask(
        self,
        function: Callable[..., object],
        arguments: tuple[object, ...],
        done: Callable[[Any], object],
        failed: Callable[[str], object],
    ) -> None:
        """Runs `function(books, *arguments)` in one snapshot. A later `poll` calls `done` or `failed`."""
        self._worker = self._worker or Worker(_answer, self._source)
        self._asked.append((done, failed))
        self._worker.send(i18n.display(), function, arguments)

    def poll(self) -> None:
        worker = self._worker
        for message in worker.messages() if worker else ():
            if worker is not self._worker:
                return
            if message[0] == "finished":
                self._asked.popleft()[0](message[1])
            elif message[0] == "refused":
                self._asked.popleft()[1](message[1])
            else:
                self.give_up(failure_text(message))

    def give_up(self, why: str) -> None:
        """Fails every open question. The next one starts afresh."""
        asked = list(self._asked)
        self.close()
        for _done, failed in asked:
            failed(why)

    def close(self) -> None:
        if self._worker:
            self._worker.close()
        self._worker = None
        self._asked.clear()


def _answer(inbox: Inbox, send: Send, source: Path | Address) -> None:
    books: Books | None = None

    def read(function: Callable[..., object], arguments: tuple[object, ...]) -> object:
        nonlocal books
        reused, books = books is not None, books or Books.open(source)
        try:
            with books.snapshot():
                return function(books, *arguments)
        except Unreachable:
            books.close()
            books = None
            if not reused:
                raise
        # The connection may have died since the last question, so there is a second try on a new one.
        return read(function, arguments)

    for display, function, arguments in iter(inbox.get, ENDED):
        send_outcome(send, display, partial(read, function, arguments))
