"""Who is offered game protection, and where it may be shown."""

from sqlalchemy import select

from tablemgr.pit.access import Permission
from tablemgr.pit.gateway import Pit
from tablemgr.store.derived import rounds

ROUNDS_AT_ONE_TABLE = 2000
"""A house with one table is not offered it until it has keyed so many."""


def is_offered(pit: Pit) -> bool:
    if not pit.access.may(Permission.REPORTS):
        return False
    books = pit.books
    if pit.station.joined or pit.house.protection_alerts:
        return True
    if sum(table.active and not table.books_only for table in books.tables()) > 1:
        return True
    return bool(books.database.value(select(rounds.c.number).offset(ROUNDS_AT_ONE_TABLE).limit(1)))


def at_live_table(pit: Pit) -> bool:
    """Whether this station keys a shift that is open. The sample's has no players, and is its desk too."""
    shifts = map(pit.books.open_shift_at, pit.station.dealt())
    return not pit.house.sample and any(shift and not shift.books_only for shift in shifts)
