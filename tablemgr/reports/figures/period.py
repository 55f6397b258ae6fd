"""Figures across tables. A shift belongs wholly to the gaming day on which it opened."""

from collections.abc import Callable, Iterable
from datetime import UTC, date, datetime, time, timedelta
from typing import Literal, NamedTuple, TypeAlias, TypeVar

from sqlalchemy import select

from tablemgr.reports.figures.takings import Takings, add_up, takings_of
from tablemgr.reports.figures.wagers import grouped
from tablemgr.store import accounts
from tablemgr.store.books import Books
from tablemgr.store.derived import amendments, shifts
from tablemgr.store.house import House, time_zone
from tablemgr.store.rows import Amendment, ShiftRow

Span: TypeAlias = Literal["day", "month", "year"]
K = TypeVar("K")


class ShiftTakings(NamedTuple):
    shift: ShiftRow
    takings: Takings | None
    """None for a shift that is in no total: it is still open, or was played for counters."""
    amended: bool = False
    drop_is_counted: bool = False


def first_day(span: Span, day: date) -> date:
    return {"day": day, "month": day.replace(day=1), "year": day.replace(month=1, day=1)}[span]


def day_begins(house: House, day: date) -> datetime:
    return datetime.combine(day, time(house.day_starts), time_zone(house.zone)).astimezone(UTC)


def day_ends(house: House, day: date) -> datetime:
    return day_begins(house, day + timedelta(days=1))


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
        for shift in sorted(books.shifts(first_day=first, last_day=last), key=lambda each: each.opened_at):
            if shift.closed_at is None or not shift.has_float:
                found.append(ShiftTakings(shift, None))
                continue
            account = accounts.amended(recorded[shift.id], amended.get(shift.id, ()))
            drop_is_counted = account.counted_drop is not None
            found.append(ShiftTakings(shift, takings_of(account), shift.id in amended, drop_is_counted))
    return found


def total(lines: Iterable[ShiftTakings]) -> Takings:
    return add_up(line.takings for line in lines if line.takings)


def totals_by(lines: Iterable[ShiftTakings], key: Callable[[ShiftRow], K]) -> dict[K, Takings]:
    groups = grouped((line for line in lines if line.takings), lambda line: key(line.shift))
    return {each: total(group) for each, group in groups.items()}
