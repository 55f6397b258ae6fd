"""Chips seen from the side: piles on the cloth, and the tray that they come from."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen

from tablemgr.money import Cents, Cut, figure
from tablemgr_ui.felt import colours
from tablemgr_ui.felt.canvas import Area, Part, Shape, colour
from tablemgr_ui.felt.pieces import BLACK, PAPER, chip_colour
from tablemgr_ui.felt.shapes import Plate, words

_PILE = 5
_TILT, _THICKNESS = 0.46, 0.135
"""A chip's face and edge, as shares of its width."""
_SMALL_CHANGE = ((2_50, "#e58fb0"), (1_00, "#d7dadc"), (50, "#8d979f"), (0, "#a9794d"))


def _body(chip: Cents) -> str:
    """A chip's colour. The felt gives all small change one, but here each must be told from the next."""
    return chip_colour(chip) if chip >= 5_00 else next(body for least, body in _SMALL_CHANGE if chip >= least)


def _face_value(chip: Cents) -> str:
    """A chip's value as its face has room for it: `500,000`, but `25M`."""
    millions, rest = divmod(chip, 1_000_000)
    return f"{figure(millions)}M" if millions >= 1_00 and not rest else figure(chip)


class Pile(NamedTuple):
    area: Area
    chip: Cents
    high: int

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
            for angle in range(192 + level * 23 % 40, 345, 52):
                spot = QPainterPath()
                spot.arcMoveTo(top, angle)
                spot.arcTo(top, angle, 14)
                spot.arcTo(top.translated(0, edge), angle + 14, -14)
                painter.fillPath(spot, spots)
            painter.strokePath(side, outline)
            painter.setPen(outline)
            painter.setBrush(body)
            painter.drawEllipse(top)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour(PAPER))
        painter.drawEllipse(top.center(), wide * 0.36, face * 0.35)


def _pile(chip: Cents, count: int, x: int, base: int, wide: int) -> Iterator[Shape]:
    high = round(wide * (_TILT + _THICKNESS * count)) + 2
    yield Pile(Area(x, base - high, wide, high), chip, count)
    face = Area(x, base - high + 1, wide, round(wide * _TILT)).inset(wide // 5, 0)
    yield words(face, _face_value(chip), wide * 0.21, BLACK, bold=True, align="centre", least=0.5)


def piles(cut: Cut, within: Area, unit: float) -> Part:
    """The chips in piles of five, as a dealer proves a stack, with a space between colours."""
    groups = [(chip, [min(count - n, _PILE) for n in range(0, count, _PILE)]) for chip, count in cut]
    across = sum(len(counts) * 1.06 + 0.34 for _chip, counts in groups) - 0.4
    wide = max(int(min(124 * unit, within.w / max(across, 1), within.h / 1.2)), 8)
    x, base = within.x + (within.w - across * wide) / 2, within.y + round(within.h / 2 + wide * 0.57)
    shapes: list[Shape] = []
    for chip, counts in groups:
        for count in counts:
            shapes.extend(_pile(chip, count, round(x), base, wide))
            x += wide * 1.06
        x += wide * 0.34
    return Part(shapes)


def tray(slots: Sequence[tuple[str, Cents]], within: Area, unit: float) -> Part:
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
        shapes.extend(_pile(chip, 7, slot.x + pad // 2, foot.y, slot.w - pad))
        shapes.append(words(foot, key, 15 * unit, colours.GOLD, bold=True, align="centre"))
        taps.append((slot, key))
    return Part(shapes, taps)
