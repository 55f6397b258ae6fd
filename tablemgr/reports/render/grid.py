"""A document as rows of typed cells, which CSV and XLSX both write."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from tablemgr.i18n import _
from tablemgr.reports.document import Document, Figures, Heading, Kind, Listing, Paragraph, Row, Value
from tablemgr.reports.values import sample_notice


class GridRow(NamedTuple):
    cells: tuple[tuple[Value, Kind], ...]
    style: Literal["plain", "title", "head", "total", "prose"] = "plain"


BLANK = GridRow(())


def title_row(text: str) -> GridRow:
    return GridRow(((text, "text"),), "title")


def _pair(label: str, value: Value, kind: Kind = "text") -> GridRow:
    return GridRow(((label, "text"), (value, kind)))


def summary_rows(document: Document) -> Iterator[GridRow]:
    """The rows for everything but the tables."""
    head = document.letterhead
    yield title_row(document.title)
    for text in (document.subtitle, document.stamp, sample_notice() if head.sample else ""):
        if text:
            yield GridRow(((text, "text"),), "prose")
    yield _pair(_("House"), head.house)
    yield _pair(_("Currency"), head.currency)
    yield _pair(_("Time zone"), head.zone)
    yield _pair(_("Made"), document.made, "moment")
    if document.seal:
        yield _pair(_("Seal"), document.seal)
    for block in document.flattened():
        if isinstance(block, Figures):
            yield BLANK
            if block.title:
                yield title_row(block.title)
            for figure in block.figures:
                row = _pair(figure.label, figure.value, figure.kind)
                yield row._replace(style="total") if figure.sign == "=" else row
        elif isinstance(block, Heading):
            yield BLANK
            yield title_row(block.text)
        elif isinstance(block, Paragraph):
            yield GridRow(((f"{block.bullet} {block.text}".strip(), "text"),), "prose")


def tables(document: Document) -> Iterator[Listing]:
    return (block for block in document.flattened() if isinstance(block, Listing))


def table_rows(table: Listing) -> Iterator[GridRow]:
    def typed(row: Row) -> tuple[tuple[Value, Kind], ...]:
        return tuple((value, column.kind) for value, column in zip(row, table.columns, strict=True))

    yield GridRow(tuple((column.label, "text") for column in table.columns), "head")
    for row in table.rows:
        yield GridRow(typed(row))
    if table.total and table.rows:
        yield GridRow(typed(table.total), "total")
