"""Figures across tables. A shift belongs wholly to the gaming day on which it opened."""

from collections.abc import Callable, Iterable
from datetime import date
from typing import Literal, NamedTuple, TypeAlias, TypeVar

from sqlalchemy import select

from tablemgr.money import Cents
from tablemgr.reports.figures.takings import Takings, add_up, takings_of
from tablemgr.reports.figures.wagers import grouped
from tablemgr.store import accounts
from tablemgr.store.books import Books
from tablemgr.store.derived import amendments, shifts
from tablemgr.store.rows import Amendment, FloatAccount, ShiftRow

Span: TypeAlias = Literal["day", "month", "year"]
K = TypeVar("K")


class ShiftTakings(NamedTuple):
    shift: ShiftRow
    takings: Takings | None
    """None for a shift that is in no total: it is still open, or was played for counters."""
    amended: bool = False
    account: FloatAccount | None = None
    """As amended. None where `takings` is, so that nothing gives away an open shift's opener."""

    @property
    def drop_is_counted(self) -> bool:
        return self.account is not None and self.account.counted_drop is not None

    @property
    def drop_difference(self) -> Cents | None:
        """Undefined until the drop is counted, and where buy-ins are not all keyed."""
        takings = self.takings
        return takings.if_keyed(takings.drop_difference) if takings and self.drop_is_counted else None


def first_day(span: Span, day: date) -> date:
    return {"day": day, "month": day.replace(day=1), "year": day.replace(month=1, day=1)}[span]


def shift_takings(books: Books, first: date, last: date) -> list[ShiftTakings]:
    """The takings of each shift of those gaming days, the oldest first."""
    which = shifts.c.day.between(first, last)
    changes = amendments.select().where(amendments.c.shift.in_(select(shifts.c.id).where(which)))
    found = []
    with books.snapshot() as connection:
        recorded = accounts.AccountQuery(which).read(connection)
        amended = grouped(
            books.database.rows(Amendment, changes.order_by(amendments.c.arrival)), lambda each: each.shift
        )
        listed = books.shifts(first_day=first, last_day=last)
        for shift in sorted(listed, key=lambda each: (each.opened_at, each.number)):
            if shift.closed_at is None or not shift.has_float:
                found.append(ShiftTakings(shift, None))
                continue
            account = accounts.amended(recorded[shift.id], amended.get(shift.id, ()))
            found.append(ShiftTakings(shift, takings_of(account), shift.id in amended, account))
    return found


def total(lines: Iterable[ShiftTakings]) -> Takings:
    return add_up(line.takings for line in lines if line.takings)


def sum_of_known(amounts: Iterable[Cents | None]) -> Cents | None:
    known = [amount for amount in amounts if amount is not None]
    return sum(known) if known else None


def totals_by(lines: Iterable[ShiftTakings], key: Callable[[ShiftRow], K]) -> dict[K, Takings]:
    groups = grouped((line for line in lines if line.takings), lambda line: key(line.shift))
    return {each: total(group) for each, group in groups.items()}
