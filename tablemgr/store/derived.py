"""Tables for search and reports. `projection` writes them from entries alone, in the entry's transaction.

They are never migrated: after any change here, in the projection or in the events, raise `VERSION`.
That rebuilds them, and keeps older releases from opening records that they cannot follow. Only a new field
that changes no row, and that an older release can safely ignore, needs no new version.
A person, note or shift that is absent is an empty string. `rows` says what the columns mean.
"""

from typing import Any

from sqlalchemy import BigInteger, Boolean, Column, Date, Index, Integer, MetaData, Table, Text

from tablemgr.games.state import Terms
from tablemgr.journal.columns import Instant, Json
from tablemgr.store.events import Chips, DayFigures, Heads, WagerPayment
from tablemgr.store.house import House

VERSION = 10

metadata = MetaData()


def _text(*names: str) -> list[Column[Any]]:
    return [Column(name, Text, nullable=False, server_default="") for name in names]


def _numbers(*names: str) -> list[Column[Any]]:
    return [Column(name, BigInteger, nullable=False, server_default="0") for name in names]


def _from_entry(name: str, *columns: Column[Any] | Index) -> Table:
    """A table with a row for each entry of some kinds."""
    return Table(
        name,
        metadata,
        Column("id", Text, primary_key=True),
        *_text("stream", "shift", "keyed_by", "approver", "note"),
        *_numbers("sequence", "arrival"),
        Column("at", Instant, nullable=False),
        *columns,
        Index(f"{name}_of_shift", "shift"),
    )


house = Table(
    "house",
    metadata,
    Column("stream", Text, primary_key=True),
    Column("settings", Json(House), nullable=False),
)

tables = Table(
    "gaming_tables",
    metadata,
    Column("id", Text, primary_key=True),
    *_text("stream", "name", "holder", "moved_to", "move"),
    Column("active", Boolean, nullable=False),
    Column("terms", Json(Terms)),
)

# Only the tables that have ever been books-only. An empty `game` is card by card again.
books_only_tables = Table(
    "books_only_tables", metadata, Column("id", Text, primary_key=True), *_text("stream", "game")
)

# The change that stands, for the house and for each table's name, terms and station.
revisions = Table(
    "revisions",
    metadata,
    Column("subject", Text, primary_key=True),
    *_text("stream"),
    *_numbers("revision"),
)

shifts = Table(
    "shifts",
    metadata,
    Column("id", Text, primary_key=True),
    *_text(
        "stream", "table_id", "table_name", "game", "dealer", "opened_by", "closed_by", "approver", "note"
    ),
    *_numbers("arrival", "number", "nth", "not_keyed"),
    Column("day", Date, nullable=False),
    Column("has_float", Boolean, nullable=False),
    Column("opened_at", Instant, nullable=False),
    Column("closed_at", Instant),
    Column("opener", BigInteger),
    Column("closer", BigInteger),
    Column("counted_drop", BigInteger),
    Index("shifts_in_order", "arrival"),
    Index("shifts_of_table", "table_id", "nth", "arrival"),
    Index("shifts_of_day", "day"),
    Index("shifts_by_number", "number"),
)

rounds = Table(
    "rounds",
    metadata,
    Column("shift", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    # Its entries lie between these two, among others.
    *_numbers("first_arrival", "last_arrival"),
    # The two streams differ only if the round was finished at another station, or on a backup.
    *_text("first_stream", "stream"),
    *_numbers("last_sequence"),
    # The member of staff who was dealing when it started.
    *_text("dealer"),
    Column("started_at", Instant),
    Column("settled_at", Instant),
    *_numbers("minimum", "maximum", "shoe", "undos"),
    # From the settlement. `bank` is the bettor who banked, if any; `bank_net` is the bank's win.
    Column("void", Boolean, nullable=False),
    *_numbers("wagered", "bank_net"),
    *_text("bank", "dealer_cards"),
    # For search: see `search_columns`. `flags` holds its exceptions' kinds, `undo` and `case`.
    *_text("features", "flags", "stakes", "hands"),
    Index(
        "rounds_by_time", "started_at", "shift", "number", "dealer", "flags", "features", "stakes", "hands"
    ),
    sqlite_with_rowid=False,
)

wagers = Table(
    "wagers",
    metadata,
    Column("shift", Text, primary_key=True),
    Column("round", Integer, primary_key=True),
    Column("line", Integer, primary_key=True),
    *_numbers("box", "hand", "position", "stake", "opening_stake", "net", "total"),
    # `net` is the bettor's. `cards` (spaced) and `total` are the hand's. A void round has no rows.
    *_text("bettor", "kind", "reason", "cards"),
    Index("wagers_of_bettor", "bettor", "box"),
    sqlite_with_rowid=False,
)

# Those in a round who have no row in `wagers`: a player who banked (box 0), and a void round's bettors.
also_present = Table(
    "also_present",
    metadata,
    Column("shift", Text, primary_key=True),
    Column("round", Integer, primary_key=True),
    Column("bettor", Text, primary_key=True),
    Column("box", Integer, primary_key=True),
    Index("also_present_by_bettor", "bettor"),
    sqlite_with_rowid=False,
)

# Only those who were named. A name covers all of the bettor's wagers and movements, in any shift.
bettors = Table(
    "bettors",
    metadata,
    Column("bettor", Text, primary_key=True),
    *_text("player", "stream"),
    Index("bettors_of_player", "player"),
)

# Every entry that is not a round's.
activity = _from_entry("activity", *_text("type"))

counts = _from_entry(
    "counts",
    *_text("kind"),
    Column("chips", Json(Chips), nullable=False),
    *_numbers("total", "moved"),
    Column("expected", BigInteger),
    Column("carried", Boolean, nullable=False),
)

movements = _from_entry(
    "movements",
    *_text("kind", "slip", "bettor", "round_shift", "voided_by", "void_approver", "void_note"),
    *_numbers("amount", "float_change", "bettor_change"),
    Column("chips", Json(Chips)),
    Column("round", Integer),
    Column("voided_at", Instant),
    Column("payment", Json(WagerPayment)),
    Index("movements_by_slip", "slip"),
    Index("movements_of_bettor", "bettor"),
    Index("movements_by_time", "at"),
    Index("movements_of_round", "round_shift", "round"),
)

amendments = _from_entry(
    "amendments", *_text("figure"), Column("before", BigInteger), Column("after", BigInteger)
)

exceptions = _from_entry(
    "exceptions",
    *_text("kind"),
    Column("round", Integer),
    Column("waiting", Boolean, nullable=False),
    Column("approved_at", Instant),
    Column("declined_at", Instant),
    *_text("declined_by", "decline_note"),
    Index("exceptions_waiting", "waiting"),
    Index("exceptions_by_time", "at"),
)

licences = _from_entry("licences", *_text("staff"))

merges = _from_entry("merges", *_text("duplicate", "player"), *_numbers("revision"))

# What the merges come to: each duplicate, and the player who was kept in the end.
duplicates = Table(
    "duplicates",
    metadata,
    Column("id", Text, primary_key=True),
    *_text("player"),
    Index("duplicates_of_player", "player"),
)

marks = _from_entry(
    "marks", *_text("player", "kind"), *_numbers("revision"), Index("marks_of_player", "player")
)

marked_namings = _from_entry("marked_namings", *_text("bettor", "mark"))

# The house's threshold for a check of identity, at each change of settings since it first had one.
thresholds = _from_entry("thresholds", *_numbers("amount"))

identity_checks = _from_entry(
    "identity_checks",
    *_text("subject"),
    Column("day", Date, nullable=False),
    Column("checked", Boolean, nullable=False),
    Index("identity_checks_of_day", "day"),
)

tip_counts = _from_entry("tip_counts", *_numbers("amount"))

sign_offs = _from_entry(
    "sign_offs",
    Column("day", Date, nullable=False),
    Column("heads", Json(Heads), nullable=False),
    Column("figures", Json(DayFigures), nullable=False),
    *_text("seal"),
    Index("sign_offs_of_day", "day"),
)

acknowledgements = _from_entry("acknowledgements", *_text("target"), Index("acknowledgements_of", "target"))

# `shift` is the disputed round's, and `note` is the claim.
cases = _from_entry(
    "cases",
    *_numbers("number", "round"),
    *_text("bettor", "status", "footage", "ruling", "fault", "ruled_by", "ruling_approver", "ruling_note"),
    Column("ruled_at", Instant),
    Index("cases_in_order", "arrival"),
)

# A row for each rating, as it now stands. `revised_by` is the stream that last changed it.
ratings = _from_entry(
    "ratings",
    *_text("player", "revised_by"),
    *_numbers("average_bet", "revision"),
    Column("time_in", Instant, nullable=False),
    Column("keyed_out", Instant),
    Column("void", Boolean, nullable=False),
    Index("ratings_of_player", "player"),
)

unsent_rulings = _from_entry("unsent_rulings", *_text("target"))

lost_streams = _from_entry("lost_streams", *_text("target"))

STILL_READABLE = {
    "7": (
        house, tables, revisions, shifts, rounds, wagers, also_present, bettors, activity, counts, movements,
        amendments, exceptions, acknowledgements, cases, unsent_rulings,
    ),
}  # fmt: skip
"""The tables of each released version whose entries still give the same rows, so that commands can read its
files and backups without rebuilding them."""
