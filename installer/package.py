"""Builds a self-contained tablemgr in dist/, for the system that this runs on, and prints its path."""

import argparse
import sys
from ctypes.util import find_library
from pathlib import Path

from tablemgr_setup import debian, system, windows
from tablemgr_setup.environment import Environment
from tablemgr_setup.shell import INSTALLER, ROOT, run, say

DIST = ROOT / "dist"


def build_bundle() -> Path:
    environment = Environment()
    environment.prepare("package")
    if sys.platform == "linux":
        system.require(lambda: _missing_for_bundle(environment))
    say("Building the bundle. This takes a minute or two.")
    run(
        *(environment.program("pyinstaller"), "--noconfirm", "--clean", "--log-level=WARN"),
        *(f"--distpath={DIST}", f"--workpath={ROOT / 'build'}"),
        INSTALLER / "tablemgr.spec",
    )
    return DIST / "tablemgr"


def build_deb() -> Path:
    if sys.platform != "linux" or not system.provide(lambda: system.missing_programs(debian.PROGRAMS)):
        sys.exit("The .deb is built on Debian or Ubuntu.")
    return debian.build(build_bundle(), DIST, Environment().python)


def build_windows() -> Path:
    if sys.platform != "win32" or not system.provide(windows.missing):
        sys.exit("The Windows set-up program is built on Windows, with NSIS installed.")
    return windows.build(build_bundle(), DIST)


def _missing_for_bundle(environment: Environment) -> system.Missing:
    missing = system.missing_programs({"objdump": "binutils"}) | system.missing_libraries(environment.python)
    # Debian keeps Python's shared library, which the bundle runs on, in a package apart.
    if sys.base_prefix == "/usr" and not find_library(library := f"python3.{sys.version_info.minor}"):
        missing[f"lib{library}.so"] = f"lib{library}"
    return missing


if __name__ == "__main__":
    builders = {"bundle": build_bundle, "deb": build_deb, "windows": build_windows}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=builders)
    print(builders[parser.parse_args().kind]())
