"""Stores and a screen for the benchmarks.

The large stores take about ten minutes to deal, so they are kept in `.benchmarks/stores`.
"""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tablemgr.demo import building
from tablemgr.pit.gateway import Pit

ROOT = Path(__file__).parents[2]
STORES = Path(os.environ.get("TABLEMGR_BENCHMARK_STORES") or ROOT / ".benchmarks" / "stores")


@pytest.fixture(scope="session")
def store():
    """`store(rounds)` is the path of a sample pit of that size. Only read it."""

    def of_size(rounds):
        path = STORES / f"{rounds}.db"
        if not path.exists():
            building.build(path, rounds)
        Pit.open(path).close()  # brings a store kept from an earlier version up to date
        return path

    return of_size


@pytest.fixture
def copy_of_store(store, tmp_path):
    def copy(rounds):
        return Path(shutil.copy(store(rounds), tmp_path))

    yield copy
    for file in tmp_path.glob("*.db"):
        file.unlink()


@pytest.fixture(scope="session")
def screen():
    """The environment of a real window: the desktop's, or else Xvfb with room for two side by side."""
    # An installed product has its bytecode, so the checkout's must be allowed to be kept too.
    dropped = ("QT_QPA_PLATFORM", "PYTHONDONTWRITEBYTECODE")
    environment = {name: value for name, value in os.environ.items() if name not in dropped}
    if sys.platform != "linux" or os.environ.get("DISPLAY"):
        yield environment
        return
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "2732x768x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield environment | {"DISPLAY": f":{server.stdout.readline().strip()}"}
        server.terminate()


@pytest.fixture
def probe(screen):
    """Runs a module of this folder in a process of its own, and gives the JSON that it prints."""

    def run(module, *arguments):
        command = [sys.executable, "-m", f"tests.benchmarks.{module}", *map(str, arguments)]
        environment = screen | {"TABLEMGR_HOME": os.environ["TABLEMGR_HOME"]}
        return json.loads(subprocess.check_output(command, cwd=ROOT, env=environment))

    return run
