"""Installs what the tests need, and runs them on every core. Arguments go to pytest."""

import os
import sys

from tablemgr_setup import system
from tablemgr_setup.environment import Environment
from tablemgr_setup.shell import ROOT, hand_over, say

if __name__ == "__main__":
    environment = Environment()
    environment.prepare("test")
    if not system.provide(system.missing_for_tests):
        if os.environ.get("CI") == "true":
            sys.exit(1)
        say("The tests that need them will be skipped.")
    folders = [environment.programs, os.environ.get("PATH"), system.postgresql_folder()]
    os.environ["PATH"] = os.pathsep.join(str(folder) for folder in folders if folder)
    os.chdir(ROOT)
    hand_over(environment.python, "-m", "pytest", "-n", "logical", "--dist", "worksteal", *sys.argv[1:])
