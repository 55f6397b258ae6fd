"""Installs tablemgr in .venv, if need be, and opens it. Arguments go to `tablemgr`."""

import sys

from tablemgr_setup.environment import Environment
from tablemgr_setup.shell import hand_over

if __name__ == "__main__":
    environment = Environment()
    environment.prepare()
    hand_over(environment.program("tablemgr"), *sys.argv[1:])
