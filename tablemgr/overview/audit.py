"""What the Audit screen shows of one gaming day, in the one shape that can be asked of a server's books."""

from datetime import date

from tablemgr.records import Record
from tablemgr.reports.figures.audit import AuditedDay, audited_day
from tablemgr.reports.pages.audit import status_text, unfinished
from tablemgr.store import audit
from tablemgr.store.books import Books


class DayReview(Record, frozen=True):
    audited: AuditedDay
    status: str
    unfinished: list[str]
    whole: bool
    """It was read from the whole house's books, and not from what one station holds."""


def review_day(books: Books, day: date) -> DayReview:
    with books.snapshot():
        audited = audited_day(books, day)
        about = status_text(books, audited), unfinished(books, audited.state)
        return DayReview(audited, *about, audit.holds_whole_house(books))
