"""The tables that are kept and migrated. A change here needs a migration and a new `FORMATS` item."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    exists,
)

from tablemgr.journal.columns import Instant

FORMATS = ("0001",)
"""Every Alembic revision, oldest first, so that opening a current file need not import Alembic."""

metadata = MetaData()

facts = Table(
    "facts",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

streams = Table(
    "streams",
    metadata,
    Column("id", Text, primary_key=True),
    Column("station", Text, nullable=False),
)

entries = Table(
    "entries",
    metadata,
    # The order of arrival in this store. Rebuilding follows it, so an entry comes after any that it cites.
    Column("arrival", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("stream", Text, nullable=False),
    Column("sequence", BigInteger, nullable=False),
    Column("at", Instant, nullable=False),
    Column("keyed_by", Text, nullable=False),
    Column("shift", Text, nullable=False),
    # JSON whose `type` is the event's stable name. Text, because the hash covers its very bytes.
    Column("payload", Text, nullable=False),
    Column("hash", LargeBinary, nullable=False),
    Index("entries_in_stream", "stream", "sequence", unique=True),
)

# What follows is outside the hash chain, so that it can be corrected or erased.

staff = Table(
    "staff",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("role", Text, nullable=False),
    Column("active", Boolean, nullable=False),
    Column("language", Text, nullable=False),
    Column("pin_hash", Text, nullable=False),
)

wrong_pins = Table(
    "wrong_pins",
    metadata,
    Column("staff", Text, primary_key=True),
    Column("tries", Integer, nullable=False),
    Column("at", Instant, nullable=False),
)

players = Table(
    "players",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("card", Text, nullable=False),
    # The name and card without case or accents, for completion.
    Column("folded", Text, nullable=False),
    Column("erased", Boolean, nullable=False),
)

notes = Table(
    "notes",
    metadata,
    Column("id", Text, primary_key=True),
    Column("text", Text, nullable=False),
)

# What follows is empty until the house joins a server.

stations = Table(
    "stations",
    metadata,
    Column("id", Text, primary_key=True),
    Column("number", Integer, nullable=False),
    Column("name", Text, nullable=False),
    Column("stream", Text, nullable=False),
    # From its heartbeat, on the server only. The time is the server's.
    Column("heard_at", Instant, nullable=False),
    Column("waiting", BigInteger, nullable=False),
    Column("signed_in", Text, nullable=False),
    Column("saved", Boolean, nullable=False),
)

# Entries that a station keyed for a table after it was moved away. They are kept, and count for nothing.
set_aside = Table(
    "set_aside",
    metadata,
    Column("stream", Text, primary_key=True),
    Column("sequence", BigInteger, primary_key=True),
    Column("table_id", Text, nullable=False),
)

# At a station, the entries that came from the server. It has only some of their streams, so each has beside
# it the hash that it follows.
copies = Table(
    "copies",
    metadata,
    Column("stream", Text, primary_key=True),
    Column("sequence", BigInteger, primary_key=True),
    Column("previous", LargeBinary, nullable=False),
)


def of_entry(table: Table) -> ColumnElement[bool]:
    """Joins `entries` to a table whose rows each name one."""
    return (table.c.stream == entries.c.stream) & (table.c.sequence == entries.c.sequence)


def lists_entry(table: Table) -> ColumnElement[bool]:
    """For a query on `entries`: whether `copies` or `set_aside` has the entry."""
    return exists().where(of_entry(table))
