"""Fills a list from the whole house's books: the server's if there is one, and otherwise this station's."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, TypeAlias, TypeVar

from tablemgr.i18n import _
from tablemgr.overview.lists import Paging
from tablemgr.store.books import Books
from tablemgr_ui.kit import NoticeBar, TableView
from tablemgr_ui.shell.server_link import ServerLink

T = TypeVar("T")
Reading: TypeAlias = Callable[[Books, Paging[T]], Sequence[T]]
"""A function of `overview.lists`. It must pickle."""


def _next_page(rows: Sequence[T], limit: int) -> Paging[T]:
    return Paging(len(rows), rows[-1] if rows else None, limit)


class HouseList(NoticeBar, Generic[T]):
    """Fills a list, and is the notice above it that says when the server is out of reach."""

    def __init__(self, view: TableView[T], books: Books, server: ServerLink | None) -> None:
        super().__init__()
        self._view, self._books, self._server, self._empty = view, books, server, view.empty
        self._asking: object = None

    def fill(self, read: Reading[T], then: Callable[[], object] = lambda: None) -> None:
        """Fills the list, selects its first row and calls `then`: at once, or when the server answers."""
        self._asking = asking = object()
        server, records = self._server, self._view.records

        def filled(trouble: str = "") -> None:
            self.say(trouble, "warning")
            self._view.empty = self._empty
            self._view.selectRow(0)
            then()

        def from_station(trouble: str = "") -> None:
            if asking is self._asking:
                records.set_source(lambda rows, limit: read(self._books, _next_page(rows, limit)))
                only = _("{cause}. Only what this station holds is listed.")
                filled(trouble and only.format(cause=trouble.rstrip(".")))

        def ask(rows: Sequence[T], limit: int) -> Sequence[T]:
            assert server is not None
            failed = partial(self.say, tone="warning") if rows else from_station
            server.ask(self, read, _next_page(rows, limit), done=answered, failed=failed)
            return ()

        def answered(rows: Sequence[T]) -> None:
            if asking is self._asking:
                first = not records.rows
                records.add_page(rows, ask)
                if first:
                    filled()

        if server is None or not server.joined:
            from_station()
        else:
            self._view.empty = _("Asking the server…")
            records.set_source(ask)

    def begins_with(self, rows: Sequence[T], limit: int) -> bool:
        """Whether the list came from the server, and its first `limit` rows are still those."""
        return not self.text() and self._view.records.rows[:limit] == list(rows)

    def or_asking(self, text: str) -> str:
        """What to say of an empty list: that text, unless the server has yet to answer."""
        return text if self._view.empty == self._empty else self._view.empty

    def empty(self) -> None:
        """Empties the list, and drops an answer that is on its way."""
        self._asking, self._view.empty = None, self._empty
        self._view.records.set_rows(())
