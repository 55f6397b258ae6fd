"""Deals in a real window, and times each key from its press until it is saved and on the screen.

python -m tests.benchmarks.keying latency|reporting DATABASE KEYS [BETTORS-ON-A-BOX]
"""

import json
import sqlite3
import sys
from functools import partial
from pathlib import Path
from random import Random
from statistics import median, quantiles
from time import perf_counter, sleep

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from tablemgr.computer.blackjack import Croupier
from tablemgr.games import commands as c
from tablemgr.games.dialogue import key_of
from tablemgr_ui.shell.window import Window
from tablemgr_ui.system.garbage import GarbageCollector
from tablemgr_ui.system.sounds import speaker
from tests.ui.driving import console, sign_in

SIZE = 1366, 768
PLAIN_KEYS = {
    c.Stand: "e",
    c.Acknowledge: "e",
    c.CloseInsurance: "e",
    c.Double: "+",
    c.Split: "/",
    c.Shuffle: ".4+",
}


def keys_for(command, several=True):
    match command:
        case c.Deal():
            return key_of(command.card)
        case c.Decline():
            return f".{command.position}"
        case c.Insure() | c.EvenMoney():
            return (
                f"{command.box}{command.position if several else ''}{'*' * isinstance(command, c.EvenMoney)}e"
            )
    return PLAIN_KEYS[type(command)]


def full_table(shift, pit, on_a_box=3):
    """Endless keys for 7 boxes of named bettors, each with a Bonus."""
    table, players = shift.table, iter(pit.books.players(limit=21))
    for box in range(1, 8):
        for position in range(1, on_a_box + 1):
            bettor = f"bettor-{box}-{position}"
            table.play(c.Bet(box, position, bettor, position * 12_50), c.SideBet(box, position, 5_00))
            shift.name_bettor(bettor, next(players).id)
    croupier = Croupier(Random(1), table.state.rules.decks)
    while True:
        if croupier.shoe.past_cut_card:
            croupier.shoe.shuffle()
            yield from keys_for(c.Shuffle())
        number = table.number
        yield "e"
        while table.number == number:
            for command in croupier.next_commands(table.state):
                yield from keys_for(command, on_a_box > 1)


def on_screen():
    QApplication.processEvents()
    QApplication.sync()  # returns once the window system has taken the pixels


def show(window, place=0):
    window.setGeometry(place * SIZE[0], 0, *SIZE)
    window.show()
    assert QTest.qWaitForWindowExposed(window)


class Dealer:
    def __init__(self, path, keys=full_table, terms=None, window=None):
        self.window = window or Window(path)
        show(self.window)
        sign_in(self.window, "Elena Ferrero", "1111")
        session = self.window.session
        if terms:
            session.pit.change_table(session.table.id, terms=terms)
        self.shift = session.pit.open_shift(session.table.id)
        session.reload()
        self.keys = keys(self.shift, session.pit)
        self.console = console(self.window)
        speaker.start()
        if window is None:
            GarbageCollector(self.window)

    def key(self):
        key = next(self.keys)
        key, window = Qt.Key.Key_Enter if key == "e" else key, self.window.windowHandle()
        start = perf_counter()
        QTest.keyClick(window, key, Qt.KeyboardModifier.KeypadModifier)
        on_screen()
        seconds = perf_counter() - start
        assert not self.console.showing.refusal, self.console.showing.refusal
        if seconds > 0.1:
            sleep(0.02)  # or the next key would have the timing of a held one
        return seconds


class Baseline(QWidget):
    """A bare durable commit, and a plain repaint of a window of the same size."""

    def __init__(self, folder):
        super().__init__()
        self.database = sqlite3.connect(folder / "baseline.db", isolation_level=None)
        self.database.executescript(
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE IF NOT EXISTS entries (payload)"
        )
        self.keys = 0
        show(self, 1)

    def paintEvent(self, event):
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(20, 80 + self.keys % 2, 50))

    def key(self):
        start = perf_counter()
        self.keys += 1
        self.database.execute("INSERT INTO entries VALUES (?)", ("x" * 100,))
        self.update()
        on_screen()
        return perf_counter() - start


def summary(seconds):
    return {
        "keys": len(seconds),
        "median_ms": 1000 * median(seconds),
        "p99_ms": 1000 * quantiles(seconds, n=100)[98],
    }


def keep_reporting(dealer):
    """Makes the last closed shift's PDF again and again, as the Reports screen does. Gives those made."""
    from tablemgr.reports.requests import ShiftReport, prepare
    from tablemgr_ui.background.jobs import Job

    pit, made = dealer.window.pit, []
    request = ShiftReport(pit.books.shifts(limit=2)[1].id, every_round=True)

    def again():
        Job(
            dealer.window,
            prepare,
            pit.path,
            request,
            "a4",
            done=lambda result: (made.append(len(result[1])), again()),
        )

    again()
    return made


def latency(dealer, baseline, keys):
    times = {"key": [], "baseline": []}
    for _ in range(100):
        dealer.key()
    for _block in range(keys // 20):
        times["key"] += [dealer.key() for _ in range(20)]
        times["baseline"] += [baseline.key() for _ in range(20)]
    return {name: summary(seconds) for name, seconds in times.items()}


def main(what, path, count, on_a_box=3):
    app, path, count = QApplication([]), Path(path), int(count)
    dealer = Dealer(path, partial(full_table, on_a_box=int(on_a_box)))
    made = keep_reporting(dealer) if what == "reporting" else []
    figures = latency(dealer, Baseline(path.parent), count) | {"reports": len(made)}
    print(json.dumps(figures))
    dealer.window.close()
    app.quit()


if __name__ == "__main__":
    main(*sys.argv[1:])
