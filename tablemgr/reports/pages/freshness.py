"""Warnings that a report may lack entries that were lost, or made at other stations."""

from collections.abc import Iterator, Sequence
from datetime import date

from tablemgr.i18n import _, ngettext
from tablemgr.reports.values import time_text
from tablemgr.store import lost, stations
from tablemgr.store.books import Books


def warnings(
    books: Books, shifts: Sequence[str], days: tuple[date, date] | None
) -> Iterator[tuple[str, str]]:
    """Each warning's key and text, for a report on some `shifts` or on the house's first to last `days`."""
    up_to = days[1] if days else None
    yield from _lost_logs(books, shifts, days)
    if books.on_server:
        yield from _lost_stations(books, shifts, days)
        yield from _on_server(books, shifts, up_to)
    elif books.database.fact("server"):
        yield from _at_station(books, shifts, up_to)


def _lost_stations(
    books: Books, shifts: Sequence[str], days: tuple[date, date] | None
) -> Iterator[tuple[str, str]]:
    text = _("{station} was declared lost. What it recorded between {first} and {last} may be missing here.")
    for loss in lost.losses(books):
        if (
            _touches(books, loss, days)
            if days
            else any(lost.left_open(books, loss.stream, each) for each in shifts)
        ):
            station = stations.name_of_stream(books, loss.stream)
            yield f"lost_{loss.stream}", text.format(station=station, **_times(books, loss))


def _lost_logs(
    books: Books, shifts: Sequence[str], days: tuple[date, date] | None
) -> Iterator[tuple[str, str]]:
    text = _("Entries keyed between {first} and {last} were lost, so these figures may be incomplete.")
    for loss in lost.lost_logs(books):
        if _touches(books, loss, days) if days else set(shifts).intersection(loss.shifts):
            yield f"lost_log_{loss.stream}", text.format(**_times(books, loss))


def _touches(books: Books, loss: lost.Loss, days: tuple[date, date]) -> bool:
    return days[0] <= books.house().gaming_day(loss.until) and loss.first_day <= days[1]


def _times(books: Books, loss: lost.Loss) -> dict[str, str]:
    first, last = (time_text(at, books.house().zone, dated=True) for at in (loss.since, loss.until))
    return {"first": first, "last": last}


def _still_open(books: Books, shifts: Sequence[str]) -> set[str]:
    return {row.table_id for row in map(books.shift, shifts) if row.closed_at is None}


def _at_station(books: Books, shifts: Sequence[str], up_to: date | None) -> Iterator[tuple[str, str]]:
    if up_to:
        yield (
            "one_station",
            _("This was made without the server, so it lacks shifts dealt at other stations."),
        )
    elif any(
        books.table(each).holder != books.database.fact("stream") for each in _still_open(books, shifts)
    ):
        yield "copy", _("This shift is still open at another station, so its latest entries may be missing.")


def _on_server(books: Books, shifts: Sequence[str], up_to: date | None) -> Iterator[tuple[str, str]]:
    house, concerned = books.house(), set() if up_to else _still_open(books, shifts)
    for station in stations.stations(books):
        heard = house.local(station.heard_at)
        if up_to and (station.waiting or house.gaming_day(heard) <= up_to):
            tables = station.tables
        elif up_to:
            tables = tuple(
                each for each in station.tables if (row := books.open_shift_at(each)) and row.day <= up_to
            )
        else:
            tables = tuple(each for each in station.tables if each in concerned)
        if tables and station.behind:
            text = _("The data of {tables} is behind: {station} was last heard from at {time}.")
            names = ", ".join(books.table(each).name for each in tables)
            text = text.format(tables=names, station=station.name, time=f"{heard:%Y-%m-%d %H:%M}")
            more = ngettext(
                "It had {count} entry to send.", "It had {count} entries to send.", station.waiting
            )
            yield (
                f"behind_{station.number}",
                f"{text} {more.format(count=station.waiting)}" if station.waiting else text,
            )
    for group in stations.unsent(books):
        if not group.ruled_at and (
            house.gaming_day(group.first_at) <= up_to if up_to else group.shift in shifts
        ):
            text = ngettext(
                "{count} entry from {station} arrived after {table} was moved. "
                "It is not counted, and awaits a ruling.",
                "{count} entries from {station} arrived after {table} was moved. "
                "They are not counted, and await a ruling.",
                group.count,
            )
            yield (
                f"unsent_{group.id}",
                text.format(count=group.count, station=group.station, table=books.table(group.table_id).name),
            )
