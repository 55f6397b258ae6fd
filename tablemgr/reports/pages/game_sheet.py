"""The master game sheet: a line for each shift, from which its win can be worked out."""

from collections.abc import Sequence

from msgspec.structs import replace

from tablemgr.i18n import _
from tablemgr.money import MINUS
from tablemgr.reports.document import Block, Column, Listing, PaperOnly, Paragraph, Row, Signatures
from tablemgr.reports.figures.period import ShiftTakings, sum_of_known, total
from tablemgr.reports.pages import takings
from tablemgr.reports.pages.common import shift_name
from tablemgr.store.checks import natural

_SIGNS = {"closer": "", "credits": "+", "drop": "+", "opener": MINUS, "fills": MINUS, "win": "="}
"""The win's sum, in the order in which it is printed."""


def listing(lines: Sequence[ShiftTakings]) -> Listing:
    """Every figure of each shift, for spreadsheets and JSON."""
    columns = (
        Column("table", _("Table")),
        Column("number", _("Shift"), "number"),
        Column("opened", _("Opened"), "time"),
        Column("closed", _("Closed"), "time"),
        *takings.columns(),
        Column("opener", _("Opener"), "money"),
        Column("closer", _("Closer"), "money"),
        Column("fills", _("Fills"), "money"),
        Column("credits", _("Credits"), "money"),
        Column("tips", _("Tips"), "money"),
    )
    rows = [
        (shift.table_name, shift.number, shift.opened_at, shift.closed_at, *_figures([line]))
        for line in lines
        for shift in [line.shift]
    ]
    last = (_("Total"), "", "", "", *_figures(lines))
    return Listing("by_shift", _("By shift"), columns, rows, last, on_paper=False)


def _figures(lines: Sequence[ShiftTakings]) -> Row:
    accounts = [line.account for line in lines if line.account]
    whole = total(lines) if accounts else None
    return (
        *takings.cells(whole),
        sum_of_known(account.opener for account in accounts),
        sum_of_known(account.closer for account in accounts),
        *((whole.fills, whole.credits, whole.tips) if whole else (None, None, None)),
    )


def printed(lines: Sequence[ShiftTakings], *, dated: bool = False) -> Block:
    """The sheet on paper. Shifts with no opener stand apart, so that the totals work out too."""
    lines = _in_order(lines)
    no_opener = [line for line in lines if line.takings and line.takings.win is None]
    apart = {line.shift.id for line in no_opener}
    blocks: list[Block] = [
        _sums(_("Master game sheet"), [line for line in lines if line.shift.id not in apart], dated),
        _sums(_("Shifts with no opener, and so no win"), no_opener, dated),
    ]
    if uncounted := [line.shift for line in lines if line.takings and not line.drop_is_counted]:
        text = _("The drop is from buy-ins, and not yet counted, for: {shifts}.")
        blocks.append(Paragraph(text.format(shifts="; ".join(map(shift_name, uncounted))), "note"))
    return PaperOnly(tuple(blocks))


def _in_order(lines: Sequence[ShiftTakings]) -> list[ShiftTakings]:
    """Each table's shifts together, so that an opener stands under the closer before it."""
    return sorted(lines, key=lambda line: (line.shift.day, natural(line.shift.table_name)))


def _sums(title: str, lines: Sequence[ShiftTakings], dated: bool) -> Listing:
    part = listing(lines).part(title, "table", "number", *_SIGNS, "hold_percent", "tips")
    # A no-break space keeps each sign with its heading.
    columns = tuple(
        replace(column, label=f"{sign}\u00a0{column.label}") if (sign := _SIGNS.get(column.key)) else column
        for column in part.columns
    )
    if not dated:
        return replace(part, columns=columns)
    assert part.total
    return replace(
        part,
        columns=(Column("gaming_day", _("Gaming day"), "date"), *columns),
        rows=[(line.shift.day, *row) for line, row in zip(lines, part.rows, strict=True)],
        total=(part.total[0], "", *part.total[1:]),
    )


def by_shift(lines: Sequence[ShiftTakings]) -> list[Block]:
    """The whole listing, and on paper the columns that the master game sheet leaves out."""
    keys = ("table", "number", "opened", "closed", "rounds", "wagered", "win_by_wagers", "over_short")
    return [listing(lines), PaperOnly((listing(_in_order(lines)).part(_("Play, by shift"), *keys),))]


def signatures() -> Signatures:
    return Signatures(((_("Prepared by"), ""), (_("Manager or accounts"), ""), (_("Date"), "")))
