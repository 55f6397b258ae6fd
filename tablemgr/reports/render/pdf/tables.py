"""The layout of tables: figures never wrap, text wraps, and nothing is cut short."""

from collections.abc import Sequence
from itertools import accumulate

from tablemgr.i18n import _
from tablemgr.reports.document import Listing
from tablemgr.reports.render.pdf.blocks import NOTE
from tablemgr.reports.render.pdf.strips import (
    PageFrame,
    Strip,
    TextMark,
    heading_strips,
    lay_out,
    rule,
    spaced,
    text_strips,
)
from tablemgr.reports.render.pdf.typesetting import INK, QUIET, Style, measure, wrap
from tablemgr.reports.values import is_numeric, written

_CELL = Style(8)
_HEAD = Style(7, bold=True, colour=QUIET)
_TOTAL = Style(8, bold=True)
_GAP = 10
_INDENT = 14
_PADDING = 1.7
_ROWS_KEPT_TOGETHER = 12
# A word longer than this is broken rather than allowed to squeeze the other columns.
_LONGEST_WORD = 75


@lay_out.register
def _table(block: Listing, frame: PageFrame) -> list[Strip]:
    if not block.on_paper:
        return []
    title = heading_strips(block.title, frame.width)
    if not block.rows:
        return spaced(title + text_strips(block.empty, NOTE, frame.width)) if block.empty else []
    under = [index for index, column in enumerate(block.columns) if column.own_line]
    remarks = [[written(row[index], "text", frame.zone) for index in under] for row in block.rows]
    if under:
        block = block.part(block.title, *(column.key for column in block.columns if not column.own_line))
    lines = [([column.label for column in block.columns], _HEAD)]
    for rows, style in ((block.rows, _CELL), ([block.total] if block.total else [], _TOTAL)):
        for row in rows:
            cells = zip(row, block.columns, strict=True)
            lines.append(([written(value, column.kind, frame.zone) for value, column in cells], style))
    grid = _TableLayout(block, lines, frame.width)

    head = grid.row(*lines[0], from_bottom=True)
    head[-1].marks.append(rule(frame.width, head[-1].height, 0.7, INK))
    head[-1].keep = True
    continued = _("{title} (continued)").format(title=block.title) if block.title else ""
    repeated = heading_strips(continued, frame.width) + head
    strips = title + head
    for index, (texts, style) in enumerate(lines[1:]):
        row_strips = grid.row(texts, style)
        for text in remarks[index] if style is _CELL else ():
            if below := text_strips(text, _CELL, frame.width - _INDENT, x=_INDENT, keep=True):
                row_strips[-1].keep = True
                row_strips += [*below, Strip(3)]
        strips[-1].keep |= style is _TOTAL or (len(block.rows) <= _ROWS_KEPT_TOGETHER and not under)
        if style is _TOTAL:
            row_strips[0].marks.append(rule(frame.width, 0, 0.7, INK))
        elif index:
            row_strips[0].marks.append(rule(frame.width, 0, 0.25))
        for strip in row_strips:
            strip.head = repeated
        strips += row_strips
    return spaced(strips)


class _TableLayout:
    def __init__(self, table: Listing, lines: Sequence[tuple[list[str], Style]], width: float) -> None:
        self._right = [is_numeric(column.kind) for column in table.columns]
        least, most = [], []
        for index, column in enumerate(table.columns):
            cells = {(texts[index], style) for texts, style in lines}
            most.append(max(measure(text, style) for text, style in cells))
            least.append(
                max(_narrowest(text, style, column.kind == "text" or style is _HEAD) for text, style in cells)
            )
        gaps = _GAP * (len(least) - 1)
        # Where even the narrowest columns cannot fit, the whole table is set smaller.
        self._scale = min(1, width / (sum(least) + gaps))
        room = width / self._scale - gaps
        # Equal columns, where they fit, line up with those of the tables above and below.
        even = room / len(most) >= max(most) and self._right == sorted(self._right)
        widths = _shared(least, most, room)
        if table.columns[0].key == "time" and not self._right[-1]:
            # In a log, each line's text stays near its time.
            spare = max(room - sum(widths) - gaps, 0)
            widths[max(range(1, len(most)), key=most.__getitem__)] += spare
        elif even:
            widths = [room / len(most)] * len(most)
        self._widths = [each * self._scale for each in widths]
        gap = (width - sum(self._widths)) / max(1, len(widths) - 1)
        self._lefts = [0, *accumulate(each + gap for each in self._widths)]

    def row(self, texts: Sequence[str], style: Style, *, from_bottom: bool = False) -> list[Strip]:
        """A strip for each line of the row."""
        style = style._replace(size=style.size * self._scale)
        cells = [wrap(text, style, width) for text, width in zip(texts, self._widths, strict=True)]
        depth = max(map(len, cells))
        strips = [Strip(style.leading, keep=True) for _line in range(depth)]
        for index, cell in enumerate(cells):
            right = self._right[index]
            x = self._lefts[index] + (self._widths[index] if right else 0)
            for line, text in enumerate(cell, depth - len(cell) if from_bottom else 0):
                baseline = style.size + (0 if line else _PADDING)
                strips[line].marks.append(TextMark(x, baseline, text, style, "right" if right else "left"))
        strips[0].height += _PADDING
        strips[-1].height += _PADDING
        strips[-1].keep = False
        return strips


def _narrowest(text: str, style: Style, wraps: bool) -> float:
    if not wraps:
        return measure(text, style)
    return min(_LONGEST_WORD, max(measure(word, style) for word in text.split(" ")))


def _shared(least: Sequence[float], most: Sequence[float], room: float) -> list[float]:
    """Shares the room evenly, the columns that want least being served first."""
    widths = list(least)
    spare = max(0, room - sum(least))
    order = sorted(range(len(least)), key=lambda index: most[index] - least[index])
    for served, index in enumerate(order):
        more = max(0, min(most[index] - least[index], spare / (len(order) - served)))
        widths[index] += more
        spare -= more
    return widths
