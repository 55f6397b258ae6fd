"""The window's first start on the files of release 0.1.0."""

import sqlite3
from contextlib import closing

import pytest

from tablemgr.journal.writer import station_lock
from tablemgr.server.setting_up import set_up
from tests.formats.test_upgrading import old_file, server_template  # noqa: F401
from tests.ui.driving import keypad, sign_in


@pytest.fixture
def records(tmp_path, server):
    with closing(sqlite3.connect(path := old_file("pit-a.db", tmp_path))) as outside, outside:
        outside.execute("UPDATE facts SET value = ? WHERE name = 'server'", [server.url])
    return path


def test_a_station_upgraded_before_its_server_says_so_and_carries_on_at_the_same_card(
    qtbot, open_window, records, server, owner
):
    with station_lock(records):  # as if the older release were still open
        window = open_window(records)
        assert window.content.title.text() == "Bringing the records up to date"
        qtbot.waitUntil(lambda: window.failed, timeout=30_000)
    assert "Another copy of tablemgr" in window.content.text.text()
    keypad(window, "e")
    qtbot.waitUntil(lambda: window.session is not None, timeout=30_000)
    sign_in(window)
    keypad(window, "0 e 0 e e 0 0")
    assert window.pit.books.account(window.session.shift.id).game == -85_00

    badge, link = window.content.server, window.session.server
    link.use(server)
    qtbot.waitUntil(lambda: badge.text().startswith("⚠ Server not upgraded: "), timeout=30_000)
    set_up(owner)
    link.use(server)  # spares the wait between two tries
    qtbot.waitUntil(lambda: badge.text() == "✓ Server" and not link.waiting, timeout=30_000)
