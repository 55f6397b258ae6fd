"""Asks questions of the server's books, or of a file's, from a helper process that stays connected."""

import logging
import traceback
from collections import deque
from collections.abc import Callable
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from tablemgr import i18n
from tablemgr.errors import TablemgrError
from tablemgr.i18n import _
from tablemgr.journal.address import Address
from tablemgr.journal.errors import Unreachable
from tablemgr.store.books import Books
from tablemgr.worker import ENDED, Helper, Message

_log = logging.getLogger(__name__)


class BooksReader:
    def __init__(self, source: Path | Address) -> None:
        self._source = source
        self._helper: Helper | None = None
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
        """`function(books, *arguments)`, in one snapshot. A later `poll` calls `done` or `failed`."""
        self._helper = self._helper or Helper(_answer, self._source)
        self._asked.append((done, failed))
        self._helper.send(i18n.display(), function, arguments)

    def poll(self) -> None:
        helper = self._helper
        for kind, *payload in helper.messages() if helper else ():
            if helper is not self._helper:
                return
            if kind == "answer":
                self._asked.popleft()[0](*payload)
            elif kind == "refused":
                self._asked.popleft()[1](*payload)
            else:
                _log.error("Reading the books failed\n%s", "".join(payload))
                self.give_up(_("This could not be finished. The cause is in the log."))

    def give_up(self, why: str) -> None:
        """Fails every open question. The next one starts afresh."""
        asked = list(self._asked)
        self.close()
        for _done, failed in asked:
            failed(why)

    def close(self) -> None:
        if self._helper:
            self._helper.close()
        self._helper = None
        self._asked.clear()


def _answer(inbox: SimpleQueue[Message], tell: Callable[[Message], None], source: Path | Address) -> None:
    books: Books | None = None
    for display, function, arguments in iter(inbox.get, ENDED):
        i18n.use(language=display.language, currency=display.currency)
        # A kept connection may have died since the last question, so it has a second try on a new one.
        for kept in (True, False) if books else (False,):
            try:
                books = books or Books.open(source)
                with books.snapshot():
                    answer = function(books, *arguments)
                tell(("answer", answer))
            except TablemgrError as error:
                if books and isinstance(error, Unreachable):
                    books.close()
                    books = None
                    if kept:
                        continue
                tell(("refused", str(error)))
            except Exception:
                tell(("crashed", traceback.format_exc()))
            break
