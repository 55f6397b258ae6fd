"""What a shift still waits for, in words."""

from collections import Counter

from tablemgr.i18n import _, ngettext
from tablemgr.store import derived
from tablemgr.store.books import Books
from tablemgr.store.casebook import UNDECIDED
from tablemgr.store.rows import Case
from tablemgr.store.text import words


def still_waiting(books: Books, shift_id: str) -> list[str]:
    """A line each for its approvals, its open cases and, once it has closed, its counted drop."""
    cases, lines = derived.cases, []
    unruled = cases.select().where(cases.c.shift == shift_id, cases.c.status.in_(UNDECIDED))
    with books.snapshot():
        kinds = Counter(
            _(words.EXCEPTION_KINDS[row.kind]) for row in books.exceptions(shift_id, waiting=True)
        )
        numbers = sorted(case.number for case in books.database.rows(Case, unruled))
        shift, account = books.shift(shift_id), books.account(shift_id)
    if kinds:
        listed = ", ".join(kind if count == 1 else f"{kind} ×{count}" for kind, count in kinds.items())
        lines.append(_("Waiting for approval: {kinds}.").format(kinds=listed))
    if numbers:
        text = ngettext(
            "Case {numbers} has no ruling yet.", "Cases {numbers} have no ruling yet.", len(numbers)
        )
        lines.append(text.format(numbers=", ".join(map(str, numbers))))
    if shift.closed_at and shift.has_float and account.counted_drop is None:
        lines.append(_("The drop is still to be counted."))
    return lines
