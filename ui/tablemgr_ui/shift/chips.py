"""The one way to key chips by denomination: a row a chip, drawn as they lie in the tray, and a total."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from tablemgr import money
from tablemgr.errors import Refusal, Unreadable
from tablemgr.i18n import _
from tablemgr.money import Cents
from tablemgr.store import checks
from tablemgr.store.counting import STACK, read_count
from tablemgr.store.events import Chips
from tablemgr_ui.felt.canvas import Area, colour
from tablemgr_ui.felt.pieces import Chip, chip_colour
from tablemgr_ui.kit import Dialog, Label, Stat, TextField, column, row
from tablemgr_ui.kit.basics import ENTER_KEYS, Item
from tablemgr_ui.kit.keyboard import number_pad, touch_key
from tablemgr_ui.system.keymap import keypad_sign
from tablemgr_ui.system.theme import theme

_MOST_DRAWN = 25 * STACK
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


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


class CountField(TextField):
    figures = True
    stepped = Signal(int)

    def __init__(self) -> None:
        super().__init__(placeholder="0", longest=24)
        self.removeAction(self.keyboard_action)
        self.setAlignment(_RIGHT)
        self.setFixedWidth(theme.px(124))

    def open_keyboard(self) -> None:
        """The dialog has its own keys."""

    def value(self) -> int:
        return self.read(read_count) if self.text().strip() else 0

    def so_far(self) -> int | None:
        try:
            return read_count(self.text().rstrip("*+ "))
        except Unreadable:
            return None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        arrow = None if keypad_sign(event) else event.key()
        if event.key() != Qt.Key.Key_Backspace and event.isAutoRepeat():
            return
        if event.key() in ENTER_KEYS or arrow == Qt.Key.Key_Down:
            self.stepped.emit(1)
        elif event.text() == "-" or arrow == Qt.Key.Key_Up:
            self.stepped.emit(-1)
        else:
            super().keyPressEvent(event)


class ChipDialog(Dialog):
    """Asks for a count of each chip, for a subclass to `submit`. Enter steps down to the main button."""

    def __init__(
        self, over: QWidget, title: str, text: str, chips: Sequence[Cents], accept: str, *extras: Item
    ) -> None:
        self.fields = {chip: CountField() for chip in sorted(chips, reverse=True)}
        self._lines = {chip: (ChipStacks(chip), Label()) for chip in self.fields}
        self.total = Stat(_("Total"))
        self.total.value.setProperty("kind", "title")
        rows = QGridLayout()
        rows.setHorizontalSpacing(12)
        rows.setVerticalSpacing(5)
        rows.setColumnMinimumWidth(4, theme.px(104))
        for index, (chip, field) in enumerate(self.fields.items()):
            stacks, worth = self._lines[chip]
            worth.setAlignment(_RIGHT)
            add_chip_row(rows, index, chip, field, stacks, worth)
            field.setAccessibleName(_("{chip} chips").format(chip=money.show(chip)))
            field.textChanged.connect(self._add_up)
            field.stepped.connect(partial(self._step, index))
        hint = Label(_("Enter: next chip.  −: the one before.\nBy stacks: 5*20+3"), "small", wrap=True)
        pad = number_pad("789456123*0+", 72, touch_key(_("Next"), Qt.Key.Key_Down))
        side = column(self.total, pad, hint, *extras, None, gap=8)
        sides = row(column(rows, None), side, gap=26)
        sides.setStretch(0, 1)
        super().__init__(over, title, Label(text, "muted", wrap=True), sides, accept=accept, width=1040)
        self._add_up()

    def chips(self) -> Chips:
        """The counts keyed. A float may be counted as empty, but only by keying a 0."""
        if not any(field.text().strip() for field in self.fields.values()):
            self.take_focus()
            raise Refusal(_("Key how many there are of each chip"), "chips")
        return {chip: field.value() for chip, field in self.fields.items()}

    def _add_up(self) -> None:
        counts = {chip: field.so_far() for chip, field in self.fields.items()}
        for chip, count in counts.items():
            stacks, worth = self._lines[chip]
            stacks.show_count(count or 0)
            worth.setText("?" if count is None else _worth({chip: count}) if count else "")
            worth.set_tone("take" if count is None else "plain")
        self.total.set(_worth({chip: count or 0 for chip, count in counts.items()}), "active")

    def _step(self, index: int, step: int) -> None:
        fields = list(self.fields.values())
        with self.notice.catching():
            if step > 0:
                fields[index].value()
            if index + step >= 0:
                self._go_to(index + step)
            elif not any(field.text() for field in fields):
                self.reject()  # a keypad has no Esc

    def _go_to(self, index: int) -> None:
        stop = [*self.fields.values(), self.accept_button][index]
        stop.setFocus(Qt.FocusReason.TabFocusReason)
        if stop is not self.accept_button:
            self._area.ensureWidgetVisible(stop)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() == "-":
            self._go_to(len(self.fields) - 1)
        else:
            super().keyPressEvent(event)


def _worth(chips: Chips) -> str:
    total = checks.total(chips)
    return money.show(total, cents=True) if total <= money.MAX_AMOUNT else _("Too many")


def add_chip_row(grid: QGridLayout, index: int, chip: Cents, *cells: QWidget) -> None:
    for place, cell in enumerate((ChipFace(chip), Label(money.show(chip), "strong"), *cells)):
        grid.addWidget(cell, index, place)


def chip_list(chips: Chips) -> QGridLayout:
    """The rows that show a saved count or slip."""
    rows = QGridLayout()
    rows.setSpacing(8)
    rows.setColumnStretch(3, 1)
    for index, (chip, count) in enumerate(chips.items()):
        stacks, number, worth = ChipStacks(chip), Label(f"× {count}"), Label(_worth({chip: count}))
        stacks.show_count(count)
        worth.setAlignment(_RIGHT)
        add_chip_row(rows, index, chip, number, stacks, worth)
    return rows
