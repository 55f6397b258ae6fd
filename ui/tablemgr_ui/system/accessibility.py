"""Gives a screen reader what is painted: an invisible button or label over each key, box and line.

It works from a timer, and only while a reader is running, so the way from a key to the paint is untouched.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby

from PySide6 import QtGui  # naming QAccessible sets it up, which need not slow the start
from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QLabel, QWidget

from tablemgr import cards
from tablemgr_ui.felt.canvas import Area, Canvas, Part, Shape
from tablemgr_ui.felt.pieces import CardFace
from tablemgr_ui.felt.shapes import Text
from tablemgr_ui.table.controls import PromptBar

_WITHOUT_READER, _WITH_READER = 2000, 200  # milliseconds


def text_of(shapes: Iterable[Shape]) -> str:
    """What the shapes say. A picture says what it shows in `spoken`."""

    def words(shape: Shape) -> str:
        if isinstance(shape, CardFace):
            return cards.label(shape.card)
        return shape.text if isinstance(shape, Text) else getattr(shape, "spoken", "")

    # A figure is laid out before the name on its left, which takes the room that remains.
    lines = groupby(filter(words, shapes), key=lambda shape: shape.area.y + shape.area.h // 2)
    return ", ".join(words(shape) for _y, line in lines for shape in sorted(line, key=lambda one: one.area.x))


def _within(shape: Shape, area: Area) -> bool:
    """Whether the shape belongs to the area. Cards overlap, so all of a card must be inside."""
    x, y, w, h = shape.area
    if isinstance(shape, CardFace):
        return area.holds(x, y) and area.holds(x + w - 1, y + h - 1)
    return area.holds(x + w / 2, y + h / 2)


def _items(canvas: Canvas) -> Iterator[tuple[Area, str, str]]:
    """Where each thing is, what it says, and the key that touching it presses, if any."""
    shapes = canvas.shapes()
    taps = [area for part in canvas.parts for area, _key in part.taps]
    for part in canvas.parts:
        loose = (shape for shape in part.shapes if not any(_within(shape, area) for area in taps))
        if text := text_of(loose):
            yield Area(part.bounds.x(), part.bounds.y(), part.bounds.width(), part.bounds.height()), text, ""
        for area, key in part.taps:
            yield area, text_of(shape for shape in shapes if _within(shape, area)), key


class _InvisibleButton(QAbstractButton):
    def paintEvent(self, event: QPaintEvent) -> None:
        """Paints nothing: the canvas under it has the picture."""


class _CanvasControls(QObject):
    """One canvas's invisible widgets. Unchanged ones are kept, so that the reader keeps its place."""

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self._parts: Sequence[Part] = ()
        self._stand_ins: dict[tuple[Area, str, str], QWidget] = {}
        self._announced = ""

    def refresh(self) -> None:
        canvas = self._canvas
        if canvas.parts is self._parts:
            return
        self._parts, before = canvas.parts, self._stand_ins
        self._stand_ins = {
            item: before.pop(item) if item in before else self._stand_in(*item)
            for item in dict.fromkeys(_items(canvas))
        }
        for gone in before.values():
            gone.hide()
            gone.deleteLater()
        for stand_in in self._stand_ins.values():
            stand_in.raise_()  # a reader goes through them in their stacking order
        if isinstance(canvas, PromptBar) and canvas.accessibleDescription() != self._announced:
            self._announced = canvas.accessibleDescription()
            QtGui.QAccessible.updateAccessibility(QtGui.QAccessibleAnnouncementEvent(canvas, self._announced))

    def _stand_in(self, area: Area, text: str, key: str) -> QWidget:
        widget = _InvisibleButton(self._canvas) if key else QLabel(self._canvas)
        if isinstance(widget, _InvisibleButton):
            widget.clicked.connect(partial(self._press, key))
        widget.setAccessibleName(text)
        widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        widget.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        widget.setGeometry(*area)
        widget.show()
        return widget

    def _press(self, key: str, _checked: bool = False) -> None:
        # A stand-in may be a moment behind the table, and must not press a key that has gone.
        if any(key == tap for part in self._canvas.parts for _area, tap in part.taps):
            self._canvas.tapped.emit(key)


class PaintedControls(QTimer):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self.timeout.connect(self.refresh)
        self.start(_WITHOUT_READER)

    def refresh(self) -> None:
        active = QtGui.QAccessible.isActive()
        self.setInterval(_WITH_READER if active else _WITHOUT_READER)
        for canvas in self._window.findChildren(Canvas) if active else ():
            if canvas.isVisible():
                direct = Qt.FindChildOption.FindDirectChildrenOnly
                (canvas.findChild(_CanvasControls, options=direct) or _CanvasControls(canvas)).refresh()
