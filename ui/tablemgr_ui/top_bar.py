"""The bar across the top of the window."""

from collections.abc import Sequence
from typing import Literal

from PySide6.QtCore import QMargins, QRect
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QFrame, QSizePolicy

from tablemgr.i18n import _
from tablemgr_ui.felt.canvas import Area, Canvas, Part, colour
from tablemgr_ui.felt.shapes import words
from tablemgr_ui.kit.basics import Item, row
from tablemgr_ui.theme import theme


class Facts(Canvas):
    """A line that shrinks to fit, and changes without laying the window out again."""

    def __init__(self, ground: Literal["panel", "window"] = "panel") -> None:
        super().__init__(_("About this table"))
        self.text, self._ground = "", ground
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)

    def show_facts(self, facts: Sequence[str]) -> None:
        if (text := "  ·  ".join(facts)) != self.text:
            self.text = text
            self.setAccessibleDescription(text)
            self.recompose()

    def compose(self) -> Sequence[Part]:
        area = Area(0, 0, self.width(), self.height()).inset(theme.px(8), 0)
        return [Part([words(area, self.text, theme.px(14), theme.palette.muted, align="right", least=0.7)])]

    def paint_ground(self, painter: QPainter, rect: QRect) -> None:
        painter.fillRect(rect, colour(getattr(theme.palette, self._ground)))


class TopBar(QFrame):
    def __init__(self, *items: Item) -> None:
        super().__init__()
        self.setObjectName("bar")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        layout = row(*items)
        layout.setContentsMargins(QMargins(16, 4, 10, 4) * theme.growth)
        self.setLayout(layout)
