"""A list of records that fetches a page at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape
from typing import Generic, TypeAlias, TypeVar

from PySide6.QtCore import QAbstractTableModel, QEvent, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QKeyEvent, QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QHeaderView, QScroller, QTableView, QToolTip

from tablemgr.games.view import Tone
from tablemgr_ui.kit.basics import ENTER_KEYS
from tablemgr_ui.kit.cells import CellDelegate
from tablemgr_ui.system import fonts
from tablemgr_ui.system.theme import TOUCH, theme

T = TypeVar("T")
Index: TypeAlias = QModelIndex | QPersistentModelIndex
Role, Align = Qt.ItemDataRole, Qt.AlignmentFlag
_ROOT = QModelIndex()


@dataclass(frozen=True)
class ListColumn(Generic[T]):
    title: str
    text: Callable[[T], str]
    figures: bool = False
    """Aligned to the right."""
    stretch: bool = False
    tone: Callable[[T], Tone] | None = None


class PagedModel(QAbstractTableModel, Generic[T]):
    def __init__(self, columns: Sequence[ListColumn[T]], page: int = 100) -> None:
        super().__init__()
        self.columns, self.rows, self._page = columns, list[T](), page
        self._fetch: Callable[[Sequence[T], int], Sequence[T]] | None = None

    def set_rows(self, rows: Sequence[T]) -> None:
        self.beginResetModel()
        self.rows, self._fetch = list(rows), None
        self.endResetModel()

    def set_source(self, fetch: Callable[[Sequence[T], int], Sequence[T]]) -> None:
        """`fetch(rows so far, limit)` gives the next page. A short one is the last."""
        self.set_rows(fetch((), self._page))
        self._fetch = fetch if len(self.rows) >= self._page else None

    def canFetchMore(self, parent: Index) -> bool:
        return self._fetch is not None and not parent.isValid()

    def fetchMore(self, parent: Index) -> None:
        fetch, self._fetch = self._fetch, None
        if fetch and (page := fetch(self.rows, self._page)):
            self.add_page(page, fetch)

    def add_page(self, page: Sequence[T], fetch: Callable[[Sequence[T], int], Sequence[T]]) -> None:
        """Appends a page. A `fetch` that has to wait returns nothing, and calls this later."""
        if not self.rows:
            self.set_rows(page)
        elif page:
            self.beginInsertRows(_ROOT, len(self.rows), len(self.rows) + len(page) - 1)
            self.rows.extend(page)
            self.endInsertRows()
        self._fetch = fetch if len(page) >= self._page else None

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        column, record = self.columns[index.column()], self.rows[index.row()]
        if role == Role.DisplayRole:
            return fonts.covered(column.text(record))
        if role == Role.ForegroundRole and column.tone:
            return QColor(theme.palette.ink(column.tone(record)))
        return self._alignment(column) if role == Role.TextAlignmentRole else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> object:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role in (Role.DisplayRole, Role.ToolTipRole):
            return self.columns[section].title
        return self._alignment(self.columns[section]) if role == Role.TextAlignmentRole else None

    @staticmethod
    def _alignment(column: ListColumn[T]) -> Qt.AlignmentFlag:
        return (Align.AlignRight if column.figures else Align.AlignLeft) | Align.AlignVCenter


class TableView(QTableView, Generic[T]):
    chosen = Signal(object)
    """The record that became the current one."""
    opened = Signal(object)
    """The record on which Enter was pressed, or that was clicked twice."""
    row_height = TOUCH
    least_stretch = 130
    """The width that the other columns must leave to one that stretches."""

    def __init__(self, name: str, columns: Sequence[ListColumn[T]], empty: str = "") -> None:
        super().__init__()
        self.records, self.empty = PagedModel(columns), empty
        self.records.setParent(self)
        self.opens = True
        """If not, `opened` is never sent."""
        self._widths: dict[int, tuple[int, int]] = {}
        """The least and the wanted width of each column that does not stretch."""
        self.setModel(self.records)
        self.setItemDelegate(CellDelegate(self))
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self._follow_theme()
        theme.changed.connect(self._follow_theme)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setTextElideMode(Qt.TextElideMode.ElideRight)
        header.setResizeContentsPrecision(20)
        for index, column in enumerate(columns):
            if column.stretch:
                header.setSectionResizeMode(index, QHeaderView.ResizeMode.Stretch)
        header.setStretchLastSection(not any(column.stretch for column in columns))
        QScroller.grabGesture(self.viewport(), QScroller.ScrollerGestureType.TouchGesture)
        self.records.modelReset.connect(self._fit_columns)
        self.selectionModel().currentRowChanged.connect(self._chosen)
        self.doubleClicked.connect(self._open)

    def _follow_theme(self) -> None:
        self.verticalHeader().setDefaultSectionSize(theme.px(self.row_height))
        # A hidden list waits until it is shown, since its cells may read records that have been closed.
        self._needs_refit = bool(self.records.rows)
        if self.isVisible():
            self._refit_if_needed()

    def _refit_if_needed(self) -> None:
        if self._needs_refit:
            self._needs_refit = False
            self.refit()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refit_if_needed()

    def refit(self) -> None:
        """For cells whose text has changed though the records have not."""
        self._fit_columns()
        self.viewport().update()

    def _fit_columns(self) -> None:
        """Measures the fixed columns. A stretching one takes the room that is left, however long its text."""
        header = self.horizontalHeader()
        self._widths = {}
        for index, column in enumerate(self.records.columns):
            if not (column.stretch or self.isColumnHidden(index)):
                cells = self.sizeHintForColumn(index)
                least = max(cells if column.figures else 0, theme.px(TOUCH))
                self._widths[index] = least, max(cells, header.sectionSizeHint(index))
        self._share_width()

    @property
    def is_cramped(self) -> bool:
        """Whether a column is narrower than its text, or leaves a stretching one too little."""
        return sum(wanted for _least, wanted in self._widths.values()) > self._room()

    def _room(self) -> int:
        stretching = sum(column.stretch for column in self.records.columns)
        return self.viewport().width() - stretching * theme.px(self.least_stretch)

    def _share_width(self) -> None:
        """Narrows the widest columns so that the list never scrolls sideways. No figure is cut short."""
        room = self._room()
        widths = {index: wanted for index, (_least, wanted) in self._widths.items()}
        for most in range(max(widths.values(), default=0), 0, -4):
            widths = {index: min(wanted, max(most, least)) for index, (least, wanted) in self._widths.items()}
            if sum(widths.values()) <= room:
                break
        for index, width in widths.items():
            self.setColumnWidth(index, width)

    def viewportEvent(self, event: QEvent) -> bool:
        """A cell that is cut short is given in full under the pointer."""
        if isinstance(event, QHelpEvent) and (index := self.indexAt(event.pos())).isValid():
            cut = self.sizeHintForIndex(index).width() > self.columnWidth(index.column())
            QToolTip.showText(event.globalPos(), f"<p>{escape(index.data())}</p>" if cut else "", self)
            return True
        return super().viewportEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()

    def current(self) -> T | None:
        index = self.currentIndex()
        return self.records.rows[index.row()] if index.isValid() else None

    def _chosen(self) -> None:
        if (record := self.current()) is not None:
            self.chosen.emit(record)

    def _open(self) -> None:
        if self.opens and (record := self.current()) is not None:
            self.opened.emit(record)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and self.current() is not None:
            self._open()
        elif event.text().isdigit() and event.modifiers() & Qt.KeyboardModifier.KeypadModifier:
            event.ignore()  # probably a bet meant for the felt, which the window refuses aloud
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.records.rows:
            painter = QPainter(self.viewport())
            painter.setPen(QColor(theme.palette.muted))
            area = self.viewport().rect().adjusted(24, 0, -24, 0)
            painter.drawText(area, Align.AlignCenter | Qt.TextFlag.TextWordWrap, self.empty)
