"""The summary of a books-only shift's report. What only keyed play could give is undefined, never 0."""

from tablemgr.i18n import _
from tablemgr.reports.document import (
    Block,
    Column,
    Figure,
    FigureLines,
    Headlines,
    SideBySide,
    UnprintedFigures,
)
from tablemgr.reports.figures.shift import ShiftFigures
from tablemgr.reports.pages import takings
from tablemgr.reports.pages.common import notice
from tablemgr.reports.pages.exceptions import exception_counts
from tablemgr.reports.pages.ratings import ratings_table
from tablemgr.store import ratings
from tablemgr.store.books import Books


def summary(figures: ShiftFigures) -> list[Block]:
    account, taken, is_closed = figures.account, figures.takings, figures.shift.closed_at is not None
    estimated = account.counted_drop is None
    top = takings.count_headlines(taken, takings.drop_basis(account))
    outside = Figure("outside", _("Mispays and other payments"), account.outside, "result")
    cash = FigureLines("summary", (*takings.cash_and_tips(account), outside), _("Cash and tips"))
    moved = (Figure("fills", _("Fills"), account.fills), Figure("credits", _("Credits"), account.credits))
    chips = (
        FigureLines("summary", takings.win_by_count(account, taken), _("Win by count"))
        if is_closed
        else FigureLines("summary", moved, _("Chips and cash so far"))
    )
    text = _(
        "This shift is books only: no card is keyed. It has a win by count once it closes, but no amount"
        " wagered, win by wagers, expected float or over or short."
    )
    return [
        Headlines("summary", top),
        SideBySide(((chips,), (cash, FigureLines("summary", exception_counts(figures.exceptions))))),
        UnprintedFigures("summary", _unknown()),
        notice("books_only", text),
        *([notice("drop_not_counted", uncounted_drop_text())] if is_closed and estimated else []),
    ]


def uncounted_drop_text() -> str:
    return _(
        "The drop of a books-only shift has not been counted yet. Until it is, any cash that was not keyed"
        " as a buy-in is missing from the drop and the win."
    )


def _unknown() -> tuple[Figure, ...]:
    labels = {
        "rounds": _("Rounds"),
        "void_rounds": _("Void rounds"),
        "rounds_not_keyed": _("Rounds not keyed"),
        "rounds_an_hour": _("Rounds an hour"),
        "wagered": _("Wagered"),
        "win_by_wagers": _("Win by wagers"),
        "theoretical_win": _("Theoretical win"),
        "win_percent_of_wagered": _("Win ÷ wagered"),
        "expected_closer": _("Closer, as expected"),
        "over_short": _("Over or short"),
        "drop_difference": _("Counted drop less buy-ins"),
    }
    return tuple(Figure(key, label, None) for key, label in labels.items())


def rated_players(books: Books, shift_id: str) -> list[Block]:
    lines = [((books.player(each.player).label,), each) for each in ratings.of_shift(books, shift_id)]
    return ratings_table([Column("player", _("Player"))], lines)
