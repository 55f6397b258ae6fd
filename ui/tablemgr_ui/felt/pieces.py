"""Cards and chips, each drawn once at a size and then copied."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QPainter, QPen, QPixmap

from tablemgr import cards
from tablemgr.cards import Card
from tablemgr.money import Cents
from tablemgr_ui.felt.canvas import Area, colour
from tablemgr_ui.felt.shapes import Plate, new_pixmap, width_of
from tablemgr_ui.system import fonts

PAPER, BLACK, RED = "#fbfaf5", "#16181b", "#bf1f2b"
_BACK, _ORNAMENT = "#8e2431", "#d9d2bd"
# Houses' large chips have no usual colours, so each is set far from those within a thousandfold of it.
_CHIPS = (
    (1_000_000_000_00, "#91187d"),
    (500_000_000_00, "#564029"),
    (250_000_000_00, "#9fd1d1"),
    (200_000_000_00, "#919118"),
    (100_000_000_00, "#ebeb84"),
    (50_000_000_00, "#2cdd2c"),
    (25_000_000_00, "#186891"),
    (20_000_000_00, "#1eb89f"),
    (10_000_000_00, "#dd2cdd"),
    (5_000_000_00, "#877e8b"),
    (2_500_000_00, "#8484eb"),
    (2_000_000_00, "#eba684"),
    (1_000_000_00, "#4a2cdd"),
    (500_000_00, "#12126e"),
    (250_000_00, "#b81e85"),
    (200_000_00, "#e45870"),
    (100_000_00, "#911818"),
    (50_000_00, "#126e12"),
    (25_000_00, "#a6eb84"),
    (20_000_00, "#124f6e"),
    (10_000_00, "#2cdddd"),
    (5_000_00, "#eb84eb"),
    (2_500_00, "#5e126e"),
    (2_000_00, "#7c9ec0"),
    (1000_00, "#e0b12f"),
    (500_00, "#7d4bb5"),
    (100_00, "#1b1d21"),
    (50_00, "#d9652b"),
    (25_00, "#2c9c52"),
    (20_00, "#d2a423"),
    (10_00, "#2f6fdc"),
    (5_00, "#cc3340"),
    (1_00, "#8d979f"),
    (0, "#d982ab"),
)


def card_width(height: int) -> int:
    return round(height * 0.71)


def index_width(height: int) -> int:
    """How much of a card must show for its rank to be read. A small card's index takes more of it."""
    return min(round(height * 0.29 + 7.5), card_width(height))


class CardFace(NamedTuple):
    area: Area
    card: Card
    covered: bool = False

    def paint(self, painter: QPainter, ratio: float) -> None:
        painter.drawPixmap(self.area.x, self.area.y, _card(self.card, self.area.h, self.covered, ratio))


@lru_cache(maxsize=256)
def _card(card: Card, height: int, covered: bool, ratio: float) -> QPixmap:
    width, radius = card_width(height), max(height // 12, 3)
    with new_pixmap(width, height, ratio) as (pixmap, painter):
        whole = Area(0, 0, width, height)
        Plate(whole, radius, PAPER, "#8b8a80", max(height // 90, 1)).draw(painter)
        if card == cards.FACE_DOWN:
            back = whole.inset(radius * 2 // 3 + 1, radius * 2 // 3 + 1)
            Plate(back, radius // 2, _BACK).draw(painter)
            painter.setBrush(QBrush(colour("#70fbfaf5"), Qt.BrushStyle.DiagCrossPattern))
            painter.drawRect(*back)
        else:
            _face(painter, card, width, height, covered)
    return pixmap


def _face(painter: QPainter, card: Card, width: int, height: int, covered: bool) -> None:
    strip, rank, sign = index_width(height), cards.face(card), cards.SUIT_SIGNS.get(cards.suit(card), "")
    size = round(strip * (0.78 if sign else 0.86))
    ink = RED if cards.is_red(card) else BLACK

    def centred(text: str, x: float, baseline: float, size: int, ink: str, room: float) -> None:
        natural = width_of(text, size, True)
        painter.save()
        painter.translate(x, baseline)
        painter.scale(min(room / natural, 1), 1)
        painter.setFont(fonts.font(size, True))
        painter.setPen(colour(ink))
        painter.drawText(QPointF(-natural / 2, 0), text)
        painter.restore()

    top = height * 0.08 + size * 0.76
    centred(rank, strip / 2 + 0.5, top, size, ink, strip - 3)
    if sign:
        centred(sign, strip / 2 + 0.5, top + size * 0.86, round(size * 0.86), ink, strip)
    if height >= 48 and not covered:
        centred(
            sign or "❖", width * 0.68, height * 0.9, height * 2 // 5, ink if sign else _ORNAMENT, width / 2
        )


def chip_colour(stake: Cents) -> str:
    """The colour of the highest usual chip within the stake."""
    return next(body for least, body in _CHIPS if stake >= least)


class Chip(NamedTuple):
    area: Area
    stake: Cents

    def paint(self, painter: QPainter, ratio: float) -> None:
        painter.drawPixmap(self.area.x, self.area.y, _chip(chip_colour(self.stake), self.area.w, ratio))


@lru_cache(maxsize=64)
def _chip(body: str, size: int, ratio: float) -> QPixmap:
    with new_pixmap(size, size, ratio) as (pixmap, painter):
        painter.setPen(QPen(colour("#90ffffff"), size / 22))
        painter.setBrush(colour(body))
        painter.drawEllipse(QRectF(0.5, 0.5, size - 1, size - 1))
        rim = size * 0.15
        painter.setPen(QPen(colour(PAPER), rim, Qt.PenStyle.SolidLine, Qt.PenCapStyle.FlatCap))
        ring = QRectF(rim * 0.8, rim * 0.8, size - rim * 1.6, size - rim * 1.6)
        for spot in range(6):
            painter.drawArc(ring, (spot * 60 + 17) * 16, 26 * 16)
    return pixmap
