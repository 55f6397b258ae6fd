"""The one map from the keyboard to the table's keys."""

import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from tablemgr.games import prompt

Key, Modifier = Qt.Key, Qt.KeyboardModifier

_NUM_LOCK_OFF: dict[int, str] = {
    Key.Key_Insert: "0",
    Key.Key_End: "1",
    Key.Key_Down: "2",
    Key.Key_PageDown: "3",
    Key.Key_Left: "4",
    Key.Key_Clear: "5",
    Key.Key_Right: "6",
    Key.Key_Home: "7",
    Key.Key_Up: "8",
    Key.Key_PageUp: "9",
    Key.Key_Delete: prompt.DOT,
}
_NAMED: dict[int, str] = {
    Key.Key_Return: prompt.ENTER,
    Key.Key_Enter: prompt.ENTER,
    Key.Key_Backspace: prompt.UNDO,
    Key.Key_Escape: prompt.ESCAPE,
}
_SIGNS = {sign: sign for sign in (prompt.PLUS, prompt.SLASH, prompt.STAR, prompt.DOT, *prompt.DIGITS)} | {
    ",": prompt.DOT,
    "-": prompt.UNDO,
}
# AZERTY's top row gives these without Shift. Other layouts have them elsewhere, so the key's place decides.
_AZERTY = dict(zip("&é\"'(-è_çà§!", "123456789068", strict=True))
# The scan code of the top row's 1. X11 and Wayland add 8 to the keyboard's own.
_PLACE_OF_1 = 2 if sys.platform == "win32" else 10


def keypad_sign(event: QKeyEvent) -> str:
    """The digit or point on a keypad key that sent something else because Num Lock is off."""
    return _NUM_LOCK_OFF.get(event.key(), "") if event.modifiers() & Modifier.KeypadModifier else ""


def table_key(event: QKeyEvent) -> str:
    """The table's key for a key pressed; empty if it means nothing there."""
    modifiers, text = event.modifiers(), event.text()
    if modifiers & Modifier.ControlModifier:
        if event.key() == Key.Key_Z:
            return prompt.REDO if modifiers & Modifier.ShiftModifier else prompt.UNDO
        return prompt.REDO if event.key() == Key.Key_Y else ""
    if modifiers & (Modifier.AltModifier | Modifier.MetaModifier):
        return ""
    if key := keypad_sign(event) or _NAMED.get(event.key(), ""):
        return key
    if text in _AZERTY and not modifiers & (Modifier.KeypadModifier | Modifier.ShiftModifier):
        digit = _AZERTY[text]
        if event.nativeScanCode() == _PLACE_OF_1 + "1234567890".index(digit):
            return digit
    if text in _SIGNS:
        return _SIGNS[text]
    return text.upper() if len(text) == 1 and text.isascii() and text.isalpha() else ""
