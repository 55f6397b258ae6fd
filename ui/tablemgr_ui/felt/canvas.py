"""A widget that shows a list of shapes, and repaints only where the list has changed."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce
from itertools import zip_longest
from math import hypot
from typing import NamedTuple, Protocol

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QRegion, QResizeEvent
from PySide6.QtWidgets import QWidget

from tablemgr_ui.system.theme import TOUCH, theme

_FAR = 1 << 20


class Area(NamedTuple):
    x: int
    y: int
    w: int
    h: int

    @property
    def right(self) -> int:
        return self.x + self.w

    @property
    def bottom(self) -> int:
        return self.y + self.h

    def inset(self, across: int, down: int) -> "Area":
        return Area(self.x + across, self.y + down, self.w - 2 * across, self.h - 2 * down)

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def for_a_finger(self) -> "Area":
        """The area grown about its middle to the least size of a touch target."""
        return self.inset(min((self.w - TOUCH) // 2, 0), min((self.h - TOUCH) // 2, 0))

    def distance(self, x: float, y: float) -> float:
        return hypot(max(self.x - x, 0, x - self.right), max(self.y - y, 0, y - self.bottom))


class Shape(Protocol):
    """A hashable value that paints nothing outside its area."""

    @property
    def area(self) -> Area: ...

    def paint(self, painter: QPainter, ratio: float) -> None: ...


class Part:
    """Shapes that change together, such as a box's, and what touching them presses. Later ones lie on top."""

    def __init__(
        self, shapes: Iterable[Shape] = (), taps: Iterable[tuple[Area, str]] = (), *, hollow: bool = False
    ) -> None:
        self.hollow = hollow
        """It surrounds other parts."""
        self.shapes = tuple(shapes)
        self.taps = [(area, key) for area, key in taps if key]
        self.bounds = _around(self.shapes)


def _around(shapes: Iterable[Shape]) -> QRect:
    left = top = _FAR
    right = bottom = -_FAR
    for shape in shapes:
        x, y, w, h = shape.area
        left, top = x if x < left else left, y if y < top else top
        right, bottom = x + w if x + w > right else right, y + h if y + h > bottom else bottom
    return QRect(left, top, right - left, bottom - top) if right >= left else QRect()


@lru_cache(maxsize=256)
def colour(name: str) -> QColor:
    """The colour `#rrggbb` or `#aarrggbb`."""
    return QColor(name)


_NOTHING = Part()
_MOST_PATCHES = 8


class Canvas(QWidget):
    tapped = Signal(str)
    opaque = True
    """If not, what lies behind shows between its shapes."""
    dense = False
    """Its parts lie side by side, so when several change it is quickest to repaint one rectangle."""

    def __init__(self, name: str, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setAccessibleName(name)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent, self.opaque)
        self.parts: Sequence[Part] = ()
        self._pressed: tuple[Area, str] | None = None
        theme.changed.connect(self._redraw_all)

    def compose(self) -> Sequence[Part]:
        raise NotImplementedError

    def paint_ground(self, painter: QPainter, rect: QRect) -> None:
        painter.fillRect(rect, colour(theme.palette.window))

    def recompose(self) -> None:
        before, self.parts = self.parts, self.compose()
        kept = set(before).intersection(self.parts)
        gone = [part for part in before if part not in kept]
        come = [part for part in self.parts if part not in kept]
        if self.dense and len(gone) + len(come) > _MOST_PATCHES:
            self.update(reduce(QRect.united, [part.bounds for part in gone + come]))
            return
        for old, new in zip_longest(gone, come, fillvalue=_NOTHING):
            if not old.bounds.intersects(new.bounds):
                self.update(old.bounds)
                self.update(new.bounds)
                continue
            patches = set(old.shapes).symmetric_difference(new.shapes)
            # Qt takes longer to merge small patches than to paint the one around them.
            if len(patches) > _MOST_PATCHES or not (old.hollow or new.hollow):
                self.update(_around(patches))
            else:
                for patch in patches:
                    self.update(*patch.area)

    def shapes(self) -> list[Shape]:
        return [shape for part in self.parts for shape in part.shapes]

    def tap_at(self, x: float, y: float) -> tuple[Area, str] | None:
        """The uppermost target there. A near miss of a small one is not a touch on what lies around it."""
        taps = [tap for part in reversed(self.parts) for tap in reversed(part.taps)]
        hit = next((tap for tap in taps if tap[0].holds(x, y)), None)
        if hit and hit[0] != hit[0].for_a_finger():
            return hit
        above = taps[: taps.index(hit)] if hit else taps
        near = (tap for tap in above if tap[0].for_a_finger().holds(x, y))
        return min(near, key=lambda tap: tap[0].distance(x, y), default=hit)

    def _redraw_all(self) -> None:
        self.parts = self.compose()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._redraw_all()

    def paintEvent(self, event: QPaintEvent) -> None:
        region: QRegion = event.region()
        rect, ratio, touches = event.rect(), self.devicePixelRatioF(), region.intersects
        left, top, wide, high = rect.x(), rect.y(), rect.width(), rect.height()
        right, bottom, is_rectangle = left + wide, top + high, region.rectCount() == 1
        with QPainter(self) as painter:
            if self.opaque:
                self.paint_ground(painter, rect)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for part in self.parts:
                for shape in part.shapes if touches(part.bounds) else ():
                    x, y, w, h = shape.area
                    within = x < right and y < bottom and x + w > left and y + h > top
                    if within and (is_rectangle or touches(QRect(x, y, w, h))):
                        shape.paint(painter, ratio)
            if self._pressed:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(colour("#55808080"))
                painter.drawRoundedRect(QRect(*self._pressed[0]), 8, 8)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Acts on the press, as a key does. The second press of a quick pair comes here too."""
        if event.button() != Qt.MouseButton.LeftButton:
            return
        self._show_pressed(self.tap_at(event.position().x(), event.position().y()))
        if self._pressed:
            self.tapped.emit(self._pressed[1])

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._show_pressed(None)

    def hideEvent(self, event: object) -> None:
        self._pressed = None

    def _show_pressed(self, tap: tuple[Area, str] | None) -> None:
        for shown in (self._pressed, tap):
            if shown:
                self.update(QRect(*shown[0]))
        self._pressed = tap
