"""Players' hand signals, drawn."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen, QTransform

from tablemgr.i18n import _
from tablemgr.training.blackjack.chip_felt import GESTURES, HandSignal
from tablemgr_ui.felt import colours
from tablemgr_ui.felt.canvas import Area, colour
from tablemgr_ui.felt.pieces import BLACK, PAPER

_SKIN, _CREASE = "#e3b48c", "#7a4f32"
_FOLDED = 9, 0
_FINGERS: dict[HandSignal, tuple[tuple[int, int], ...]] = {
    "hit": ((36, 0), _FOLDED, _FOLDED, _FOLDED),
    "stand": ((33, -5), (37, -1), (34, 3), (26, 8)),
    "double": ((38, 0), _FOLDED, _FOLDED, _FOLDED),
    "split": ((37, -20), (39, 14), _FOLDED, _FOLDED),
    "surrender": ((36, 0), _FOLDED, _FOLDED, _FOLDED),
}
"""Each finger's length and slant, from the forefinger, on a square of 100."""


def _rounded(x: float, y: float, w: float, h: float, radius: float) -> QPainterPath:
    path = QPainterPath()
    path.addRoundedRect(QRectF(x, y, w, h), radius, radius)
    return path


def _finger(x: float, y: float, length: float, slant: float) -> QPainterPath:
    return QTransform().translate(x, y).rotate(slant).map(_rounded(-4.6, -length, 9.2, length + 10, 4.6))


def _draw_hand(painter: QPainter, signal: HandSignal) -> None:
    """A hand that points up, with its forefinger at x = 36."""
    fingers = [_finger(36 + 9.3 * n, 50 + n * n / 3, *each) for n, each in enumerate(_FINGERS[signal])]
    thumb = _finger(38, 70, 27, -44) if signal == "stand" else _finger(34, 68, 19, -24)
    back = _rounded(31.4, 48, 37.2, 33, 12).united(_rounded(38, 70, 24, 20, 2))
    painter.setPen(QPen(colour(_CREASE), 1.1))
    painter.setBrush(colour(_SKIN))
    for part in (thumb, back, *fingers):
        painter.drawPath(part)
    painter.fillPath(_rounded(32.1, 51, 35.8, 25, 6), colour(_SKIN))
    painter.setPen(QPen(colour(BLACK), 0.8))
    for ink, cuff in ((PAPER, _rounded(36, 85, 28, 7, 1.5)), ("#39424f", _rounded(34, 90, 32, 9, 1.5))):
        painter.setBrush(colour(ink))
        painter.drawPath(cuff)


def _arrow_head(painter: QPainter, x: float, y: float, way: int) -> None:
    painter.drawPolyline([QPointF(x - 5 * way, y - 4.5), QPointF(x, y), QPointF(x - 5 * way, y + 4.5)])


def _draw_movement(painter: QPainter, signal: HandSignal) -> None:
    painter.setPen(QPen(colour(colours.GOLD), 2, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    if signal == "hit":
        for radius in (9, 16, 23):
            painter.drawEllipse(QPointF(64, 86), radius, radius * 0.5)
    elif signal == "stand":
        for start, end in ((20, 3), (84, 97)):
            painter.drawLine(start, 66, end, 66)
            _arrow_head(painter, end, 66, 1 if end > start else -1)
    elif signal == "surrender":
        painter.drawLine(6, 88, 94, 88)
        _arrow_head(painter, 94, 88, 1)


class SignalPicture(NamedTuple):
    area: Area
    signal: HandSignal

    @property
    def spoken(self) -> str:
        return _(GESTURES[self.signal])

    def paint(self, painter: QPainter, ratio: float) -> None:
        x, y, w, h = self.area
        side = min(w, h)
        painter.save()
        painter.translate(x + (w - side) / 2, y + (h - side) / 2)
        painter.scale(side / 100, side / 100)
        _draw_movement(painter, self.signal)
        if self.signal not in ("double", "split"):  # the hand reaches in from the player's side
            painter.translate(100, 100)
            painter.rotate(180)
        _draw_hand(painter, self.signal)
        painter.restore()
