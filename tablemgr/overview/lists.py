"""Lists that span every table. Each takes the books and a page, so that a screen can ask a server for it."""

from typing import Generic, NamedTuple, TypeVar

from tablemgr.reports import lookup
from tablemgr.review import search
from tablemgr.store import audit, count_room
from tablemgr.store.books import Books
from tablemgr.store.rows import Movement, ShiftRow

T = TypeVar("T")


class Paging(NamedTuple, Generic[T]):
    skip: int
    after: T | None
    """The last of the rows that are skipped."""
    limit: int


def shifts(books: Books, page: Paging[ShiftRow]) -> list[ShiftRow]:
    return books.shifts(limit=page.skip + page.limit)[page.skip :]


def slips(books: Books, page: Paging[Movement]) -> list[Movement]:
    return lookup.slips(books, page.skip, page.limit)


def boxes(books: Books, page: Paging[count_room.Boxes]) -> list[count_room.Boxes]:
    return count_room.waiting(books, page.skip, page.limit)


def days(books: Books, page: Paging[audit.ListedDay]) -> list[audit.ListedDay]:
    return audit.days(books, page.skip, page.limit)


def cases(books: Books, page: Paging[search.ListedCase]) -> list[search.ListedCase]:
    return search.list_cases(books, page.skip, page.limit)


def rounds(books: Books, page: Paging[search.Found], query: search.Query) -> list[search.Found]:
    return search.find(books, query, page.after, page.limit)
