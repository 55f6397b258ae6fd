"""The tables, each always in the same place, as large as their number allows."""

from collections.abc import Sequence
from html import escape

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QHelpEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QToolTip

from tablemgr.i18n import _
from tablemgr_ui.felt.canvas import Area, Canvas, Part
from tablemgr_ui.kit.basics import ENTER_KEYS
from tablemgr_ui.pit.tiles import SMALL, tile
from tablemgr_ui.pit.wording import Caption, description
from tablemgr_ui.system.theme import theme

_GAP = 6
_LARGEST = 680, 600
Key = Qt.Key


class TableGrid(Canvas):
    watch_wanted = Signal(str)
    review_wanted = Signal(str)
    moved_to = Signal(int)
    """The height of the tile that the arrow keys have reached."""

    def __init__(self) -> None:
        super().__init__(_("Tables"))
        self.captions: Sequence[Caption] = ()
        self._chosen, self._columns, self._ringed = 0, 1, False
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.tapped.connect(self._act)

    def show_tables(self, captions: Sequence[Caption]) -> None:
        if captions != self.captions:
            self.captions = captions
            self._chosen = max(min(self._chosen, len(captions) - 1), 0)
            self._ask_for_room()
            self.recompose()

    def _most_columns(self) -> int:
        return max((self.width() + _GAP) // (theme.px(SMALL[0]) + _GAP), 1)

    def _ask_for_room(self) -> None:
        rows = -(-len(self.captions) // self._most_columns())
        self.setMinimumHeight(max(rows * (theme.px(SMALL[1] - 6) + _GAP) - _GAP, 0))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._ask_for_room()
        super().resizeEvent(event)

    def compose(self) -> Sequence[Part]:
        count = len(self.captions)
        if not count:
            return ()
        gap = _GAP if count > 12 else 2 * _GAP

        def size(columns: int) -> tuple[int, int]:
            wide, high = (self.width() + gap) // columns, (self.height() + gap) // -(-count // columns)
            return min(wide - gap, theme.px(_LARGEST[0])), min(high - gap, theme.px(_LARGEST[1]))

        def roominess(columns: int) -> tuple[float, int]:
            wide, high = size(columns)
            return min(wide / SMALL[0], high / SMALL[1], 2.6 * theme.scale), -(-count % columns)

        self._columns = columns = max(range(min(self._most_columns(), count), 0, -1), key=roominess)
        wide, high = size(columns)
        return [
            tile(
                shown,
                Area(index % columns * (wide + gap), index // columns * (high + gap), wide, high),
                theme.scale,
                theme.palette,
                self._ringed and index == self._chosen,
            )
            for index, shown in enumerate(self.captions)
        ]

    def _act(self, tap: str) -> None:
        action, table_id = tap.split()
        (self.watch_wanted if action == "watch" else self.review_wanted).emit(table_id)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps = {Key.Key_Left: -1, Key.Key_Right: 1, Key.Key_Up: -self._columns, Key.Key_Down: self._columns}
        key = Key(event.key()) if self.captions else None
        if key in steps:
            if self._ringed and 0 <= self._chosen + steps[key] < len(self.captions):
                self._chosen += steps[key]
            self._ring(True)
            self.setAccessibleDescription(description(self.captions[self._chosen]))
            self.moved_to.emit(self.parts[self._chosen].bounds.center().y())
        elif key in ENTER_KEYS:
            self.watch_wanted.emit(self.captions[self._chosen].table_id)
        elif key == Key.Key_R and self.captions[self._chosen].has_shift:
            self.review_wanted.emit(self.captions[self._chosen].table_id)
        else:
            event.ignore()

    def _ring(self, ringed: bool) -> None:
        self._ringed = ringed
        self.recompose()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._ring(event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._ring(False)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            for shown, part in zip(self.captions, self.parts, strict=False):
                if part.bounds.contains(event.pos()):
                    QToolTip.showText(
                        event.globalPos(), f"<p>{escape(description(shown))}</p>", self, part.bounds
                    )
            return True
        return super().event(event)
