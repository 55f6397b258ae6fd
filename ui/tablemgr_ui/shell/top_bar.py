"""The bar across the top of the window."""

from collections.abc import Sequence
from typing import Literal

from PySide6.QtCore import QMargins, QRect
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QFrame, QSizePolicy

from tablemgr.i18n import _
from tablemgr_ui.felt.canvas import Area, Canvas, Part, colour
from tablemgr_ui.felt.shapes import width_of, words
from tablemgr_ui.kit.basics import Item, row
from tablemgr_ui.system.theme import SMALL_TEXT, theme

_BETWEEN, _CLOSE = "  ·  ", " · "
_LEAST_WIDTH = 200
_USUAL_SIZE, _PITCH = 14, 1.25


def _packed(facts: Sequence[str], room: int, size: int) -> list[str]:
    lines: list[str] = []
    for fact in facts:
        if lines and width_of(longer := lines[-1] + _CLOSE + fact, size) <= room:
            lines[-1] = longer
        else:
            lines.append(fact)
    return lines


def _fitted(facts: Sequence[str], area: Area) -> tuple[list[str], int]:
    """Lines that fit at a readable size, and that size. Facts are left out from the second onwards."""
    least, ends = theme.px(SMALL_TEXT), (facts[0], facts[-1])
    kept = [fact for fact in facts if fact in ends or width_of(fact, least) <= area.w]
    while True:
        for size in range(theme.px(_USUAL_SIZE), least - 1, -1):
            lines = _packed(kept, area.w, size)
            if len(lines) * size * _PITCH <= area.h and all(width_of(one, size) <= area.w for one in lines):
                return lines, size
        if len(kept) <= 2:
            return lines, size
        del kept[1]


class TopBarFacts(Canvas):
    """Short facts in a row, wrapped to fit. They change without laying the window out again.

    The first fact and the last are needed most, and the others in rising order.
    """

    def __init__(self, ground: Literal["panel", "window"] = "panel") -> None:
        super().__init__(_("About this table"))
        self.text, self._ground = "", ground
        self._facts: Sequence[str] = ()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.setMinimumWidth(theme.space(_LEAST_WIDTH))

    def show_facts(self, facts: Sequence[str]) -> None:
        if (text := _BETWEEN.join(facts)) != self.text:
            self.text, self._facts = text, facts
            self.setAccessibleDescription(text)
            self.recompose()

    def compose(self) -> Sequence[Part]:
        area = Area(0, 0, self.width(), self.height()).inset(theme.space(4), 0)
        lines, size = [self.text], theme.px(_USUAL_SIZE)
        if self.text and width_of(self.text, size) > area.w:
            lines, size = _fitted(self._facts, area)
        pitch = round(size * _PITCH)
        top = (area.h - pitch * len(lines)) // 2
        return [
            Part(
                words(
                    area._replace(y=top + index * pitch, h=pitch),
                    line,
                    size,
                    theme.palette.muted,
                    align="right",
                    least=1,
                )
                for index, line in enumerate(lines)
            )
        ]

    def paint_ground(self, painter: QPainter, rect: QRect) -> None:
        painter.fillRect(rect, colour(getattr(theme.palette, self._ground)))


class TopBar(QFrame):
    def __init__(self, *items: Item) -> None:
        super().__init__()
        self.setObjectName("bar")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        layout = row(*items, gap=8)
        layout.setContentsMargins(QMargins(16, 4, 10, 4) * theme.growth)
        self.setLayout(layout)
