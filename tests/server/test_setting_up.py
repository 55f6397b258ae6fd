"""Setting up a server that is not the usual one, or that needs migrating."""

import subprocess
from pathlib import Path

import pytest

from tablemgr.journal import migrations, schema
from tablemgr.server.joining import try_server
from tablemgr.server.setting_up import set_up
from tablemgr.store.books import Books
from tests.postgres import PASSWORDS, STATION
from tests.server.helpers import written
from tests.server.test_access import run


def test_stations_find_the_tables_in_a_schema_named_after_the_owner(postgres):
    postgres.sql(database := postgres.new_database(), "CREATE SCHEMA owner")
    for _again in range(2):
        set_up(postgres.address(database), STATION, PASSWORDS[STATION])
        assert "It holds no house yet." in try_server(postgres.address(database, STATION)).lines
    assert postgres.sql(database, "SELECT current_schema()", STATION) == [("owner",)]


@pytest.fixture
def migrated(monkeypatch):
    """Makes the server's format an old one. The list gains an item at each migration."""
    done = []
    monkeypatch.setattr(schema, "FORMATS", (*schema.FORMATS, "next"))
    monkeypatch.setattr(migrations, "upgrade", done.append)
    return done


def test_a_rebuild_of_the_derived_tables_needs_no_backup(first, postgres, server_database):
    postgres.sql(server_database, "UPDATE facts SET value = '1' WHERE name = 'derived'")
    assert run("server", "set-up", "--server", postgres.url(server_database)).exit_code == 0


def test_a_migration_is_refused_until_the_server_is_backed_up(
    first, postgres, server_database, migrated, tmp_path, monkeypatch
):
    command, dump = ("server", "set-up", "--server", postgres.url(server_database)), tmp_path / "pit.dump"
    (taken := tmp_path / "taken.dump").write_text("An earlier one")
    monkeypatch.setenv("PATH", str(tmp_path))
    without_program = run(*command, "--backup", dump)
    monkeypatch.setenv("PATH", str(Path(postgres.program("pg_dump")).parent))
    for refused, why in (
        (run(*command), "--backup FILE"),
        (without_program, "pg_dump"),
        (run(*command, "--backup", taken), "already exists"),
        (run(*command, "--backup", taken / "pit.dump"), "taken.dump"),
    ):
        assert refused.exit_code == 1 and why in refused.stderr
    assert (migrated, dump.exists(), taken.read_text()) == ([], False, "An earlier one")

    assert str(dump) in run(*command, "--backup", dump).stdout and len(migrated) == 1
    assert run(*command, "--backed-up").exit_code == 0 and len(migrated) == 2
    monkeypatch.undo()
    restore = [postgres.program("pg_restore"), "--dbname", postgres.url(restored := postgres.new_database())]
    subprocess.run([*restore, dump], check=True)
    with Books.open(postgres.address(restored)) as books:
        assert written(books) == written(first.books)
