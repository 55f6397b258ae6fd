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
from tablemgr_ui.system.theme import theme

_BETWEEN, _CLOSE = "  ·  ", " · "
_LEAST_WIDTH = 200


def _packed(facts: Sequence[str], room: int, size: int) -> list[str]:
    lines: list[str] = []
    for fact in facts:
        if lines and width_of(longer := lines[-1] + _CLOSE + fact, size) <= room:
            lines[-1] = longer
        else:
            lines.append(fact)
    return lines


class TopBarFacts(Canvas):
    """Short facts in a row, wrapped and shrunk to fit. They change without laying the window out again."""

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
        lines, size = [self.text], theme.px(14)
        if width_of(self.text, size) > area.w:
            for size in range(theme.px(14), theme.space(10) - 1, -1):
                lines = _packed(self._facts, area.w, size)
                if len(lines) * size * 1.25 <= area.h:
                    break
        most = max(int(area.h / size / 1.25), 1)
        lines[most - 1 :] = [_CLOSE.join(lines[most - 1 :])] if len(lines) >= most else []
        pitch = round(size * 1.25)
        top = (area.h - pitch * len(lines)) // 2
        return [
            Part(
                words(
                    area._replace(y=top + index * pitch, h=pitch),
                    line,
                    size,
                    theme.palette.muted,
                    align="right",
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
