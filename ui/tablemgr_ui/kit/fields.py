"""Fields and the form that labels them. `value` raises `Unreadable`, naming the field, and focuses it."""

from collections.abc import Callable, Mapping
from typing import Generic, NoReturn, TypeVar

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QFocusEvent, QIcon, QInputDevice, QKeyEvent, QMouseEvent, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QGridLayout,
    QLineEdit,
    QListView,
    QSizePolicy,
    QStyle,
    QStyleOptionButton,
    QStyleOptionComboBox,
    QStylePainter,
    QWidget,
)

import tablemgr_resources
from tablemgr import money
from tablemgr.errors import Unreadable
from tablemgr.i18n import _
from tablemgr.money import Cents
from tablemgr_ui.kit.basics import Label, column, restyle, row
from tablemgr_ui.kit.keyboard import TouchKeyboard
from tablemgr_ui.kit.wrapping import on_two_lines
from tablemgr_ui.system import fonts
from tablemgr_ui.system.keymap import keypad_sign
from tablemgr_ui.system.theme import TOUCH, theme

T = TypeVar("T")
W = TypeVar("W", bound=QWidget)
_ARROW_AND_PADDING = 60


class TextField(QLineEdit):
    """A line of text. A touch, or the keyboard sign at its end, brings up the on-screen keyboard."""

    figures = False

    def __init__(self, text: str = "", placeholder: str = "", *, longest: int = 200) -> None:
        super().__init__(fonts.covered(text))
        self.setPlaceholderText(placeholder)
        self.setMaxLength(longest)
        self.textChanged.connect(self._changed)
        icon = QIcon(str(tablemgr_resources.path("icons", "keyboard.svg")))
        self.keyboard_action = self.addAction(icon, QLineEdit.ActionPosition.TrailingPosition)
        self.keyboard_action.setText(_("On-screen keyboard"))
        self.keyboard_action.triggered.connect(self.open_keyboard)

    def open_keyboard(self) -> None:
        self.setFocus()
        TouchKeyboard.open_for(self, figures=self.figures)

    def required(self) -> str:
        return self.text().strip() or self.refuse(_("This is needed"))

    def refuse(self, why: str) -> NoReturn:
        restyle(self, "wrong", True)
        self.setFocus()
        self.selectAll()
        name = self.accessibleName()
        raise Unreadable(_("{field}: {problem}").format(field=name, problem=why) if name else why)

    def read(self, reader: Callable[[str], T]) -> T:
        text = self.required()
        try:
            return reader(text)
        except Unreadable as error:
            self.refuse(str(error))

    def _changed(self, text: str) -> None:
        fonts.covered(text)
        if self.property("wrong"):
            restyle(self, "wrong", False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.figures and (sign := keypad_sign(event)):
            self.insert(sign)
        else:
            super().keyPressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        on_sign = event.position().x() >= self.width() - theme.px(TOUCH)
        if self.actions() and (on_sign or event.deviceType() == QInputDevice.DeviceType.TouchScreen):
            self.open_keyboard()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if TouchKeyboard.is_open(self):
            TouchKeyboard.open_for(self, figures=self.figures)


class AmountField(TextField):
    """The one way to type money: `12.50` and `12,50` are the same in every locale."""

    figures = True

    def __init__(self, amount: Cents | None = None, placeholder: str = "") -> None:
        super().__init__(placeholder=placeholder, longest=20)
        self.set_value(amount)

    def set_value(self, amount: Cents | None) -> None:
        self.setText("" if amount is None else money.as_typed(money.plain(amount)))

    def value(self) -> Cents:
        return self.read(money.read_amount)

    def optional(self) -> Cents | None:
        return self.value() if self.text().strip() else None

    def so_far(self) -> Cents | None:
        """The amount, or None while the text is not one. It never raises."""
        try:
            return money.read_amount(self.text())
        except Unreadable:
            return None


class NumberField(TextField):
    figures = True

    def __init__(self, number: int | None = None, *, least: int = 0, most: int = 999_999) -> None:
        super().__init__("" if number is None else str(number), longest=12)
        self._least, self._most = least, most

    def value(self) -> int:
        number = self.so_far()
        if number is None:
            self.refuse(
                _("Give a whole number from {least} to {most}").format(least=self._least, most=self._most)
            )
        return number

    def so_far(self) -> int | None:
        text = self.text().strip()
        if text.isascii() and text.isdigit() and self._least <= int(text) <= self._most:
            return int(text)
        return None


class PinField(TextField):
    figures = True

    def __init__(self) -> None:
        super().__init__(longest=32)
        self.setEchoMode(QLineEdit.EchoMode.Password)


class Choice(QComboBox, Generic[T]):
    def __init__(self, options: Mapping[T, str], value: T | None = None) -> None:
        super().__init__()
        self.setView(QListView())
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(10)
        self._values: list[T] = []
        self.set_options(options, value)

    def set_options(self, options: Mapping[T, str], value: T | None = None) -> None:
        self._values = list(options)
        was_blocked = self.blockSignals(True)
        self.clear()
        self.addItems([fonts.covered(text) for text in options.values()])
        self.set_value(value)
        self.blockSignals(was_blocked)

    def set_value(self, value: T | None) -> None:
        if value in self._values:
            self.setCurrentIndex(self._values.index(value))

    def choose_next(self) -> None:
        """Steps to the next option, or from the last to the first, for a keypad's `+`."""
        self.setCurrentIndex((self.currentIndex() + 1) % self.count())

    def value(self) -> T:
        return self._values[self.currentIndex()]

    def text_shown(self) -> str:
        """The chosen option, on two lines if one is too long."""
        text = self.currentText()
        return text if self.fontMetrics().horizontalAdvance(text) <= self.text_room() else on_two_lines(text)

    def text_room(self) -> int:
        return self.width() - theme.space(_ARROW_AND_PADDING)

    def paintEvent(self, event: QPaintEvent) -> None:
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        option.currentText = self.text_shown()
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + theme.space(24))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling a page must not change a rule under the pointer."""
        event.ignore()


class Tick(QCheckBox):
    """A check box whose words take two lines when short of room."""

    def __init__(self, text: str, checked: bool = False) -> None:
        super().__init__(fonts.covered(text).replace("&", "&&"))
        self.setAccessibleName(text)
        self.setChecked(checked)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def minimumSizeHint(self) -> QSize:
        one, two = (
            self.fontMetrics().size(0, text).width() for text in (self.text(), on_two_lines(self.text()))
        )
        return self.sizeHint() - QSize(one - two, 0)

    def hitButton(self, pos: QPoint) -> bool:
        return pos.x() < self.sizeHint().width() and self.rect().contains(pos)

    def paintEvent(self, event: QPaintEvent) -> None:
        option = QStyleOptionButton()
        self.initStyleOption(option)
        if self.width() < self.sizeHint().width():
            option.text = on_two_lines(self.text())
        painter = QStylePainter(self)
        with painter:
            painter.drawControl(QStyle.ControlElement.CE_CheckBox, option)


class Form(QWidget):
    """Fields in a grid, each under its label, in the order of the Tab key."""

    def __init__(self, columns: int = 1) -> None:
        super().__init__()
        self._columns, self._next = columns, 0
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(theme.space(14))
        self._grid.setVerticalSpacing(0)
        for index in range(columns):
            self._grid.setColumnStretch(index, 1)

    def add(self, label: str, field: W, *, hint: str = "", span: int = 1, badge: QWidget | None = None) -> W:
        field.setAccessibleName(label)
        field.setAccessibleDescription(hint)
        name = Label(label, "muted", wrap=True)
        name.setAlignment(Qt.AlignmentFlag.AlignBottom)
        caption = row(name, gap=8)
        caption.addStrut(theme.px(19))  # fields line up whether or not they have a badge
        if badge is not None:
            caption.addWidget(badge, 0, Qt.AlignmentFlag.AlignBottom)
        if self._next % self._columns + span > self._columns:
            self._next += -self._next % self._columns
        line, place = divmod(self._next, self._columns)
        # Labels have a row of their own, so that one that wraps does not push its field out of line.
        caption.setContentsMargins(0, theme.space(14 if line else 0), 0, theme.space(4))
        cell = column(field, *([Label(hint, "small", wrap=True)] if hint else []), None, gap=4)
        self._grid.addLayout(caption, 2 * line, place, 1, span)
        self._grid.addLayout(cell, 2 * line + 1, place, 1, span)
        self._grid.setRowStretch(2 * line + 1, 1)
        self._next += span
        return field
