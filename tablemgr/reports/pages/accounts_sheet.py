"""The sheet for the accounts: one heading row, and a row for each shift."""

from collections.abc import Sequence
from datetime import date

from msgspec.structs import replace

from tablemgr.i18n import _
from tablemgr.reports import file_names
from tablemgr.reports.days import check_order
from tablemgr.reports.document import Coded, Column, Document, Listing, Paragraph, Row
from tablemgr.reports.figures.period import ShiftTakings, shift_takings
from tablemgr.reports.kinds import title_of
from tablemgr.reports.pages import freshness, game_sheet
from tablemgr.reports.pages.common import days_text, document, not_keyed_text, open_or_closed, yes_or_no
from tablemgr.reports.pages.period import notices
from tablemgr.reports.values import sample_notice
from tablemgr.store import audit
from tablemgr.store.books import Books
from tablemgr.store.books_only import game_name, game_title
from tablemgr.store.text.timeline import joined

_FROM_THE_GAME_SHEET = (
    "table", "number", "opened", "closed", "opener", "fills", "credits", "closer", "drop", "win", "tips",
    "rounds", "wagered", "win_by_wagers", "over_short",
)  # fmt: skip


def accounts_sheet(books: Books, first: date, last: date) -> Document:
    check_order(first, last)
    lines = shift_takings(books, first, last)
    blocks = [
        *notices(lines),
        game_sheet.printed(lines, dated=True),
        *([] if lines else [Paragraph(_("No shift was closed in this period."))]),
        _listing(books, lines, (first, last)),
    ]
    title = title_of("accounts")
    name = file_names.of_days(title, first, last)
    made = document(books, "accounts", title, days_text(first, last), blocks, name=name, days=(first, last))
    return replace(made, flat=True)


def _listing(books: Books, lines: Sequence[ShiftTakings], days: tuple[date, date]) -> Listing:
    house = books.house()
    shared = game_sheet.listing(lines).part("", *_FROM_THE_GAME_SHEET)
    # With no room above the headings, what holds for the whole sheet is said on every row.
    warnings = [sample_notice()] if house.sample else []
    warnings += [text for _key, text in freshness.warnings(books, (), days)]
    audited = {
        day.day: _("Amended after audit") if day.amended else _("Signed off")
        for day in audit.days(books)
        if day.sign_off
    }
    columns = (
        Column("gaming_day", _("Gaming day"), "date"),
        *shared.columns,
        Column("outside", _("Mispays and other payments"), "result"),
        Column("drop_difference", _("Counted drop less buy-ins"), "result"),
        Column("drop_is_counted", _("Drop counted")),
        Column("game", _("Game")),
        Column("status", _("Status")),
        Column("currency", _("Currency")),
        Column("note", _("Note")),
    )
    rows: list[Row] = [
        (
            line.shift.day,
            *cells,
            line.takings.if_keyed(line.takings.outside) if line.takings else None,
            line.drop_difference,
            yes_or_no(line.drop_is_counted) if line.takings else None,
            Coded(game_name(line.shift.game), game_title(line.shift.game)),
            _status(line),
            house.currency,
            joined(*warnings, *_remarks(line), audited.get(line.shift.day, "")),
        )
        for line, cells in zip(lines, shared.rows, strict=True)
    ]
    return Listing("by_shift", _("By shift"), columns, rows, on_paper=False)


def _remarks(line: ShiftTakings) -> list[str]:
    if line.shift.books_only:
        return [_("Books only")]
    return [not_keyed_text(line.shift.not_keyed)] if line.shift.not_keyed else []


def _status(line: ShiftTakings) -> Coded:
    if not line.shift.has_float:
        return Coded("counters", _("Played for counters"))
    return Coded("amended", _("Amended")) if line.amended else open_or_closed(line.shift)
