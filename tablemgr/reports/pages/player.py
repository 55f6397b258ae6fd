"""A player's statement."""

from datetime import date

from tablemgr.i18n import _
from tablemgr.reports import file_names
from tablemgr.reports.days import check_order
from tablemgr.reports.document import Column, Document, Facts, Figure, Headlines, Listing, Paragraph
from tablemgr.reports.figures.player import player_figures
from tablemgr.reports.kinds import title_of
from tablemgr.reports.pages.common import (
    by_wager_kind,
    chips_listing,
    document,
    notice,
    play_cells,
    play_columns,
)
from tablemgr.reports.pages.ratings import ratings_table
from tablemgr.reports.pages.theory import against_the_odds
from tablemgr.store.books import Books


def player_statement(
    books: Books, player_id: str, first: date | None, last: date | None, reader: str = ""
) -> Document:
    check_order(first, last)
    figures = player_figures(books, player_id, first, last, reader)
    player, total = figures.player, figures.total
    days = [shift.day for shift in figures.by_shift]
    since, until = first or min(days, default=None), last or max(days, default=None)
    facts = (
        Figure("name", _("Player"), player.label, "text"),
        Figure("card", _("Card number"), player.card or None, "text"),
        Figure("first_day", _("From"), since, "date"),
        Figure("last_day", _("To"), until, "date"),
    )
    top = (
        Figure("result", _("Player’s result"), total.if_keyed(total.result), "result"),
        Figure("buy_ins", _("Buy-ins"), total.buy_ins),
        Figure("average_bet", _("Average bet"), total.average_bet, "average"),
        Figure("rounds", _("Rounds"), total.if_keyed(total.rounds), "number"),
        Figure("seconds", _("Time played"), total.if_keyed(total.seconds), "duration"),
    )
    rest = (
        Figure("shifts", _("Shifts"), len(days), "number"),
        Figure("wagered", _("Wagered"), total.if_keyed(total.wagered)),
        Figure("adjustments", _("Adjusted"), total.adjustments, "result"),
        Figure(
            "theoretical_win", _("House’s theoretical win"), total.if_keyed(figures.theory.win), "expected"
        ),
    )
    where = (Column("day", _("Gaming day"), "date"), Column("table", _("Table")))
    lines = [((shift.day, shift.table_name), play) for shift, play in figures.by_shift.items()]
    shifts = Listing(
        "by_shift",
        _("By shift"),
        (*where, *play_columns()),
        [(*cells, *play_cells(play)) for cells, play in lines],
        (_("Total"), "", *play_cells(total)),
        _("No play is recorded under this name in this period."),
    )
    kinds = Listing(
        "by_wager",
        _("By wager"),
        (
            Column("wager", _("Wager")),
            Column("wagers", _("Wagers"), "number"),
            Column("wagered", _("Wagered"), "money"),
            Column("result", _("Player’s result"), "result"),
        ),
        [(kind, each.wagers, each.wagered, each.net) for kind, each in by_wager_kind(figures.by_wager)],
    )
    note = _(
        "A result with a plus sign is a win for the player. Back bets are included. The average bet is of"
        " opening main bets, a round. Adjustments are mispays and what was later paid or collected."
    )
    unkeyed = _(
        "Some play was at books-only tables, where no bet is keyed. Its buy-ins are counted here. Its time"
        " and average bet are estimates, listed apart, and its result is not known."
    )
    blocks = [
        Facts("player", facts),
        Headlines("summary", top),
        Facts("summary", rest),
        *([notice("books_only", unkeyed)] if any(shift.books_only for shift in figures.by_shift) else []),
        *([notice("withheld", figures.withheld_text)] if figures.withheld else []),
        *against_the_odds(figures.theory, players_side=True),
        shifts,
        *ratings_table(where, [((shift.day, shift.table_name), rating) for shift, rating in figures.ratings]),
        chips_listing(where, lines),
        kinds,
        Paragraph(note, "note"),
    ]
    who = f"{player.card} {player.name}" if player.name else player.label  # namesakes differ by their cards
    return document(
        books,
        "player",
        title_of("player"),
        player.label,
        blocks,
        name=file_names.of_days(f"{title_of('player')} {who}", since, until),
        days=(first or date.min, last or date.max),
    )
