"""Running other programs. Set-up talks on standard error, so that the product's output stays its own."""

import os
import subprocess
import sys
import textwrap
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parents[2]
INSTALLER = ROOT / "installer"


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def succeeds(*command: str | Path, cwd: Path | None = None) -> bool:
    return subprocess.call(command, stdin=subprocess.DEVNULL, stdout=2, cwd=cwd) == 0


def _fail(command: Iterable[str | Path]) -> NoReturn:
    sys.exit(textwrap.shorten("This failed: " + " ".join(map(str, command)), 300))


def run(*command: str | Path, cwd: Path | None = None) -> None:
    if not succeeds(*command, cwd=cwd):
        _fail(command)


def output(*command: str | Path, cwd: Path | None = None, env: Mapping[str, str] | None = None) -> str:
    try:
        return subprocess.check_output(command, stdin=subprocess.DEVNULL, cwd=cwd, env=env, encoding="utf-8")
    except subprocess.CalledProcessError:
        _fail(command)


def hand_over(*command: str | Path) -> NoReturn:
    """Becomes `command`, so that its signals and exit status are the caller's."""
    if sys.platform == "win32":
        # There, exec returns to the prompt at once and splits arguments at spaces.
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)
