"""Keys on the screen, for a station that has none. They type into whichever field has the focus."""

from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QFrame, QGridLayout, QLayout, QWidget

from tablemgr.i18n import _
from tablemgr_ui.kit.basics import Button, clear, column, row
from tablemgr_ui.system.theme import theme

_LETTERS = ("1234567890", "qwertyuiop", "asdfghjkl'", "zxcvbnm,.-")
_OTHERS = ("àáâäçèéêëì", "íîïñòóôöùú", "ûüßœøčřšžł", "@:/&()+=?_")
_FIGURES = ("1234567890.",)


def touch_key(label: str, key: Qt.Key = Qt.Key.Key_unknown, text: str = "") -> Button:
    """A button that types without taking the focus."""

    def type_it() -> None:
        if (target := button.window().focusWidget()) is not None:
            event = QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier, text)
            QApplication.sendEvent(target, event)

    button = Button(label, type_it, "key")
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return button


def _backspace() -> Button:
    button = touch_key("⌫", Qt.Key.Key_Backspace)
    button.setAccessibleName(_("Backspace"))
    return button


def number_pad(signs: str, key_width: int, *more: Button) -> QGridLayout:
    """Keys for those signs, a backspace and any more, in three columns. The last is two wide."""
    pad = QGridLayout()
    pad.setSpacing(6)
    keys = [*(touch_key(sign.replace("*", "×"), text=sign) for sign in signs), _backspace(), *more]
    for index, key in enumerate(keys):
        pad.addWidget(key, *divmod(index, 3), 1, 2 if key is keys[-1] else 1)
        pad.setColumnMinimumWidth(index % 3, theme.px(key_width))
    return pad


class TouchKeyboard(QFrame):
    """The on-screen keyboard, at the foot of a window and below its dialogs."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("bar")
        self.setAccessibleName(_("On-screen keyboard"))
        self._rows = column(gap=5, margin=8)
        self.setLayout(self._rows)
        self._shown: tuple[tuple[str, ...], bool] | None = None

    @classmethod
    def of(cls, widget: QWidget) -> "TouchKeyboard | None":
        return widget.window().findChild(cls, options=Qt.FindChildOption.FindDirectChildrenOnly)

    @classmethod
    def open_for(cls, field: QWidget, *, figures: bool) -> None:
        keyboard = cls.of(field)
        if keyboard is None:
            if (layout := field.window().layout()) is None:
                return
            layout.addWidget(keyboard := cls())
        keyboard._lay_out(_FIGURES if figures else _LETTERS, False)
        keyboard.show()

    @classmethod
    def is_open(cls, widget: QWidget) -> bool:
        keyboard = cls.of(widget)
        return keyboard is not None and keyboard.isVisible()

    @classmethod
    def hide_in(cls, widget: QWidget) -> None:
        if (keyboard := cls.of(widget)) is not None:
            keyboard.hide()

    def _lay_out(self, lines: tuple[str, ...], capitals: bool) -> None:
        if self._shown == (lines, capitals):
            return
        self._shown = (lines, capitals)
        clear(self._rows)
        backspace = _backspace()
        tab_key = touch_key(_("Next"), Qt.Key.Key_Tab)
        hide_key = Button(_("Hide"), self.hide, "key")
        ends = [[backspace, tab_key, hide_key]]
        if lines != _FIGURES:
            shift = Button("abc" if capitals else "ABC", partial(self._lay_out, lines, not capitals), "key")
            other = _OTHERS if lines == _LETTERS else _LETTERS
            more = Button(
                "àé@" if lines == _LETTERS else "a–z", partial(self._lay_out, other, capitals), "key"
            )
            space = touch_key(_("Space"), Qt.Key.Key_Space, " ")
            ends = [[backspace], [shift, more], [space], [tab_key, hide_key]]
        for line, end in zip(lines, ends, strict=True):
            signs = [sign.upper() if capitals and sign != "ß" else sign for sign in line]
            self._rows.addLayout(self._line([touch_key(sign, text=sign) for sign in signs], end))

    @staticmethod
    def _line(keys: list[Button], end: list[Button]) -> QLayout:
        for button in end:
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        left, right = row(*keys, gap=5), row(*end, gap=5)
        return row(left, right, gap=12, stretch={left: 4, right: 1})
