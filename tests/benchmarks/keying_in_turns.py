"""Runs a tree's own `keying` a hundred keys at a time, so that two trees can share the same minutes.

python PATH-OF-THIS-FILE DATABASE KEYS ROW

It prints an empty line when its turn is over, and waits for one. The figures are its last line.
"""

import json
import sys
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.benchmarks.keying import SIZE, Baseline, Dealer, latency

TURN = 100


def wait_for_turn():
    print(flush=True)
    sys.stdin.readline()


def click_through_window(target, *key, click=QTest.keyClick):
    """Sends a key the way a keyboard's comes. The release's `keying` sent it straight to the widget."""
    click(target if target.isWindowType() else target.window().windowHandle(), *key)


class BaselineThatWaits(Baseline):
    def key(self):
        seconds = super().key()
        if not self.keys % TURN:
            wait_for_turn()
        return seconds


def main(path, count, row):
    app, path = QApplication([]), Path(path)
    QTest.keyClick = click_through_window
    dealer, baseline = Dealer(path), BaselineThatWaits(path.parent)
    for window in (dealer.window, baseline):
        window.move(window.x(), int(row) * SIZE[1])  # a covered window would be cheaper to paint
    wait_for_turn()
    print(json.dumps(latency(dealer, baseline, int(count))))
    dealer.window.close()
    app.quit()


if __name__ == "__main__":
    main(*sys.argv[1:])
