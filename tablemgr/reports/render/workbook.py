"""XLSX: a summary sheet, then a sheet for each table, with real numbers and dates."""

import io
import re
from collections.abc import Sequence
from datetime import date, datetime
from typing import Any
from zoneinfo import ZoneInfo

import xlsxwriter

from tablemgr import money
from tablemgr.i18n import _
from tablemgr.reports.document import AMOUNTS, SIGNED, Coded, Document, Kind, Value
from tablemgr.reports.render import Paper, grid
from tablemgr.reports.values import happens_twice, is_numeric, places, to_read, written

_PAPER_CODES = {"letter": 1, "a4": 9}
_STYLES: dict[str, dict[str, object]] = {
    "plain": {},
    "prose": {},
    "title": {"bold": True, "font_size": 13},
    "head": {"bold": True, "bottom": 1, "bg_color": "#E8EEEA"},
    "total": {"bold": True, "top": 1},
}
_WIDEST = 60
_SHEET_NAME_LENGTH = 31
_SECONDS_A_DAY = 86_400


def to_xlsx(document: Document, paper: Paper) -> bytes:
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        book.set_properties({"title": document.title, "company": document.letterhead.house})
        writer = _WorkbookWriter(book, document.letterhead.zone, paper)
        if not document.flat:
            writer.sheet(_("Summary"), list(grid.summary_rows(document)), ())
        for table in grid.tables(document):
            kinds = [column.kind for column in table.columns]
            sheet = writer.sheet(table.title, list(grid.table_rows(table)), kinds)
            sheet.freeze_panes(1, 0)
            sheet.repeat_rows(0)
            sheet.autofilter(0, 0, len(table.rows), len(kinds) - 1)
    return content.getvalue()


class _WorkbookWriter:
    def __init__(self, book: Any, zone: str, paper: Paper) -> None:
        self._book = book
        self._zone = zone
        self._paper = paper
        self._formats: dict[tuple[str, str, bool], Any] = {}

    def sheet(self, title: str, rows: Sequence[grid.GridRow], kinds: Sequence[Kind]) -> Any:
        sheet = self._book.add_worksheet(self._free_name(title))
        sheet.set_paper(_PAPER_CODES[self._paper])
        sheet.fit_to_pages(1, 0)
        widths: dict[int, int] = {}
        for y, row in enumerate(rows):
            for x, (value, kind) in enumerate(row.cells):
                stored, pattern = self._stored(value, kind)
                look = self._format(row.style, pattern, is_numeric(kinds[x] if kinds else kind))
                # Each type has its own call, because plain `write` takes text such as =1+1 for a formula.
                if stored is None or stored == "":
                    sheet.write_blank(y, x, None, look)
                elif isinstance(stored, str):
                    sheet.write_string(y, x, stored, look)
                elif isinstance(stored, date):
                    sheet.write_datetime(y, x, stored, look)
                else:
                    sheet.write_number(y, x, stored, look)
                if row.style not in ("title", "prose"):
                    shown = pattern if isinstance(stored, date) else written(value, kind, self._zone)
                    widths[x] = max(widths.get(x, 0), len(shown))
        for x, width in widths.items():
            sheet.set_column(x, x, min(width + 4, _WIDEST))
        return sheet

    def _stored(self, value: Value, kind: Kind) -> tuple[str | float | date | None, str]:
        """The cell's value and its number format."""
        if value is None:
            return None, "General"
        if isinstance(value, str | Coded):
            return written(value, kind, self._zone), "@"
        if isinstance(value, datetime):
            local = value.astimezone(ZoneInfo(self._zone))
            suffix = f' "{local.tzname()}"' if happens_twice(local) else ""
            return local.replace(tzinfo=None, microsecond=0), "yyyy-mm-dd hh:mm:ss" + suffix
        if isinstance(value, date):
            return value, "yyyy-mm-dd"
        if kind in AMOUNTS:
            amount = to_read(value, kind)
            zero = "0.00" if money.places(amount) else "0"
            pattern = f"+#,##{zero};-#,##{zero};{zero}" if kind in SIGNED else f"#,##{zero}"
            return float(money.decimal(amount)), pattern
        if kind == "duration":
            return int(value) / _SECONDS_A_DAY, "[h]:mm"
        pattern = ("#,##0." + "0" * places(value)).rstrip(".")
        return (float(value / 100), pattern + "%") if kind == "percent" else (float(value), pattern)

    def _format(self, style: str, pattern: str, right: bool) -> Any:
        key = style, pattern, right
        if key not in self._formats:
            layout = {"align": "right" if right else "left", "valign": "top"}
            wrap = {"text_wrap": pattern == "@" and style == "plain"}
            self._formats[key] = self._book.add_format(
                _STYLES[style] | layout | wrap | {"num_format": pattern}
            )
        return self._formats[key]

    def _free_name(self, title: str) -> str:
        name = re.sub(r"[\[\]:*?/\\]", " ", title)[:_SHEET_NAME_LENGTH].strip("' ")
        taken = [sheet.name.lower() for sheet in self._book.worksheets()]
        return name if name and name.lower() not in taken else f"{name[:26]} {len(taken) + 1}".strip()
