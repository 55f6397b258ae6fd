"""Steps of a day in the `crew` house, from its close to its sign-off."""

from datetime import date

from tablemgr.reports.requests import PeriodReport
from tablemgr.store import audit
from tests.pit.helpers import PIN, chips_for
from tests.reports.reading import as_json

DAY = date(2026, 3, 14)


def close(crew):
    """The dealer and the supervisor sign, and the manager, who did not, is left signed in."""
    crew.be(crew.dealer)
    crew.shift.float.count_closer(chips_for(crew.pit.books.account(crew.shift.id).expected))
    with crew.signed_by(crew.supervisor):
        crew.shift.close()
    crew.be(crew.manager)
    return crew.shift.id


def hire_auditor(crew):
    crew.be(crew.manager)
    crew.auditor = crew.pit.staff.add("Aldo", "auditor", PIN)
    crew.be(crew.auditor)


def sign_off(pit, books=None, remark=""):
    pit.audit.sign_off(audit.day_state(books or pit.books, DAY), remark)


def day_report(books):
    return as_json(PeriodReport("day", DAY).document(books))
