"""The layout of a list of keys: large enough to read from where the keypad lies."""

from tablemgr.reports.document import KeyList
from tablemgr.reports.render.pdf.strips import (
    PageFrame,
    Shade,
    Strip,
    TextMark,
    heading_strips,
    lay_out,
    spaced,
)
from tablemgr.reports.render.pdf.typesetting import TINT, Style, shrunk, wrap

_KEY, _MEANING = Style(10.5, bold=True), Style(10)
_CAP, _CAP_HEIGHT, _LEADING, _GAP = 80, 22, 13, 9


@lay_out.register
def _key_list(block: KeyList, frame: PageFrame) -> list[Strip]:
    strips = heading_strips(block.title, frame.width)
    for key, meaning in ((str(key), str(meaning)) for key, meaning in block.rows):
        lines = wrap(meaning, _MEANING, frame.width - _CAP - _GAP)
        strip = Strip(max(_CAP_HEIGHT, _LEADING * len(lines)) + 6, [Shade(0, 3, _CAP, _CAP_HEIGHT, TINT)])
        strip.marks.append(TextMark(_CAP / 2, 18, key, shrunk(key, _KEY, _CAP - 6), "centre"))
        first = 18 if len(lines) == 1 else 12
        strip.marks += [
            TextMark(_CAP + _GAP, first + _LEADING * n, line, _MEANING) for n, line in enumerate(lines)
        ]
        strips.append(strip)
    return spaced(strips)
