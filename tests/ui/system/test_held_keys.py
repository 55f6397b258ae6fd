import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent

from tablemgr_ui.system.held_keys import HeldKeys
from tests.ui.driving import Key, Modifier

DOWN, UP = QEvent.Type.KeyPress, QEvent.Type.KeyRelease


class FromTheKeyboard(QKeyEvent):
    def spontaneous(self):
        return True


class Window(QObject):
    """Notes whether each press that reaches it is marked as a repeat."""

    def __init__(self, events, key=Key.Key_0, text="0", by_time=True):
        super().__init__()
        self.presses, held_keys = [], HeldKeys(self, by_time=by_time)
        for kind, at, marked in events:
            event = FromTheKeyboard(kind, key, Modifier.NoModifier, 90, 0, 0, text, marked)
            event.setTimestamp(at)
            if not held_keys.eventFilter(self, event):
                self.event(event)

    def event(self, event):
        if event.type() == DOWN:
            self.presses.append(event.isAutoRepeat())
        return True


def held(*marks, since=1000):
    """A key held on X11, with Qt's mark on each repeat."""
    repeats = [(kind, since + 500 + 40 * n, mark) for n, mark in enumerate(marks) for kind in (UP, DOWN)]
    return [(DOWN, since, False), *repeats, (UP, repeats[-1][1] + 20, False)]


@pytest.mark.parametrize("marks", [(True, True, True), (False, True, True), (True, False, False)])
def test_a_held_key_is_one_key_however_qt_marks_its_repeats(marks):
    assert Window(held(*marks)).presses == [False]


@pytest.mark.parametrize(
    ("down", "gap", "mark"), [(0, 0, True), (8, 8, True), (60, 50, False), (300, 40, False)]
)
def test_a_double_stroke_is_two_keys(down, gap, mark):
    events = [(DOWN, 1000, False), (UP, 1000 + down, mark), *held(False, True, since=1000 + down + gap)]
    events[2] = (*events[2][:2], mark)
    assert Window(events).presses == [False, False]


def test_backspace_repeats_and_is_marked_so():
    assert Window(held(False, True), Key.Key_Backspace, "\b").presses == [False, True, True]


def test_away_from_x11_the_systems_own_mark_decides():
    events = [(DOWN, 1000, False), (UP, 1000, True), (DOWN, 1000, True), (DOWN, 1500, True)]
    assert Window(events, by_time=False).presses == [False]
