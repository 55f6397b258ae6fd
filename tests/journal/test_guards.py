import pytest

from tablemgr.journal import backups
from tablemgr.review.verification import verify_file
from tablemgr.server.setting_up import set_up
from tests.journal.helpers import outside
from tests.postgres import STATION


@pytest.mark.parametrize(
    "statements",
    [
        ["DROP TRIGGER entries_no_replace"],
        [
            "DROP TRIGGER entries_no_delete",
            "CREATE TRIGGER entries_no_delete BEFORE DELETE ON entries BEGIN SELECT 1; END",
        ],
    ],
)
def test_a_files_dropped_guard_is_found_and_restoring_puts_it_back(path, tmp_path, statements):
    outside(path, *statements)
    assert verify_file(path).finding.kind == "guards"
    backups.restore(path, tmp_path / "restored.db")
    assert verify_file(tmp_path / "restored.db").finding is None


@pytest.mark.parametrize("store", ["postgresql"], indirect=True)
@pytest.mark.parametrize(
    "statement",
    [
        "DROP TRIGGER entries_no_change ON entries",
        "ALTER TABLE entries DISABLE TRIGGER entries_no_change",
        "CREATE OR REPLACE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql "
        "AS $$ BEGIN RETURN NULL; END $$",
        "CREATE OR REPLACE TRIGGER entries_no_change BEFORE DELETE ON entries "
        "EXECUTE FUNCTION refuse_change()",
    ],
)
def test_a_servers_dropped_guard_is_found_and_set_up_puts_it_back(store, statement):
    store.outside(statement)
    assert verify_file(store.source).finding.kind == "guards"
    set_up(store.source, STATION)
    assert verify_file(store.source).finding is None


@pytest.mark.parametrize("store", ["postgresql"], indirect=True)
def test_a_role_changed_on_a_server_is_found(store):
    store.outside("UPDATE staff SET role = 'dealer'")
    assert verify_file(store.source).finding.kind == "staff"
