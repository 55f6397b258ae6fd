"""How a thread tells the window something without touching Qt."""

from collections.abc import Callable
from queue import SimpleQueue
from typing import Any

from PySide6.QtCore import QObject, QTimer

_LOOK_EVERY = 15  # milliseconds


def mailbox(owner: QObject, read: Callable[[Any], bool]) -> SimpleQueue[Any]:
    """Passes each message to `read` on the window's thread, until that returns False or the owner goes.

    The thread is given only the queue. If it held a Qt object, it might be the one to delete it, and crash.
    """
    queue: SimpleQueue[Any] = SimpleQueue()
    timer = QTimer(owner, interval=_LOOK_EVERY)

    def empty() -> None:
        while not queue.empty():
            # Stopped first: `read` may delete the owner, and the timer with it.
            timer.stop()
            if not read(queue.get()):
                return
            timer.start()

    timer.timeout.connect(empty)
    timer.start()
    return queue
