"""A shift's mispays, under whoever dealt the round, wherever they were recorded."""

from collections.abc import Iterable
from typing import NamedTuple

from tablemgr.money import Cents
from tablemgr.reports.figures.wagers import grouped
from tablemgr.store import dealers
from tablemgr.store.books import Books
from tablemgr.store.rows import Movement


class Mispays(NamedTuple):
    wagers: int
    overpaid: Cents
    underpaid: Cents


def mispays_by_dealer(books: Books, movements: Iterable[Movement]) -> dict[str, Mispays]:
    """The mispays that stand among those movements. A dealer with none is left out."""
    standing = [each for each in movements if each.kind == "mispay" and not each.voided_at]
    found = {}
    for dealer, own in grouped(standing, lambda each: dealers.of_payment(books, each, each)).items():
        # A later ruling may withdraw a wager's mispay by recording its opposite.
        wagers = grouped(own, _wager_mispaid).values()
        if amounts := [amount for same in wagers if (amount := sum(each.amount for each in same))]:
            over, short = sum(max(0, each) for each in amounts), -sum(min(0, each) for each in amounts)
            found[dealer] = Mispays(len(amounts), over, short)
    return found


def _wager_mispaid(mispay: Movement) -> object:
    paid = mispay.payment
    if paid is None:
        return mispay.id
    return mispay.round_shift, mispay.round, mispay.bettor, paid.box, paid.hand, paid.kind
