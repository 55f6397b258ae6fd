"""Stands in for other computers: stations that each deal a table at ten times a real pace, and upload it.

python -m tests.benchmarks.crowd SECONDS DATABASE...

It prints a line when all are dealing, and their own figures once its input closes or the time is up.
"""

import json
import os
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from random import Random

from tablemgr.demo.evening import Evening
from tablemgr.demo.stage import Stage
from tablemgr.journal.address import Address
from tablemgr.pit.gateway import Pit
from tablemgr.reports.figures.shift import shift_figures
from tablemgr.server.exchange import Exchange
from tablemgr.server.uploader import PAUSE

SECONDS_A_ROUND = 6
_SPEED = 14
"""Of the sample pit's pauses: a little over the pace, which each round then waits for."""


def when_told_to_stop(seconds):
    stop = threading.Event()
    threading.Thread(target=lambda: (sys.stdin.read(), stop.set()), daemon=True).start()
    timer = threading.Timer(seconds, stop.set)
    timer.daemon = True
    timer.start()
    return stop


def server_address():
    return Address.read(os.environ["TABLEMGR_BENCHMARK_SERVER"])


class LiveStage(Stage):
    """The sample pit's players and dealer on the real clock. It uploads as often as a station does."""

    def __init__(self, pit, exchange):
        self.pit, self.random, self._exchange = pit, Random(pit.path.name), exchange
        self._next_upload = self.due = 0
        self.keyed = lambda: None

    @property
    def now(self):
        return datetime.now(UTC)

    def wait(self, least, most):
        self.keyed()
        self.wait_until(self.due + self.random.uniform(least, most) / _SPEED)

    def wait_until(self, due):
        self.due = due
        while True:
            if time.monotonic() >= self._next_upload:
                self._exchange.run(self.pit.station.receive)
                self._next_upload = time.monotonic() + PAUSE
            if time.monotonic() >= due:
                return
            time.sleep(max(min(due, self._next_upload) - time.monotonic(), 0))


def station(path, ready, stop):
    with Pit.open(path) as pit, closing(Exchange(path, server_address())) as exchange:
        stage = LiveStage(pit, exchange)
        table = next(table for table in pit.books.tables() if pit.station.deals(table.id))
        evening, settled = Evening(stage, table), {}
        stage.keyed = lambda: settled.setdefault(evening.shift.table.number - 1, time.time())
        ready.wait(300)
        stage.wait_until(time.monotonic() + stage.random.uniform(0, SECONDS_A_ROUND))
        began, rounds = time.monotonic(), 0
        while not stop.is_set():
            evening.deal(1)
            rounds += 1
            stage.wait_until(began + rounds * SECONDS_A_ROUND)
        pace = 3600 * rounds / (time.monotonic() - began)
        exchange.run(pit.station.receive)
        takings = shift_figures(pit.books, evening.shift.id).takings
        totals = [
            takings.rounds,
            takings.drop,
            takings.win_by_wagers,
            pit.books.account(evening.shift.id).expected,
        ]
        return table.name, {"settled": settled, "pace": pace, "totals": totals}


def main(seconds, *paths):
    stop, ready = when_told_to_stop(float(seconds)), threading.Barrier(len(paths), lambda: print(flush=True))

    def run(path):
        try:
            return station(Path(path), ready, stop)
        except BaseException:
            ready.abort()
            stop.set()
            raise

    with ThreadPoolExecutor(len(paths)) as stations:
        print(json.dumps(dict(stations.map(run, paths))), flush=True)
    os._exit(0)  # a thread is still reading the input


if __name__ == "__main__":
    main(*sys.argv[1:])
