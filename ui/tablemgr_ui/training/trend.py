"""One figure over a trainee's sittings, against the standard."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPen

from tablemgr.i18n import _, labelled
from tablemgr_ui.felt.canvas import Area, Canvas, Part, Shape, colour
from tablemgr_ui.felt.shapes import Plate, words
from tablemgr_ui.system.theme import theme


class Polyline(NamedTuple):
    area: Area
    points: tuple[tuple[float, float], ...]
    ink: str
    dots: tuple[str, ...] = ()
    """A colour for each point. Without them, the line is dashed."""

    def paint(self, painter: QPainter, ratio: float) -> None:
        points = [QPointF(*point) for point in self.points]
        style = Qt.PenStyle.SolidLine if self.dots else Qt.PenStyle.DashLine
        painter.setPen(QPen(colour(self.ink), 2 if self.dots else 1.2, style))
        painter.drawPolyline(points)
        painter.setPen(Qt.PenStyle.NoPen)
        for point, ink in zip(points, self.dots, strict=False):
            painter.setBrush(colour(ink))
            painter.drawEllipse(point, 4.5, 4.5)


class Series(NamedTuple):
    title: str
    points: Sequence[tuple[str, float, bool]]
    """The day, the figure, and whether it met the standard."""
    standard: int
    low: int
    high: int
    words: Callable[[int], str]


class Trend(Canvas):
    opaque = False

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.series: Series | None = None
        self.setMinimumSize(240, 120)

    def show_series(self, series: Series) -> None:
        self.series = series
        figures = ", ".join(series.words(round(value)) for _day, value, _met in series.points)
        self.setAccessibleDescription(labelled(series.title, figures))
        self.recompose()

    def compose(self) -> Sequence[Part]:
        palette, px, series = theme.palette, theme.px, self.series
        whole = Area(0, 0, self.width(), self.height())
        shapes: list[Shape] = [Plate(whole, px(12), palette.panel)]
        if series is None:
            return [Part(shapes)]
        head = Area(px(16), px(8), whole.w - px(32), px(24))
        plot = Area(px(68), px(46), whole.w - px(92), whole.h - px(76))
        key = _("Target: {figure}").format(figure=series.words(series.standard))
        shapes.append(legend := words(head, key, px(13), palette.accent, align="right"))
        title = head._replace(w=legend.area.x - head.x - px(8))
        shapes.append(words(title, series.title, px(15), palette.text, bold=True, least=0.7))
        if not series.points:
            text = _("Each try at the drill adds a point here.")
            return [Part([*shapes, words(whole, text, px(14), palette.muted, align="centre")])]

        def height(value: float) -> float:
            return plot.bottom - plot.h * (value - series.low) / (series.high - series.low)

        for value in (series.low, series.high):
            y = round(height(value))
            label = Area(0, y - px(8), plot.x - px(12), px(16))
            shapes.append(Plate(Area(plot.x, y, plot.w, 1), 0, palette.line))
            shapes.append(words(label, series.words(value), px(12), palette.muted, align="right"))
        room, level, last = plot.inset(-6, -6), height(series.standard), len(series.points) - 1
        shapes.append(Polyline(room, ((plot.x, level), (plot.right, level)), palette.accent))
        points = tuple(
            (plot.x + plot.w * (index / last if last else 0.5), height(value))
            for index, (_day, value, _met) in enumerate(series.points)
        )
        dots = tuple(palette.pay if met else palette.warning for _day, _value, met in series.points)
        shapes.append(Polyline(room, points, palette.push, dots))
        foot = plot._replace(y=plot.bottom + px(8), h=px(16))
        shapes.append(
            words(foot, series.points[0][0], px(12), palette.muted, align="left" if last else "centre")
        )
        if last:
            shapes.append(words(foot, series.points[-1][0], px(12), palette.muted, align="right"))
        return [Part(shapes)]
