from pathlib import Path

import pytest

from tablemgr import backups, home
from tablemgr.server import receipts
from tablemgr.settings_file import UnreadableSettings
from tablemgr_ui.system import preferences


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_settings_files_read_alike_however_an_editor_saved_them(encoding, tmp_path):
    folder = Path(tmp_path.anchor, "Casinò").as_posix()  # on Windows, a full path has a drive
    (tmp_path / "pit.backups.json").write_bytes(f'{{\r\n"folder": "{folder}"}}\r\n'.encode(encoding))
    (tmp_path / "pit.db.sent").write_bytes('{"stream": 7}'.encode(encoding))
    (home.settings_folder() / "station.json").write_bytes('{\r\n"table": "è"}\r\n'.encode(encoding))
    assert backups.load_plan(tmp_path / "pit.db").folder == folder
    assert receipts.load(tmp_path / "pit.db") == {"stream": 7}
    assert preferences.load().table == "è"


def test_a_number_in_quotes_is_that_number(tmp_path):
    (tmp_path / "pit.backups.json").write_text('{"keep": "25"}')
    assert backups.load_plan(tmp_path / "pit.db").keep == 25


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"{", "cut short"),
        (b"[25]", "not a list of settings"),
        (b'{\n"keep": 25,\n}', "just before line 3"),
        (b'{"keep": "ten"}', "“keep” has a value that is not allowed"),
        (b'{"keep": 0}', "Keep from 1 to 999"),
        (b'{"Keep": 25}', "no setting called “Keep”"),
        (b'{"folder": "stick"}', "full path"),
        (b'{"folder": "/\x81"}', "damaged"),
        (b"\0" * 40, "not plain text"),
    ],
)
def test_an_unusable_file_is_refused_with_its_cause(data, cause, tmp_path):
    (tmp_path / "pit.backups.json").write_bytes(data)
    with pytest.raises(UnreadableSettings, match=f"pit.backups.json.*{cause}"):
        backups.load_plan(tmp_path / "pit.db")
