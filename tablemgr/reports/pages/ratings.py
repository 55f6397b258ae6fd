"""Ratings, for a books-only shift's report and a player's statement."""

from collections.abc import Sequence

from tablemgr.i18n import _
from tablemgr.reports.document import Block, Column, Listing, Paragraph, Row
from tablemgr.reports.pages.common import yes_or_no
from tablemgr.store.ratings import Rating, add_up


def ratings_table(first: Sequence[Column], lines: Sequence[tuple[Row, Rating]]) -> list[Block]:
    """The ratings that stand, each after its own first cells."""
    lines = [(cells, rating) for cells, rating in lines if not rating.void]
    columns = (
        *first,
        Column("time_in", _("Time in"), "time"),
        Column("time_out", _("Time out"), "time"),
        Column("estimated_seconds", _("Time played"), "duration"),
        Column("estimated_average_bet", _("Average bet"), "average"),
        Column("ended_by_close", _("Ended by the close")),
    )
    rows = [
        (*cells, each.time_in, each.time_out, each.seconds, each.average_bet, yes_or_no(each.ended_by_close))
        for cells, each in lines
    ]
    total = (_("Total"), *[""] * (len(first) + 1), *add_up(each for _cells, each in lines), "")
    note = _(
        "Ratings are the staff’s estimates, and are in no other figure. The total’s average bet is weighted"
        " by time, and leaves out anyone still playing."
    )
    listing = Listing("ratings", _("Ratings (estimates)"), columns, rows, total)
    return [listing, Paragraph(note, "note", "ratings")] if rows else [listing]
