"""The tables that are kept and migrated. A change here needs a migration and a new `FORMATS` item."""

import sqlalchemy as sa

from tablemgr.journal.columns import Instant

FORMATS = ("0001",)
"""Every Alembic revision, oldest first, so that opening a current file need not import Alembic."""

metadata = sa.MetaData()

facts = sa.Table(
    "facts",
    metadata,
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("value", sa.Text, nullable=False),
)

streams = sa.Table(
    "streams",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("station", sa.Text, nullable=False),
)

entries = sa.Table(
    "entries",
    metadata,
    # The order of arrival in this store. Rebuilding follows it, so an entry comes after any that it cites.
    sa.Column("arrival", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
    sa.Column("stream", sa.Text, nullable=False),
    sa.Column("sequence", sa.BigInteger, nullable=False),
    sa.Column("at", Instant, nullable=False),
    sa.Column("keyed_by", sa.Text, nullable=False),
    sa.Column("shift", sa.Text, nullable=False),
    # JSON whose `type` is the event's stable name. Text, because the hash covers its very bytes.
    sa.Column("payload", sa.Text, nullable=False),
    sa.Column("hash", sa.LargeBinary, nullable=False),
    sa.Index("entries_in_stream", "stream", "sequence", unique=True),
)

# What follows is outside the hash chain, so that it can be corrected or erased.

staff = sa.Table(
    "staff",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("role", sa.Text, nullable=False),
    sa.Column("active", sa.Boolean, nullable=False),
    sa.Column("language", sa.Text, nullable=False),
    sa.Column("pin_hash", sa.Text, nullable=False),
)

wrong_pins = sa.Table(
    "wrong_pins",
    metadata,
    sa.Column("staff", sa.Text, primary_key=True),
    sa.Column("tries", sa.Integer, nullable=False),
    sa.Column("at", Instant, nullable=False),
)

players = sa.Table(
    "players",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("card", sa.Text, nullable=False),
    # The name and card without case or accents, for completion.
    sa.Column("folded", sa.Text, nullable=False),
    sa.Column("erased", sa.Boolean, nullable=False),
)

notes = sa.Table(
    "notes",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("text", sa.Text, nullable=False),
)

# What follows is empty until the house joins a server.

stations = sa.Table(
    "stations",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("number", sa.Integer, nullable=False),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("stream", sa.Text, nullable=False),
    # From its heartbeat, on the server only. The time is the server's.
    sa.Column("heard_at", Instant, nullable=False),
    sa.Column("waiting", sa.BigInteger, nullable=False),
    sa.Column("signed_in", sa.Text, nullable=False),
    sa.Column("saved", sa.Boolean, nullable=False),
)

# Entries that a station keyed for a table after it was moved away. They are kept, and count for nothing.
set_aside = sa.Table(
    "set_aside",
    metadata,
    sa.Column("stream", sa.Text, primary_key=True),
    sa.Column("sequence", sa.BigInteger, primary_key=True),
    sa.Column("table_id", sa.Text, nullable=False),
)

# At a station, the entries that came from the server. It has only some of their streams, so each has beside
# it the hash that it follows. On a server, the entries of a lost stream that did not arrive in order.
copies = sa.Table(
    "copies",
    metadata,
    sa.Column("stream", sa.Text, primary_key=True),
    sa.Column("sequence", sa.BigInteger, primary_key=True),
    sa.Column("previous", sa.LargeBinary, nullable=False),
)


def of_entry(table: sa.Table) -> sa.ColumnElement[bool]:
    """Joins `entries` to a table whose rows each name one."""
    return (table.c.stream == entries.c.stream) & (table.c.sequence == entries.c.sequence)


def lists_entry(table: sa.Table) -> sa.ColumnElement[bool]:
    """For a query on `entries`: whether `copies` or `set_aside` has the entry."""
    return sa.exists().where(of_entry(table))
