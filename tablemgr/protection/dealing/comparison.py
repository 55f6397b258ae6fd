"""The findings about dealers and pairs in some shifts."""

from collections.abc import Sequence

from tablemgr.protection.dealing.dealers import compare_dealers
from tablemgr.protection.dealing.findings import DealingFindings
from tablemgr.protection.dealing.pairs import find_pairs
from tablemgr.protection.dealing.work import ShiftWork
from tablemgr.protection.naming import players_behind
from tablemgr.store.books import Books


def compare(books: Books, shifts: Sequence[ShiftWork]) -> DealingFindings:
    """The books give only the house's threshold, and who each bettor is now known to be."""
    shifts = sorted(shifts, key=lambda shift: (shift.day, shift.number))
    seen = {play.bettor for shift in shifts for work in shift.dealers for play in work.bettors}
    dealers = compare_dealers(shifts, books.house().variance_threshold)
    return DealingFindings(dealers, *find_pairs(shifts, players_behind(books, seen)))
