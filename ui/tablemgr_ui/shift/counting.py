"""A dialog that asks for a count of each denomination, of chips or of banknotes, and adds them up."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from tablemgr import money
from tablemgr.errors import Refusal, Unreadable
from tablemgr.i18n import _
from tablemgr.money import Cents
from tablemgr.store import checks
from tablemgr.store.counting import read_count
from tablemgr.store.events import Chips
from tablemgr_ui.kit import Dialog, Label, Stat, TextField, column, row
from tablemgr_ui.kit.basics import ENTER_KEYS, Item
from tablemgr_ui.kit.keyboard import number_pad, touch_key
from tablemgr_ui.system.keymap import keypad_sign
from tablemgr_ui.system.theme import theme

RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def worth_text(counts: Chips) -> str:
    total = checks.total(counts)
    return money.show(total, cents=True) if total <= money.MAX_AMOUNT else _("Too many")


class CountField(TextField):
    figures = True
    stepped = Signal(int)

    def __init__(self) -> None:
        super().__init__(placeholder="0", longest=24)
        self.removeAction(self.keyboard_action)
        self.setAlignment(RIGHT)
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


class CountDialog(Dialog):
    """A subclass lays out each row, and has the `submit`. Enter steps down to the main button."""

    pad_signs = "789456123*0+"

    def __init__(
        self,
        over: QWidget,
        title: str,
        text: str,
        fields: Mapping[Cents, CountField],
        accept: str,
        *extras: Item,
        width: int,
    ) -> None:
        self.fields = dict(fields)
        self._worths = {value: Label() for value in fields}
        self.total = Stat(_("Total"))
        self.total.value.setProperty("kind", "title")
        rows = QGridLayout()
        rows.setHorizontalSpacing(12)
        rows.setVerticalSpacing(5)
        for index, (value, field) in enumerate(fields.items()):
            self._worths[value].setAlignment(RIGHT)
            self._add_row(rows, index, value, self._worths[value])
            field.textChanged.connect(self._add_up)
            field.stepped.connect(partial(self._step, index))
        rows.setColumnMinimumWidth(rows.columnCount() - 1, theme.px(104))
        pad = number_pad(self.pad_signs, 72, touch_key(_("Next"), Qt.Key.Key_Down))
        side = column(self.total, pad, *extras, None, gap=8)
        self.rows_side = column(rows, None)
        sides = row(self.rows_side, side, gap=26)
        sides.setStretch(0, 1)
        super().__init__(over, title, Label(text, "muted", wrap=True), sides, accept=accept, width=width)
        self._add_up()

    def _add_row(self, rows: QGridLayout, index: int, value: Cents, worth: Label) -> None:
        """Adds the denomination's field, and last what its count is worth."""
        raise NotImplementedError

    def counts(self, if_empty: str) -> Chips:
        """The counts keyed. There may be nothing to count, but only by keying a 0."""
        if not any(field.text().strip() for field in self.fields.values()):
            self.take_focus()
            raise Refusal(if_empty, "chips")
        return {value: field.value() for value, field in self.fields.items()}

    def _add_up(self) -> None:
        counts = {value: field.so_far() for value, field in self.fields.items()}
        for value, count in counts.items():
            worth = self._worths[value]
            worth.setText("?" if count is None else worth_text({value: count}) if count else "")
            worth.set_tone("take" if count is None else "plain")
        self.total.set(worth_text({value: count or 0 for value, count in counts.items()}), "active")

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
