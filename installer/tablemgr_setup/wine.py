"""Wine, with a drive C: of its own in build/wine, and the running of Windows programs in it."""

import os
import shutil
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath

from .screen import virtual_screen
from .shell import ROOT, run

FOLDER = ROOT / "build" / "wine"
DRIVE = FOLDER / "prefix" / "drive_c"
# Wine reads the same variables as Linux, where these name Linux's files.
_LINUX_VARIABLES = ("PYTHON", "PIP_", "QT_", "TABLEMGR_", "VIRTUAL_ENV")
_LAST_OUTPUT = 3  # seconds


def once(step: str, do: Callable[[], object], state: str = "") -> None:
    """Does a step, unless it has been finished before in the same state."""
    stamp = FOLDER / f"{step}.stamp"
    if not stamp.exists() or stamp.read_text(encoding="utf-8") != state:
        stamp.unlink(missing_ok=True)
        do()
        stamp.write_text(state, encoding="utf-8")


def windows_path(path: Path) -> str:
    if path.is_relative_to(DRIVE):
        return str(PureWindowsPath("C:/", path.relative_to(DRIVE)))
    return str(PureWindowsPath("Z:", path))


@contextmanager
def running() -> Iterator[None]:
    """Gives Wine a screen, and ends every Windows program afterwards."""
    FOLDER.mkdir(parents=True, exist_ok=True)
    os.environ.update(
        WINEPREFIX=str(DRIVE.parent),
        WINEDEBUG="-all",
        # No offer of .NET or a browser, no debugger waiting after a crash, and no entry in Linux's menus.
        WINEDLLOVERRIDES="mscoree,mshtml=;winedbg.exe,winemenubuilder.exe=d;ucrtbase,mscms,cfgmgr32=n,b",
    )
    DRIVE.parent.mkdir(exist_ok=True)
    with virtual_screen():
        run("wineserver", "--persistent")
        try:
            # Wine's services keep the output of the program that starts them, which must not be a pipe.
            subprocess.run(["wine", "wineboot"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            yield
        finally:
            subprocess.call(["wineserver", "--kill"])
            subprocess.call(["wineserver", "--wait"])


def start(*command: str | Path, cwd: Path, variables: Mapping[str, str]) -> subprocess.Popen[str]:
    """Starts a Windows program. Its output is a pipe, since Python cannot write to a file of Linux's."""
    inherited = {name: text for name, text in os.environ.items() if not name.startswith(_LINUX_VARIABLES)}
    return subprocess.Popen(
        ["wine", *(windows_path(part) if isinstance(part, Path) else part for part in command)],
        cwd=cwd,
        env={**inherited, "LC_ALL": "C.UTF-8", **variables},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
    )


def output(
    *command: str | Path, cwd: Path = DRIVE, variables: Mapping[str, str] | None = None, shown: bool = False
) -> str:
    """A Windows program's standard output. With `shown`, all that it prints is shown as it comes.

    A failure ends this program.
    """
    lines: list[str] = []
    errors: list[str] = []
    process = start(*command, cwd=cwd, variables=variables or {})

    def read(pipe: Iterable[str] | None, kept: list[str]) -> None:
        for line in pipe or ():
            kept.append(line)
            if shown:
                print(line, end="", file=sys.stderr, flush=True)

    # Wine's desktop may inherit a pipe and keep it open, so a pipe's end cannot be waited for.
    pipes = (process.stdout, lines), (process.stderr, errors)
    readers = [threading.Thread(target=read, args=pipe, daemon=True) for pipe in pipes]
    for reader in readers:
        reader.start()
    process.wait()
    for reader in readers:
        reader.join(_LAST_OUTPUT)
    if process.returncode:
        said = "" if shown else "".join(lines + errors)
        sys.exit(f"{said}This failed under Wine: {' '.join(map(str, command))}")
    return "".join(lines)


def copy_checkout(folder: Path) -> None:
    """Brings a copy of the checkout up to date. It needs a .venv of its own, and room on drive C:."""
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    listed = subprocess.check_output(listing, cwd=ROOT, encoding="utf-8").split("\0")
    names = {name for name in listed if (ROOT / name).is_file()}
    copied = FOLDER / "copied.txt"
    for name in set(copied.read_text(encoding="utf-8").splitlines() if copied.exists() else ()) - names:
        (folder / name).unlink(missing_ok=True)
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(ROOT / name, folder / name)
    copied.write_text("\n".join(sorted(names)), encoding="utf-8")
