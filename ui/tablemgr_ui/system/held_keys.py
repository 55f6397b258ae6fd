"""Makes a held key one key, for every widget of a window."""

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent

from tablemgr_ui.system.keymap import table_key

_SOONEST = 120  # milliseconds: a held key does not begin to repeat before this
_NO_FINGER = 10  # milliseconds: nobody lifts a key and presses it again within this


class HeldKeys(QObject):
    """An event filter for a `QWindow`. It drops the repeats of the table's keys, and marks all others.

    X11 sends a repeat as a release and a press at one instant, and Qt guesses from what is in its queue. So
    it misses repeats on a busy computer, and takes a keypad's 00 for one. `by_time` goes by the times.
    """

    def __init__(self, parent: QObject | None, *, by_time: bool) -> None:
        super().__init__(parent)
        self._by_time = by_time
        self._struck_at: dict[int, int] = {}
        self._released_at: dict[int, int] = {}

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or not event.spontaneous():
            return False
        if event.type() == QEvent.Type.KeyRelease:
            self._released_at[event.nativeScanCode()] = event.timestamp()
        if event.type() != QEvent.Type.KeyPress:
            return False
        repeats = self._repeats(event)
        if repeats and event.key() != Qt.Key.Key_Backspace and table_key(event):
            return True
        if repeats != event.isAutoRepeat():
            QCoreApplication.sendEvent(watched, _marked(event, repeats))
            return True
        return False

    def _repeats(self, press: QKeyEvent) -> bool:
        place, now = press.nativeScanCode(), press.timestamp()
        released = self._released_at.pop(place, None)
        if self._by_time and released is not None:
            held_for = released - self._struck_at.get(place, 0)
            repeats = 0 <= now - released < _NO_FINGER and held_for >= _SOONEST
        else:
            repeats = press.isAutoRepeat()
        if not repeats:
            self._struck_at[place] = now
        return repeats


def _marked(press: QKeyEvent, repeats: bool) -> QKeyEvent:
    native = press.nativeScanCode(), press.nativeVirtualKey(), press.nativeModifiers()
    marked = QKeyEvent(press.type(), press.key(), press.modifiers(), *native, press.text(), repeats)
    marked.setTimestamp(press.timestamp())  # a scanner's keys are told by their times
    return marked
