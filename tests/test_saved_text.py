import pytest

from tablemgr import backups, home
from tablemgr_ui.system import preferences


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_settings_files_read_alike_however_an_editor_saved_them(encoding, tmp_path):
    (tmp_path / "pit.backups.json").write_bytes('{\r\n"folder": "/Casinò"}\r\n'.encode(encoding))
    (home.settings_folder() / "station.json").write_bytes('{\r\n"table": "è"}\r\n'.encode(encoding))
    assert backups.load_plan(tmp_path / "pit.db").folder == "/Casinò"
    assert preferences.load().table == "è"
