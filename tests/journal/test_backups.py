import shutil
import sqlite3
import threading
from collections import namedtuple
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
from click.testing import CliRunner

from tablemgr import backups
from tablemgr.backups import BackupPlan
from tablemgr.cli import tablemgr
from tablemgr.errors import Refusal
from tablemgr.games.commands import Shuffle
from tablemgr.journal import backups as copying
from tablemgr.journal import chain, errors, files, migrations, schema
from tablemgr.pit.gateway import Pit
from tablemgr.store.books import Books
from tablemgr.training.progress.store import ProgressStore
from tests.pit.helpers import OPENER, PIN, WIN, deal, new_pit, table_id


@pytest.fixture
def pit(tmp_path):
    with new_pit(tmp_path / "records.db") as pit:
        deal(pit.open_shift(table_id(pit), OPENER), WIN, {1: 20_00})
        ProgressStore(pit.path).set_pass_mark(77, pit.access.user)
        yield pit


def run(*arguments):
    return CliRunner().invoke(tablemgr, list(map(str, arguments)))


def alter(path):
    with closing(sqlite3.connect(path, isolation_level=None)) as outside:
        for (name,) in outside.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'").fetchall():
            outside.execute(f"DROP TRIGGER {name}")
        outside.execute("UPDATE entries SET at = at + 1 WHERE sequence = 3")


def test_a_backup_is_restored_with_its_training_file_and_dealt_on(pit, tmp_path):
    backup, restored = tmp_path / "stick" / "Casinò #1.bak", tmp_path / "spare" / "new.db"
    assert run("backup", "--database", pit.path, "--output", backup).exit_code == 0
    seal = pit.books.seal()
    deal(pit.shift_at(table_id(pit)), WIN)
    assert run("restore", backup, "--database", restored).exit_code == 0
    assert ProgressStore(restored).pass_mark() == 77
    with Pit.open(restored) as spare:
        spare.books.check_seal(seal)
        spare.access.sign_in(pit.access.user.id, PIN)
        deal(spare.shift_at(table_id(spare)), WIN)
        places = [
            {(entry.stream, entry.sequence): entry.hash for entry in chain.everything(each.books.database)}
            for each in (pit, spare)
        ]
    shared = places[0].keys() & places[1].keys()
    assert shared and all(places[0][place] == places[1][place] for place in shared)


def test_backups_taken_while_keys_are_saved_are_whole(pit, tmp_path):
    shift, copies = pit.shift_at(table_id(pit)), []
    thread = threading.Thread(
        target=lambda: copies.extend(copying.take(pit.path, tmp_path / f"{n}.db") for n in range(5))
    )
    thread.start()
    for _round in range(30):
        shift.table.play(Shuffle())
        deal(shift, WIN)
    thread.join()
    assert [copy.trouble for copy in copies] == [""] * 5
    for copy in copies:
        with Books.open(copy.path) as books:
            settled = [keyed for keyed in books.keyed_rounds(shift.id) if keyed.result]
            assert books.account(shift.id).game == -20_00 * len(settled)


@pytest.mark.parametrize(
    "name", ["records.db", "records.db-journal", "records.training.db", "records.db.lock"]
)
def test_a_backup_never_takes_the_name_of_a_stations_file(pit, tmp_path, name):
    result = run("backup", "--database", pit.path, "--output", tmp_path / name)
    assert (result.exit_code, "already exists" in result.output) == (1, True)


@pytest.mark.parametrize("name", ["old.db", "old.db-wal"])
def test_restoring_overwrites_nothing(pit, tmp_path, name):
    backup = copying.take(pit.path, tmp_path / "copy.db").path
    (tmp_path / name).write_text("the only copy")
    result = run("restore", backup, "--database", tmp_path / "old.db")
    assert (result.exit_code, "was not changed" in result.output) == (1, True)
    assert [path.read_text() for path in tmp_path.glob("old*")] == ["the only copy"]


def test_restoring_keeps_a_training_file_that_survived(pit, tmp_path):
    backup = copying.take(pit.path, tmp_path / "copy.db").path
    ProgressStore(tmp_path / "new.db").set_pass_mark(55, pit.access.user)
    assert "training file was left out" in copying.restore(backup, tmp_path / "new.db").trouble
    assert ProgressStore(tmp_path / "new.db").pass_mark() == 55


@pytest.mark.parametrize(
    "spoil",
    [alter, lambda path: path.write_bytes(path.read_bytes()[:20_000]), lambda path: path.write_text("a,b")],
)
def test_a_spoilt_backup_is_not_restored(pit, tmp_path, spoil):
    backup = copying.take(pit.path, tmp_path / "copy.db").path
    spoil(backup)
    with pytest.raises(errors.StoreError, match=r"copy\.db"):
        copying.restore(backup, tmp_path / "new.db")
    assert not list(tmp_path.glob("new.db")) + list(tmp_path.glob("*.part"))


def test_a_damaged_training_file_does_not_cost_the_records_their_backup(pit, tmp_path):
    copying.training_file(pit.path).write_text("scribble" * 100)
    copied = copying.take(pit.path, tmp_path / "copy.db")
    assert "records.training.db" in copied.trouble
    with Books.open(copied.path) as books:
        assert books.seal() == pit.books.seal()


def test_a_backup_leaves_room_for_the_table(pit, tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: namedtuple("usage", "free")(50_000_000))
    with pytest.raises(copying.NoRoom):
        copying.take(pit.path, tmp_path / "copy.db")


def test_backups_of_any_names_each_keep_their_own_training_file(pit, tmp_path):
    names = ["pit.2026-12-25", "pit.2026-12-26", "pit", "pit.db", "pit.DB2", "records.backup"]
    for mark, name in enumerate(names, 60):
        ProgressStore(pit.path).set_pass_mark(mark, pit.access.user)
        assert run("backup", "--database", pit.path, "--output", tmp_path / name).exit_code == 0
    for mark, name in enumerate(names, 60):
        assert run("restore", tmp_path / name, "--database", tmp_path / f"{mark}.db").exit_code == 0
        assert ProgressStore(tmp_path / f"{mark}.db").pass_mark() == mark


def test_a_backup_named_as_the_first_release_did_restores_whole(pit, tmp_path):
    copied = copying.take(pit.path, tmp_path / "old" / "pit.2026-12-25")
    copied.training.rename(tmp_path / "old" / "pit.training.db")
    ProgressStore(pit.path).set_pass_mark(90, pit.access.user)
    newer = copying.take(pit.path, tmp_path / "old" / "pit.db")
    for backup, mark in ((copied, 77), (newer, 90)):
        assert ProgressStore(copying.restore(backup.path, tmp_path / f"{mark}.db").path).pass_mark() == mark


@pytest.mark.parametrize("exists", [False, True])
def test_an_output_folder_gets_a_dated_backup_that_rotation_leaves(pit, tmp_path, exists):
    folder = tmp_path / "backups"
    if exists:
        folder.mkdir()
    assert (
        run("backup", "--database", pit.path, "--output", folder if exists else f"{folder}/").exit_code == 0
    )
    (backup,) = folder.glob("records-*Z.db")
    backups.back_up(pit.path, BackupPlan(keep=1))
    assert copying.restore(backup, tmp_path / "new.db").training


def test_an_old_backup_that_cannot_be_deleted_does_not_fail_the_new_one(pit):
    plan = BackupPlan(keep=1)
    held = backups.back_up(pit.path, plan).copied
    held.path.unlink()
    held.path.mkdir()  # no system will unlink this
    backups.back_up(pit.path, plan)
    assert backups.back_up(pit.path, plan).copied.trouble == ""
    assert [backup.serial for backup in kept(pit, plan)] == [3, 1]
    assert held.training.exists()


def kept(pit, plan):
    return backups.listed(pit.path, pit.books.database.fact("station"), plan)


def test_rotation_keeps_the_newest_and_one_a_month_even_when_the_clock_goes_back(pit, tmp_path):
    plan, start, folder = BackupPlan(keep=2), datetime(2026, 1, 29, tzinfo=UTC), tmp_path / "backups"
    folder.mkdir()
    others = [folder / "records-OTHER1-00001-20200101T000000Z.db", folder / "notes.part"]
    for path in others:
        path.write_text("not ours")
    for days in (0, 1, 5, 6, 9, 7, 8):
        backups.back_up(pit.path, plan, start + timedelta(days))
    assert [backup.serial for backup in kept(pit, plan)] == [7, 6, 2]
    assert len(list(folder.iterdir())) == 3 * 2 + len(others)


def test_a_copy_of_altered_records_never_displaces_a_good_one(pit):
    plan = BackupPlan(keep=1)
    backups.back_up(pit.path, plan)
    alter(pit.path)
    assert "altered" in backups.back_up(pit.path, plan).copied.trouble
    assert len(kept(pit, plan)) == 2


def test_a_chosen_folder_that_is_away_is_not_made(pit, tmp_path):
    with pytest.raises(Refusal, match="is not there"):
        backups.back_up(pit.path, BackupPlan(str(tmp_path / "unplugged")))
    assert not (tmp_path / "unplugged").exists()


def test_a_migration_that_keeps_failing_keeps_one_copy(pit, tmp_path, monkeypatch):
    pit.close()
    monkeypatch.setattr(schema, "FORMATS", (*schema.FORMATS, "next"))
    monkeypatch.setattr(migrations, "upgrade", lambda connection: 1 / 0)
    for _start in range(3):
        with pytest.raises(ZeroDivisionError):
            Pit.open(pit.path)
    (backup,) = tmp_path.glob("*.backup")
    assert copying.restore(backup, tmp_path / "before.db").path.exists()


def test_an_earlier_copy_that_cannot_be_deleted_does_not_stop_a_migration(pit, tmp_path, monkeypatch):
    pit.close()
    (tmp_path / f"{pit.path.name}.format-{schema.FORMATS[-1]}-HELD.backup").mkdir()
    monkeypatch.setattr(schema, "FORMATS", (*schema.FORMATS, "next"))
    migrated = []
    monkeypatch.setattr(migrations, "upgrade", migrated.append)
    files.open_to_write(pit.path, lambda _database: None).close()
    assert len(migrated) == 1
