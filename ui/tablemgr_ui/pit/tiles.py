"""One table's tile: five close lines when there are forty, and a card with its evening's curve for a few."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from tablemgr.i18n import _
from tablemgr.store.text.timeline import joined
from tablemgr_ui.felt.canvas import Area, Part, Shape, colour
from tablemgr_ui.felt.shapes import Plate, scaled, width_of, words, wrapped
from tablemgr_ui.pit.wording import Caption
from tablemgr_ui.system.theme import TOUCH, Palette

SMALL = 160, 100
LARGE = 330, 270
"""The least width and height of each kind."""


class Curve(NamedTuple):
    area: Area
    values: tuple[int, ...]
    palette: Palette

    def paint(self, painter: QPainter, ratio: float) -> None:
        x, y, w, h = self.area.inset(5, 5)
        low, high, steps = min(0, *self.values), max(0, *self.values), len(self.values) - 1

        def point(step: float, value: int) -> QPointF:
            return QPointF(x + w * step / steps, y + h * (high - value) / ((high - low) or 1))

        line, level = [point(*each) for each in enumerate(self.values)], round(point(0, 0).y())
        painter.setPen(QPen(colour(self.palette.edge), 1, Qt.PenStyle.DotLine))
        painter.drawLine(point(0, 0), point(steps, 0))
        above = self.area._replace(h=level - self.area.y)
        below = self.area._replace(y=level, h=self.area.bottom - level)
        for half, ink in ((above, self.palette.pay), (below, self.palette.take)):
            wash = QColor(ink)
            wash.setAlpha(36)
            painter.save()
            painter.setClipRect(*half, Qt.ClipOperation.IntersectClip)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(wash)
            painter.drawPolygon(QPolygonF([point(0, 0), *line, point(steps, 0)]))
            painter.setPen(QPen(colour(ink), 2, j=Qt.PenJoinStyle.RoundJoin))
            painter.drawPolyline(QPolygonF(line))
            painter.setBrush(colour(ink))
            painter.drawEllipse(line[-1], 3, 3)
            painter.restore()


@lru_cache(maxsize=256)
def tile(shown: Caption, area: Area, scale: float, palette: Palette, chosen: bool) -> Part:
    edge = palette.ink(shown.alert_tone) if shown.alert else "" if shown.is_open else palette.line
    large = area.w >= LARGE[0] * scale and area.h >= LARGE[1] * scale
    fill = (
        palette.wash(shown.alert_tone)
        if shown.alert and not large
        else palette.panel
        if shown.is_open
        else ""
    )
    plate = Plate(area, 10, fill, palette.focus if chosen else edge, 2 if chosen or shown.alert else 1)
    unit = scale if large else min(area.w / SMALL[0], area.h / SMALL[1], 1.4 * scale)
    layout = (_Large if large else _Small)(shown, area, unit, palette)
    review = [(layout.review, f"review {shown.table_id}")] if shown.has_rounds else []
    return Part([plate, *layout.shapes()], [(area, f"watch {shown.table_id}"), *review])


class _Layout:
    margins: tuple[int, int]

    def __init__(self, shown: Caption, area: Area, unit: float, palette: Palette) -> None:
        self.shown, self.palette, self.px = shown, palette, scaled(unit)
        self.inner = area.inset(*map(self.px, self.margins))
        self.text = palette.text if shown.is_open else palette.muted
        self.result_ink = palette.ink(shown.result_tone) if shown.is_open else palette.muted
        self.contact_ink = palette.muted if shown.contact_tone == "plain" else palette.ink(shown.contact_tone)

    def pair(
        self, line: Area, left: tuple[str, int, str, bool], right: tuple[str, int, str, bool]
    ) -> Iterator[Shape]:
        """Two texts (words, size, ink, bold), one at each end of a line. The left one is shrunk to fit."""
        last = words(line, right[0], self.px(right[1]), right[2], bold=right[3], align="right")
        room = line._replace(w=line.w - (last.area.w + self.px(4) if right[0] else 0))
        yield words(room, left[0], self.px(left[1]), left[2], bold=left[3], least=0.8)
        yield last


class _Small(_Layout):
    margins = 8, 4

    def line(self, number: int) -> Area:
        x, y, w, h = self.inner
        return Area(x, y + h * number // 5, w, h // 5)

    @property
    def review(self) -> Area:
        line, wide = self.line(3), width_of(_("Review"), self.px(10)) + self.px(10)
        return Area(line.right - wide, line.y, wide, line.h).inset(-self.px(3), -self.px(5))

    def shapes(self) -> Iterator[Shape]:
        shown, muted, pair, px = self.shown, self.palette.muted, self.pair, self.px
        yield from pair(
            self.line(0), (shown.name, 14, self.text, True), (shown.contact, 10, self.contact_ink, False)
        )
        yield from pair(
            self.line(1),
            (f"{shown.limits} {shown.game}".strip(), 11, muted, False),
            (shown.pace, 11, muted, False),
        )
        yield from pair(self.line(2), (shown.dealer, 11, self.text, False), (shown.players, 11, muted, False))
        if not shown.has_shift:
            return
        button = self.review.inset(px(3), px(6))
        line = self.line(3)
        if shown.has_rounds:
            yield Plate(button, px(5), self.palette.control)
            yield words(button, _("Review"), px(10), self.palette.text, align="centre")
            line = line._replace(w=button.x - self.inner.x - px(4))
        if not shown.drop or (shown.books_only and shown.is_open):
            yield words(line, shown.rounds, px(11), muted)
        else:
            yield words(line, shown.result, px(15), self.result_ink, bold=True, least=0.6)
        if shown.drop:
            drop, in_float = _("Drop {amount}"), _("Float {amount}")
            left, right = drop.format(amount=shown.drop), in_float.format(amount=shown.in_float)
            yield from pair(self.line(4), (left, 10, muted, False), (right, 10, muted, False))


class _Large(_Layout):
    margins = 18, 14

    @property
    def review(self) -> Area:
        wide, high = self.px(104), self.px(TOUCH)
        return Area(self.inner.right - wide, self.inner.bottom - high, wide, high)

    def shapes(self) -> Iterator[Shape]:
        shown, palette, muted, pair, px = self.shown, self.palette, self.palette.muted, self.pair, self.px
        x, y, w, _h = self.inner

        def line(high: int) -> Area:
            nonlocal y
            y += px(high)
            return Area(x, y - px(high), w, px(high))

        yield from pair(
            line(32), (shown.name, 22, self.text, True), (shown.contact, 13, self.contact_ink, False)
        )
        alert = (shown.alert, 13, palette.ink(shown.alert_tone), True)
        yield from pair(line(22), (f"{shown.game}  {shown.limits}", 14, muted, False), alert)
        about = "  ·  ".join(filter(None, (shown.players, shown.pace)))
        yield from pair(line(26), (shown.dealer, 15, self.text, False), (about, 14, muted, False))
        if not shown.has_shift:
            return
        line(8)
        if shown.drop:
            yield from self._money(line(18), line(30))
        else:
            yield words(line(48), _("Played for counters, with no float"), px(14), muted)
        foot = self.review
        free = Area(x, y + px(6), w, foot.y - y - px(14))
        if free.h > px(150) and not shown.books_only:
            title = _("Win by wagers, round by round") if len(shown.curve) > 1 else ""
            yield words(Area(x, free.y + px(8), w, px(18)), title, px(12), muted)
            free = free._replace(y=free.y + px(30), h=free.h - px(30))
            free = free._replace(h=free.h - px(44))
            for number, text in enumerate(wrapped(shown.named, w, px(13), 2)):
                yield words(
                    Area(x, free.bottom + px(4 + 19 * number), w, px(19)), text, px(13), muted, least=1
                )
        if len(shown.curve) > 1:
            yield Curve(free, shown.curve, palette)
        if shown.books_only:
            yield words(foot._replace(x=x, w=w), joined(shown.rounds, shown.named), px(14), muted, least=1)
            return
        buttons = [(foot, _("Review"))]
        if shown.is_open:
            buttons.append((foot._replace(x=foot.x - foot.w - px(8)), _("Watch")))
        for area, label in buttons:
            yield Plate(area, 8, palette.control)
            yield words(area.inset(4, 0), label, px(14), palette.text, bold=True, align="centre")
        yield words(foot._replace(x=x, w=buttons[-1][0].x - x - px(6)), shown.rounds, px(14), muted)

    def _money(self, captions: Area, figures: Area) -> Iterator[Shape]:
        shown, px, x = self.shown, self.px, captions.x
        for title, text, size, ink, share in (
            (_("House's result"), shown.result, 24, self.result_ink, 0.42),
            (_("Drop"), shown.drop, 18, self.text, 0.28),
            (_("Float"), shown.in_float, 18, self.text, 0.30),
        ):
            wide = round(captions.w * share)
            yield words(captions._replace(x=x, w=wide - px(6)), title, px(12), self.palette.muted)
            yield words(figures._replace(x=x, w=wide - px(6)), text, px(size), ink, bold=True, least=0.6)
            x += wide
