"""The run of slip numbers, with any that are missing from it."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, datetime
from itertools import pairwise
from typing import Literal, NamedTuple

from sqlalchemy import select

from tablemgr.journal import chain, schema
from tablemgr.money import Cents
from tablemgr.store import audit, checks, derived, events
from tablemgr.store.books import Books
from tablemgr.store.entries import payload_start, tag_of
from tablemgr.store.membership import SERIES, series, slip_letters, slip_number
from tablemgr.store.rows import Movement

Status = Literal["stands", "void", "set_aside", "missing"]


class RegisterLine(NamedTuple):
    """One slip, or a run of missing numbers."""

    first: str
    status: Status
    kind: str = ""
    at: datetime | None = None
    amount: Cents | None = None
    keyed_by: str = ""
    movement: Movement | None = None
    last: str = ""
    how_many: int = 1


def _series_and_number(slip: str) -> tuple[tuple[str, int], int]:
    """A series is the letters, and the number before its station's first."""
    letters, digits = slip.split("-")
    return (letters, series(int(digits) // SERIES)[0]), int(digits)


def _set_aside(books: Books) -> list[tuple[date, RegisterLine]]:
    """Slips that a station wrote after its table had been moved. They were printed, and count for nothing."""
    is_slip = schema.entries.c.payload.startswith(payload_start(tag_of(events.SlipWritten)))
    query = chain.STORED.join(schema.set_aside, schema.of_entry(schema.set_aside)).where(is_slip)
    found = []
    for entry in books.entries(query):
        slip = entry.event
        assert isinstance(slip, events.SlipWritten)
        amount = checks.total(slip.chips)
        line = RegisterLine(slip.slip, "set_aside", slip.kind, entry.at, amount, entry.keyed_by)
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
        whole = (
            None
            if audit.holds_whole_house(books)
            else {slip_letters(each) for each in connection.scalars(own)}
        )
    lines = [line for day, line in aside if first <= day <= last]
    for each in slips:
        status: Status = "void" if each.voided_at else "stands"
        lines.append(RegisterLine(each.slip, status, each.kind, each.at, each.amount, each.keyed_by, each))
    listed, used = {line.first for line in lines}, used | {line.first for _day, line in aside}
    return sorted([*lines, *_gaps(used, listed, whole)], key=lambda line: line.first)


def _gaps(used: set[str], listed: set[str], whole: set[str] | None) -> Iterator[RegisterLine]:
    """The runs of unused numbers next to a listed slip, in the series with `whole`'s letters or in all."""
    numbers = defaultdict(list)
    for slip in used:
        name, number = _series_and_number(slip)
        numbers[name].append(number)
    for (letters, start), found in numbers.items():
        if whole is not None and letters not in whole:
            continue
        for before, after in pairwise([start, *sorted(found)]):
            if after - before > 1:
                ends = [slip_number(letters, number) for number in (before, before + 1, after - 1, after)]
                if listed.intersection(ends):
                    yield RegisterLine(ends[1], "missing", last=ends[2], how_many=after - before - 1)
