"""Every fill and credit slip of some gaming days by number, so that a void or a missing one shows."""

from datetime import date

from tablemgr.i18n import N_, _, ngettext
from tablemgr.reports import file_names
from tablemgr.reports.days import check_order
from tablemgr.reports.document import Block, Coded, Column, Document, Facts, Figure, Listing, Row
from tablemgr.reports.figures.slips import RegisterLine, register
from tablemgr.reports.kinds import title_of
from tablemgr.reports.pages.common import days_text, document, notice, review_signatures
from tablemgr.store.books import Books
from tablemgr.store.text import words

_STATUSES = {
    "stands": N_("In the books"),
    "void": N_("Void"),
    "set_aside": N_("Not counted"),
    "missing": N_("Missing"),
}


def slip_register(books: Books, first: date, last: date) -> Document:
    check_order(first, last)
    lines, names = register(books, first, last), books.staff_names()
    missing = sum(line.how_many for line in lines if line.status == "missing")
    fills, credits = (
        sum(line.amount or 0 for line in lines if (line.kind, line.status) == (kind, "stands"))
        for kind in ("fill", "credit")
    )
    summary = (
        Figure("slips", _("Slips"), sum(line.status != "missing" for line in lines), "number"),
        Figure("void", _("Voided"), sum(line.status == "void" for line in lines), "number"),
        Figure("missing", _("Missing"), missing, "number"),
        Figure("fills", _("Fills"), fills),
        Figure("credits", _("Credits"), credits),
    )
    columns = (
        Column("slip", _("Slip")),
        Column("status", _("Status")),
        Column("time", _("Time"), "moment"),
        Column("table", _("Table")),
        Column("number", _("Shift"), "number"),
        Column("kind", _("Kind")),
        Column("amount", _("Amount"), "money"),
        Column("signed_by", _("Signed")),
    )
    rows = [_row(books, line, names) for line in lines]
    gap = ngettext(
        "{count} slip number is missing from the books. Find its paper slip.",
        "{count} slip numbers are missing from the books. Find their paper slips.",
        missing,
    )
    blocks: list[Block] = [
        *([notice("gaps", gap.format(count=missing))] if missing else []),
        Facts("summary", summary, across=5),
        Listing(
            "slips", _("Fills and credits"), columns, rows, empty=_("No slip was written in this period.")
        ),
        _irregular(books, lines, names),
        review_signatures(),
    ]
    title, days = title_of("slips"), (first, last)
    name = file_names.of_days(title, *days)
    return document(books, "slips", title, days_text(*days), blocks, name=name, days=days)


def _number(line: RegisterLine) -> str:
    return f"{line.first} – {line.last}" if line.how_many > 1 else line.first


def _status(line: RegisterLine) -> Coded:
    return Coded(line.status, _(_STATUSES[line.status]))


def _signers(names: dict[str, str], *people: str) -> str:
    return ", ".join(names[each] for each in dict.fromkeys(people) if each)


def _row(books: Books, line: RegisterLine, names: dict[str, str]) -> Row:
    shift = books.shift(line.movement.shift) if line.movement else None
    where = (shift.table_name, shift.number) if shift else (None, None)
    kind = Coded(line.kind, _(words.MOVEMENT_KINDS[line.kind])) if line.kind else None
    signers = _signers(names, line.keyed_by, line.movement.approver if line.movement else "")
    return _number(line), _status(line), line.at, *where, kind, line.amount, signers


def _irregular(books: Books, lines: list[RegisterLine], names: dict[str, str]) -> Listing:
    rows: list[Row] = []
    for line in lines:
        if (slip := line.movement) and slip.voided_at:
            why = (
                books.note(slip.void_note),
                slip.voided_at,
                _signers(names, slip.voided_by, slip.void_approver),
            )
            rows.append((line.first, _status(line), *why))
        elif line.status == "set_aside":
            rows.append((line.first, _status(line), _("Written after its table had been moved"), None, ""))
        elif line.status == "missing":
            rows.append((_number(line), _status(line), _("The books have no entry for it"), None, ""))
    columns = (
        Column("slip", _("Slip")),
        Column("status", _("Status")),
        Column("reason", _("Reason")),
        Column("voided", _("Voided"), "moment"),
        Column("signed_by", _("Signed")),
    )
    return Listing("voids_and_gaps", _("Voids and gaps"), columns, rows)
