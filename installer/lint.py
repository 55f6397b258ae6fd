"""Checks style, formatting, types and the direction of imports, and reports all that fail."""

import sys

from tablemgr_setup.environment import Environment
from tablemgr_setup.shell import ROOT, say, succeeds

CHECKS = ("ruff check .", "ruff format --check .", "mypy", "lint-imports --no-cache")

if __name__ == "__main__":
    environment = Environment()
    environment.prepare("lint")
    failed = []
    for check in CHECKS:
        say(check)
        program, *arguments = check.split()
        if not succeeds(environment.program(program), *arguments, cwd=ROOT):
            failed.append(check)
    if failed:
        sys.exit("Failed: " + "; ".join(failed))
