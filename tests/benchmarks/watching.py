"""The two real windows of the pit's benchmark.

python -m tests.benchmarks.watching pit DATABASE SECONDS    the Pit screen, until its input closes
python -m tests.benchmarks.watching keys DATABASE KEYS      a table, keyed as a very fast dealer would
"""

import json
import os
import sys
import time
from pathlib import Path

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication

from tablemgr_ui.shell.window import Window
from tests.benchmarks.crowd import server_address, when_told_to_stop
from tests.benchmarks.keying import Dealer, on_screen, show, summary
from tests.ui.driving import open_screen, sign_in

_BETWEEN_KEYS = 50  # milliseconds


def idle(milliseconds):
    loop, timer = QEventLoop(), QTimer(singleShot=True, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(loop.quit)
    timer.start(milliseconds)
    loop.exec()


def connect(window):
    server = window.session.server
    if server.joined:
        server.use(server_address())
        deadline = time.monotonic() + 60
        while not server.online:
            assert time.monotonic() < deadline, server.trouble
            idle(100)
        idle(2000)


def pit(path, seconds):
    """When each table's count of rounds was first on the screen, and the figures that were there last."""
    window = Window(path)
    show(window, 1)
    sign_in(window, "Luc Chanoux", "2222")  # not the one who deals, from whom a result is hidden
    connect(window)
    page, shown, last = open_screen(window, "pit"), {}, None
    stop = when_told_to_stop(seconds)
    while not stop.is_set():
        idle(20)
        if page.overview is not last:
            if last is None:
                print(flush=True)
            last = page.overview
            on_screen()
            for live in last.tables:
                for number in range(1, live.figures.takings.rounds + 1) if live.is_open else ():
                    shown.setdefault(live.table.name, {}).setdefault(number, time.time())
    if picture := os.environ.get("TABLEMGR_BENCHMARK_PICTURE"):
        window.grab().save(picture)
    figures = {live.table.name: live.figures for live in last.tables if live.is_open}
    window.close()
    return {
        name: {
            "shown": shown.get(name, {}),
            "totals": [each.takings.rounds, each.takings.drop, each.takings.win_by_wagers, each.in_float],
        }
        for name, each in figures.items()
    }


def keys(path, count):
    dealer, times, waits = Dealer(path), [], []
    connect(dealer.window)
    for _ in range(100):
        dealer.key()
    for _ in range(int(count)):
        # A key that comes while the window is busy with something else has to wait for it.
        due = time.perf_counter() + _BETWEEN_KEYS / 1000
        idle(_BETWEEN_KEYS)
        waits.append(max(time.perf_counter() - due, 0))
        times.append(dealer.key())
    for _second in range(60):
        idle(1000)
        if not dealer.window.session.server.waiting:
            break
    waiting, account = dealer.window.session.server.waiting, dealer.window.pit.books.account(dealer.shift.id)
    dealer.window.close()
    return summary(times) | {
        "busy_p99_ms": summary(waits)["p99_ms"],
        "waiting": waiting,
        "result": account.game,
    }


if __name__ == "__main__":
    app = QApplication([])
    what, database, number = sys.argv[1:]
    print(json.dumps({"pit": pit, "keys": keys}[what](Path(database), float(number))), flush=True)
