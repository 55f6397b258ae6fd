"""The run of slip numbers, with any that are missing from it."""

from collections import defaultdict
from datetime import date, datetime
from itertools import pairwise
from typing import Literal, NamedTuple

from sqlalchemy import select

from tablemgr.journal import chain, schema
from tablemgr.money import Cents
from tablemgr.store import audit, checks, derived, events
from tablemgr.store.books import Books
from tablemgr.store.entries import read
from tablemgr.store.membership import SERIES, series
from tablemgr.store.rows import Movement

Status = Literal["stands", "void", "set_aside", "missing"]


class RegisterLine(NamedTuple):
    """One slip, or a run of missing numbers."""

    first: str
    status: Status
    last: str = ""
    how_many: int = 1
    movement: Movement | None = None
    kind: str = ""
    at: datetime | None = None
    amount: Cents | None = None
    keyed_by: str = ""


def _series_and_number(slip: str) -> tuple[tuple[str, int], int]:
    """A series is the letters, and the number before its station's first."""
    letters, digits = slip.split("-")
    return (letters, series(int(digits) // SERIES)[0]), int(digits)


def _set_aside(books: Books) -> list[tuple[date, RegisterLine]]:
    """Slips that a station wrote after its table had been moved. They were printed, and count for nothing."""
    tag = events.SlipWritten.__struct_config__.tag
    query = chain.STORED.join(schema.set_aside, schema.of_entry(schema.set_aside)).where(
        schema.entries.c.payload.startswith(f'{{"type":"{tag}"')
    )
    with books.snapshot() as connection:
        entries = [read(chain.Stored._make(row), books.database.path) for row in connection.execute(query)]
    found = []
    for entry in entries:
        slip = entry.event
        assert isinstance(slip, events.SlipWritten)
        about = slip.kind, entry.at, checks.total(slip.chips), entry.keyed_by
        line = RegisterLine(slip.slip, "set_aside", "", 1, None, *about)
        found.append((books.house().gaming_day(entry.at), line))
    return found


def register(books: Books, first: date, last: date) -> list[RegisterLine]:
    """The slips of those gaming days in the order of their numbers, with each gap next to one of them."""
    movements, shifts = derived.movements.c, derived.shifts.c
    of_days = movements.shift.in_(select(shifts.id).where(shifts.day.between(first, last)))
    with books.snapshot() as connection:
        used = set(connection.scalars(select(movements.slip).where(movements.slip > "")))
        slips = books.database.rows(Movement, derived.movements.select().where(movements.slip > "", of_days))
        aside = _set_aside(books)
        # Of another station's series, this one holds only the shifts that it has fetched.
        own = select(schema.streams.c.id).where(schema.streams.c.station == books.database.fact("station"))
        whole = None if audit.holds_whole_house(books) else {each[:4] for each in connection.scalars(own)}
    lines = [line for day, line in aside if first <= day <= last]
    for each in slips:
        status: Status = "void" if each.voided_at else "stands"
        lines.append(
            RegisterLine(each.slip, status, "", 1, each, each.kind, each.at, each.amount, each.keyed_by)
        )
    listed = {line.first for line in lines}
    numbers = defaultdict(list)
    for slip in used | {line.first for _day, line in aside}:
        name, number = _series_and_number(slip)
        numbers[name].append(number)
    for (letters, start), found in numbers.items():
        for before, after in pairwise([start, *sorted(found)] if whole is None or letters in whole else ()):
            if after - before > 1:
                ends = [f"{letters}-{number:06}" for number in (before, before + 1, after - 1, after)]
                if listed.intersection(ends):
                    lines.append(RegisterLine(ends[1], "missing", ends[2], after - before - 1))
    return sorted(lines, key=lambda line: line.first)
