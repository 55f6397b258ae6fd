"""Hands of cards, drawn."""

from typing import NamedTuple

from tablemgr import cards
from tablemgr.cards import Card
from tablemgr.reports.document import Hands
from tablemgr.reports.render.pdf.blocks import NOTE
from tablemgr.reports.render.pdf.strips import PageFrame, Strip, TextMark, heading_strips, lay_out, spaced
from tablemgr.reports.render.pdf.typesetting import INK, TINT, Colour, PdfPage, Style, measure

_WIDTH, _HEIGHT, _PITCH, _GAP = 27, 38, 29, 18
_RED: Colour = (0.7, 0.08, 0.1)
_TITLE = Style(8, bold=True)


class _CardMark(NamedTuple):
    x: float
    y: float
    card: Card

    def draw(self, page: PdfPage, left: float, top: float) -> None:
        x, y, hidden = left + self.x, top - self.y, self.card == cards.FACE_DOWN
        page.set_pen(0.7, INK)
        page.canvas.setFillColorRGB(*(TINT if hidden else (1, 1, 1)))
        page.canvas.roundRect(x, y - _HEIGHT, _WIDTH, _HEIGHT, 3, fill=1)
        style = Style(13, True, _RED if cards.is_red(self.card) else INK)
        sign = cards.SUIT_SIGNS.get(cards.suit(self.card), "")
        page.write(x + _WIDTH / 2, y - (16 if sign else 24), cards.face(self.card), style, "centre")
        page.write(x + _WIDTH / 2, y - 32, sign, style._replace(bold=False), "centre")


@lay_out.register
def _hands(block: Hands, frame: PageFrame) -> list[Strip]:
    rows: list[Strip] = []
    x = frame.width
    for title, held, caption in block.hands:
        pitch = min(_PITCH, (frame.width - _WIDTH) / max(len(held), 1))
        width = max(pitch * len(held), measure(title, _TITLE), measure(caption, NOTE))
        if x + width > frame.width:
            rows.append(Strip(_HEIGHT + 26, before=6 if rows else 0))
            x = 0
        rows[-1].marks += [
            TextMark(x, 8, title, _TITLE),
            *(_CardMark(x + index * pitch, 13, card) for index, card in enumerate(held)),
            TextMark(x, _HEIGHT + 23, caption, NOTE._replace(colour=INK)),
        ]
        x += width + _GAP
    return spaced([*heading_strips(block.title, frame.width), *rows]) if rows else []
