"""Works the window as its user does, through key and mouse events."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tablemgr_ui.felt.shapes import Text
from tablemgr_ui.kit import Dialog
from tests.pit.helpers import PIN

Key, Modifier = Qt.Key, Qt.KeyboardModifier
PATIENCE = 120_000
"""How many milliseconds any wait may take. It only ends a test that is stuck, and times nothing."""


def press(window, key, modifier=Modifier.NoModifier):
    """To whatever has the focus."""
    QTest.keyClick(window.window().focusWidget(), key, modifier)


def keypad(window, keys):
    """`e` is the keypad's Enter. Spaces are only for the reader."""
    for sign in keys.replace(" ", ""):
        press(window, Key.Key_Enter if sign == "e" else sign, Modifier.KeypadModifier)


def type_in(window, text):
    QTest.keyClicks(window.window().focusWidget(), text)


def fill(field, text):
    field.setFocus()
    field.selectAll()
    QTest.keyClick(field, Key.Key_Delete)
    QTest.keyClicks(field, text)


def click(widget):
    QApplication.processEvents()
    assert widget.isVisible()
    QTest.mouseClick(widget, Qt.MouseButton.LeftButton)


def tap(canvas, key):
    """Touches the part of a canvas that stands for a key, near its top left corner."""
    area = next(area for part in canvas.parts for area, tap in part.taps if tap == key)
    QTest.mouseClick(canvas, Qt.MouseButton.LeftButton, pos=QPoint(area.x + 8, area.y + 8))


def texts(canvas):
    return [shape.text for shape in canvas.shapes() if isinstance(shape, Text)]


def top_dialog(window):
    return next(reversed(Dialog.all_open(window)), None)


def console(window):
    return window.content.table_page.console


def sign_in(window, name="Marta", pin=PIN):
    prompt = top_dialog(window)
    for _ in range(prompt.person.count()):
        if prompt.person.currentText() != name:
            keypad(window, "+")
    keypad(window, pin + "e")


def open_screen(window, *names):
    """Clicks a tab, and then any tab within it."""
    page = window.content
    for name in names:
        click(page.pages.buttons[name])
        page = page.pages.currentWidget()
    return page
