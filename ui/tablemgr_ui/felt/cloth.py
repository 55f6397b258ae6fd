"""The felt: a cached cloth, and a view laid out on it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QImage, QPainter, QPen, QPixmap, QRadialGradient
from PySide6.QtWidgets import QWidget

from tablemgr.games.view import FeltView
from tablemgr.i18n import _
from tablemgr_ui.felt.canvas import Area, Canvas, Part, colour
from tablemgr_ui.felt.layout import box_outlines, lay_out
from tablemgr_ui.felt.shapes import Plate, new_pixmap
from tablemgr_ui.system.theme import theme


class Cloth(NamedTuple):
    middle: str
    rim: str
    rail: str


GREEN = Cloth("#1b6344", "#0e3d29", "#4a2f1d")
TRAINING = Cloth("#27548f", "#142c52", "#8592a3")


@lru_cache(maxsize=2)
def _cloth_pixmap(cloth: Cloth, width: int, height: int, unit: float, ground: str, ratio: float) -> QPixmap:
    light = QRadialGradient(QPointF(width / 2, height * 0.85), max(width * 0.62, height))
    light.setColorAt(0, colour(cloth.middle))
    light.setColorAt(1, colour(cloth.rim))
    rail = 4 * unit
    with new_pixmap(width, height, ratio) as (pixmap, painter):
        painter.fillRect(0, 0, width + 1, height + 1, colour(ground))
        painter.setBrush(light)
        painter.setPen(QPen(colour(cloth.rail), rail))
        painter.drawRoundedRect(QRectF(rail / 2, rail / 2, width - rail, height - rail), 20 * unit, 20 * unit)
    return pixmap


@lru_cache(maxsize=2)
def _printed_cloth(
    outlines: tuple[Plate, ...], cloth: Cloth, width: int, height: int, unit: float, ground: str, ratio: float
) -> QPixmap:
    """The cloth with its boxes. It has no transparency, so painting it is a plain copy."""
    image = _cloth_pixmap(cloth, width, height, unit, ground, ratio).toImage()
    pixmap = QPixmap.fromImage(image.convertToFormat(QImage.Format.Format_RGB32))
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for plate in outlines:
            plate.paint(painter, ratio)
    return pixmap


class Felt(Canvas):
    """The table seen from above. `tapped` gives the `tap` of the box, bettor or card that was touched."""

    def __init__(self, cloth: Cloth = GREEN, parent: QWidget | None = None) -> None:
        super().__init__(_("The felt"), parent)
        self.cloth = cloth
        self.view = FeltView((), (), "")
        self.outlines: tuple[Plate, ...] = ()
        self.setMinimumSize(360, 200)

    def show_view(self, view: FeltView) -> None:
        if view != self.view:
            self.view = view
            self.recompose()

    @property
    def unit(self) -> float:
        return round(max(min(self.width() / 900, self.height() / 534), 0.6), 2)

    def compose(self) -> Sequence[Part]:
        unit = self.unit
        cloth = Area(0, 0, self.width(), self.height()).inset(round(13 * unit), round(13 * unit))
        before, self.outlines = self.outlines, box_outlines(self.view, cloth, unit)
        if before is not self.outlines:
            for plate in set(before).symmetric_difference(self.outlines):
                self.update(*plate.area)
        return lay_out(self.view, cloth, unit)

    def paint_ground(self, painter: QPainter, rect: QRect) -> None:
        look = self.width(), self.height(), self.unit, theme.palette.window, self.devicePixelRatioF()
        painter.drawPixmap(0, 0, _printed_cloth(self.outlines, self.cloth, *look))
