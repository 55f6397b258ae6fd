"""Rewrites lock.txt from pyproject.toml, keeping the pins that still fit. `--upgrade` takes the newest."""

import sys

from tablemgr_setup.environment import LOCK, Environment
from tablemgr_setup.shell import ROOT, run

if __name__ == "__main__":
    # Apart from .venv, which cannot be filled while the lock is out of date.
    tools = Environment(ROOT / "build" / "lock")
    tools.create()
    run(tools.python, "-m", "pip", "install", "--quiet", "uv")
    run(
        tools.program("uv"),
        *("pip", "compile", "pyproject.toml", "--all-extras", "--universal", "--python-version", "3.11"),
        *("--quiet", "--no-annotate", "--custom-compile-command", "python3 installer/lock.py"),
        f"--output-file={LOCK}",
        *sys.argv[1:],
        cwd=ROOT,
    )
