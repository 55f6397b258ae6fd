"""The pay list, and the last entry under it."""

from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from tablemgr.games.view import PayList
from tablemgr.i18n import _, ngettext
from tablemgr_ui.felt.canvas import Area, Canvas, Part, Shape, colour
from tablemgr_ui.felt.pay_rows import Plan, draw_row, plan
from tablemgr_ui.felt.shapes import Plate, words, wrapped
from tablemgr_ui.theme import Palette, theme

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


class PayPanel(Canvas):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(_("Pay and take"), parent)
        self.pays, self.last_entry = PayList(), ""
        self.unit = 1.0

    def show_pays(self, pays: PayList, last_entry: str = "") -> None:
        self.pays, self.last_entry = pays, last_entry
        self.setAccessibleDescription(last_entry)
        self.recompose()

    def plan(self, pays: PayList, height: int) -> Plan:
        return plan(pays, height - round((_HEAD + _FOOT) * self.unit), self.unit)

    def width_for(self, pays: PayList, height: int) -> int:
        return round((_WIDE if self.plan(pays, height).wide else _NARROW) * self.unit)

    def paint_ground(self, painter: QPainter, rect: QRect) -> None:
        painter.fillRect(rect, colour(theme.palette.panel))

    def compose(self) -> Sequence[Part]:
        palette, unit, pays = theme.palette, self.unit, self.pays

        def u(length: float) -> int:
            return round(length * unit)

        chosen = self.plan(pays, self.height())
        inner = Area(0, 0, self.width(), self.height()).inset(u(16), 0)
        head = [words(inner._replace(y=u(9), h=u(24)), _("Pay and take"), u(16), palette.text, bold=True)]
        under = inner._replace(y=u(32), h=u(18))
        if pays.summary:
            head.append(words(under, pays.summary, u(13), palette.accent))
        if chosen.netted:
            head.append(
                words(
                    inner._replace(y=u(9), h=u(24)), _("Net by bettor"), u(12), palette.muted, align="right"
                )
            )
        if not chosen.lines:
            for index, line in enumerate(
                wrapped(_("Each wager appears here as it is decided."), inner.w, u(13), 3)
            ):
                head.append(words(under._replace(y=u(42 + 19 * index)), line, u(13), palette.muted))

        rows, across = [], 2 if chosen.kind == "two columns" else 1
        wide, deep = (self.width() - u(16)) // across, -(-len(chosen.lines) // across)
        for index, pay in enumerate(chosen.lines):
            side, row = divmod(index, deep)
            area = Area(u(10) + side * wide, u(_HEAD) + row * chosen.pitch, wide - u(4), chosen.pitch)
            rows.append(draw_row(pay, chosen.kind, area, pay.fresh or pays.settled, palette, unit))
        if count := chosen.left_out:
            more = ngettext("and {count} decided earlier", "and {count} decided earlier", count).format(
                count=count
            )
            area = inner._replace(y=u(_HEAD) + deep * chosen.pitch, h=chosen.pitch)
            head.append(words(area, more, u(12), palette.muted, align="centre"))

        foot = []
        if self.last_entry:
            lines = wrapped(self.last_entry, inner.w, u(14), 2)
            top = self.height() - u(25 + 17 * len(lines))
            foot.append(words(inner._replace(y=top, h=u(16)), _("Last entry"), u(11), palette.muted))
            for index, line in enumerate(lines):
                area = inner._replace(y=top + u(17 + 17 * index), h=u(17))
                foot.append(words(area, line, u(14), palette.text, least=0.75))
        return [_rounded_ends(self.width(), self.height(), u(12), palette), Part(head), Part(foot), *rows]
