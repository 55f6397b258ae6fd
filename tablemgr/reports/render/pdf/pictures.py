"""Photographs in rows, each over its caption."""

import io
from typing import NamedTuple

from reportlab.lib.utils import ImageReader

from tablemgr.i18n import _
from tablemgr.reports.document import Picture, Pictures
from tablemgr.reports.render.pdf.blocks import NOTE
from tablemgr.reports.render.pdf.strips import (
    Offset,
    PageFrame,
    Shade,
    Strip,
    heading_strips,
    lay_out,
    side_by_side,
    spaced,
    stacked,
    text_strips,
)
from tablemgr.reports.render.pdf.typesetting import INK, TINT, PdfPage, Style

_ACROSS, _GAP, _HEIGHT, _PADDING = 5, 10, 84, 6
_TITLE = Style(8, bold=True)


class _ImageMark(NamedTuple):
    image: ImageReader
    width: float

    def draw(self, page: PdfPage, left: float, top: float) -> None:
        page.canvas.drawImage(self.image, left, top - _HEIGHT, self.width, _HEIGHT, preserveAspectRatio=True)


def _frame(picture: Picture, width: float) -> Strip:
    frame, absence = Strip(_HEIGHT + 3, [Shade(0, 0, width, _HEIGHT, TINT)]), picture.absence
    if picture.jpeg:
        try:
            image = ImageReader(io.BytesIO(picture.jpeg))
            image.getRGBData()  # type: ignore[no-untyped-call]
        except OSError:
            absence = _("The picture is damaged.")
        else:
            frame.marks.append(_ImageMark(image, width))
    words = stacked(text_strips(absence, NOTE._replace(colour=INK), width - 2 * _PADDING))
    frame.marks.append(Offset(_PADDING, _PADDING, words.marks))
    return frame


@lay_out.register
def _pictures(block: Pictures, frame: PageFrame) -> list[Strip]:
    pitch = (frame.width + _GAP) / _ACROSS
    width = pitch - _GAP
    cells = [
        [
            _frame(each, width),
            *text_strips(each.title, _TITLE, width),
            *text_strips(each.caption, NOTE, width),
        ]
        for each in block.pictures
    ]
    rows = [side_by_side(cells[start : start + _ACROSS], pitch) for start in range(0, len(cells), _ACROSS)]
    for row in rows[1:]:
        row.before = _GAP
    return spaced([*heading_strips(block.title, frame.width), *rows]) if rows else []
