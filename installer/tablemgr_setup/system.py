"""System libraries and programs: finds what is missing, installs it with apt, or names it."""

import json
import os
import shutil
import sys
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from .shell import output, say, succeeds

# Each thing that is missing, and the Debian package that holds it.
Missing = dict[str, str]

SCREEN_PROGRAMS = {"Xvfb": "xvfb", "xauth": "xauth", "xdotool": "xdotool"}
_POSTGRESQL_FOLDERS = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
    "Applications/Postgres.app/Contents/Versions/*/bin",
    "Program Files/PostgreSQL/*/bin",
)


def provide(find_missing: Callable[[], Missing]) -> bool:
    """Installs what `find_missing` reports. Names whatever is still missing afterwards, and returns False."""
    missing = find_missing()
    if missing and (apt := _apt()):
        say(f"Installing system packages: {' '.join(_packages(missing))}")
        # One stale source fails the update, yet the others may hold what is needed.
        succeeds(*apt, "update")
        succeeds(*apt, "install", "--yes", "--no-install-recommends", *_packages(missing))
        missing = find_missing()
    if missing:
        say(f"This computer lacks: {', '.join(missing)}.")
        if sys.platform == "linux":
            say(f"On Debian or Ubuntu, run: sudo apt-get install {' '.join(_packages(missing))}")
    return not missing


def require(find_missing: Callable[[], Missing]) -> None:
    """Like `provide`, but ends the program if anything is still missing."""
    if not provide(find_missing):
        sys.exit(1)


def is_installable(package: Path) -> bool:
    """Whether apt can meet a .deb's dependencies. It installs nothing."""
    simulate = ("sh", "-c", 'apt-get --simulate install "$0" >/dev/null', package)
    if succeeds(*simulate):
        return True
    # A new computer may have no package lists yet.
    if apt := _apt():
        succeeds(*apt, "update")
    return succeeds(*simulate)


def missing_venv() -> Missing:
    package = f"python3.{sys.version_info.minor}-venv"
    return {f"Python's {name} module": package for name in ("venv", "ensurepip") if not find_spec(name)}


def missing_libraries(python: Path) -> Missing:
    """Asks the product installed for `python` what its Qt cannot load."""
    return _ask_product(python, "missing") if sys.platform == "linux" else {}


def missing_speech() -> Missing:
    """Windows and macOS have a synthesiser of their own."""
    if sys.platform != "linux" or shutil.which("espeak-ng"):
        return {}
    return {"espeak-ng, which only the spoken read-back needs": "espeak-ng"}


def library_packages(python: Path, *libraries: str) -> list[str]:
    return _packages(_ask_product(python, "packages", *libraries))


def missing_programs(packages: dict[str, str]) -> Missing:
    return {program: package for program, package in packages.items() if not shutil.which(program)}


def missing_for_tests() -> Missing:
    missing = missing_speech()
    if sys.platform == "linux":
        missing |= missing_programs({**SCREEN_PROGRAMS, "makensis": "nsis"})
    if postgresql_folder() is None:
        missing["PostgreSQL's server programs (initdb, pg_ctl, postgres)"] = "postgresql"
    return missing


def postgresql_folder() -> Path | None:
    """Where PostgreSQL's server programs are: most systems keep them off the path."""
    top = Path(Path.home().anchor)
    usual = [folder for pattern in _POSTGRESQL_FOLDERS for folder in sorted(top.glob(pattern), reverse=True)]
    for folder in [*map(Path, os.get_exec_path()), *usual]:
        if all(shutil.which(program, path=folder) for program in ("initdb", "pg_ctl", "postgres")):
            return folder
    return None


def _ask_product(python: Path, *question: str) -> Missing:
    answer: Missing = json.loads(output(python, "-P", "-m", "tablemgr_ui.system.libraries", *question))
    return answer


def _packages(missing: Missing) -> list[str]:
    return sorted(set(missing.values()))


def _apt() -> list[str]:
    """The command that runs apt-get as root, or nothing where there is none."""
    if sys.platform != "linux" or not shutil.which("apt-get"):
        return []
    apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-o", "DPkg::Lock::Timeout=120"]
    if os.geteuid() == 0:
        return apt
    if not shutil.which("sudo"):
        return []
    return ["sudo", *apt] if sys.stderr.isatty() else ["sudo", "--non-interactive", *apt]
