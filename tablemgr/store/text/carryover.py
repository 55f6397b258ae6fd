"""Warnings that amending a closer leaves the next shift's opener as it was."""

from tablemgr import money
from tablemgr.i18n import _
from tablemgr.store.books import Books
from tablemgr.store.rows import Count, ShiftRow


def _opener(books: Books, shift_id: str) -> Count | None:
    return next((count for count in reversed(books.counts(shift_id)) if count.kind == "opener"), None)


def amendment_warning(books: Books, shift: ShiftRow) -> str:
    """A warning for whoever amends this shift's closer. Empty unless it was carried over."""
    following = books.next_shift(shift)
    if following is None or not ((opener := _opener(books, following.id)) and opener.carried):
        return ""
    return _(
        "This closer was carried over as the opener of shift {number}. That opener stays as it is, and"
        " shift {number} will show the difference. If it is wrong too, count it again or amend it."
    ).format(number=following.number)


def opener_warning(books: Books, shift: ShiftRow) -> str:
    """A warning if the closer before this shift has been amended, and now differs from its opener."""
    previous = books.previous_shift(shift)
    if previous is None or not books.amendments(previous.id) or not (count := _opener(books, shift.id)):
        return ""
    closer, opener = books.account(previous.id).closer, books.account(shift.id).opener
    if closer is None or opener is None or closer in (count.expected, opener):
        return ""
    more = _("The closer of shift {number} has been amended. This shift's opener is {amount} more than it.")
    less = _("The closer of shift {number} has been amended. This shift's opener is {amount} less than it.")
    return (more if opener > closer else less).format(
        number=previous.number, amount=money.show(abs(opener - closer))
    )
