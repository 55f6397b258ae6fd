"""How a list's cell holds text that is wider than its column."""

import re

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

_SIDES = 2 * (8 + 3)  # the style sheet's padding, and Qt's own margin
_CUT_FIGURE = re.compile(r"[^ ]*[\d+−][^ ]*…$")


def shortened(text: str, metrics: QFontMetrics, width: int) -> str:
    """The text cut to that width. A figure is left out whole, since 500 cut to "50…" would be misread."""
    short = metrics.elidedText(text, Qt.TextElideMode.ElideRight, width)
    return text if short == text else _CUT_FIGURE.sub("…", short)


class CellDelegate(QStyledItemDelegate):
    def __init__(self, view: QTableView) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        """Qt wraps without allowing for the padding, and so comes a line short."""
        size = super().sizeHint(option, index)
        if self._view.wordWrap():
            room = self._view.columnWidth(index.column()) - _SIDES
            wrapped = option.fontMetrics.boundingRect(0, 0, room, 0, Qt.TextFlag.TextWordWrap, index.data())
            size.setHeight(wrapped.height() + 6)
        return size

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        cell = QStyleOptionViewItem(option)
        self.initStyleOption(cell, index)
        if not self._view.wordWrap():
            cell.text = shortened(cell.text, cell.fontMetrics, cell.rect.width() - _SIDES)
        self._view.style().drawControl(QStyle.ControlElement.CE_ItemViewItem, cell, painter, self._view)
