"""The window's first start on the files of release 0.1.0."""

import json
import sqlite3
from contextlib import closing

import pytest

from tablemgr import backups, home
from tablemgr.journal.writer import station_lock
from tablemgr.server.setting_up import set_up
from tablemgr_ui.system import preferences
from tests.formats.test_upgrading import old_file, server_template  # noqa: F401
from tests.ui.driving import PATIENCE, keypad, sign_in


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
        qtbot.waitUntil(lambda: window.failed, timeout=PATIENCE)
    assert "Another copy of tablemgr" in window.content.text.text()
    keypad(window, "e")
    qtbot.waitUntil(lambda: window.session is not None, timeout=PATIENCE)
    sign_in(window)
    keypad(window, "0 e 0 e e 0 0")
    assert window.pit.books.account(window.session.shift.id).game == -85_00

    badge, link = window.content.server, window.session.server
    link.use(server)
    qtbot.waitUntil(lambda: badge.text().startswith("⚠ Server not upgraded: "), timeout=PATIENCE)
    set_up(owner)
    link.use(server)  # spares the wait between two tries
    qtbot.waitUntil(lambda: badge.text() == "✓ Server" and not link.waiting, timeout=PATIENCE)


def test_the_settings_files_are_kept(tmp_path):
    home.settings_folder().mkdir(parents=True, exist_ok=True)
    (home.settings_folder() / "station.json").write_text(
        '{"palette": "light", "text_scale": 1.3, "sounds": false, "full_screen": true, "table": "T"}'
    )
    assert preferences.load() == preferences.Preferences("light", 1.3, False, True, "T")
    plan = {"folder": str(tmp_path), "keep": 3, "covered": 2, "station": "S"}
    (tmp_path / "records.backups.json").write_text(json.dumps(plan))
    assert backups.load_plan(tmp_path / "records.db") == backups.BackupPlan(str(tmp_path), 3, 2, "S")
