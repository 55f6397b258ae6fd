"""The checkout's own Python environment, .venv, filled at the versions in the lock."""

import hashlib
import os
import sys
from pathlib import Path

from . import system
from .shell import INSTALLER, ROOT, run, say, succeeds

LOCK = INSTALLER / "lock.txt"


class Environment:
    def __init__(self, folder: Path = ROOT / ".venv") -> None:
        self.folder = folder
        self.programs = folder / ("Scripts" if sys.platform == "win32" else "bin")
        self.python = self.program("python")

    def program(self, name: str) -> Path:
        return self.programs / (f"{name}.exe" if sys.platform == "win32" else name)

    def create(self) -> None:
        system.require(system.missing_venv)
        run(sys.executable, "-m", "venv", "--clear", self.folder)

    def install(self, *requirements: str | Path) -> None:
        pip = (self.python, "-P", "-m", "pip", "--disable-pip-version-check", "install", "--quiet")
        # pip takes a constraint's path for a URL, and some versions split it at spaces.
        if not succeeds(*pip, "--constraint", LOCK.as_uri(), *requirements):
            sys.exit("The Python packages could not be installed: pip gives the cause above.")

    def prepare(self, *extras: str) -> None:
        """Installs the checkout with these extras. It starts no program if that has been done already."""
        # An environment holds absolute paths, so it does not survive a move, or the loss of its Python.
        if not (self.python.exists() and self._done("environment", str(self.folder))):
            say(f"Making {self.folder}")
            self.create()
            self._record("environment", str(self.folder))
        wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + LOCK.read_bytes()).hexdigest()
        parts = ("product", *extras)
        if not all(self._done(part, wanted) for part in parts):
            say("Installing Python packages. The first time, this takes a minute or two.")
            self.install("--editable", f"{ROOT}[{','.join(extras)}]" if extras else ROOT)
            for part in parts:
                self._record(part, wanted)
        if not self._done("libraries", wanted) and self.provide_libraries():
            self._record("libraries", wanted)

    def provide_libraries(self) -> bool:
        system.provide(system.missing_speech)  # the table works without it, so it is not asked for again
        return system.provide(lambda: system.missing_libraries(self.python))

    def _stamp(self, step: str) -> Path:
        return self.folder / f"tablemgr-{step}.stamp"

    def _done(self, step: str, state: str) -> bool:
        return self._stamp(step).exists() and self._stamp(step).read_bytes() == os.fsencode(state)

    def _record(self, step: str, state: str) -> None:
        self._stamp(step).write_bytes(os.fsencode(state))
