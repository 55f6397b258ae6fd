import pytest
from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeyEvent

from tablemgr_ui.system.keymap import is_held, table_key
from tests.ui.driving import Key, Modifier

PAD, NONE, SHIFT, CONTROL = (
    Modifier.KeypadModifier,
    Modifier.NoModifier,
    Modifier.ShiftModifier,
    Modifier.ControlModifier,
)


def meaning(key, modifier=NONE, text="", place=0):
    return table_key(QKeyEvent(QEvent.Type.KeyPress, key, modifier, place, 0, 0, text))


def test_the_keypad_keys_digits_with_num_lock_off():
    names = ("Insert", "End", "Down", "PageDown", "Left", "Clear", "Right", "Home", "Up", "PageUp", "Delete")
    assert "".join(meaning(Key[f"Key_{name}"], PAD) for name in names) == "0123456789."
    assert not any(meaning(Key[f"Key_{name}"]) for name in names)


def test_the_top_row_of_azerty_keys_digits_without_shift():
    row = enumerate("&é\"'(-è_çà", 10)
    assert "".join(meaning(ord(sign.upper()), NONE, sign, place) for place, sign in row) == "1234567890"


def test_a_quick_second_stroke_counts_and_a_held_key_does_not():
    def held(at, repeat):
        event = QKeyEvent(QEvent.Type.KeyPress, Key.Key_0, PAD, "0", repeat)
        event.setTimestamp(at)
        return is_held(event)

    assert not any([held(1000, False), held(1008, True), held(1016, True)])
    assert all(held(at, True) for at in range(1250, 2000, 25))


@pytest.mark.parametrize(
    ("pressed", "key"),
    [
        ((Key.Key_Enter, PAD, "\r"), "enter"),
        ((Key.Key_Return, NONE, "\r"), "enter"),
        ((Key.Key_Comma, PAD, ","), "."),
        ((Key.Key_Minus, PAD, "-", 82), "undo"),
        ((Key.Key_Minus, NONE, "-", 20), "undo"),
        ((Key.Key_Backspace,), "undo"),
        ((Key.Key_6, SHIFT, "6", 15), "6"),
        ((Key.Key_K, NONE, "k"), "K"),
        ((Key.Key_Y, CONTROL), "redo"),
        ((Key.Key_Apostrophe, NONE, "'", 48), ""),
        ((Key.Key_Ampersand, SHIFT, "&", 16), ""),
        ((Key.Key_1, Modifier.AltModifier, "1"), ""),
        ((Key.Key_A, CONTROL, "a"), ""),
    ],
)
def test_other_keys(pressed, key):
    assert meaning(*pressed) == key
