"""What these tests do and read again and again. Counts run from the 1,000 chip down to the 0.50."""

from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLabel

from tests.ui.driving import Key, Modifier, keypad, open_screen, top_dialog

USUAL_OPENER = "e e 20e 40e e 100e e 100e e"  # 3,550


def act(window, keys):
    page = open_screen(window, "shift", "current")
    keypad(window, keys)
    return page


def write(window, text):
    """Any alphabet: QTest types only ASCII."""
    for sign in text:
        event = QKeyEvent(QEvent.Type.KeyPress, Key.Key_unknown, Modifier.NoModifier, sign)
        QApplication.sendEvent(window.focusWidget(), event)


def cells(view):
    model = view.model()
    return [
        [model.index(row, col).data() for col in range(model.columnCount())]
        for row in range(model.rowCount())
    ]


def words_on(widget):
    return " | ".join(label.text() for label in widget.findChildren(QLabel) if label.isVisibleTo(widget))


def dialog_words(window):
    return words_on(top_dialog(window))
