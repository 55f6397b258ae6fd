import errno
import pickle
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import PureWindowsPath
from urllib.parse import unquote, urlsplit

import pytest

from tablemgr.journal import chain, database, errors, files, migrations, schema
from tablemgr.pit.gateway import Pit
from tablemgr.store.books import Books
from tests.journal.helpers import outside, resume, unguarded
from tests.pit.helpers import WIN, deal, derived_rows, table_id


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT", 0.01)


def another_program_s(path):
    path.unlink()
    outside(path, "CREATE TABLE entries (x)")


def cut_short(path):
    path.write_bytes(path.read_bytes()[:20_000])


def overwritten(path):
    whole = path.read_bytes()
    path.write_bytes(whole[:4096] + b"\xaa" * (len(whole) - 4096))


def newer(path):
    outside(path, "UPDATE alembic_version SET version_num = '9999'")


@pytest.mark.parametrize("opening", [Pit.open, Books.open])
@pytest.mark.parametrize(
    ("spoil", "error"),
    [
        (lambda path: path.write_text("round\nbet 1 Anna 10\n" * 50), errors.NotOurs),
        (lambda path: path.write_text("x"), errors.NotOurs),
        (another_program_s, errors.NotOurs),
        (cut_short, errors.Damaged),
        (overwritten, errors.Damaged),
        (lambda path: outside(path, "DROP TABLE staff"), errors.Damaged),
        (newer, errors.NewerFormat),
        (
            lambda path: outside(path, "UPDATE facts SET value = '999' WHERE name = 'derived'"),
            errors.NewerFormat,
        ),
    ],
)
def test_a_bad_file_gets_a_plain_message_and_is_left_untouched(path, opening, spoil, error):
    spoil(path)
    before = path.read_bytes()
    for _again in range(2):
        with pytest.raises(error, match=r"records\.db") as refused:
            opening(path)
    assert path.read_bytes() == before
    assert str(pickle.loads(pickle.dumps(refused.value))) == str(refused.value)


def test_a_crashed_file_of_a_newer_format_keeps_its_log(path, tmp_path):
    crashed = tmp_path / "crashed.db"
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
        parts = [shutil.copy(files.beside(path, end), files.beside(crashed, end)) for end in ("", "-wal")]
    before = [part.read_bytes() for part in parts]
    with pytest.raises(errors.NewerFormat):
        Pit.open(crashed)
    assert [part.read_bytes() for part in parts] == before


def test_nothing_is_chained_to_a_damaged_last_entry(path):
    unguarded(path, "UPDATE entries SET at = 0 WHERE arrival = (SELECT max(arrival) FROM entries)")
    with pytest.raises(errors.Damaged):
        Pit.open(path)


def test_a_read_only_file_can_be_read_but_not_dealt(path):
    path.chmod(0o444)
    before = path.read_bytes()
    with pytest.raises(errors.ReadOnly):
        Pit.open(path)
    with Books.open(path) as books:
        assert books.house().name == "Casinò"
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not let an open file be moved")
def test_a_key_is_refused_while_the_file_is_not_where_it_was(path):
    with Pit.open(path) as pit:
        shift = resume(pit)
        moved = path.rename(path.with_name("elsewhere.db"))
        with pytest.raises(errors.Moved):
            deal(shift, "Q")
        moved.rename(path)
        deal(shift, "Q s 8")
        assert pit.books.account(shift.id).game == -40_00


@pytest.mark.parametrize("payload", ["'{'", "CAST(x'ff' AS TEXT)", "replace(payload, '1', '2')"])
def test_damage_inside_the_open_round_is_named(path, payload):
    unguarded(path, f"UPDATE entries SET payload = {payload} WHERE sequence = 11")
    with Pit.open(path) as pit, pytest.raises(errors.Damaged):
        pit.shift_at(table_id(pit))


def test_a_wrong_path_is_named_and_reading_creates_nothing(tmp_path):
    with pytest.raises(errors.Missing):
        Books.open(tmp_path / "typo.db")
    assert list(tmp_path.iterdir()) == []
    for opening in (Pit.open, Books.open):
        with pytest.raises(errors.NotOurs):
            opening(tmp_path)
    (tmp_path / "file").write_text("")
    with pytest.raises(errors.StoreError):
        Pit.open(tmp_path / "file" / "records.db")


def test_an_empty_file_is_a_new_one_unless_a_log_was_left(tmp_path):
    (tmp_path / "a.db").touch()
    with Pit.open(tmp_path / "a.db") as pit:
        assert not pit.is_set_up
    (tmp_path / "b.db").touch()
    (tmp_path / "b.db-wal").write_bytes(b"the only copy")
    with pytest.raises(errors.Damaged):
        Pit.open(tmp_path / "b.db")
    assert (tmp_path / "b.db-wal").read_bytes() == b"the only copy"


def test_a_second_copy_cannot_deal_but_can_read_a_steady_view(path):
    with Pit.open(path) as pit, Books.open(path) as books:
        with pytest.raises(errors.InUse):
            Pit.open(path)
        shift = resume(pit)
        with books.snapshot():
            assert books.account(shift.id).game == -20_00
            deal(shift, "Q s 8")
            assert books.account(shift.id).game == -20_00
        assert books.account(shift.id).game == -40_00
        with pytest.raises(errors.ReadOnly):
            books.database.set_fact("station", "mine")


def test_a_key_is_refused_while_another_program_holds_the_lock(path):
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(errors.Locked):
            Pit.open(path)
        other.execute("ROLLBACK")
        with Pit.open(path) as pit:
            shift = resume(pit)
            state = shift.table.state
            other.execute("BEGIN IMMEDIATE")
            with pytest.raises(errors.Locked, match="nothing was saved"):
                deal(shift, "Q")
            assert shift.table.state is state
            other.execute("ROLLBACK")
            deal(shift, "Q s 8")
            assert chain.first_break(pit.books.database) is None


def test_a_full_disk_loses_nothing_and_play_goes_on_when_there_is_room(path):
    with Pit.open(path) as pit:
        shift, driver = resume(pit), pit.books.database.driver
        deal(shift, "Q s 8")
        driver.execute("PRAGMA max_page_count = 1")  # no more than it has
        with pytest.raises(errors.DiskFull, match="is full"):
            for word in WIN.split() * 20:
                before = shift.table.state, pit.books.seal(), derived_rows(pit.books.database)
                deal(shift, word)
        assert (shift.table.state, pit.books.seal(), derived_rows(pit.books.database)) == before
        driver.execute("PRAGMA max_page_count = 100000")
        deal(shift, word)
        state = shift.table.state
    with Pit.open(path) as pit:
        assert pit.shift_at(table_id(pit)).table.state == state
        assert chain.first_break(pit.books.database) is None


def test_the_writer_is_durable(path):
    with Pit.open(path) as pit:
        driver = pit.books.database.driver
        assert driver.execute("PRAGMA journal_mode").fetchone() == ("wal",)
        assert driver.execute("PRAGMA synchronous").fetchone() == (2,)


def test_a_backup_during_play_is_whole_and_never_forks_the_stream(path, tmp_path):
    target = tmp_path / "backups" / "copy.db"
    with Pit.open(path) as pit, Books.open(path) as books:
        deal(resume(pit), "Q s 8")
        files.backup(books.database, target)
        seal = pit.books.seal()
        with pytest.raises(errors.Exists):
            files.backup(pit.books.database, target)
    assert list(target.parent.iterdir()) == [target]
    with Pit.open(target) as pit:
        shift = resume(pit)
        deal(shift, WIN)
        assert pit.books.account(shift.id).game == -60_00
        assert chain.first_break(pit.books.database) is None
        pit.books.check_seal(seal)
        pit.books.check_seal(pit.books.seal())
    assert outside(target, "SELECT count(DISTINCT stream) FROM entries") == [(2,)]


def test_a_round_begun_before_a_backup_is_finished_on_the_copy(path, tmp_path):
    with Books.open(path) as books:
        files.backup(books.database, tmp_path / "copy.db")
    for word in ("Q", "s", "8"):
        with Pit.open(tmp_path / "copy.db") as pit:
            shift = resume(pit)
            deal(shift, word)
            seal = pit.books.seal([shift.id])
            assert seal == pit.books.seal()
    with Books.open(tmp_path / "copy.db") as books:
        assert [keyed.result.bank_net for keyed in books.keyed_rounds(shift.id)] == [-20_00, -20_00]


def test_a_migration_is_preceded_by_a_backup_and_a_failed_one_changes_nothing(path, monkeypatch):
    def failing(connection):
        connection.exec_driver_sql("DROP TABLE notes")
        raise RuntimeError

    monkeypatch.setattr(schema, "FORMATS", (*schema.FORMATS, "next"))
    monkeypatch.setattr(migrations, "upgrade", failing)
    with pytest.raises(errors.OlderFormat):
        Books.open(path)
    with pytest.raises(RuntimeError):
        Pit.open(path)
    (backup,) = path.parent.glob("*.backup")
    assert outside(backup, "SELECT * FROM entries") == outside(path, "SELECT * FROM entries")
    assert outside(path, "SELECT count(*) FROM notes") == [(0,)]


def test_opening_current_records_imports_nothing_slow(path):
    code = (
        "import sys, pathlib; from tablemgr.pit.gateway import Pit;"
        f"pit = Pit.open(pathlib.Path({str(path)!r})); pit.shift_at(pit.books.tables()[0].id);"
        "print({'alembic', 'argon2', 'PySide6', 'sqlalchemy.orm'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_closing_puts_every_entry_in_the_file_though_a_reader_has_it_open(path, tmp_path):
    with Pit.open(path) as pit:
        reader = Books.open(path)
        deal(resume(pit), "Q s 8")
        seal = pit.books.seal()
    with reader, Books.open(shutil.copy(path, tmp_path / "without its log.db")) as copy:
        assert copy.seal() == seal


def test_a_network_share_is_not_taken_for_a_host():
    share = PureWindowsPath(r"\\nas\pit backups\50% #1.db")
    uri = urlsplit(database.sqlite_uri(share, "mode=ro"))
    assert (uri.netloc, unquote(uri.path), uri.query) == ("", str(share), "mode=ro")


def test_any_name_opens(path):
    with Books.open(path.rename(path.with_name("50% #1 &mode=rw é.db"))) as books:
        assert books.house().name == "Casinò"


def test_a_file_that_windows_says_is_in_use_is_not_called_read_only(path):
    error = PermissionError(errno.EACCES, "The file is being used by another process")
    error.winerror = 32
    assert isinstance(errors.from_system(error, path), errors.HeldOpen)
