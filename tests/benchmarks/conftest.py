"""Stores, a screen and the release for the benchmarks.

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
from tests.benchmarks.trees import CHECKOUT, RELEASE, ROOT, unpack_release

STORES = Path(os.environ.get("TABLEMGR_BENCHMARK_STORES") or ROOT / ".benchmarks" / "stores")


@pytest.fixture(scope="session")
def quick_pins():
    """Replaces the tests' own, so that a start is timed with a PIN's real cost."""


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
def release(tmp_path_factory):
    return unpack_release(tmp_path_factory.mktemp("release"))


@pytest.fixture
def copy_of_released_store(release, tmp_path_factory):
    """Copies a sample pit that the release dealt, which both it and this checkout can open."""
    copies = []

    def copy(rounds):
        path = STORES / RELEASE / f"{rounds}.db"
        if not path.exists():
            deal = "import sys, pathlib, tablemgr.demo.building as b; b.build(pathlib.Path(sys.argv[1]), {})"
            subprocess.check_call(**release.python("-c", deal.format(rounds), path.absolute()))
        copies.append(Path(shutil.copy(path, tmp_path_factory.mktemp("store"))))
        return copies[-1]

    yield copy
    for file in copies:
        file.unlink()


def _screen(size):
    """The environment of a real window: the desktop's, or else an Xvfb of that size."""
    environment = {name: value for name, value in os.environ.items() if name != "QT_QPA_PLATFORM"}
    if sys.platform != "linux" or os.environ.get("DISPLAY"):
        yield environment
        return
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield environment | {"DISPLAY": f":{server.stdout.readline().strip()}"}
        server.terminate()


@pytest.fixture(scope="session")
def screen():
    """A screen with room for four windows."""
    yield from _screen("2732x1536")


@pytest.fixture(scope="session")
def one_window_screen():
    """A screen for the real command, whose window fills it."""
    yield from _screen("1366x768")


@pytest.fixture
def probe(screen):
    """Runs a module of this folder in a process of its own, and gives the JSON that it prints."""

    def run(module, *arguments, screen=screen):
        command = CHECKOUT.python("-m", f"tests.benchmarks.{module}", *arguments, environment=screen)
        return json.loads(subprocess.check_output(**command))

    return run
