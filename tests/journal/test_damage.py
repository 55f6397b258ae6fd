import pytest
from click.testing import CliRunner

from tablemgr.cli import tablemgr
from tablemgr.pit.gateway import Pit
from tablemgr.review import export
from tests.journal.flipping import FAULTS, WHOLE, damaged, try_commands
from tests.journal.helpers import outside


def run(path, *arguments):
    return CliRunner().invoke(tablemgr, [*arguments, "--database", str(path)], catch_exceptions=False)


def test_the_whole_file_passes(tmp_path):
    assert try_commands(WHOLE, tmp_path) == (True, True)


@pytest.mark.parametrize("name", sorted(FAULTS))
def test_a_known_fault_is_not_called_sound(name, tmp_path):
    assert try_commands(FAULTS[name], tmp_path) == (name == "flip-rules", False)


@pytest.mark.parametrize("seed", range(12))
def test_a_flipped_or_cut_file_gives_no_traceback_and_verify_and_backup_agree(seed, tmp_path):
    try_commands(damaged(seed), tmp_path)


def test_a_header_that_only_forbids_writing_is_mended_by_a_backup(tmp_path):
    assert try_commands(WHOLE[:18] + b"\x06" + WHOLE[19:], tmp_path) == (True, True)
    Pit.open(tmp_path / "backup.db").close()


def test_an_export_of_altered_entries_says_so(tmp_path):
    (path := tmp_path / "records.db").write_bytes(FAULTS["flip-rules"])
    result = run(path, "export")
    assert result.exit_code == 1 and "tablemgr verify" in result.stderr


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE staff SET active = 2",
        "UPDATE staff SET name = CAST(x'ff' AS TEXT)",
        "UPDATE staff SET pin_hash = x'00'",
        "UPDATE facts SET value = 'ANOTHER' WHERE name = 'stream'",
        "DELETE FROM streams",
        "ALTER TABLE wagers RENAME COLUMN net TO nut",
        "UPDATE sqlite_master SET sql = replace(sql, 'name TEXT', 'name TEXU') WHERE name = 'players'",
    ],
)
def test_damage_outside_the_chain_is_found(path, statement):
    outside(path, "PRAGMA writable_schema = ON", statement)
    result = run(path, "verify")
    assert result.exit_code == 1 and "is damaged" in result.stderr


def test_an_unforeseen_error_is_blamed_on_the_records_only_if_they_are_unsound(path, monkeypatch):
    monkeypatch.setattr(export, "shift_in_notation", lambda books, shift: {}["bug"])
    with pytest.raises(KeyError):
        run(path, "export")
    outside(path, "UPDATE wagers SET net = 1")
    assert "is damaged" in run(path, "export").stderr
