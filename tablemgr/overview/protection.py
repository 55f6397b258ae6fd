"""Pit alerts from game protection: a finding of the last month, about somebody who is at a table now."""

from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from tablemgr.journal.address import Address
from tablemgr.overview.alerts import Alert
from tablemgr.overview.tables import seated_bettors
from tablemgr.protection.naming import players_behind
from tablemgr.protection.survey.reading import days_up_to, survey
from tablemgr.protection.survey.results import Survey
from tablemgr.store.books import Books
from tablemgr.store.text.timeline import joined


def protection_alerts(source: Path | Address, reader: str, now: datetime | None = None) -> tuple[Alert, ...]:
    """For another process: it may have shifts to work out, which is too slow for the Pit screen's poll."""
    now = now or datetime.now(UTC)
    with Books.open(source) as books:
        found = survey(books, *days_up_to(books.house().gaming_day(now)), reader)
        with books.snapshot():
            return tuple(_at_tables(books, found, now))


def _at_tables(books: Books, found: Survey, now: datetime) -> Iterator[Alert]:
    urgent = [each for each in found.concerns if each.kind != "poor-play"]
    for shift in (shift for shift in found.shifts.values() if urgent and shift.closed_at is None):
        bettors = seated_bettors(books, shift.id)
        here = {"", shift.dealer, *bettors, *players_behind(books, bettors).values()}
        for each in urgent:
            if {each.person, each.dealer} <= here:
                place = shift.table_id, shift.table_name, shift.id, None
                alert_id = f"protection:{shift.id}:{each.id}"
                yield Alert(alert_id, "protection", *place, now, joined(each.who, each.title))
