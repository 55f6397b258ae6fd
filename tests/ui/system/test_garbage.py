import gc
import weakref

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from tablemgr_ui.system import garbage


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
