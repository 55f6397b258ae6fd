"""Runs work in a spawned process, where it cannot slow the keys as a thread would.

A process pool would not do: it starts its processes on the caller's thread, and cannot stop one that is busy.
"""

import logging
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from queue import SimpleQueue
from time import monotonic
from typing import Any, TypeAlias

from tablemgr import i18n
from tablemgr.errors import TablemgrError
from tablemgr.i18n import _

Message: TypeAlias = tuple[Any, ...]
Inbox: TypeAlias = SimpleQueue[Message]
Send: TypeAlias = Callable[[Message], None]

ENDED: Message = ("ended",)
"""The last message in either direction."""

_log = logging.getLogger(__name__)
_BETWEEN_PROGRESS = 0.05  # seconds
_NICENESS = 5
_BELOW_NORMAL = 0x4000  # Windows's class of priority


class Worker:
    """A process that runs `work(inbox, send, *arguments)`, and exchanges messages with it.

    `work` must be defined at the top of a module, and the arguments and messages must pickle.
    Its threads hold only those and the queues, so they never free a Qt object, which would crash the window.
    """

    def __init__(self, work: Callable[..., None], *arguments: object) -> None:
        self._inbox: Inbox = SimpleQueue()
        self._outbox: Inbox = SimpleQueue()
        self._grace = 0.0
        # Even starting a process takes longer than a key may wait, so a thread does that.
        self._thread = threading.Thread(target=self._supervise, args=(work, arguments), daemon=True)
        self._thread.start()

    def send(self, *message: object) -> None:
        self._outbox.put(message)

    def messages(self) -> Iterator[Message]:
        """Those that have arrived since the last call."""
        while not self._inbox.empty():
            yield self._inbox.get()

    def next_message(self) -> Message:
        """Waits for a message, so it is for commands and not for the window."""
        return self._inbox.get()

    def close(self, grace: float = 0.0) -> None:
        """Ends the process. It has `grace` seconds to finish, for which the program outlives its window."""
        self._grace = grace
        self._outbox.put(ENDED)
        if grace:
            threading.Thread(target=self._thread.join, args=(grace,)).start()

    def _supervise(self, work: Callable[..., None], arguments: tuple[object, ...]) -> None:
        context = multiprocessing.get_context("spawn")
        try:
            near, far = context.Pipe()
            process = context.Process(target=_main, args=(far, work, arguments), daemon=True)
            with far:
                process.start()
        except Exception:
            _log.exception("A worker could not be started")
            self._inbox.put(ENDED)
            return
        receiver = threading.Thread(target=_receive, args=(near, self._inbox), daemon=True)
        receiver.start()
        try:
            with suppress(OSError):
                for message in iter(self._outbox.get, ENDED):
                    near.send(message)
                near.send(ENDED)
                process.join(self._grace)
        finally:
            process.kill()
            process.join()
            receiver.join()
            near.close()


def _receive(pipe: Any, inbox: Inbox) -> None:
    try:
        with suppress(EOFError, OSError):
            while True:
                inbox.put(pipe.recv())
    except Exception:
        _log.exception("A worker's message could not be read")
    inbox.put(ENDED)


def _main(pipe: Any, work: Callable[..., None], arguments: tuple[object, ...]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    inbox: Inbox = SimpleQueue()

    def receive() -> None:
        _receive(pipe, inbox)
        os._exit(0)  # the window has died, and the work may be stuck on a silent server

    threading.Thread(target=receive, daemon=True).start()
    with suppress(BrokenPipeError):
        work(inbox, pipe.send, *arguments)


def send_outcome(send: Send, display: i18n.Display, call: Callable[[], object]) -> None:
    """Makes the call in that language, currency and region, and sends `finished`, `refused` or `crashed`."""
    i18n.use(*display)
    try:
        send(("finished", call()))
    except TablemgrError as error:
        send(("refused", str(error)))
    except Exception:
        send(("crashed", traceback.format_exc()))


def failure_text(message: Message) -> str:
    """What to tell the user of a call that did not finish. Anything but a refusal is logged."""
    if message[0] == "refused":
        return str(message[1])
    _log.error("Work in the background %s", "\n".join(message))
    return _("This could not be finished. The cause is in the log.")


def lower_priority() -> None:
    """Lets the window's process go before this one."""
    if sys.platform == "win32":
        from ctypes import c_void_p, windll

        windll.kernel32.SetPriorityClass(c_void_p(-1), _BELOW_NORMAL)  # -1 is this process
    else:
        os.nice(_NICENESS)


def call_once(
    _inbox: Inbox, send: Send, display: i18n.Display, call: Callable[..., object], with_progress: bool
) -> None:
    """A worker's `work` for one call, at low priority. It is here so that the process need not import Qt."""
    lower_priority()
    sent_at = 0.0

    def progress(done: int, total: int) -> None:
        nonlocal sent_at
        if done >= total or monotonic() - sent_at >= _BETWEEN_PROGRESS:
            sent_at = monotonic()
            send(("progress", done, total))

    send_outcome(send, display, lambda: call(progress=progress) if with_progress else call())
