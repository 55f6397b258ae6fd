"""The one map from the keyboard to the table's keys."""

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
# AZERTY's top row gives these without Shift. Its 6 is a hyphen, which only the key's place tells from undo.
_AZERTY = dict(zip("&é\"'(è_çà§!", "12345789068", strict=True))
_SIX_KEY_PLACES = (7, 15)  # the scan code on Windows, and on X11 and Wayland


class _Repeats:
    """Tells a held key from one struck twice at once (a keypad's 00): on X11, Qt calls both a repeat."""

    _SOONEST = 120  # milliseconds: a held key does not begin to repeat before this

    def __init__(self) -> None:
        self._key, self._struck_at = 0, 0

    def is_held(self, event: QKeyEvent) -> bool:
        since = event.timestamp() - self._struck_at
        again = event.key() == self._key and event.timestamp() > 0 and 0 <= since < self._SOONEST
        if event.isAutoRepeat() and not again:
            return True
        self._key, self._struck_at = event.key(), event.timestamp()
        return False


is_held = _Repeats().is_held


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
    if not modifiers & (Modifier.KeypadModifier | Modifier.ShiftModifier):
        if text == "-" and event.nativeScanCode() in _SIX_KEY_PLACES:
            return "6"
        # The quote is unshifted on QWERTY too, far from the digits, where it must not become a card.
        if text in _AZERTY and event.nativeScanCode() < 20:
            return _AZERTY[text]
    if text in _SIGNS:
        return _SIGNS[text]
    return text.upper() if len(text) == 1 and text.isascii() and text.isalpha() else ""
