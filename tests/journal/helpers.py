import sqlite3
from contextlib import closing, contextmanager

from tablemgr.journal import files, guards, head_mark
from tablemgr.pit.gateway import Pit
from tablemgr.server.exchange import sync
from tests.pit.helpers import PIN, table_id


def outside(path, *statements):
    """What somebody with an SQLite shell might do."""
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return [connection.execute(statement).fetchall() for statement in statements][-1]


def unguarded(path, *statements):
    """The same, dropping the guards and putting them back."""
    dropping = (f"DROP TRIGGER entries_no_{name}" for name in ("update", "delete", "replace"))
    outside(path, *dropping, *statements, *guards.statements(on_server=False))


@contextmanager
def crashing(path, clock=None):
    """An open pit, whose files are left as a kill would leave them."""
    with Pit.open(path, clock) as pit:
        yield pit
        parts = [files.beside(path, ending) for ending in ("", "-wal", head_mark.ENDING)]
        left = {part: part.read_bytes() for part in parts}
    for part, content in left.items():
        part.write_bytes(content)


@contextmanager
def losing_the_log(path, clock=None):
    with crashing(path, clock) as pit:
        yield pit
    files.beside(path, "-wal").unlink()


def resume(pit):
    pit.access.sign_in(pit.books.staff()[0].id, PIN)
    return pit.shift_at(table_id(pit))


class OnFile:
    def __init__(self, path):
        self.path = self.source = path

    def outside(self, statement):
        outside(self.path, statement)

    def unguarded(self, *statements):
        unguarded(self.path, *statements)

    def blob(self, data):
        return f"x'{data.hex()}'"

    def send(self, pit):
        """The station's file is the store itself."""


class OnServer:
    def __init__(self, path, postgres, name):
        self.path, self.source, self._postgres, self._name = path, postgres.address(name), postgres, name

    def outside(self, statement):
        self._postgres.sql(self._name, statement)

    def unguarded(self, *statements):
        self.outside("; ".join(["DROP TRIGGER entries_no_change ON entries", *statements]))

    def blob(self, data):
        return f"decode('{data.hex()}', 'hex')"

    def send(self, pit):
        sync(pit, self.source)
