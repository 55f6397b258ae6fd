"""Tries the set-up program under Wine: installing, the PATH, a keyed round, a PDF and uninstalling."""

import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from . import wine
from .screen import WindowDriver, ended, wait_for
from .shell import say
from .trial import Trial, expect
from .wine import DRIVE, windows_path

INSTALLED = DRIVE / "Program Files" / "tablemgr"
_SHORTCUT = DRIVE / "ProgramData/Microsoft/Windows/Start Menu/Programs/tablemgr.lnk"
_ENVIRONMENT = r"HKLM\SYSTEM\CurrentControlSet\Control\Session Manager\Environment"
# Longer than an NSIS string, and with a variable that must stay unexpanded.
_LONG_PATH = ";".join([r"%SystemRoot%\system32", *(rf"C:\Another program\{n}" for n in range(100))])


class WineTrial(Trial):
    """A trial under Wine. `command` is typed at a prompt, and `program` opens the window."""

    def __init__(self, command: str | Path, program: Path, variables: Mapping[str, str]) -> None:
        shutil.rmtree(DRIVE / "trial", ignore_errors=True)
        super().__init__(program, DRIVE / "trial")
        self._command = command
        self.variables = {**variables, "TABLEMGR_HOME": windows_path(self.folder)}

    def ask(self, *arguments: str | Path) -> str:
        return wine.output("cmd", "/c", self._command, *arguments, cwd=self.folder, variables=self.variables)

    @contextmanager
    def opened(self, title: str) -> Iterator[WindowDriver]:
        command = ("cmd", "/c", self.program)
        with ended(wine.start(*command, cwd=self.folder, variables=self.variables)) as process:
            window = WindowDriver(process)
            wait_for(f"a window titled {title}", lambda: window.focus(title))
            yield window
            window.press("alt+F4")
            wait_for("the window to close", lambda: process.poll() is not None)
            expect(process.returncode == 0, f"the window ended with status {process.returncode}")


def install(program: Path) -> None:
    wine.output("reg", "add", _ENVIRONMENT, "/v", "Path", "/t", "REG_EXPAND_SZ", "/d", _LONG_PATH, "/f")
    for _time in ("first", "over the first"):
        wine.output(program, "/S")
        _expect_path(f"{_LONG_PATH};{windows_path(INSTALLED)}")
    expect(_SHORTCUT.exists(), "the Start menu has no entry")
    say("The set-up program installs, also over itself, and adds to a long PATH once.")


def uninstall(records: Path) -> None:
    wine.output(INSTALLED / "uninstall.exe", "/S")
    wait_for("the program's folder to go", lambda: not INSTALLED.exists())
    _expect_path(_LONG_PATH)
    expect(not _SHORTCUT.exists(), "the Start menu's entry is left")
    expect(records.exists(), "the records have gone")
    say("Uninstalling restores the PATH and keeps the records.")


def _expect_path(wanted: str) -> None:
    found = wine.output("reg", "query", _ENVIRONMENT, "/v", "Path").partition("REG_")[2].strip()
    expect(found.split(maxsplit=1) == ["EXPAND_SZ", wanted], f"the PATH has become {found}")
