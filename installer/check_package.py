"""Tries the contents of a .deb, with no Python or checkout on the path: a window, a round and a PDF."""

import argparse
import sys
import tempfile
import time
from pathlib import Path

from tablemgr_setup import debian, sources, system
from tablemgr_setup.environment import Environment
from tablemgr_setup.playing import PIN, check_log, check_pdf, check_round
from tablemgr_setup.screen import WindowDriver, opened, virtual_screen, wait_for
from tablemgr_setup.shell import INSTALLER, run, say
from tablemgr_setup.trial import Trial, expect

MORE_THAN_THE_SCREENS = 12


def check_contents(bundle: Path) -> None:
    inside = bundle / "_internal"
    resources = (path for file, path in sources.files() if file.is_relative_to(sources.RESOURCES))
    absent = [str(path) for path in resources if path.suffix != ".py" and not (inside / path).exists()]
    expect(not absent, f"not in the package: {', '.join(absent)}")
    expect(not any(inside.rglob("*readline*")), "readline, which is under the GPL, is in the package")
    expect((bundle / "licences/Qt/LGPL-3.0.txt").exists(), "Qt's licence is not in the package")


def check_first_start(trial: Trial, records: Path) -> None:
    # An empty file makes it run the migrations at once.
    records.touch()
    with opened(trial, "^tablemgr$"):
        expect(records.stat().st_size > 0, "the migrations did not run")
    say("The window opens and makes its records.")


def check_screens(window: WindowDriver) -> None:
    """Opens every screen: each is imported only then, and Reports makes its preview in a spawned process."""
    spawned: set[str] = set()
    for _turn in range(MORE_THAN_THE_SCREENS):
        window.press("ctrl+Tab")
        until = time.monotonic() + 0.6
        while time.monotonic() < until:
            spawned |= window.jobs()
            time.sleep(0.02)
        # The process that reads for the Pit screen stays for as long as the window does.
        wait_for("slow work to end", lambda: len(window.jobs()) <= 1)
    expect(bool(spawned - window.jobs()), "no screen started and finished a process for its slow work")


def check(package: Path, scratch: Path) -> None:
    expect(system.is_installable(package), "apt cannot meet the package's dependencies")
    run("dpkg-deb", "--extract", package, scratch / "root")
    check_contents(scratch / "root" / debian.HOME)
    trial = Trial(scratch / "root/usr/bin/tablemgr", scratch / "home")
    trial.check_commands()
    records = trial.folder / "records.db"
    with virtual_screen():
        check_first_start(trial, records)
        run(Environment().python, "-m", "tablemgr_setup.seed", records, PIN, cwd=INSTALLER)
        with opened(trial, "BJ-01") as window:
            check_round(trial, window)
            check_screens(window)
    check_log(trial)
    say("The screens open, and their spawned processes finish.")
    check_pdf(trial)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("package", type=Path)
    package = parser.parse_args().package.resolve()
    Environment().prepare()
    if not system.provide(lambda: system.missing_programs(system.SCREEN_PROGRAMS)):
        sys.exit(1)
    with tempfile.TemporaryDirectory() as temporary:
        check(package, Path(temporary))
