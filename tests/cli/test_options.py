import subprocess
import sys

import pytest
from click.testing import CliRunner

from tablemgr.cli import tablemgr
from tests.pit.helpers import new_pit


@pytest.mark.parametrize("command", ["", "verify", "export", "demo", "recover-pin", "backup --output copy"])
def test_an_empty_path_is_refused(command):
    result = CliRunner().invoke(tablemgr, [*command.split(), "--database", ""])
    assert result.exit_code == 2 and "'--database': It is empty." in result.stderr


@pytest.mark.parametrize("path", ["~nobody-at-all/records.db", "/", "x" * 300])
def test_a_path_that_cannot_hold_records_is_named(path):
    result = CliRunner().invoke(tablemgr, ["verify", "--database", path], catch_exceptions=False)
    assert result.exit_code == 1 and path.split("/")[0] in result.stderr


def test_a_backups_name_may_begin_with_a_tilde(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    new_pit(tmp_path / "pit.db").close()
    for command in ("backup --database pit.db --output ~pit-copy", "restore ~pit-copy --database again.db"):
        assert CliRunner().invoke(tablemgr, command.split(), catch_exceptions=False).exit_code == 0
    assert (tmp_path / "~pit-copy").exists() and (tmp_path / "again.db").exists()


@pytest.mark.parametrize("command", ["settle", "verify --database", "restore"])
def test_a_tilde_alone_is_the_users_folder(command, tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    assert str(tmp_path / "absent") in CliRunner().invoke(tablemgr, [*command.split(), "~/absent"]).stderr


def test_an_argument_arrives_as_it_was_typed(tmp_path):
    name = "ca$$h 100%% $PATH.txt"
    command = [sys.executable, "-m", "tablemgr", "settle", name]
    assert name in subprocess.run(command, capture_output=True, encoding="utf-8", cwd=tmp_path).stderr


@pytest.mark.parametrize("words", ["--reader COM3 demo", "demo --reader COM3"])
def test_the_sample_house_takes_a_reader_before_or_after_its_name(words, monkeypatch):
    opened = []
    monkeypatch.setattr("tablemgr.demo.building.holds_sample", lambda _path: True)
    monkeypatch.setattr("tablemgr.cli.demo.open_window", lambda *_given, reader: opened.append(reader))
    CliRunner().invoke(tablemgr, words.split(), catch_exceptions=False)
    assert opened == ["COM3"]
    assert "is not a port" in CliRunner().invoke(tablemgr, words.replace("COM3", "tcp://x").split()).stderr
