import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from tablemgr.cli import tablemgr
from tablemgr.journal import files
from tests.pit.helpers import OPENER, WIN, deal, new_pit, table_id

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It fills one of Linux's own disks")


@pytest.fixture(scope="module")
def records(tmp_path_factory):
    """A folder with a closed file, and the same records as a crash would leave them."""
    folder = tmp_path_factory.mktemp("records")
    with new_pit(tmp_path_factory.mktemp("live") / "closed.db") as pit:
        deal(pit.open_shift(table_id(pit), OPENER), WIN, {1: 20_00})
        for ending in ("", "-wal"):
            shutil.copy(files.beside(pit.path, ending), folder / f"crashed.db{ending}")
    shutil.copy(pit.path, folder)
    return folder


@pytest.fixture
def full_disk(records, tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=4m", "tmpfs", disk], check=False).returncode:
        pytest.skip("This account may not mount a disk")
    try:
        shutil.copytree(records, disk, dirs_exist_ok=True)
        (disk / "filler").write_bytes(bytes(shutil.disk_usage(disk).free))
        yield disk
    finally:
        subprocess.run(["umount", "--lazy", disk], check=True)


@pytest.mark.parametrize("name", ["closed.db", "crashed.db"])
def test_records_on_a_full_disk_can_be_read_and_backed_up(full_disk, tmp_path, name):
    def run(*arguments):
        result = CliRunner().invoke(tablemgr, ["--database", str(full_disk / name), *map(str, arguments)])
        assert (result.exit_code, result.stderr) == (0, "")
        return result.stdout

    assert "Rounds settled again: 1." in run("verify")
    assert "bet 1" in run("export")
    run("report", "--kind", "exceptions", "--output", tmp_path / "report.xlsx")
    run("backup", "--output", tmp_path / "backup.db")
    assert "Rounds settled again: 1." in run("verify", "--database", tmp_path / "backup.db")


@pytest.mark.parametrize("command", ["export", "--help"])
def test_output_to_a_full_disk_ends_in_one_line(records, command):
    with Path("/dev/full").open("wb") as full:
        arguments = [sys.executable, "-m", "tablemgr", "--database", records / "closed.db", command]
        result = subprocess.run(arguments, stdout=full, stderr=subprocess.PIPE, text=True, check=False)
    assert result.returncode == 1
    assert result.stderr.startswith("The disk is full") and result.stderr.count("\n") == 1
