"""A gaming day as an auditor signs it off.

A sign-off names the last entry of each stream that it covers. What came after it is told by those numbers
and never by a clock, so an entry that arrives late, or was keyed with the clock set back, still shows.
"""

from collections import defaultdict
from collections.abc import Collection
from datetime import date
from typing import get_args

from sqlalchemy import func, select

from tablemgr.records import Record
from tablemgr.store import derived, stations
from tablemgr.store.books import Books
from tablemgr.store.events import DayFigures, Figure, Heads
from tablemgr.store.rows import ShiftRow, Signed

_shifts, _activity, _rounds = derived.shifts.c, derived.activity.c, derived.rounds.c


class SignOff(Signed, frozen=True):
    stream: str
    day: date
    heads: Heads
    figures: DayFigures
    seal: str

    def covers(self, stream: str, sequence: int) -> bool:
        return sequence <= self.heads.get(stream, 0)


class DayState(Record, frozen=True):
    """A day as it stands in some books."""

    day: date
    shifts: tuple[ShiftRow, ...]
    heads: Heads
    figures: DayFigures
    seal: str
    staff: frozenset[str]
    """Whoever dealt, keyed or signed anything in its shifts."""


class ListedDay(Record, frozen=True):
    day: date
    shifts: int
    still_open: int
    sign_off: SignOff | None
    """The latest."""
    amended: bool
    """It has entries that the latest sign-off does not cover."""


def in_use(books: Books) -> bool:
    """Whether the house has ever had an auditor."""
    signed = books.database.value(select(derived.sign_offs.c.id).limit(1))
    return bool(signed) or any(person.role == "auditor" for person in books.staff())


def holds_whole_house(books: Books) -> bool:
    """A station that has joined a server holds only some of the shifts."""
    return books.on_server or not books.database.fact("server")


def sign_offs(books: Books, first: date, last: date | None = None) -> list[SignOff]:
    """Those of a day, or of some days, in order."""
    table = derived.sign_offs
    query = table.select().where(table.c.day.between(first, last or first)).order_by(table.c.arrival)
    return books.database.rows(SignOff, query)


def covers_shift(books: Books, sign_off: SignOff, shift_id: str) -> bool:
    query = select(_activity.stream, func.max(_activity.sequence)).where(_activity.shift == shift_id)
    with books.snapshot() as connection:
        return all(sign_off.covers(*head) for head in connection.execute(query.group_by(_activity.stream)))


def set_aside(books: Books) -> dict[date, list[stations.Unsent]]:
    """Each day's entries that came after their table had been moved."""
    found = defaultdict(list)
    for group in stations.unsent(books):
        day = books.database.value(select(_shifts.day).where(_shifts.id == group.shift))
        found[day or books.house().gaming_day(group.first_at)].append(group)
    return found


def heads_of(books: Books, days: Collection[date]) -> dict[date, Heads]:
    """Each day's last entry in each stream. Rounds are left out, since their shift's close follows them."""
    query = (
        select(_shifts.day, _activity.stream, func.max(_activity.sequence))
        .join_from(derived.shifts, derived.activity, _activity.shift == _shifts.id)
        .where(_shifts.day.in_(days))
        .group_by(_shifts.day, _activity.stream)
    )
    heads: dict[date, Heads] = defaultdict(dict)
    with books.snapshot() as connection:
        found = [tuple(row) for row in connection.execute(query)]
        for day, groups in set_aside(books).items():
            found += [(day, group.stream, group.last_sequence) for group in groups]
    for day, stream, sequence in sorted(found):
        heads[day][stream] = sequence
    return heads


def _figures(books: Books, shift: ShiftRow) -> dict[Figure, int | None]:
    if not (shift.has_float and shift.closed_at):
        return {}
    account = books.account(shift.id)
    return {figure: getattr(account, figure) for figure in get_args(Figure)}


def day_state(books: Books, day: date) -> DayState:
    with books.snapshot() as connection:
        shifts = sorted(
            books.shifts(first_day=day, last_day=day), key=lambda each: (each.opened_at, each.number)
        )
        ids, staff = [shift.id for shift in shifts], set[str]()
        for column in (_activity.keyed_by, _activity.approver, _rounds.dealer):
            staff.update(connection.scalars(select(column).where(column.table.c.shift.in_(ids)).distinct()))
        figures = {shift.id: _figures(books, shift) for shift in shifts}
        seal = books.seal(ids) if ids else ""
        return DayState(day, tuple(shifts), heads_of(books, [day])[day], figures, seal, frozenset(staff))


def days(books: Books, skip: int = 0, limit: int | None = None) -> list[ListedDay]:
    """The gaming days that have shifts, the latest first."""
    query = select(_shifts.day, func.count(), func.count().filter(_shifts.closed_at.is_(None)))
    with books.snapshot() as connection:
        page = query.group_by(_shifts.day).order_by(_shifts.day.desc()).offset(skip).limit(limit)
        if not (rows := connection.execute(page).all()):
            return []
        latest = {each.day: each for each in sign_offs(books, rows[-1].day, rows[0].day)}
        heads = heads_of(books, list(latest))
    amended = {
        day for day, each in latest.items() if not all(each.covers(*head) for head in heads[day].items())
    }
    return [ListedDay(day, count, left, latest.get(day), day in amended) for day, count, left in rows]
