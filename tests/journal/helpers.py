import sqlite3
from contextlib import closing

from tests.pit.helpers import PIN, table_id


def outside(path, *statements):
    """What somebody with an SQLite shell might do."""
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return [connection.execute(statement).fetchall() for statement in statements][-1]


def unguarded(path, *statements):
    outside(
        path, *(f"DROP TRIGGER entries_no_{name}" for name in ("update", "delete", "replace")), *statements
    )


def resume(pit):
    pit.access.sign_in(pit.books.staff()[0].id, PIN)
    return pit.shift_at(table_id(pit))
