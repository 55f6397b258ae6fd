"""The layout of tinted cells: a strategy chart, and a list of keys."""

from tablemgr.reports.document import Coded, Grid, KeyList
from tablemgr.reports.render.pdf.blocks import NOTE
from tablemgr.reports.render.pdf.strips import (
    PageFrame,
    Shade,
    Strip,
    TextMark,
    heading_strips,
    lay_out,
    spaced,
    stacked,
)
from tablemgr.reports.render.pdf.typesetting import TINT, Colour, Style, shrunk, wrap

# Pale enough to print, and the letters say the same in black and white.
_TINTS: dict[object, Colour] = {
    "stand": (0.99, 0.90, 0.62),
    "double": (0.68, 0.88, 0.72),
    "split": (0.69, 0.82, 0.96),
    "surrender": (0.97, 0.72, 0.70),
}
_CELL, _BOLD = Style(8.5), Style(8.5, bold=True)
_ROW, _LABELS, _GAP = 19, 40, 1
_KEY, _MEANING = Style(10.5, bold=True), Style(10)
_CAP, _CAP_HEIGHT, _LEADING, _CAP_GAP = 80, 22, 13, 9


@lay_out.register
def _grid(block: Grid, frame: PageFrame) -> list[Strip]:
    corner, *heads = block.columns
    pitch, baseline = (frame.width - _LABELS) / len(heads), _ROW / 2 + 2.5

    def letter(index: int, text: str, style: Style) -> TextMark:
        return TextMark(_LABELS + (index + 0.5) * pitch, baseline, text, style, "centre")

    head = Strip(_ROW, [TextMark(0, baseline, corner.label, shrunk(corner.label, NOTE, _LABELS - 2))])
    head.marks += [letter(index, column.label, _BOLD) for index, column in enumerate(heads)]
    strips = [*heading_strips(block.title, frame.width), head]
    for label, *cells in block.rows:
        style = shrunk(str(label), _BOLD, _LABELS - 2)
        strips.append(strip := Strip(_ROW, [TextMark(0, baseline, str(label), style)]))
        for index, cell in enumerate(cells):
            assert isinstance(cell, Coded)
            tint = _TINTS.get(cell.code, TINT)
            strip.marks += [Shade(_LABELS + index * pitch, 0, pitch - _GAP, _ROW - _GAP, tint)]
            strip.marks += [letter(index, cell.label, _CELL)]
    return spaced([stacked(strips)])


@lay_out.register
def _key_list(block: KeyList, frame: PageFrame) -> list[Strip]:
    """Large enough to read from where the keypad lies."""
    strips = heading_strips(block.title, frame.width)
    for key, meaning in ((str(key), str(meaning)) for key, meaning in block.rows):
        lines = wrap(meaning, _MEANING, frame.width - _CAP - _CAP_GAP)
        strip = Strip(max(_CAP_HEIGHT, _LEADING * len(lines)) + 6, [Shade(0, 3, _CAP, _CAP_HEIGHT, TINT)])
        strip.marks.append(TextMark(_CAP / 2, 18, key, shrunk(key, _KEY, _CAP - 6), "centre"))
        first = 18 if len(lines) == 1 else 12
        strip.marks += [
            TextMark(_CAP + _CAP_GAP, first + _LEADING * n, line, _MEANING) for n, line in enumerate(lines)
        ]
        strips.append(strip)
    return spaced(strips)
