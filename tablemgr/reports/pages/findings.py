"""What the protection report's findings about players and about dealers share."""

from tablemgr.i18n import _
from tablemgr.protection.chances import chance_text
from tablemgr.reports.document import Coded, Column, Paragraph


def chance_column() -> Column:
    return Column("chance_of_luck", _("Chance that it is luck"))


def chance_cell(chance: float | None) -> Coded | None:
    return None if chance is None else Coded(f"{chance:.2g}", chance_text(chance))


def round_columns() -> tuple[Column, ...]:
    """The columns that say which round a line of evidence cites."""
    return (
        Column("day", _("Gaming day"), "date"),
        Column("table", _("Table")),
        Column("shift", _("Shift"), "number"),
        Column("round", _("Round"), "number"),
    )


def cut_short_note(shown: int, count: int) -> Paragraph:
    text = _("These are the first {shown} of {count}. The report’s spreadsheet has them all.")
    return Paragraph(text.format(shown=shown, count=count), "note")
