"""Tries the contents of a .deb, with no Python or checkout on the path: a round, a camera and a PDF."""

import argparse
import json
import shutil
import tempfile
from pathlib import Path

from tablemgr_setup import debian, sources, system
from tablemgr_setup.environment import Environment
from tablemgr_setup.playing import PIN, check_log, check_pdf, check_round, check_screens
from tablemgr_setup.screen import opened, virtual_screen, wait_for
from tablemgr_setup.shell import INSTALLER, run, say
from tablemgr_setup.trial import CARD, Trial, expect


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


def check_camera(trial: Trial) -> None:
    """The camera's process is spawned, and needs OpenCV's video libraries, which `camera read` does not."""
    video = shutil.copy(INSTALLER / "tablemgr_setup/card.mp4", trial.folder)
    (trial.folder / "reader.json").write_text(json.dumps({"kind": "camera"}))
    (trial.folder / "camera.json").write_text(json.dumps({"device": video}))

    def is_logged() -> bool:
        logs = trial.folder.glob("records.db-camera/trial/*")
        return any(f'"card":"{CARD}"' in log.read_text() for log in logs)

    with opened(trial, "BJ-01"):
        wait_for(f"a camera on trial to read {CARD}", is_logged)
    say("The camera's process reads a card from a video.")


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
        check_camera(trial)
    check_log(trial)
    check_pdf(trial)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("package", type=Path)
    package = parser.parse_args().package.resolve()
    Environment().prepare()
    system.require(lambda: system.missing_programs(system.SCREEN_PROGRAMS))
    with tempfile.TemporaryDirectory() as temporary:
        check(package, Path(temporary))
