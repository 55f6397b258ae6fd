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
# Its variable must stay unexpanded.
_USUAL_PATH = r"%SystemRoot%\system32;%SystemRoot%"
# Longer than an NSIS string. Wine reads only about 1,000 characters, so no command is typed with it.
_LONG_PATH = ";".join([_USUAL_PATH, *(rf"C:\Another program\{n}" for n in range(100))])
# Wine finds a network share's files in a folder of its own.
_SHARE, _SHARE_FOLDER = r"\\nas\pit backups", DRIVE.parent / "dosdevices/unc/nas/pit backups"


class WineWindowDriver(WindowDriver):
    screen_time = 6.0

    def _spawned(self, child: Path) -> bool:
        # To Linux, no Windows program is the child of another.
        return (child / "cwd").resolve().is_relative_to(DRIVE)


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
            window = WineWindowDriver(process)
            wait_for(f"a window titled {title}", lambda: window.focus(title))
            yield window
            window.press("alt+F4")
            wait_for("the window to close", lambda: process.poll() is not None)
            expect(process.returncode == 0, f"the window ended with status {process.returncode}")


def install(program: Path) -> None:
    _set_path(_USUAL_PATH)
    wine.output(program, "/S")
    _expect_path(f"{_USUAL_PATH};{windows_path(INSTALLED)}")
    expect(_SHORTCUT.exists(), "the Start menu has no entry")
    say("The set-up program installs, and adds to the PATH and the Start menu.")


def check_share(trial: Trial) -> None:
    shutil.rmtree(_SHARE_FOLDER, ignore_errors=True)
    _SHARE_FOLDER.mkdir(parents=True)
    trial.ask("backup", "--output", _SHARE)
    copies = [rf"{_SHARE}\{file.name}" for file in _SHARE_FOLDER.glob("*Z.db")]
    expect(len(copies) == 1, f"the share holds {len(copies)} backups")
    trial.ask("verify", "--database", copies[0])
    say("A backup is made on a network share's path, and verifies there.")


def reinstall_and_uninstall(program: Path, records: Path) -> None:
    _set_path(_LONG_PATH)
    try:
        for _time in ("adds the folder", "finds it there"):
            wine.output(program, "/S")
            _expect_path(f"{_LONG_PATH};{windows_path(INSTALLED)}")
        say("The set-up program installs over itself, and adds to a long PATH once.")
        wine.output(INSTALLED / "uninstall.exe", "/S")
        wait_for("the program's folder to go", lambda: not INSTALLED.exists())
        _expect_path(_LONG_PATH)
    finally:
        _set_path(_USUAL_PATH)
    expect(not _SHORTCUT.exists(), "the Start menu's entry is left")
    expect(records.exists(), "the records have gone")
    say("Uninstalling restores the PATH and keeps the records.")


def _set_path(path: str) -> None:
    wine.output("reg", "add", _ENVIRONMENT, "/v", "Path", "/t", "REG_EXPAND_SZ", "/d", path, "/f")


def _expect_path(wanted: str) -> None:
    found = wine.output("reg", "query", _ENVIRONMENT, "/v", "Path").partition("REG_")[2].strip()
    expect(found.split(maxsplit=1) == ["EXPAND_SZ", wanted], f"the PATH has become {found}")
