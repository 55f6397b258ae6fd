"""A CSV or XLSX file as numbered rows of text."""

import csv
import io
import re
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from tablemgr import saved_text
from tablemgr.errors import Unreadable
from tablemgr.i18n import _, labelled

MOST_MEGABYTES = 50
_SEPARATORS = ";,\t|"
_NO_SEPARATOR = "\0"
_DECLARED = re.compile(r'"?sep=(.)"?[;,\t ]*\s*', re.IGNORECASE)
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_EXACT_DIGITS = 15
"""A spreadsheet rounds a longer number."""

Rows: TypeAlias = Iterator[tuple[int, list[str]]]


class DateText(str):
    """The text of a cell that holds a date or a time."""


class Sheet(NamedTuple):
    """A workbook's sheet, or a CSV file as it reads with one of the separators."""

    title: str
    """Empty for a CSV file."""
    rows: Callable[[], Rows]
    hidden: bool = False


def place(sheet_title: str, number: int) -> str:
    return (_("Row {number}") if sheet_title else _("Line {number}")).format(number=number)


def read(path: Path) -> list[Sheet]:
    data = saved_text.read_bytes(path, MOST_MEGABYTES * 1_000_000 + 1)
    if len(data) > MOST_MEGABYTES * 1_000_000:
        raise Unreadable(_("A list has at most {most} MB: divide this one").format(most=MOST_MEGABYTES))
    if data.startswith(_OLD_EXCEL):
        raise Unreadable(
            _("This is an old Excel file, or has a password: save it as XLSX or CSV, without one")
        )
    return _Workbook(data).sheets() if data.startswith(_ZIP) else _by_each_separator(data)


def _by_each_separator(data: bytes) -> list[Sheet]:
    """The text by each usual separator. The headings then show which is right."""
    try:
        text = saved_text.decode(data)
    except saved_text.NotText as error:
        raise Unreadable(labelled(place("", error.line), str(error))) from None
    text = text.replace("\n\ufeff", "\n")  # files that were joined end to end each keep their byte order mark
    # The last, empty line makes a quote that is never closed run over more than one.
    lines, separators = [*io.StringIO(text.removesuffix("\x1a"), newline=None), "\n"], _SEPARATORS
    if declared := _DECLARED.fullmatch(lines[0]):
        lines[0], separators = "\n", declared[1]
    return [Sheet("", partial(_records, lines, each)) for each in _NO_SEPARATOR + separators]


def _records(lines: list[str], separator: str) -> Rows:
    split = partial(csv.reader, delimiter=separator, skipinitialspace=separator != " ")
    reader, done = split(lines), 0
    try:
        for cells in reader:
            if reader.line_num > done + 1:  # a stray quote would swallow the rows that follow it
                next(split(lines[done : reader.line_num], strict=True))
            yield done + 1, cells
            done = reader.line_num
    except csv.Error:
        cause = _("A quotation mark is not closed where its field ends")
        raise Unreadable(labelled(place("", done + 1), cause)) from None


class _Workbook:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._book = self._open(results=False)

    def _open(self, *, results: bool) -> Any:
        from openpyxl import load_workbook  # slow to import

        warnings.filterwarnings("ignore", module="openpyxl")  # of styles and extensions, which are not read
        try:
            return load_workbook(io.BytesIO(self._data), read_only=True, data_only=results, keep_links=False)
        except Exception as error:  # the library has no one error for a damaged file
            raise _damaged() from error

    def sheets(self) -> list[Sheet]:
        return [
            Sheet(each.title, partial(self._rows, each.title), each.sheet_state != "visible")
            for each in self._book.worksheets
        ]

    def _rows(self, title: str) -> Rows:
        """A formula gives its saved result. One without any is text that a program took for a formula."""
        results: Iterator[tuple[int, Any]] | None = None
        for number, cells in _cells(self._book[title]):
            if any(cell.data_type == "f" for cell in cells):
                results = results or _cells(self._open(results=True)[title])
                saved = next(row for at, row in results if at == number)
                cells = [
                    cell if result.value is None and result.data_type == "n" else result
                    for cell, result in zip(cells, saved, strict=True)
                ]
            yield number, [_text(cell) for cell in cells]


def _cells(sheet: Any) -> Iterator[tuple[int, Any]]:
    sheet.reset_dimensions()  # some programs state a wrong size
    try:
        yield from enumerate(sheet.iter_rows(), 1)
    except Exception as error:
        raise _damaged() from error


def _damaged() -> Unreadable:
    return Unreadable(_("This is not an XLSX workbook, or it is damaged: save it again as XLSX or CSV"))


def _text(cell: Any) -> str:
    value = cell.value
    if value is None or isinstance(value, str):
        return re.sub("_x00(0[9AD])_", " ", value) if value and "_x00" in value else value or ""
    if cell.is_date:
        return DateText(str(value).removesuffix(" 00:00:00"))
    if type(value) not in (int, float) or value % 1:
        return str(getattr(value, "text", value))  # an array formula has its text apart
    if abs(value) >= 10**_EXACT_DIGITS and (isinstance(value, float) or not value % 10):
        return f"{value:E}"
    return _as_shown(str(int(value)), cell.number_format)


def _as_shown(digits: str, number_format: str) -> str:
    """A whole number with the zeros and the text of a format such as `000000` or `"SV"-0000`."""
    parts = re.findall(r'"[^"]*"|\\.|.', number_format.partition(";")[0])
    if "0" not in parts or not all(len(part) > 1 or part in "0#-/ " for part in parts):
        return digits
    places = [at for at, part in enumerate(parts) if part in ("0", "#")]
    left, shown = digits.zfill(parts.count("0")), [part.strip('"').removeprefix("\\") for part in parts]
    for at in reversed(places):
        left, shown[at] = ("", left) if at == places[0] else (left[:-1], left[-1:])
    return "".join(shown)
