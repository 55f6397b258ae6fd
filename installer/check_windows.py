"""Tries tablemgr for Windows under Wine, on Debian 12. Its downloads and builds are kept in build/wine."""

import argparse
import hashlib
import sys
from collections.abc import Iterable
from pathlib import Path

from tablemgr_setup import sources, windows, wine, wine_setup, wine_trial
from tablemgr_setup.environment import LOCK
from tablemgr_setup.playing import PIN, check_log, check_pdf, check_round, check_screens
from tablemgr_setup.shell import INSTALLER, ROOT, say
from tablemgr_setup.trial import expect
from tablemgr_setup.wine import DRIVE, FOLDER, once, windows_path
from tablemgr_setup.wine_setup import PYTHON, WHEELS
from tablemgr_setup.wine_trial import WineTrial

STEPS = ("start", "build", "install", "tests")
# The space is meant: many a user's folder has one.
CHECKOUT = DRIVE / "my checkout"
WITH_PYTHON = {
    "WINEPATH": ";".join(map(windows_path, (PYTHON, PYTHON / "Library" / "bin"))),
    "PIP_NO_INDEX": "true",
    "PIP_FIND_LINKS": windows_path(WHEELS),
    "PIP_COMPILE": "false",
}


def in_checkout(*command: str | Path, folder: str = ".") -> str:
    return wine.output(*command, cwd=CHECKOUT / folder, variables=WITH_PYTHON, shown=True)


def digest(files: Iterable[Path]) -> str:
    """A hash of the files, to tell whether what was built from them is still current."""
    return hashlib.sha256(b"".join(bytes(file) + file.read_bytes() for file in sorted(files))).hexdigest()


def check_play(trial: WineTrial) -> Path:
    """Keys a round in the window, visits its screens and makes a PDF. Returns the records."""
    records = trial.folder / "records.db"
    python = CHECKOUT / ".venv" / "Scripts" / "python.exe"
    in_checkout(python, "-m", "tablemgr_setup.seed", records, PIN, folder="installer")
    with trial.opened("BJ-01") as window:
        check_round(trial, window)
        check_screens(window)
    check_log(trial)
    check_pdf(trial)
    return records


def check_start() -> None:
    script = CHECKOUT / "installer" / "windows" / "start.cmd"
    said = in_checkout("cmd", "/c", script, "--version")
    expect(sources.VERSION in said, "start.cmd --version does not give the version")
    say("start.cmd installs tablemgr and runs it.")
    check_play(WineTrial(script, script, WITH_PYTHON))


def build() -> None:
    recipe = (LOCK, INSTALLER / "tablemgr.spec", INSTALLER / "tablemgr_setup" / "contents.py")
    state = digest([*recipe, ROOT / "pyproject.toml", *(file for file, _installed in sources.files())])
    once("bundle", lambda: in_checkout("python", r"installer\package.py", "bundle"), state)
    state += digest(INSTALLER.glob("windows/*.ns?"))
    once("setup", lambda: windows.build(CHECKOUT / "dist" / "tablemgr", FOLDER, for_wine=True), state)
    say("The set-up program is built.")


def check_installed() -> None:
    program = FOLDER / windows.PROGRAM
    expect(program.exists(), "there is no set-up program yet: run the step `build`")
    wine_trial.install(program)
    trial = WineTrial("tablemgr", wine_trial.INSTALLED / "tablemgrw.exe", {})
    trial.check_commands()
    records = check_play(trial)
    wine_trial.check_share(trial)
    wine_trial.reinstall_and_uninstall(program, records)


def main() -> None:
    usage = f"%(prog)s [{' | '.join(STEPS)}] [pytest's arguments, after tests]"
    parser = argparse.ArgumentParser(description=__doc__, usage=usage)
    parser.add_argument("step", nargs="?", choices=STEPS, help="the one step to run, instead of them all")
    parser.add_argument("for_pytest", nargs=argparse.REMAINDER, help=argparse.SUPPRESS)
    asked = parser.parse_args()
    if asked.for_pytest and asked.step != "tests":
        parser.error("give one step; only tests takes arguments")
    if sys.platform != "linux":
        parser.error("this runs on Linux")

    def run_tests() -> None:
        in_checkout("python", r"installer\run_tests.py", *asked.for_pytest)

    wine_setup.download()
    with wine.running():
        once("windows", wine_setup.complete_windows, digest([Path(wine_setup.__file__)]))
        wine.copy_checkout(CHECKOUT)
        for name, step in zip(STEPS, (check_start, build, check_installed, run_tests), strict=True):
            if asked.step in (None, name):
                step()


if __name__ == "__main__":
    main()
