"""The program itself, on an X server of its own, with the key events of a real keypad."""

import os
import shutil
import subprocess
import sys
import time

import pytest

from tablemgr.store.books import Books
from tests.pit.helpers import PIN

pytestmark = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")) and os.environ.get("CI") != "true",
    reason="needs Xvfb and xdotool",
)

_SIGNS = {"e": "Enter", "+": "Add", "/": "Divide", "*": "Multiply", "-": "Subtract", ".": "Decimal"}
_NUM_LOCK_OFF = ("Insert", "End", "Down", "Next", "Left", "Begin", "Right", "Home", "Up", "Prior")


class Station:
    def __init__(self, display, records, server):
        self.records, self.server = records, server
        self.environment = {**os.environ, "DISPLAY": display, "QT_QPA_PLATFORM": "xcb"}
        self.process = None

    def xdotool(self, *words):
        command = ["xdotool", *words]
        return subprocess.run(
            command, env=self.environment, check=True, capture_output=True, timeout=60
        ).stdout

    def start(self):
        command = [sys.executable, "-m", "tablemgr", "--database", str(self.records)]
        self.process = subprocess.Popen(command, env=self.environment)
        found = self.xdotool(
            "search", "--sync", "--onlyvisible", "--all", "--pid", str(self.process.pid), "--name", "BJ 1"
        )
        self.xdotool("windowfocus", "--sync", found.split()[0])
        self.keypad(PIN + "e")

    def keypad(self, keys, *, num_lock=True):
        """With no pause between keys, so that they outrun the paint."""
        names = _SIGNS if num_lock else _SIGNS | dict(zip("0123456789", _NUM_LOCK_OFF, strict=True))
        self.xdotool("key", "--delay", "0", *(f"KP_{names.get(key, key)}" for key in keys.replace(" ", "")))

    def wait_for(self, wanted):
        deadline = time.monotonic() + 30
        while True:
            with Books.open(self.records) as books:
                keyed = next(books.keyed_rounds(books.find_shift("last").id))
            if wanted(keyed):
                return keyed
            assert time.monotonic() < deadline, keyed.script
            time.sleep(0.05)

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()


@pytest.fixture
def station(records):
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1366x768x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        station = Station(f":{server.stdout.readline().strip()}", records, server.pid)
        yield station
        station.kill()
        server.terminate()


def test_a_round_survives_a_kill_in_mid_split(station):
    station.start()
    station.keypad("1 20e 1*5e 4 12.5e e  1 8 6 0 8  e  / 9 - 3")
    station.wait_for(lambda keyed: getattr(keyed.script[-1] if keyed.script else None, "card", "") == "3")
    station.kill()

    station.start()
    station.keypad("+ 0 e  9 e  0 7", num_lock=False)
    keyed = station.wait_for(lambda keyed: keyed.result)
    assert [" ".join(hand.cards) for hand in keyed.result.hands if hand.cards[0] == "8"] == ["8 3 X", "8 9"]
    with Books.open(station.records) as books:
        # Blackjack 30, Bonus 90, the doubled hand 25 and the other 12.50.
        assert books.account(books.find_shift("last").id).game == -157_50


def test_a_held_key_is_one_key_on_a_busy_computer_and_a_double_stroke_is_two(station):
    station.start()
    station.keypad("".join(f"{box} 100e" for box in range(1, 8)) + "e")
    station.wait_for(lambda keyed: len(keyed.script) == 8)
    # On one core with the window and the X server, a repeat's release often arrives ahead of its press.
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as busy:
        try:
            for process in (busy.pid, station.process.pid, station.server):
                os.sched_setaffinity(process, {min(os.sched_getaffinity(0))})
            for digit in "2345":
                station.xdotool("keydown", f"KP_{digit}", "sleep", "1.5", "keyup", f"KP_{digit}")
        finally:
            busy.kill()
    station.keypad("00 9")
    keyed = station.wait_for(lambda keyed: len(keyed.script) >= 15)
    assert [command.card for command in keyed.script[8:]] == list("2345XX9")
    assert {bet.amount for bet in keyed.state.bets.values()} == {100_00}
