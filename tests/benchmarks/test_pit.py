"""Forty tables on one server, at ten times a real pace, with the Pit screen open. Run with `-s`.

One table and the Pit screen are real windows. The other 39 stations (about 3 GB) share this computer with
them and the server, so the lone table is keyed twice: on a quiet computer, and under the same load.
"""

import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from statistics import median, quantiles

import pytest

from tablemgr.demo import building
from tablemgr.pit.gateway import Pit
from tablemgr.server.exchange import sync
from tablemgr.server.joining import join
from tests.addresses import url_with_password
from tests.benchmarks.trees import ROOT
from tests.postgres import Postgres

TABLES = int(os.environ.get("TABLEMGR_BENCHMARK_TABLES", "40"))
KEYS = int(os.environ.get("TABLEMGR_BENCHMARK_KEYS", "600"))
LONGEST = 600  # seconds, after which every process stops by itself


@pytest.fixture(scope="session")
def postgres():
    """Unlike the tests' server, it waits for its disk as a real one does."""
    cluster = Postgres("fsync = on\nshared_buffers = 128MB")
    try:
        cluster.start()
        yield cluster
    finally:
        cluster.remove()


def make_pit(folder, server):
    """A lone house, and its copy on the server: the first table's station, a desk, and the other stations."""
    lone, first, desk = folder / "lone.db", folder / "first.db", folder / "desk.db"
    building.build(lone, 60)
    shutil.copy(lone, first)
    others = [folder / f"station-{number}.db" for number in range(2, TABLES + 1)]
    with Pit.open(first) as pit:
        pit.access.sign_in(next(each.id for each in pit.books.staff() if each.role == "manager"), "1111")
        tables = pit.books.tables()
        for table in tables:
            if table.terms.game != tables[0].terms.game:
                pit.change_table(table.id, active=False)
        for number in range(4, TABLES + 1):
            pit.add_table(f"BJ-{number:02}", tables[number % 3].terms)
        join(pit, server)
        for path in (desk, *others):
            with Pit.open(path) as station:
                join(station, server)
        for table, path in zip(
            [each for each in pit.books.tables() if each.active][1:], others, strict=False
        ):
            with Pit.open(path) as station:
                sync(pit, server)
                pit.station.move(table.id, station.station.id)
                sync(pit, server)
                sync(station, server)
    return lone, first, desk, others


@contextmanager
def running(environment, module, *arguments):
    command = [sys.executable, "-m", f"tests.benchmarks.{module}", *map(str, arguments)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=ROOT, env=environment, text=True, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def results(process):
    return json.loads(process.communicate(timeout=120)[0])


def test_forty_tables(server, screen, tmp_path):
    lone, first, desk, others = make_pit(tmp_path, server)
    environment = screen | {
        "TABLEMGR_HOME": os.environ["TABLEMGR_HOME"],
        "TABLEMGR_BENCHMARK_SERVER": url_with_password(server),
    }

    def key(path):
        with running(environment, "watching", "keys", path, KEYS) as process:
            return json.loads(process.communicate(timeout=LONGEST)[0])

    keyed = {"One table, quiet computer": key(shutil.copy(lone, tmp_path / "quiet.db"))}
    with ExitStack() as started:
        watcher = started.enter_context(running(environment, "watching", "pit", desk, LONGEST))
        assert watcher.stdout.readline()
        crowds = [started.enter_context(running(environment, "crowd", path, LONGEST)) for path in others]
        assert all(crowd.stdout.readline() for crowd in crowds)
        for crowd in crowds:
            print(file=crowd.stdin, flush=True)
        began = time.time()
        keyed["One table, same load"] = local = key(lone)
        keyed["On the server"] = joined = key(first)
        for crowd in crowds:
            print(file=crowd.stdin, flush=True)
        assert all(crowd.stdout.readline() for crowd in crowds)
        time.sleep(5)
        seen = results(watcher)
        # Only now, since 39 stations that sum their shifts and exit keep the last rounds from the screen.
        own = {name: table for crowd in crowds for name, table in results(crowd).items()}

    delays = [
        seen[name]["shown"].get(number, float("inf")) - at
        for name, table in own.items()
        for number, at in table["settled"].items()
        if number != "0" and at > began
    ]
    pace = median(table["pace"] for table in own.values())
    print(f"\n{len(seen)} tables, {pace:.0f} rounds an hour each, {os.cpu_count()} cores")
    for title, figures in keyed.items():
        ratio = joined["median_ms"] / figures["median_ms"]
        print(
            f"{title}: median {figures['median_ms']:.2f} ms, p99 {figures['p99_ms']:.2f} ms;"
            f" kept waiting p99 {figures['busy_p99_ms']:.2f} ms; server to this, {ratio:.2f}"
        )
    print(
        f"From a settlement to the Pit screen, {len(delays)} rounds: median {median(delays):.2f} s,"
        f" p99 {quantiles(delays, n=100, method='inclusive')[98]:.2f} s, worst {max(delays):.2f} s"
    )
    assert {name: seen[name]["totals"] for name in own} == {
        name: each["totals"] for name, each in own.items()
    }
    assert (len(seen), seen["BJ-01"]["totals"][2], joined["waiting"]) == (TABLES, joined["result"], 0)
    print("Every table's rounds, drop, result and float equal its own")
    assert pace >= 570
    assert max(delays) <= 2
    assert joined["median_ms"] / local["median_ms"] <= 1.5
