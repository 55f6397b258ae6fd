"""The pay list, and the last entry under it."""

from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from tablemgr.games.view import PayList
from tablemgr.i18n import Display, _, display
from tablemgr_ui.felt.canvas import Area, Canvas, Part, Shape, colour
from tablemgr_ui.felt.pay_rows import draw_list
from tablemgr_ui.felt.shapes import Plate, scaled, words, wrapped
from tablemgr_ui.system.theme import Palette, theme

_FOOT, _CAPTIONED_FOOT = 38, 58
"""The room for the last entry. Its caption gives way to a long list."""


@lru_cache(maxsize=4)
def _rounded_ends(width: int, height: int, radius: int, palette: Palette) -> Part:
    """The panel's corners. The rest of it is a plain fill, which costs far less than a large curve."""
    shapes: list[Shape] = []
    for x in (0, width - radius):
        for y in (0, height - radius):
            disc = Area(x and x - radius, y and y - radius, 2 * radius, 2 * radius)
            shapes += [
                Plate(Area(x, y, radius, radius), 0, palette.window),
                Plate(disc, radius, palette.panel),
            ]
    return Part(shapes)


class PayPanel(Canvas):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(_("Pay and take"), parent)
        self.pays, self.last_entry = PayList(), ""
        self.unit = 1.0

    def show_pays(self, pays: PayList, last_entry: str = "") -> None:
        self.pays, self.last_entry = pays, last_entry
        self.setAccessibleDescription(last_entry)
        self.recompose()

    def paint_ground(self, painter: QPainter, rect: QRect) -> None:
        painter.fillRect(rect, colour(theme.palette.panel))

    def compose(self) -> Sequence[Part]:
        whole, palette = Area(0, 0, self.width(), self.height()), theme.palette
        unit, margin = self.unit, round(8 * self.unit)
        foot = round(_FOOT * unit) if self.last_entry else margin
        area = Area(margin, margin, whole.w - 2 * margin, whole.h - margin - foot)
        bottom = 0
        if not self.pays.by_wager:
            listed: Sequence[Part] = [_empty_list(area, palette, unit * theme.text_scale, display())]
        else:
            listed, bottom = draw_list(self.pays, area, palette, unit, theme.text_scale, display())
        return [
            _rounded_ends(whole.w, whole.h, round(12 * unit), palette),
            _last_entry(self.last_entry, whole, palette, unit, bottom <= whole.h - _CAPTIONED_FOOT * unit),
            *listed,
        ]


@lru_cache(maxsize=4)
def _empty_list(area: Area, palette: Palette, unit: float, _language: Display) -> Part:
    u = scaled(unit)
    line = area.inset(u(8), 0)._replace(h=u(26))
    shapes = [words(line, _("Pay and take"), u(16), palette.text, bold=True)]
    for index, text in enumerate(wrapped(_("Each wager appears here when it is due."), line.w, u(13), 3)):
        shapes.append(words(line._replace(y=line.y + u(30 + 19 * index)), text, u(13), palette.muted))
    return Part(shapes)


@lru_cache(maxsize=256)
def _last_entry(text: str, whole: Area, palette: Palette, unit: float, captioned: bool) -> Part:
    if not text:
        return Part()
    u = scaled(unit)
    x, wide = u(16), whole.w - u(32)
    lines = wrapped(text, wide, u(14), 2)
    top = whole.h - u(21 + 17 * len(lines))
    shapes = [words(Area(x, top, wide, u(16)), _("Last entry"), u(11), palette.muted)] if captioned else []
    for index, line in enumerate(lines, 1):
        shapes.append(words(Area(x, top + u(17 * index), wide, u(17)), line, u(14), palette.text, least=0.75))
    return Part(shapes)
