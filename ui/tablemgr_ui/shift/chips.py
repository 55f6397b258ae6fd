"""The one way to key chips by denomination: a row a chip, drawn as they lie in the tray, and a total."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from tablemgr import money
from tablemgr.i18n import _
from tablemgr.money import Cents
from tablemgr.store.counting import STACK
from tablemgr.store.events import Chips
from tablemgr_ui.felt.canvas import Area, colour
from tablemgr_ui.felt.pieces import Chip, chip_colour
from tablemgr_ui.kit import Label
from tablemgr_ui.kit.basics import Item
from tablemgr_ui.shift.counting import RIGHT, CountDialog, CountField, worth_text
from tablemgr_ui.system.theme import theme

_MOST_DRAWN = 25 * STACK


class ChipFace(QWidget):
    def __init__(self, chip: Cents) -> None:
        super().__init__()
        self._chip = chip
        self.setFixedSize(theme.px(34), theme.px(34))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            Chip(Area(0, 0, self.width(), self.height()), self._chip).paint(painter, self.devicePixelRatioF())


class ChipStacks(QWidget):
    """Chips on edge, with a gap after each stack, to hold against the real tray."""

    def __init__(self, chip: Cents) -> None:
        super().__init__()
        self._chip, self._count = chip, 0
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(theme.px(32))

    def show_count(self, count: int) -> None:
        self._count = count
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour(theme.palette.raised))
            painter.drawRoundedRect(self.rect(), 6, 6)
            count, height = min(self._count, _MOST_DRAWN), self.height() - 8
            stacks = -(-count // STACK)
            thick = min(3, (self.width() - 7 - 3 * stacks) / max(count, 1))
            for stack in range(stacks):
                chips, left = min(count - stack * STACK, STACK), 5 + stack * (thick * STACK + 3)
                painter.fillRect(QRectF(left, 4, thick * chips, height), colour(chip_colour(self._chip)))
                for index in range(chips):
                    x = left + thick * index
                    painter.fillRect(QRectF(x, 4, thick / 5, height), colour("#50ffffff"))
                    spot = (index * index * 7 + stack * 5) % (height - 5)
                    painter.fillRect(QRectF(x, 4 + spot, thick, 5), colour("#90ffffff"))


class ChipDialog(CountDialog):
    """Asks for a count of each chip, for a subclass to `submit`."""

    def __init__(
        self, over: QWidget, title: str, text: str, chips: Sequence[Cents], accept: str, *extras: Item
    ) -> None:
        fields = {chip: CountField() for chip in sorted(chips, reverse=True)}
        hint = Label(_("Enter: next chip.  −: the one before.\nBy stacks: 5*20+3"), "small", wrap=True)
        super().__init__(over, title, text, fields, accept, hint, *extras, width=1040)

    def _add_row(self, rows: QGridLayout, index: int, value: Cents, worth: Label) -> None:
        field, stacks = self.fields[value], ChipStacks(value)
        field.setAccessibleName(_("{chip} chips").format(chip=money.show(value)))
        field.textChanged.connect(lambda: stacks.show_count(field.so_far() or 0))
        add_chip_row(rows, index, value, field, stacks, worth)

    def chips(self) -> Chips:
        return self.counts(_("Key how many there are of each chip"))


def add_chip_row(grid: QGridLayout, index: int, chip: Cents, *cells: QWidget) -> None:
    for place, cell in enumerate((ChipFace(chip), Label(money.show(chip), "strong"), *cells)):
        grid.addWidget(cell, index, place)


def chip_list(chips: Chips) -> QGridLayout:
    """The rows that show a saved count or slip."""
    rows = QGridLayout()
    rows.setSpacing(8)
    rows.setColumnStretch(3, 1)
    for index, (chip, count) in enumerate(chips.items()):
        stacks, number, worth = ChipStacks(chip), Label(f"× {count}"), Label(worth_text({chip: count}))
        stacks.show_count(count)
        worth.setAlignment(RIGHT)
        add_chip_row(rows, index, chip, number, stacks, worth)
    return rows
