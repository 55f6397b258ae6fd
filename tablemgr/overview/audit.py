"""What the Audit screen shows of one gaming day. Each function takes the books, so a server's can answer."""

from datetime import date

from tablemgr.records import Record
from tablemgr.reports.figures.audit import AuditedDay, audited_day
from tablemgr.reports.pages import freshness
from tablemgr.reports.pages.audit import status_text, unfinished
from tablemgr.store import audit
from tablemgr.store.audit import ListedDay
from tablemgr.store.books import Books
from tablemgr.store.events import Heads

LATEST_DAYS = 31


class DayReview(Record, frozen=True):
    audited: AuditedDay
    status: str
    unfinished: list[str]
    whole: bool
    """It was read from the whole house's books, and not from what one station holds."""


class AuditPulse(Record, frozen=True):
    """What changes whenever the Audit screen would, and is cheap enough to ask for again and again."""

    days: list[ListedDay]
    heads: Heads
    warnings: list[tuple[str, str]]


def pulse(books: Books, day: date | None) -> AuditPulse:
    with books.snapshot():
        days = audit.days(books, 0, LATEST_DAYS)
        if day is None:
            return AuditPulse(days, {}, [])
        warnings = list(freshness.warnings(books, (), (day, day)))
        return AuditPulse(days, audit.heads_of(books, [day])[day], warnings)


def review_day(books: Books, day: date) -> DayReview:
    with books.snapshot():
        audited = audited_day(books, day)
        about = status_text(books, audited), unfinished(books, audited.state)
        return DayReview(audited, *about, audit.holds_whole_house(books))
