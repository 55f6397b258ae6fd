"""Prints the lock's pins for Windows and the Python version given. pip reads markers for its own system."""

import sys

from packaging.requirements import Requirement

from .environment import LOCK


def windows_pins(python: str) -> list[str]:
    system = {"sys_platform": "win32", "python_full_version": python}
    lines = LOCK.read_text(encoding="utf-8").splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    return [f"{pin.name}{pin.specifier}" for pin in pins if not pin.marker or pin.marker.evaluate(system)]


if __name__ == "__main__":
    print(*windows_pins(sys.argv[1]), sep="\n")
