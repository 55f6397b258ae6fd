"""A process that waits for the network on the window's behalf. No call here waits for anything."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any, TypeAlias

Message: TypeAlias = tuple[Any, ...]
Work: TypeAlias = Callable[..., None]
"""Called with a queue of the messages sent to it, a function that sends one back, and its own arguments."""

ENDED: Message = ("ended",)
"""The last message in either direction."""


class Helper:
    def __init__(self, work: Work, *arguments: object) -> None:
        self._inbox: SimpleQueue[Message] = SimpleQueue()
        self._outbox: SimpleQueue[Message] = SimpleQueue()
        self._grace = 0.0
        self._thread = threading.Thread(
            target=self._supervise, args=(work, arguments), name="helper", daemon=True
        )
        self._thread.start()

    def send(self, *message: object) -> None:
        self._outbox.put(message)

    def messages(self) -> Iterator[Message]:
        with suppress(Empty):
            while True:
                yield self._inbox.get_nowait()

    def close(self, grace: float = 0.0) -> None:
        """It has `grace` seconds to finish, for which the program, but not its window, may stay on."""
        self._grace = grace
        self._outbox.put(ENDED)
        if grace:
            threading.Thread(target=self._thread.join, args=(grace,), name="helper's last word").start()

    def _supervise(self, work: Work, arguments: tuple[object, ...]) -> None:
        context = multiprocessing.get_context("spawn")
        near, far = context.Pipe()
        process = context.Process(target=_serve, args=(far, work, arguments), daemon=True)
        try:
            with far:
                process.start()
        except OSError:
            self._inbox.put(ENDED)
            return
        listener = threading.Thread(
            target=_listen, args=(near, self._inbox), name="helper's ear", daemon=True
        )
        listener.start()
        try:
            with suppress(OSError):
                for message in iter(self._outbox.get, ENDED):
                    near.send(message)
                near.send(ENDED)
                process.join(self._grace)
        finally:
            process.kill()
            process.join()
            listener.join()
            near.close()


def _listen(pipe: Any, inbox: SimpleQueue[Message]) -> None:
    try:
        with suppress(EOFError, OSError):
            while True:
                inbox.put(pipe.recv())
    finally:
        inbox.put(ENDED)


def _serve(pipe: Any, work: Work, arguments: tuple[object, ...]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    inbox: SimpleQueue[Message] = SimpleQueue()

    def listen() -> None:
        _listen(pipe, inbox)
        os._exit(0)  # the window has died, and the work may be stuck on a silent server

    threading.Thread(target=listen, daemon=True).start()
    with suppress(BrokenPipeError):
        work(inbox, pipe.send, *arguments)
