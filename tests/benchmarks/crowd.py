"""Stands in for another computer: a station that deals a table at ten times a real pace, and uploads it.

python -m tests.benchmarks.crowd DATABASE SECONDS

It prints a line when it is ready, and starts at the first line of its input. It stops at the second, or when
the time is up, and prints another line. It prints its own figures once its input closes. Each has its own
process, lest one hold the server's lock while it waits for another's turn in the interpreter.
"""

import json
import os
import sys
import threading
import time
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from random import Random

from tablemgr.demo.evening import SampleShift
from tablemgr.demo.house import SampleHouse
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
    threading.Thread(target=lambda: (sys.stdin.readline(), stop.set()), daemon=True).start()
    timer = threading.Timer(seconds, stop.set)
    timer.daemon = True
    timer.start()
    return stop


def server_address():
    return Address.read(os.environ["TABLEMGR_BENCHMARK_SERVER"])


class LiveStage(SampleHouse):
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
                while self._exchange.tick(self.pit.station.receive):
                    pass
                self._next_upload = time.monotonic() + PAUSE
            if time.monotonic() >= due:
                return
            time.sleep(max(min(due, self._next_upload) - time.monotonic(), 0))


def station(path, seconds):
    with Pit.open(path) as pit, closing(Exchange(path, server_address())) as exchange:
        casino = LiveStage(pit, exchange)
        table = next(table for table in pit.books.tables() if pit.station.deals(table.id))
        sample, settled = SampleShift(casino, table), {}
        casino.keyed = lambda: settled.setdefault(sample.shift.table.number - 1, time.time())
        exchange.run(pit.station.receive)
        print(flush=True)
        sys.stdin.readline()
        stop = when_told_to_stop(seconds)
        exchange.beat()
        casino.wait_until(time.monotonic() + casino.random.uniform(0, SECONDS_A_ROUND))
        began, rounds = time.monotonic(), 0
        while not stop.is_set():
            sample.deal(1)
            rounds += 1
            casino.wait_until(began + rounds * SECONDS_A_ROUND)
        pace = 3600 * rounds / (time.monotonic() - began)
        exchange.run(pit.station.receive)
        print(flush=True)
        sys.stdin.read()
        takings = shift_figures(pit.books, sample.shift.id).takings
        totals = [
            takings.rounds,
            takings.drop,
            takings.win_by_wagers,
            pit.books.account(sample.shift.id).expected,
        ]
        return table.name, {"settled": settled, "pace": pace, "totals": totals}


if __name__ == "__main__":
    print(json.dumps(dict([station(Path(sys.argv[1]), float(sys.argv[2]))])), flush=True)
