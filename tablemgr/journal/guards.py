"""Triggers with which the database itself refuses to change an entry.

Alembic's batch mode drops them: a migration that rebuilds `entries` must run `statements` again.
"""

from tablemgr.journal.database import Database

_REFUSAL = "journal entries cannot be changed"

_SQLITE = {
    f"entries_no_{name}": f"CREATE TRIGGER entries_no_{name} BEFORE {when} "
    f"BEGIN SELECT RAISE(ABORT, '{_REFUSAL}'); END"
    for name, when in {
        "update": "UPDATE ON entries",
        "delete": "DELETE ON entries",
        # INSERT OR REPLACE removes the row in its way without firing the delete trigger.
        "replace": """INSERT ON entries
            WHEN EXISTS (SELECT 1 FROM entries WHERE stream = NEW.stream AND sequence = NEW.sequence)
              OR EXISTS (SELECT 1 FROM entries WHERE arrival = NEW.arrival)""",
    }.items()
}

_FUNCTION = f" BEGIN RAISE EXCEPTION '{_REFUSAL}'; END "
_POSTGRESQL = [
    f"CREATE OR REPLACE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $${_FUNCTION}$$",
    "DROP TRIGGER IF EXISTS entries_no_change ON entries",
    """CREATE TRIGGER entries_no_change BEFORE UPDATE OR DELETE OR TRUNCATE ON entries
        FOR EACH STATEMENT EXECUTE FUNCTION refuse_change()""",
]
# In `tgtype`, 2 is BEFORE, 8 is DELETE, 16 is UPDATE and 32 is TRUNCATE.
_WORKING_FUNCTIONS = """SELECT prosrc FROM pg_trigger JOIN pg_proc ON pg_proc.oid = tgfoid
    WHERE tgrelid = 'entries'::regclass AND tgtype = 2 + 8 + 16 + 32
      AND tgenabled IN ('O', 'A') AND tgqual IS NULL AND tgattr::text = ''"""


def statements(on_server: bool) -> list[str]:
    """The SQL that puts the guards in place, whatever is left of earlier ones."""
    if on_server:
        return _POSTGRESQL
    return [*(f"DROP TRIGGER IF EXISTS {name}" for name in _SQLITE), *_SQLITE.values()]


def are_in_place(database: Database) -> bool:
    """False if a guard was dropped, switched off or rewritten."""
    query, wanted = "SELECT sql FROM sqlite_master WHERE type = 'trigger'", list(_SQLITE.values())
    if database.on_server:
        query, wanted = _WORKING_FUNCTIONS, [_FUNCTION]
    with database.snapshot():
        found = [text.split() for (text,) in database.driver.execute(query)]
    return all(text.split() in found for text in wanted)
