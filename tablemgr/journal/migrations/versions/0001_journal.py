"""The journal, and the names, PIN hashes and notes that sit outside it."""

from typing import Any

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Integer, LargeBinary, Text

from tablemgr.journal import guards

revision = "0001"
down_revision = None


def _table(name: str, key: str, key_type: Any = Text, /, **columns: Any) -> None:
    required: list[Column[Any]] = [Column(title, kind, nullable=False) for title, kind in columns.items()]
    op.create_table(name, Column(key, key_type, primary_key=True), *required)


def _about_entries(name: str, detail: Column[Any]) -> None:
    stream, sequence = (
        Column("stream", Text, primary_key=True),
        Column("sequence", BigInteger, primary_key=True),
    )
    op.create_table(name, stream, sequence, detail)


def upgrade() -> None:
    _table("facts", "name", value=Text)
    _table("streams", "id", station=Text)
    _table(
        "entries",
        "arrival",
        BigInteger().with_variant(Integer, "sqlite"),
        stream=Text,
        sequence=BigInteger,
        at=BigInteger,
        keyed_by=Text,
        shift=Text,
        payload=Text,
        hash=LargeBinary,
    )
    op.create_index("entries_in_stream", "entries", ["stream", "sequence"], unique=True)
    on_server = op.get_context().dialect.name == "postgresql"
    for statement in guards.statements(on_server):
        op.execute(statement)
    _table("staff", "id", name=Text, role=Text, active=Boolean, language=Text, pin_hash=Text)
    _table("wrong_pins", "staff", tries=Integer, at=BigInteger)
    _table("players", "id", name=Text, card=Text, folded=Text, erased=Boolean)
    _table("notes", "id", text=Text)
    _table(
        "stations",
        "id",
        number=Integer,
        name=Text,
        stream=Text,
        heard_at=BigInteger,
        waiting=BigInteger,
        signed_in=Text,
        saved=Boolean,
    )
    _about_entries("set_aside", Column("table_id", Text, nullable=False))
    _about_entries("copies", Column("previous", LargeBinary, nullable=False))
    if on_server:
        # On a server, a shift's entries lie among those of every other table.
        op.create_index("entries_of_shift", "entries", ["shift", "arrival"])
