"""Whom a supervisor must see to: marked players at a table, and people whose identity is to be checked."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from sqlalchemy import Text, bindparam, select

from tablemgr.store import cash, derived, marks
from tablemgr.store.books import Books
from tablemgr.store.cash import CashTotal
from tablemgr.store.marks import PlayerSighting

_RECENT_ROUNDS = 20
_seen = derived.acknowledgements.c.target
_SEEN = select(_seen).where(_seen.in_(bindparam("ids", type_=Text, expanding=True)))


class Attention(NamedTuple):
    sightings: tuple[PlayerSighting, ...] = ()
    totals: tuple[CashTotal, ...] = ()
    """Only those that reached the threshold."""


def is_used(books: Books) -> bool:
    return marks.are_used(books) or cash.is_used(books)


def recent(books: Books, now: datetime | None = None) -> Attention:
    """Those of today and yesterday, and of any shift that is still open, whether seen to or not."""
    if not is_used(books):
        return Attention()
    with books.snapshot():
        today = books.house().gaming_day(now or datetime.now(UTC))
        days = (today - timedelta(days=1), today) if cash.is_used(books) else ()
        return Attention(
            tuple(marks.recent_sightings(books, today - timedelta(days=1), _RECENT_ROUNDS)),
            tuple(total for day in days for total in cash.totals(books, day) if total.reached),
        )


def waiting(books: Books, now: datetime | None = None) -> list[PlayerSighting | CashTotal]:
    """Those that no supervisor has seen to, marked players first."""
    with books.snapshot() as connection:
        sightings, totals = recent(books, now)
        ids = [each.id for each in sightings]
        seen = set(connection.scalars(_SEEN, {"ids": ids})) if ids else set()
    return [
        *(each for each in sightings if each.id not in seen),
        *(each for each in totals if not each.check),
    ]
