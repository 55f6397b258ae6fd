"""Collects garbage only while nobody is keying, and only on the window's thread.

Python's own collector runs at any moment and on any thread, and a widget freed on another thread crashes Qt.
A key makes no reference cycles, so steady keying needs no collection at all.
"""

import gc

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QWidget

PAUSE = 3000  # milliseconds without a key or a touch
LONG_PAUSE = 10  # pauses in a row
WORTH_COLLECTING = 5000  # new objects
_INPUT = frozenset((QEvent.Type.KeyPress, QEvent.Type.MouseButtonPress, QEvent.Type.TouchBegin))


class GarbageCollector(QTimer):
    """Collects new objects in a pause, and all of them in a long one. Make it once the window is shown."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window, interval=PAUSE)
        gc.freeze()  # what start-up made lives for good
        gc.disable()
        self._pauses = 0
        self.timeout.connect(self._collect)
        # Every key and touch passes through the native window, and little else does.
        window.windowHandle().installEventFilter(self)
        self.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _INPUT:
            self._pauses = 0
            self.start()
        return False

    def _collect(self) -> None:
        self._pauses += 1
        new_objects, young_collections, older_collections = gc.get_count()
        if self._pauses % LONG_PAUSE == 0 and (young_collections or older_collections):
            gc.collect()
        elif new_objects > WORTH_COLLECTING:
            gc.collect(1 if young_collections >= 10 else 0)
