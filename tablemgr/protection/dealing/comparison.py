"""The findings about dealers and pairs in some shifts."""

from collections.abc import Sequence

from sqlalchemy import select

from tablemgr.protection.dealing.dealers import compare_dealers
from tablemgr.protection.dealing.findings import DealingFindings
from tablemgr.protection.dealing.pairs import find_pairs
from tablemgr.protection.dealing.work import ShiftWork
from tablemgr.store import duplicates
from tablemgr.store.books import Books
from tablemgr.store.derived import bettors

_BETTORS_AT_ONCE = 5000


def compare(books: Books, shifts: Sequence[ShiftWork]) -> DealingFindings:
    """The books give only the house's threshold, and who each bettor is now known to be."""
    shifts = sorted(shifts, key=lambda shift: (shift.day, shift.number))
    seen = list({play.bettor for shift in shifts for work in shift.dealers for play in work.bettors})
    named = select(bettors.c.bettor, duplicates.kept(bettors.c.player))
    players: dict[str, str] = {}
    with books.snapshot() as connection:
        threshold = books.house().variance_threshold
        for start in range(0, len(seen), _BETTORS_AT_ONCE):
            some = bettors.c.bettor.in_(seen[start : start + _BETTORS_AT_ONCE])
            players.update(connection.execute(named.where(some)).all())
    return DealingFindings(compare_dealers(shifts, threshold), *find_pairs(shifts, players))
