"""Every void, correction, override and change of settings."""

from collections import Counter
from collections.abc import Sequence
from datetime import date

from tablemgr.i18n import _
from tablemgr.reports import file_names
from tablemgr.reports.days import check_order
from tablemgr.reports.document import Coded, Column, Document, Facts, Figure, Listing, Row, Value
from tablemgr.reports.kinds import title_of
from tablemgr.reports.pages.common import (
    days_text,
    document,
    one_person_notice,
    review_signatures,
    shift_name,
    signer_columns,
)
from tablemgr.reports.values import time_text
from tablemgr.store import dealers
from tablemgr.store.books import Books
from tablemgr.store.events import Counted
from tablemgr.store.rows import ExceptionRow
from tablemgr.store.text import words
from tablemgr.store.text.exceptions import exception_text, refusal_text


def exception_report(books: Books, first: date, last: date) -> Document:
    check_order(first, last)
    house = books.house()
    since, until = house.start_of(first), house.end_of(last)
    rows = books.exceptions(since=since, until=until)
    facts = (
        Figure("from", _("From"), since, "moment"),
        Figure("until", _("Until"), until, "moment"),
        Figure("exceptions", _("Exceptions"), len(rows), "number"),
        Figure("exceptions_waiting", _("Awaiting approval"), sum(row.waiting for row in rows), "number"),
        Figure("exceptions_not_approved", _("Not approved"), not_approved(rows), "number"),
    )
    kinds = Counter(row.kind for row in rows).most_common()
    blocks = [
        Facts("summary", facts, across=5),
        *one_person_notice(
            house.one_person or any(row.approver and row.approver == row.keyed_by for row in rows)
        ),
        Facts(
            "by_kind",
            tuple(Figure(kind, _kind(kind).label, count, "number") for kind, count in kinds),
            _("By kind") if kinds else "",
            across=6,
        ),
        exceptions_table(books, rows, across_shifts=True),
        review_signatures(),
    ]
    title = title_of("exceptions")
    return document(
        books,
        "exceptions",
        title,
        days_text(first, last),
        blocks,
        name=file_names.of_days(title, first, last),
        days=(first, last),
    )


def _kind(kind: str) -> Coded:
    return Coded(kind, _(words.EXCEPTION_KINDS[kind]))


def _what_happened(books: Books, row: ExceptionRow) -> str:
    text, note = exception_text(row, books), books.note(row.note)
    return _("{event}\nNote: {note}").format(event=text, note=note) if note else text


def exception_counts(rows: Sequence[ExceptionRow]) -> tuple[Figure, ...]:
    waiting = sum(row.waiting for row in rows)
    refused = Figure("exceptions_not_approved", _("Exceptions not approved"), not_approved(rows), "number")
    return (
        Figure("exceptions", _("Exceptions"), len(rows), "number"),
        Figure("exceptions_waiting", _("Exceptions awaiting approval"), waiting, "number"),
        *([refused] if refused.value else []),
    )


def not_approved(rows: Sequence[ExceptionRow]) -> int:
    return sum(bool(row.declined_at) for row in rows)


def approval(row: ExceptionRow, names: dict[str, str]) -> Value:
    """The cell under Approved by."""
    if row.declined_at:
        return Coded("not_approved", _("Not approved"))
    return Coded("waiting", _("Waiting")) if row.waiting else names.get(row.approver)


def exceptions_table(books: Books, rows: Sequence[ExceptionRow], *, across_shifts: bool = False) -> Listing:
    names = books.staff_names()
    shifts = {each: books.shift(each) for each in {row.shift for row in rows} if each}

    def line(row: ExceptionRow) -> Row:
        shift = shifts.get(row.shift)
        blind = shift is not None and shift.awaits_count and isinstance(row.event, Counted)
        text = _("Shown once the shift is closed") if blind else _what_happened(books, row)
        if row.declined_at and not blind:
            when = time_text(row.declined_at, books.house().zone, dated=True)
            text += f"\n{refusal_text(row, books)} ({when})"
        place = shift_name(shift) if shift else ""
        return (
            row.at,
            *([place] if across_shifts else []),
            row.round,
            _kind(row.kind),
            text,
            names.get(row.keyed_by),
            approval(row, names),
            names.get(dealers.of_exception(books, row)),
        )

    # An amendment may come days after its shift.
    late = any(
        shift.closed_at and row.at > shift.closed_at for row in rows if (shift := shifts.get(row.shift))
    )
    columns = (
        Column("time", _("Time"), "moment" if across_shifts or late else "time"),
        *([Column("shift", _("Shift"))] if across_shifts else []),
        Column("round", _("Round"), "number"),
        Column("kind", _("Kind")),
        Column("text", _("What happened"), own_line=True),
        *signer_columns(),
        Column("dealer", _("Dealt by")),
    )
    # Stations send their entries late, and out of turn.
    lines = [line(row) for row in sorted(rows, key=lambda row: row.at)]
    return Listing("exceptions", _("Exceptions"), columns, lines, empty=_("There were none."))
