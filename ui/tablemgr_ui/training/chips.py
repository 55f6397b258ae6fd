"""Chips seen from the side: piles on the cloth, and the tray that they come from."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen

from tablemgr.money import Cents, Cut, figure, show
from tablemgr_ui.felt import colours
from tablemgr_ui.felt.canvas import Area, Part, Shape, colour
from tablemgr_ui.felt.pieces import BLACK, PAPER, chip_colour
from tablemgr_ui.felt.shapes import Plate, Text, words

_PILE = 5
_TILT, _THICKNESS = 0.46, 0.135
"""A chip's face and edge, as shares of its width."""
_NEXT_PILE, _NEXT_COLOUR = 1.06, 0.14
_SMALL_CHANGE = (
    (2_50, "#2fa8a0"),
    (2_00, "#e8e2cf"),
    (50, ""),
    (25, "#a9794d"),
    (10, "#b9c95a"),
    (0, "#6e4a6b"),
)
_EDGE_SPOTS = {"1": (14,), "2": (7, 7), "5": (26,)}
"""The widths in degrees of the spots in each group on a chip's edge, by its value's first figure."""


def _body(chip: Cents) -> str:
    """A chip's colour in the float's count. That has two for all small change, but here each needs one."""
    own = next(body for least, body in _SMALL_CHANGE if chip >= least) if chip < 5_00 else ""
    return own or chip_colour(chip)


def _face_value(chip: Cents) -> str:
    """A chip's value as its face has room for it: `500,000`, but `25M`."""
    millions, rest = divmod(chip, 1_000_000)
    return f"{figure(millions)}M" if millions >= 1_00 and not rest else figure(chip)


class Pile(NamedTuple):
    area: Area
    chip: Cents
    high: int

    @property
    def spoken(self) -> str:
        return f"{self.high} × {show(self.chip)}"

    @property
    def value(self) -> Text:
        """The figure on the top chip's face."""
        x, y, wide, _high = self.area
        face = Area(x, y + 1, wide, round(wide * _TILT)).inset(wide // 6, 0)
        size = wide * (0.23 if wide > 70 else 0.28)
        return words(face, _face_value(self.chip), size, BLACK, bold=True, align="centre", least=0.45)

    def paint(self, painter: QPainter, ratio: float) -> None:
        x, wide = self.area.x + 1, self.area.w - 2
        face, edge, body = wide * _TILT, wide * _THICKNESS, colour(_body(self.chip))
        spots = colour("#3b6ea8" if body.lightness() > 200 else PAPER)
        outline = QPen(colour("#b0ffffff" if body.lightness() < 50 else "#c0000000"), max(wide / 70, 1))
        for level in range(self.high):
            top = QRectF(x, self.area.bottom - 1 - face - edge * (level + 1), wide, face)
            side = QPainterPath(QPointF(x, top.center().y()))
            side.arcTo(top.translated(0, edge), 180, 180)
            side.arcTo(top, 0, -180)
            painter.fillPath(side, body.darker(118))
            for group in range(186 + level * 23 % 40, 335, 52):
                for index, width in enumerate(_EDGE_SPOTS.get(str(self.chip)[0], (4, 4))):
                    spot, angle = QPainterPath(), group + index * 13
                    spot.arcMoveTo(top, angle)
                    spot.arcTo(top, angle, width)
                    spot.arcTo(top.translated(0, edge), angle + width, -width)
                    painter.fillPath(spot, spots)
            painter.strokePath(side, outline)
            painter.setPen(outline)
            painter.setBrush(body)
            painter.drawEllipse(top)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour(PAPER))
        painter.drawEllipse(top.center(), wide * 0.36, face * 0.36)
        self.value.paint(painter, ratio)


def _pile(chip: Cents, count: int, x: int, base: int, wide: int) -> Pile:
    high = round(wide * (_TILT + _THICKNESS * count)) + 2
    return Pile(Area(x, base - high, wide, high), chip, count)


def span(cut: Cut) -> float:
    """How many chips wide its piles are."""
    return sum(-(-count // _PILE) * _NEXT_PILE + _NEXT_COLOUR for _chip, count in cut) - _NEXT_COLOUR


def height(cut: Cut) -> float:
    """Its tallest pile, in chips' widths."""
    return _TILT + _THICKNESS * min(max((count for _chip, count in cut), default=1), _PILE) + 0.04


def draw_piles(cut: Cut, middle: int, base: int, wide: int) -> Iterator[Pile]:
    """The chips in piles of five, as a dealer proves a stack, with a space between colours."""
    x = middle - span(cut) * wide / 2
    for chip, count in cut:
        for below in range(0, count, _PILE):
            yield _pile(chip, min(count - below, _PILE), round(x), base, wide)
            x += wide * _NEXT_PILE
        x += wide * _NEXT_COLOUR


def piles(cut: Cut, within: Area, unit: float) -> Part:
    """Chips by themselves, in the middle of an area."""
    wide = max(int(min(150 * unit, within.w / max(span(cut), 1), within.h / 1.2)), 8)
    return Part(draw_piles(cut, within.x + within.w // 2, within.y + round(within.h / 2 + wide * 0.57), wide))


def tray(slots: Sequence[tuple[str, Cents]], within: Area, unit: float, text_scale: float = 1) -> Part:
    """The tray of chips. Touching a slot presses its key."""
    pad = round(10 * unit)
    each = int(min(104 * unit, (within.w - 2 * pad) / len(slots)))
    whole = within.inset((within.w - each * len(slots)) // 2 - pad, 0)
    shapes: list[Shape] = [Plate(whole, pad, "#1a1f26", "#8592a3", max(round(2 * unit), 1))]
    taps = []
    for index, (key, chip) in enumerate(slots):
        slot = Area(whole.x + pad + index * each, whole.y + pad, each, whole.h - 2 * pad).inset(pad // 3, 0)
        foot = slot._replace(y=slot.bottom - round(26 * unit), h=round(26 * unit))
        shapes.append(Plate(slot, pad, "#0e1116"))
        shapes.append(_pile(chip, 5, slot.x + pad // 2, foot.y, slot.w - pad))
        shapes.append(words(foot, key, 15 * unit * text_scale, colours.GOLD, bold=True, align="centre"))
        taps.append((slot, key))
    return Part(shapes, taps)
