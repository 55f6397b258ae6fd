"""Triggers with which the database itself refuses to change an entry.

Alembic's batch mode drops them: a migration that rebuilds `entries` must call `guard_entries` again.
"""

from alembic import op

_REFUSAL = "journal entries cannot be changed"

_SQLITE = [
    f"CREATE TRIGGER entries_no_{name} BEFORE {when} BEGIN SELECT RAISE(ABORT, '{_REFUSAL}'); END"
    for name, when in {
        "update": "UPDATE ON entries",
        "delete": "DELETE ON entries",
        # INSERT OR REPLACE removes the row in its way without firing the delete trigger.
        "replace": """INSERT ON entries
            WHEN EXISTS (SELECT 1 FROM entries WHERE stream = NEW.stream AND sequence = NEW.sequence)
              OR EXISTS (SELECT 1 FROM entries WHERE arrival = NEW.arrival)""",
    }.items()
]

_POSTGRESQL = [
    f"""CREATE OR REPLACE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql
        AS $$ BEGIN RAISE EXCEPTION '{_REFUSAL}'; END $$""",
    """CREATE TRIGGER entries_no_change BEFORE UPDATE OR DELETE OR TRUNCATE ON entries
        FOR EACH STATEMENT EXECUTE FUNCTION refuse_change()""",
]


def guard_entries() -> None:
    for statement in {"sqlite": _SQLITE, "postgresql": _POSTGRESQL}[op.get_context().dialect.name]:
        op.execute(statement)
