import pytest
from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeyEvent

from tablemgr_ui.system import keymap
from tablemgr_ui.system.keymap import table_key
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


@pytest.mark.parametrize("first", [2, 10], ids=["Windows", "X11"])
def test_the_top_row_keys_digits_without_shift_on_azerty_alone(monkeypatch, first):
    monkeypatch.setattr(keymap, "_PLACE_OF_1", first)

    def row(signs):
        return [meaning(ord(sign.upper()), NONE, sign, place) for place, sign in enumerate(signs, first)]

    assert row("&é\"'(-è_çà") == row("&é\"'(§è!çà") == list("1234567890")
    assert row("1234567890'ì")[10:] == ["", ""]  # Italian
    assert row("1234567890-")[10:] == ["undo"]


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
