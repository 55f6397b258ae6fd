"""The link between any reader and the window."""

from threading import Thread

import pytest
from PySide6.QtWidgets import QWidget

from tablemgr.readers.messages import CardRead, ReaderState
from tablemgr.readers.settings import ReaderSettings
from tablemgr_ui.readers import link
from tablemgr_ui.readers.kinds import KINDS, ReaderParts
from tests.ui.driving import PATIENCE, keypad

SEVEN = CardRead("7s", "serial")


class Pretend:
    places_cards = True

    def __init__(self, session, settings, tell):
        self.tell = tell

    def close(self):
        pass


@pytest.fixture
def reader(window, monkeypatch):
    monkeypatch.setitem(KINDS, "serial", ReaderParts("pretend"))
    monkeypatch.setattr(link, "imported", lambda _name: Pretend)
    window.session.reader.use(ReaderSettings("serial"))
    return window.session.reader


def send(qtbot, reader, message):
    with qtbot.waitSignal(reader.told, timeout=PATIENCE):
        Thread(target=reader.reader.tell, args=(message,)).start()


def test_a_trial_sees_cards_that_are_not_offered_to_the_table(qtbot, reader):
    seen, offered = [], []
    reader.for_table.connect(seen.append)
    reader.offered.connect(offered.append)
    send(qtbot, reader, SEVEN)
    reader.reader.places_cards = False
    send(qtbot, reader, SEVEN)
    assert (seen, offered, reader.state) == ([SEVEN, SEVEN], [SEVEN], ReaderState("ready"))


def test_a_screen_borrows_cards_only_on_show_and_between_rounds(qtbot, window, reader):
    borrowed, offered, screen = [], [], QWidget(window)
    reader.offered.connect(offered.append)
    reader.borrow(screen, borrowed.append)
    screen.show()
    send(qtbot, reader, SEVEN)
    assert (len(borrowed), len(offered)) == (1, 0)
    screen.hide()
    send(qtbot, reader, SEVEN)
    screen.show()
    keypad(window, "1 10e e")
    send(qtbot, reader, SEVEN)
    assert (len(borrowed), len(offered)) == (1, 2)
