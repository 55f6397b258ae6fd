"""CSV for spreadsheets, and JSON for programs."""

import csv
import io
import json
import re
from datetime import date, datetime
from decimal import Decimal
from typing import Any
from zoneinfo import ZoneInfo

from tablemgr import money
from tablemgr.regions import number_style
from tablemgr.reports.document import AMOUNTS, Coded, Document, Figures, Kind, Listing, Paragraph, Value
from tablemgr.reports.render import grid
from tablemgr.reports.values import happens_twice, to_read

JSON_FORMAT = 1
_STARTS_A_FORMULA = ("=", "+", "-", "@")
_TAKEN_FOR_A_VALUE = re.compile(r"\d+( ?[-:/.eE] ?\d+)+|0\d+|\d{12,}")
"""Text that a spreadsheet would change: `3:2` to a time, `1-2` to a date, `007` to 7."""


def to_csv(document: Document) -> bytes:
    """CSV as spreadsheets in the house's region expect it."""
    zone = ZoneInfo(document.letterhead.zone)
    style = number_style()
    rows = [] if document.flat else list(grid.summary_rows(document))
    for table in grid.tables(document):
        rows += [] if document.flat else [grid.BLANK, grid.title_row(table.title)]
        rows += grid.table_rows(table)
    text = io.StringIO()
    csv.writer(text, delimiter=style.cell_divider).writerows(
        [_csv_cell(value, kind, zone, style.point) for value, kind in row.cells] for row in rows
    )
    # Without the byte-order mark, Excel reads the names in the machine's old code page.
    return text.getvalue().encode("utf-8-sig")


def _csv_cell(value: Value, kind: Kind, zone: ZoneInfo, point: str) -> str:
    if value is None:
        return ""
    if isinstance(value, str | Coded):
        text = value if isinstance(value, str) else value.label
        misread = text.lstrip().startswith(_STARTS_A_FORMULA) or _TAKEN_FOR_A_VALUE.fullmatch(text.strip())
        return "'" + text if misread else text
    if isinstance(value, datetime):
        local = value.astimezone(zone)
        return (local if happens_twice(local) else local.replace(tzinfo=None)).isoformat(" ", "seconds")
    if isinstance(value, date):
        return value.isoformat()
    if kind == "duration":
        minutes, seconds = divmod(int(value), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    if kind in AMOUNTS:
        amount = to_read(value, kind)
        number = f"{money.decimal(amount):.{money.places(amount)}f}"
    else:
        number = f"{Decimal(value):f}"
    return number.replace(".", point) + ("%" if kind == "percent" else "")


def to_json(document: Document) -> bytes:
    head = document.letterhead
    zone = ZoneInfo(head.zone)
    found: dict[str, Any] = {
        "format": JSON_FORMAT,
        "report": document.kind,
        "house": head.house,
        "sample": head.sample,
        "currency": head.currency,
        "time_zone": head.zone,
        "made": _json_value(document.made, "moment", zone),
        "seal": document.seal or None,
        "notes": {},
    }
    for block in document.flattened():
        if isinstance(block, Figures):
            found.setdefault(block.key, {}).update(
                {figure.key: _json_value(figure.value, figure.kind, zone) for figure in block.figures}
            )
        elif isinstance(block, Listing):
            found[block.key] = [
                {
                    column.key: _json_value(value, column.kind, zone)
                    for column, value in zip(block.columns, row, strict=True)
                }
                for row in block.rows
            ]
        elif isinstance(block, Paragraph) and block.key:
            found["notes"][block.key] = block.text
    return (json.dumps(found, ensure_ascii=False, indent=2) + "\n").encode()


def _json_value(value: Value, kind: Kind, zone: ZoneInfo) -> object:
    if isinstance(value, Coded):
        return value.code
    if isinstance(value, datetime):
        return value.astimezone(zone).isoformat(timespec="seconds")
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, int) and kind in AMOUNTS:
        return money.exact(value)
    return float(value) if isinstance(value, Decimal) else value
