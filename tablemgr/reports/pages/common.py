"""What several reports share."""

from collections.abc import Mapping, Sequence
from datetime import UTC, date, datetime

from tablemgr.games.words import wager_kinds
from tablemgr.i18n import _, ngettext, pgettext
from tablemgr.regions import day_text
from tablemgr.reports.document import (
    Block,
    Coded,
    Column,
    Document,
    Letterhead,
    Listing,
    Paragraph,
    Row,
    Signatures,
)
from tablemgr.reports.figures.wagers import PersonTotals, WagerTotals
from tablemgr.reports.pages import freshness
from tablemgr.store.books import Books
from tablemgr.store.house import House, time_zone
from tablemgr.store.rows import ShiftRow


def letterhead(house: House) -> Letterhead:
    return Letterhead(
        house.name, time_zone(house.zone).key, house.language, house.currency, house.sample, house.region
    )


def document(
    books: Books,
    kind: str,
    title: str,
    subtitle: str,
    blocks: Sequence[Block],
    *,
    name: str = "",
    stamp: str = "",
    shifts: Sequence[str] | None = None,
    days: tuple[date, date] | None = None,
) -> Document:
    """A report with its letterhead, its seal and any warning that its data is incomplete.

    The seal stands for `shifts`, or else all the records. `days` are a whole-house report's first and last.
    """
    head = letterhead(books.house())
    made = datetime.now(UTC)
    blocks = [*(notice(*each) for each in freshness.warnings(books, shifts or (), days)), *blocks]
    return Document(kind, title, subtitle, head, made, tuple(blocks), name, stamp, books.seal(shifts))


def notice(key: str, text: str) -> Paragraph:
    return Paragraph(text, "notice", key)


def one_person_notice(applies: bool) -> list[Block]:
    text = _("This is a one-person house: entries may have been made, approved and signed by one person.")
    return [notice("one_person", text)] if applies else []


def not_keyed_text(count: int) -> str:
    return ngettext(
        "{count} round was dealt but not keyed, so the win by wagers and the over or short are unreliable.",
        "{count} rounds were dealt but not keyed, so the win by wagers and the over or short are unreliable.",
        count,
    ).format(count=count)


def days_text(first: date, last: date) -> str:
    if first == last:
        return day_text(first, "full")
    return _("{first} to {last}").format(first=day_text(first, "long"), last=day_text(last, "long"))


def shift_name(shift: ShiftRow) -> str:
    return _("{table}, shift {number}").format(table=shift.table_name, number=shift.number)


def open_or_closed(shift: ShiftRow) -> Coded:
    if shift.closed_at:
        return Coded("closed", pgettext("status of a shift", "Closed"))
    return Coded("open", _("Still open"))


def yes_or_no(answer: bool) -> Coded:
    return Coded(answer, _("Yes") if answer else _("No"))


def by_wager_kind(tallies: Mapping[str, WagerTotals]) -> list[tuple[Coded, WagerTotals]]:
    titles = wager_kinds() | {"main": _("Main bets")}
    return [(Coded(kind, titles[kind]), tallies[kind]) for kind in sorted(tallies, key=list(titles).index)]


def signer_columns() -> tuple[Column, Column]:
    return Column("keyed_by", _("Keyed by")), Column("approved_by", _("Approved by"))


def review_signatures() -> Signatures:
    return Signatures(((_("Reviewed by"), ""), (_("Date"), "")))


def play_columns() -> tuple[Column, ...]:
    return (
        Column("seconds", _("Time played"), "duration"),
        Column("rounds", _("Rounds"), "number"),
        Column("average_bet", _("Average bet"), "average"),
        Column("wagered", _("Wagered"), "money"),
        Column("buy_ins", _("Buy-ins"), "money"),
        Column("adjustments", _("Adjusted"), "result"),
        Column("result", _("Player’s result"), "result"),
    )


def chips_listing(first: Sequence[Column], lines: Sequence[tuple[Row, PersonTotals]]) -> Listing:
    """Colour-ups and chips taken away, for the lines that have any. It is printed only if some do."""
    own = [(cells, play) for cells, play in lines if play.coloured_up or play.chips_taken is not None]
    columns = (
        *first,
        Column("buy_ins", _("Buy-ins"), "money"),
        Column("result", _("Player’s result"), "result"),
        Column("coloured_up", _("Coloured up"), "money"),
        Column("chips_taken", _("Left with"), "money"),
    )
    rows = [
        (*cells, play.buy_ins, play.if_keyed(play.result), play.coloured_up, play.chips_taken)
        for cells, play in own
    ]
    return Listing("chips_taken", _("Colour-ups and chips taken away"), columns, rows, on_paper=bool(rows))


def play_cells(play: PersonTotals) -> Row:
    return (
        play.if_keyed(play.seconds),
        play.if_keyed(play.rounds),
        play.average_bet,
        play.if_keyed(play.wagered),
        play.buy_ins,
        play.adjustments,
        play.if_keyed(play.result),
    )
