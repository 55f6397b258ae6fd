"""The screen's two kinds of list: who or what to look at, and the rounds that show it."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from tablemgr import money
from tablemgr.games.view import Tone
from tablemgr.i18n import _
from tablemgr.protection.survey.results import Exhibit
from tablemgr.regions import day_text
from tablemgr.store.text.timeline import joined
from tablemgr_ui.felt.shapes import fitted
from tablemgr_ui.kit import ListColumn, TableView
from tablemgr_ui.kit.tables import Align, Index
from tablemgr_ui.system import fonts
from tablemgr_ui.system.theme import theme

T = TypeVar("T")


class SummaryRow(NamedTuple):
    """One row of a `SummaryList`."""

    key: str
    name: str
    verdict: str
    tone: Tone
    figures: str


class SummaryList(TableView[T], Generic[T]):
    """Each row is a name over a verdict and its figures."""

    row_height = 76

    def __init__(self, name: str, summary: Callable[[T], SummaryRow]) -> None:
        def spoken(record: T) -> str:
            said = summary(record)
            return joined(said.name, said.verdict, said.figures)

        super().__init__(name, [ListColumn(name, spoken, stretch=True)])
        self._summary = summary
        self.horizontalHeader().hide()
        self.setItemDelegate(SummaryDelegate(self, lambda row: summary(self.records.rows[row])))

    def show_rows(self, rows: Sequence[T]) -> None:
        """Stays on the same one, if it is still there."""
        before = self.current()
        keys = [self._summary(each).key for each in rows]
        key = self._summary(before).key if before is not None else ""
        self.records.set_rows(rows)
        self.selectRow(keys.index(key) if key in keys else 0)


class SummaryDelegate(QStyledItemDelegate):
    def __init__(self, view: TableView[T], summary: Callable[[int], SummaryRow]) -> None:
        super().__init__(view)
        self._summary = summary

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        said, px, palette, area = self._summary(index.row()), theme.px, theme.palette, option.rect
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(area, QColor(palette.control))
        painter.fillRect(area.adjusted(0, area.height() - 1, 0, 0), QColor(palette.line))
        if said.tone != "plain":
            bar = QRect(area.x() + px(6), area.y() + px(10), px(4), area.height() - px(20))
            painter.fillRect(bar, QColor(palette.ink(said.tone)))
        line = QRect(area.x() + px(18), area.y() + px(7), area.width() - px(26), px(21))
        for text, size, bold, ink in (
            (said.name, 15, True, palette.text),
            (said.verdict, 14, False, palette.ink(said.tone)),
            (said.figures, 13, False, palette.muted),
        ):
            shown, fit, _width = fitted(text, line.width(), px(size), bold, px(size * 0.75))
            painter.setFont(fonts.font(fit, bold))
            painter.setPen(QColor(ink))
            painter.drawText(line, Align.AlignVCenter | Qt.TextFlag.TextSingleLine, shown)
            line.translate(0, px(20.5))
        painter.restore()


class ExhibitList(TableView[Exhibit]):
    """Rounds, each of which opens in Review."""

    def __init__(self, amount: str, what: str = "", empty: str = "") -> None:
        def shown(each: Exhibit) -> str:
            return "" if each.amount is None else money.show(each.amount)

        columns: list[ListColumn[Exhibit]] = [
            ListColumn(_("Day"), lambda each: day_text(each.shift.day, "d MMM")),
            ListColumn(_("Table"), lambda each: each.shift.table_name),
            ListColumn(_("Round"), lambda each: str(each.round or ""), figures=True),
            *([ListColumn[Exhibit](what, lambda each: each.what, stretch=True)] if what else []),
            ListColumn(amount, shown, figures=True),
        ]
        super().__init__(_("Rounds"), columns, empty)
        self.setMinimumHeight(theme.px(150))

    def show_rows(self, exhibits: Sequence[Exhibit]) -> None:
        if list(exhibits) != self.records.rows:
            self.records.set_rows(exhibits)
            self.selectRow(0)
