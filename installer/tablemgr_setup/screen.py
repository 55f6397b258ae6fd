"""A real X screen, and a trial's window on it."""

import os
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from .shell import run
from .trial import Trial, expect

_PATIENCE = 180  # seconds


def wait_for(what: str, has_come: Callable[[], object]) -> None:
    deadline = time.monotonic() + _PATIENCE
    while not has_come():
        expect(time.monotonic() < deadline, f"waited {_PATIENCE} s for {what}")
        time.sleep(0.05)


@contextmanager
def ended(process: subprocess.Popen[str]) -> Iterator[subprocess.Popen[str]]:
    with process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def virtual_screen() -> Iterator[None]:
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp", "-noreset"]
    with ended(subprocess.Popen(command, stdout=subprocess.PIPE, text=True)) as server:
        assert server.stdout is not None
        os.environ["DISPLAY"] = ":" + server.stdout.readline().strip()
        yield


class WindowDriver:
    screen_time = 0.6
    """Seconds in which a screen opens and starts its slow work."""

    def __init__(self, process: subprocess.Popen[str]) -> None:
        self._process = process

    def focus(self, title: str) -> bool:
        expect(self._process.poll() is None, "the program ended by itself")
        search = ["xdotool", "search", "--onlyvisible", "--name", title]
        return subprocess.call([*search, "windowfocus", "--sync"]) == 0

    def press(self, *keys: str) -> None:
        run("xdotool", "key", "--delay", "60", *keys)

    def jobs(self) -> set[str]:
        """The ids of the running processes that it spawned for slow work."""
        found = set()
        for child in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                if b"--multiprocessing-fork" in (child / "cmdline").read_bytes() and self._spawned(child):
                    found.add(child.name)
        return found

    def _spawned(self, child: Path) -> bool:
        """Whether the window started the process that has this folder in /proc."""
        return f"\nPPid:\t{self._process.pid}\n".encode() in (child / "status").read_bytes()


@contextmanager
def opened(trial: Trial, title: str) -> Iterator[WindowDriver]:
    variables = {**trial.variables, "DISPLAY": os.environ["DISPLAY"], "LANG": "C.UTF-8"}
    with ended(subprocess.Popen([trial.program], cwd=trial.folder, env=variables, text=True)) as process:
        window = WindowDriver(process)
        wait_for(f"a window titled {title}", lambda: window.focus(title))
        yield window
