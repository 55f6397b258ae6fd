import pytest

from tablemgr import backups, home
from tablemgr.server import receipts
from tablemgr_ui.system import preferences


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_settings_files_read_alike_however_an_editor_saved_them(encoding, tmp_path):
    (tmp_path / "pit.backups.json").write_bytes('{\r\n"folder": "/Casinò"}\r\n'.encode(encoding))
    (tmp_path / "pit.db.sent").write_bytes('{"stream": 7}'.encode(encoding))
    (home.settings_folder() / "station.json").write_bytes('{\r\n"table": "è"}\r\n'.encode(encoding))
    assert backups.load_plan(tmp_path / "pit.db").folder == "/Casinò"
    assert receipts.load(tmp_path / "pit.db") == {"stream": 7}
    assert preferences.load().table == "è"


@pytest.mark.parametrize("data", [b"", b"{", b'{"keep": "ten"}', b'{"folder": "/\x81"}', b"\0" * 40])
def test_an_unreadable_file_gives_the_defaults_and_is_logged(data, tmp_path, caplog):
    (tmp_path / "pit.backups.json").write_bytes(data)
    assert backups.load_plan(tmp_path / "pit.db") == backups.BackupPlan()
    assert "pit.backups.json" in caplog.text
