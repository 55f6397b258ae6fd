"""Who was dealing, which is not always who keyed an entry: a mispay may be ruled on days later."""

from sqlalchemy import select

from tablemgr.store.books import Books
from tablemgr.store.derived import rounds
from tablemgr.store.entries import cite
from tablemgr.store.events import Adjusted, DealerChanged, ShiftOpened
from tablemgr.store.rows import ExceptionRow, Movement, Signed


def of_round(books: Books, shift_id: str, number: int) -> str:
    query = select(rounds.c.dealer).where(rounds.c.shift == shift_id, rounds.c.number == number)
    return str(books.database.value(query) or "")


def in_turn(books: Books, shift_id: str) -> list[str]:
    """The ids of the shift's dealers, in the order in which they took the table."""
    changes: list[ShiftOpened | DealerChanged] = books.events_of_kind(shift_id, ShiftOpened, DealerChanged)
    return [change.dealer for change in changes]


def at_entry(books: Books, row: Signed) -> str:
    """The id of whoever was dealing that shift when the entry was made."""
    dealer = ""
    for entry in books.activity(row.shift):
        if cite(entry) == row.id:
            break
        if isinstance(entry.event, ShiftOpened | DealerChanged):
            dealer = entry.event.dealer
    return dealer


def of_payment(books: Books, row: Signed, payment: Movement | Adjusted) -> str:
    """The dealer of the round that it is about, or who made a mispay that names none. Otherwise empty."""
    if payment.round is not None:
        return of_round(books, payment.round_shift or row.shift, payment.round)
    return at_entry(books, row) if payment.kind == "mispay" else ""


def of_exception(books: Books, row: ExceptionRow) -> str:
    if isinstance(row.event, Adjusted):
        return of_payment(books, row, row.event)
    return "" if row.round is None else of_round(books, row.shift, row.round)
