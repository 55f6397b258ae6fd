"""The journal's promises, on a station's SQLite file and on a PostgreSQL server."""

import sqlite3

import psycopg
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from tablemgr.errors import Unreadable
from tablemgr.journal import chain, migrations, schema
from tablemgr.journal.errors import BrokenSeal
from tablemgr.pit.gateway import Pit
from tablemgr.store import derived
from tablemgr.store.books import Books
from tests.journal.helpers import outside, resume
from tests.pit.helpers import deal

COLUMNS = "at, keyed_by, shift, '{}', hash FROM entries WHERE sequence = 3"


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE entries SET payload = '{}' WHERE sequence = 3",
        "DELETE FROM entries WHERE sequence = 3",
        "DELETE FROM entries",
        f"INSERT INTO entries SELECT 1000, stream, sequence, {COLUMNS} "
        "ON CONFLICT (stream, sequence) DO UPDATE SET payload = '{}'",
    ],
)
def test_the_migrated_database_itself_refuses_to_change_entries(store, statement):
    with pytest.raises((sqlite3.IntegrityError, psycopg.errors.RaiseException), match="cannot be changed"):
        store.outside(statement)


def test_postgresql_refuses_to_truncate_entries(postgres, server_database):
    with pytest.raises(psycopg.errors.RaiseException, match="cannot be changed"):
        postgres.sql(server_database, "TRUNCATE entries")


@pytest.mark.parametrize(
    "statement",
    [
        f"INSERT OR REPLACE INTO entries SELECT NULL, stream, sequence, {COLUMNS}",
        f"INSERT OR REPLACE INTO entries SELECT arrival, 'other', 1, {COLUMNS}",
    ],
)
def test_sqlite_refuses_to_replace_entries(path, statement):
    with pytest.raises(sqlite3.IntegrityError, match="cannot be changed"):
        outside(path, statement)


def test_the_migrations_make_the_schema_that_the_code_expects(store):
    revisions = ScriptDirectory.from_config(migrations.configuration()).walk_revisions()
    assert tuple(each.revision for each in revisions)[::-1] == schema.FORMATS
    with Books.open(store.source) as books, books.snapshot() as connection:
        only_on_a_server = {"include_name": lambda name, *_: name not in ("entries_of_shift", "training")}
        context = MigrationContext.configure(connection, opts=only_on_a_server)
        assert compare_metadata(context, [schema.metadata, derived.metadata]) == []


def test_the_hash_is_the_same_in_every_release():
    assert (
        chain.link(b"", "S", 1, 2, "K", "", '{"type":"é"}').hex()[:32] == "6f103b48fdacd83d2a543718c9e3657c"
    )


@pytest.mark.parametrize(
    ("statement", "first_bad"),
    [
        ("UPDATE entries SET payload = replace(payload, '2000', '9000') WHERE sequence = 9", 9),
        ("UPDATE entries SET keyed_by = 'X' WHERE sequence = 5", 5),
        ("UPDATE entries SET at = at + 1 WHERE sequence = 5", 5),
        ("UPDATE entries SET shift = '' WHERE sequence = 10", 10),
        ("DELETE FROM entries WHERE sequence = 5", 6),
        ("UPDATE entries SET arrival = 1000 WHERE sequence = 5", 6),
    ],
)
def test_tampering_breaks_the_chain(store, statement, first_bad):
    store.unguarded(statement)
    with Books.open(store.source) as books:
        assert chain.first_break(books.database).sequence == first_bad


def test_a_seal_holds_as_the_records_grow_and_however_it_is_typed(store):
    with Pit.open(store.path) as pit, Books.open(store.source) as books:
        shift_id = books.find_shift("last").id
        seal = books.seal([shift_id])
        shift = resume(pit)
        store.send(pit)
        assert books.seal([shift_id]) == seal
        deal(shift, "Q")
        store.send(pit)
        assert books.seal([shift_id]) != seal
        assert len(seal) < 32
        for typed in (seal, f" {seal.lower()}\n", seal.replace("-", " ").replace("0", "O")):
            books.check_seal(typed)
        with pytest.raises(BrokenSeal, match="mistyped"):
            books.check_seal(seal[:-1] + ("A" if seal[-1] != "A" else "B"))
        with pytest.raises(Unreadable):
            books.check_seal(seal[:-5])


def test_a_seal_shows_a_cut_off_tail(store):
    with Books.open(store.source) as books:
        seal = books.seal()
    store.unguarded("DELETE FROM entries WHERE sequence > 16")
    with Books.open(store.source) as books, pytest.raises(BrokenSeal, match="not in these records"):
        assert chain.first_break(books.database) is None
        books.check_seal(seal)


def test_a_seal_shows_a_history_rehashed_from_scratch(store):
    with Books.open(store.source) as books:
        seal, entries = books.seal(), list(chain.everything(books.database))
    forged, digest = [], b""
    for entry in entries:
        digest = chain.link(digest, *entry._replace(keyed_by="X")[1:7])
        forged.append(
            f"UPDATE entries SET keyed_by = 'X', hash = {store.blob(digest)} WHERE arrival = {entry.arrival}"
        )
    store.unguarded(*forged)
    with Books.open(store.source) as books, pytest.raises(BrokenSeal, match="rewritten"):
        assert chain.first_break(books.database) is None
        books.check_seal(seal)
