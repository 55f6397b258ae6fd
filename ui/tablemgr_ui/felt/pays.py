"""The pay list, and the last entry under it."""

from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from tablemgr.games.view import PayList
from tablemgr.i18n import Display, _, display, ngettext
from tablemgr_ui.felt.canvas import Area, Canvas, Part, Shape, colour
from tablemgr_ui.felt.pay_rows import PayLayout, draw_row, plan, rows_in
from tablemgr_ui.felt.shapes import Plate, scaled, words, wrapped
from tablemgr_ui.system.theme import Palette, theme

_HEAD, _FOOT, _NARROW, _WIDE = 54, 58, 276, 420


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


def _room(height: int, unit: float) -> int:
    return height - round((_HEAD + _FOOT) * unit)


class PayPanel(Canvas):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(_("Pay and take"), parent)
        self.pays, self.last_entry = PayList(), ""
        self.unit = 1.0
        self.bettors = 0

    def show_pays(self, pays: PayList, last_entry: str = "") -> None:
        self.pays, self.last_entry = pays, last_entry
        self.setAccessibleDescription(last_entry)
        self.recompose()

    def plan(self, pays: PayList, height: int) -> tuple[PayLayout, float]:
        """The list's layout and its scale, which follows the text size while every wager has two lines."""
        unit = self.unit * theme.text_scale
        if unit != self.unit and len(pays.by_wager) > rows_in(_room(height, unit), "two lines", unit):
            unit = self.unit
        return plan(pays, _room(height, unit), unit, self._crowded(height)), unit

    def _crowded(self, height: int) -> bool:
        return self.bettors > rows_in(_room(height, self.unit), "two lines", self.unit)

    def width_for(self, pays: PayList, height: int) -> int:
        # A crowded table's list stays wide all round, so that the boxes do not jump as it settles.
        wide = self._crowded(height) or self.plan(pays, height)[0].wide
        return round((_WIDE if wide else _NARROW * theme.text_scale**0.5) * self.unit)

    def paint_ground(self, painter: QPainter, rect: QRect) -> None:
        painter.fillRect(rect, colour(theme.palette.panel))

    def compose(self) -> Sequence[Part]:
        whole, palette = Area(0, 0, self.width(), self.height()), theme.palette
        chosen, unit = self.plan(self.pays, whole.h)
        return [
            _rounded_ends(whole.w, whole.h, round(12 * self.unit), palette),
            _last_entry(self.last_entry, whole, palette, unit),
            *_listed(chosen, self.pays.summary, whole, palette, unit, display()),
        ]


@lru_cache(maxsize=8)
def _listed(
    chosen: PayLayout, summary: str, whole: Area, palette: Palette, unit: float, _language: Display
) -> Sequence[Part]:
    u = scaled(unit)
    inner = whole.inset(u(16), 0)
    title, under = inner._replace(y=u(9), h=u(24)), inner._replace(y=u(32), h=u(18))
    head = [
        words(title, _("Pay and take"), u(16), palette.text, bold=True),
        words(under, summary, u(13), palette.accent),
    ]
    if chosen.netted:
        head.append(words(title, _("Net by bettor"), u(12), palette.muted, align="right"))
    if not chosen.lines and not summary:
        for index, line in enumerate(
            wrapped(_("Each wager appears here as it is decided."), inner.w, u(13), 3)
        ):
            head.append(words(under._replace(y=u(42 + 19 * index)), line, u(13), palette.muted))
    rows, across = [], 2 if chosen.kind == "two columns" else 1
    wide, deep = (whole.w - u(16)) // across, -(-len(chosen.lines) // across)
    for index, pay in enumerate(chosen.lines):
        side, row = divmod(index, deep)
        area = Area(u(10) + side * wide, u(_HEAD) + row * chosen.pitch, wide - u(4), chosen.pitch)
        rows.append(draw_row(pay, chosen.kind, area, pay.fresh, palette, unit))
    if count := chosen.left_out:
        more = ngettext("and {count} decided earlier", "and {count} decided earlier", count)
        area = inner._replace(y=u(_HEAD) + deep * chosen.pitch, h=chosen.pitch)
        head.append(words(area, more.format(count=count), u(12), palette.muted, align="centre"))
    return [Part(head), *rows]


@lru_cache(maxsize=256)
def _last_entry(text: str, whole: Area, palette: Palette, unit: float) -> Part:
    if not text:
        return Part()
    u = scaled(unit)
    x, wide = u(16), whole.w - u(32)
    lines = wrapped(text, wide, u(14), 2)
    top = whole.h - u(25 + 17 * len(lines))
    shapes = [words(Area(x, top, wide, u(16)), _("Last entry"), u(11), palette.muted)]
    for index, line in enumerate(lines, 1):
        shapes.append(words(Area(x, top + u(17 * index), wide, u(17)), line, u(14), palette.text, least=0.75))
    return Part(shapes)
