import gc
import weakref

import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tablemgr_ui.system import garbage
from tests.benchmarks.keying import full_table
from tests.ui.driving import console, keypad


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.fixture
def collector(window):
    yield garbage.GarbageCollector(window)
    gc.unfreeze()


def cycles(count):
    """Makes that many, and gives a weak reference to one."""
    made = [Cycle() for _ in range(count)]
    return weakref.ref(made[0])


def pause(collector, times=1):
    for _ in range(times):
        collector.timeout.emit()


def test_new_garbage_goes_in_a_pause(collector):
    left = cycles(garbage.WORTH_COLLECTING + 1000)
    assert left() and collector.isActive() and not gc.isenabled()
    pause(collector)
    assert not left()


@pytest.mark.parametrize("touch", [False, True])
def test_a_key_or_a_touch_begins_the_pause_again(window, collector, touch):
    collector.stop()
    if touch:
        QTest.mouseClick(window.windowHandle(), Qt.MouseButton.LeftButton, pos=QPoint(1, 1))
    else:
        QTest.keyClick(window.windowHandle(), "1")
    assert collector.isActive()


def test_old_garbage_waits_for_a_long_pause(window, collector):
    kept = Cycle()
    left = weakref.ref(kept)
    gc.collect(1)
    del kept
    pause(collector, garbage.LONG_PAUSE - 1)
    QTest.keyClick(window.windowHandle(), "1")
    pause(collector, garbage.LONG_PAUSE - 1)
    assert left()
    pause(collector)
    assert not left()


def test_dealing_makes_no_cycles_so_memory_needs_no_pause(window):
    session = window.session
    for number in range(21):
        session.pit.players.add(f"Player {number}", "")
    keys = full_table(session.shift, session.pit)

    def deal(rounds):
        last = session.shift.table.number + rounds
        while session.shift.table.number < last:
            keypad(window, next(keys))
            QApplication.processEvents()
            assert not console(window).showing.refusal
        keypad(window, "1 20e - * - 1 1e 0")  # a bet, undo, redo and two refusals
        for timer in window.findChildren(QTimer):  # the top bar's badges and the like, which tick meanwhile
            if timer.isActive() and not timer.isSingleShot():
                timer.timeout.emit()
        session.shift.float.fill_due()

    deal(1)  # statements are compiled, and modules imported, only once
    gc.collect()
    deal(2)
    gc.set_debug(gc.DEBUG_SAVEALL)
    gc.collect()
    gc.set_debug(0)
    found, gc.garbage[:] = [repr(each)[:100] for each in gc.garbage], []
    assert found == []
