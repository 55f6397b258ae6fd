"""What the house won: by the count, by the wagers, and the differences that reconcile the two."""

from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Decimal
from typing import TypeVar

from tablemgr.money import Cents
from tablemgr.records import Record
from tablemgr.store.rows import FloatAccount

T = TypeVar("T")


def quotient(top: int, bottom: int, places: int = 0) -> Decimal | None:
    """A quotient rounded half up. None with nothing to divide by: such a figure is undefined, not 0."""
    if not bottom:
        return None
    # Adding 0 turns a tiny loss's −0.00 into 0.00.
    return (Decimal(top) / bottom).quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP) + 0


def percent(part: Cents | None, whole: Cents) -> Decimal | None:
    return None if part is None else quotient(100 * part, whole, 2)


class Takings(Record, frozen=True):
    """The totals of one shift or several. A shift is counted when it has both an opener and a closer."""

    shifts: int
    rounds: int
    wagered: Cents
    fills: Cents
    credits: Cents
    tips: Cents
    drop: Cents
    """As the count room found it; until then, the recorded buy-ins."""
    drop_difference: Cents
    """The drop less the recorded buy-ins, in keyed shifts."""
    win_by_wagers: Cents
    outside: Cents
    counted_shifts: int = 0
    counted_win: Cents = 0
    counted_variance: Cents = 0
    drop_of_counted: Cents = 0
    wagered_of_counted: Cents = 0
    books_only_shifts: int = 0
    books_only_counted: int = 0
    books_only_win: Cents = 0
    """The part of the win that no wagers explain."""

    def if_keyed(self, figure: T) -> T | None:
        """A figure that only keyed play gives, such as the amount wagered. None if all are books-only."""
        return None if self.shifts and self.shifts == self.books_only_shifts else figure

    @property
    def win(self) -> Cents | None:
        return self.counted_win if self.counted_shifts else None

    @property
    def over_short(self) -> Cents | None:
        return self.counted_variance if self.counted_shifts > self.books_only_counted else None

    @property
    def hold(self) -> Decimal | None:
        return percent(self.win, self.drop_of_counted)

    @property
    def win_of_wagered(self) -> Decimal | None:
        return percent(self.counted_win - self.books_only_win, self.wagered_of_counted)


def takings_of(account: FloatAccount) -> Takings:
    drop = account.buy_ins if account.counted_drop is None else account.counted_drop
    counted = {}
    if account.opener is not None and account.closer is not None:
        win = account.closer + account.credits + drop - account.opener - account.fills
        counted = {
            "counted_shifts": 1,
            "counted_win": win,
            "counted_variance": account.variance or 0,
            "drop_of_counted": drop,
            "wagered_of_counted": account.wagered,
        }
        if account.books_only:
            counted |= {"books_only_counted": 1, "books_only_win": win}
    return Takings(
        shifts=1,
        rounds=account.rounds,
        wagered=account.wagered,
        fills=account.fills,
        credits=account.credits,
        tips=account.tips,
        drop=drop,
        drop_difference=0 if account.books_only else drop - account.buy_ins,
        win_by_wagers=account.game,
        outside=0 if account.books_only else account.outside,
        books_only_shifts=int(account.books_only),
        **counted,
    )


def add_up(takings: Iterable[Takings]) -> Takings:
    parts = list(takings)
    return Takings(*(sum(getattr(part, name) for part in parts) for name in Takings.__struct_fields__))
