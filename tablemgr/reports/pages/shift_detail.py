"""The tables that follow a shift report's summary."""

from collections.abc import Iterable

from msgspec.structs import replace

from tablemgr import cards
from tablemgr.games.state import TIP_BET
from tablemgr.i18n import _
from tablemgr.reports.document import (
    Block,
    Coded,
    Column,
    LineChart,
    Listing,
    PaperOnly,
    Paragraph,
    Row,
    Value,
)
from tablemgr.reports.figures.mispays import mispays_by_dealer
from tablemgr.reports.figures.shift import Seat, ShiftFigures
from tablemgr.reports.figures.takings import percent
from tablemgr.reports.figures.wagers import WagerTotals
from tablemgr.reports.pages import theory
from tablemgr.reports.pages.common import (
    by_wager_kind,
    chips_listing,
    play_cells,
    play_columns,
    signer_columns,
)
from tablemgr.reports.pages.exceptions import approval, exceptions_table
from tablemgr.store import dealers
from tablemgr.store.books import Books
from tablemgr.store.events import Noted, ShiftClosed
from tablemgr.store.rows import AT_THE_TABLE, Movement, Player, Signed
from tablemgr.store.text import words


def running_chart(figures: ShiftFigures) -> LineChart:
    running = [(line.number, win) for line, win in zip(figures.rounds, figures.running, strict=True)]
    return LineChart(_("Win by wagers, round by round"), [(0, 0), *running], _("Round"), may_move=True)


def detail(books: Books, figures: ShiftFigures) -> list[Block]:
    names = books.staff_names()
    by_box = [(Coded(box, str(box)), each) for box, each in figures.by_box.items()]
    by_dealer = [(names.get(dealer), each) for dealer, each in figures.by_dealer.items()]
    total = figures.takings.if_keyed(figures.total)
    return [
        *theory.against_the_odds(figures.theory),
        _wager_table("wager", _("By wager"), _("Wager"), by_wager_kind(figures.by_wager), total),
        _wager_table("box", _("By box"), _("Box"), by_box, total),
        _wager_table("dealer", _("By dealer"), _("Dealer"), by_dealer, total),
        _mispays(books, figures),
        *_players(figures),
        _denominations(figures),
        _counts(names, figures),
        _movements(books, figures),
        exceptions_table(books, figures.exceptions),
        _amendments(books, figures),
        notes(books, figures),
    ]


def _wager_table(
    key: str, title: str, label: str, tallies: Iterable[tuple[Value, WagerTotals]], total: WagerTotals | None
) -> Listing:
    def line(name: Value, each: WagerTotals) -> Row:
        return (
            name,
            each.rounds,
            each.wagers,
            each.wagered,
            each.house_win,
            percent(each.house_win, each.wagered),
        )

    columns = (
        Column(key, label),
        Column("rounds", _("Rounds"), "number"),
        Column("wagers", _("Wagers"), "number"),
        Column("wagered", _("Wagered"), "money"),
        Column("win_by_wagers", _("Win by wagers"), "result"),
        Column("win_percent_of_wagered", _("Win by wagers ÷ wagered"), "percent"),
    )
    last = line(_("Total"), total) if total else None
    return Listing(f"by_{key}", title, columns, [line(*each) for each in tallies], last)


def _mispays(books: Books, figures: ShiftFigures) -> Listing:
    names, mispays = books.staff_names(), mispays_by_dealer(books, figures.movements)
    rows = [(names.get(dealer), *each) for dealer, each in mispays.items()]
    columns = (
        Column("dealer", _("Dealer")),
        Column("mispays", _("Mispays"), "number"),
        Column("overpaid", _("Paid too much"), "money"),
        Column("underpaid", _("Paid too little"), "money"),
    )
    return Listing("mispays_by_dealer", _("Mispays, by the dealer of the round"), columns, rows)


def _players(figures: ShiftFigures) -> list[Block]:
    def name(who: Player | Seat) -> str:
        if isinstance(who, Player):
            return who.label
        if figures.shift.books_only:
            return _("Unnamed")
        if not who.box:
            return _("Unnamed, no bet")
        return _("Unnamed, box {box}, position {position}").format(box=who.box, position=who.position)

    rows = [(name(who), *play_cells(play)) for who, play in figures.by_player.items()]
    # Time, rounds and average bet do not add up across people.
    total = (_("Total"), "", "", "", *play_cells(figures.all_players)[3:])
    table = Listing(
        "by_player", _("By player"), (Column("player", _("Player")), *play_columns()), rows, total
    )
    note = _("Here a plus sign is a win for the player. Elsewhere in this report it is a win for the house.")
    theories = figures.theory_by_player
    if TIP_BET in figures.by_wager:
        note += " " + _("Bets for the dealer are in the house’s win, but in no player’s result.")
    odds = theory.by_player((name(who), theories[who]) for who in figures.by_player if who in theories)
    lines = [((name(who),), play) for who, play in figures.by_player.items()]
    chips = chips_listing([Column("player", _("Player"))], lines)
    if figures.shift.books_only:
        return [
            replace(table, on_paper=False),
            PaperOnly((table.part(table.title, "player", "buy_ins"),)),
            chips,
        ]
    return [table, Paragraph(note, "note"), chips, odds] if rows else [table, chips]


def _denominations(figures: ShiftFigures) -> Listing:
    last = {count.kind: count for count in figures.counts}
    counts = [last.get("opener"), last.get("closer")]
    chips = {chip for count in counts if count for chip, number in count.chips.items() if number}
    rows = []
    for chip in sorted(chips, reverse=True):
        row: Row = (chip,)
        for count in counts:
            row += (count.chips.get(chip, 0), chip * count.chips.get(chip, 0)) if count else (None, None)
        rows.append(row)
    columns = (
        Column("denomination", _("Denomination"), "money"),
        Column("opener_chips", _("Opener, chips"), "number"),
        Column("opener", _("Opener"), "money"),
        Column("closer_chips", _("Closer, chips"), "number"),
        Column("closer", _("Closer"), "money"),
    )
    total: Row = (_("Total"),)
    for count in counts:
        total += (sum(count.chips.values()), count.total) if count else (None, None)
    return Listing("chips", _("The float as counted"), columns, rows, total)


def _signers(row: Signed, names: dict[str, str], figures: ShiftFigures) -> Row:
    exception = next((each for each in figures.exceptions if each.id == row.id), None)
    return names.get(row.keyed_by), approval(exception, names) if exception else names.get(row.approver)


def _counts(names: dict[str, str], figures: ShiftFigures) -> Listing:
    columns = (
        Column("time", _("Time"), "time"),
        Column("kind", _("Count")),
        Column("total", _("Counted"), "money"),
        Column("expected", _("Expected"), "money"),
        Column("over_short", _("Over or short"), "result"),
        *signer_columns(),
    )
    rows = [
        (
            count.at,
            Coded(count.kind, _(words.COUNT_KINDS[count.kind])),
            count.total,
            None if count.variance is None else count.total - count.variance,
            count.variance,
            *_signers(count, names, figures),
        )
        for count in figures.counts
    ]
    return Listing("counts", _("Every count"), columns, rows)


def _remark(books: Books, movement: Movement) -> str:
    if movement.voided_at:
        return _("Voided: {reason}").format(reason=books.note(movement.void_note))
    return books.note(movement.note)


def buy_ins_and_tips(books: Books, figures: ShiftFigures, *, on_paper: bool) -> Listing:
    """Each buy-in and tip as it was keyed. The totals ignore amendments."""
    names, players = books.staff_names(), books.players_of(figures.shift.id)
    listed = [each for each in figures.movements if each.kind in ("buy-in", "tip")]

    def amount(movement: Movement, kind: str) -> int | None:
        return movement.amount if movement.kind == kind and not movement.voided_at else None

    columns = (
        Column("time", _("Time"), "time"),
        Column("kind", _("Kind")),
        Column("player", _("Player")),
        Column("buy_in", _("Buy-in"), "money"),
        Column("tip", _("Tip"), "money"),
        Column("voided", _("Voided"), "money"),
        Column("keyed_by", _("Keyed by")),
        Column("note", _("Note")),
    )
    rows: list[Row] = [
        (
            each.at,
            Coded(each.kind, _(words.MOVEMENT_KINDS[each.kind])),
            players[each.bettor].label if each.bettor in players else None,
            amount(each, "buy-in"),
            amount(each, "tip"),
            each.amount if each.voided_at else None,
            names.get(each.keyed_by),
            _remark(books, each),
        )
        for each in listed
    ]
    if won := figures.tip_bets_won:
        rows.append((None, Coded(TIP_BET, _("Tip bets won")), None, None, won, None, None, ""))
    buy_ins, tips = (sum(amount(each, kind) or 0 for each in listed) for kind in ("buy-in", "tip"))
    total: Row = (_("Total"), "", "", buy_ins, tips + won, "", "", "")
    return Listing("buy_ins_and_tips", _("Buy-ins and tips"), columns, rows, total, on_paper=on_paper)


def _movements(books: Books, figures: ShiftFigures) -> Listing:
    names = books.staff_names()
    columns = (
        Column("time", _("Time"), "time"),
        Column("kind", _("Kind")),
        Column("slip", _("Slip")),
        Column("amount", _("To the float"), "result"),
        *signer_columns(),
        Column("note", _("Note"), own_line=True),
        Column("dealer", _("Dealt by")),
    )
    rows = [
        (
            movement.at,
            Coded(movement.kind, _(words.MOVEMENT_KINDS[movement.kind])),
            movement.slip or None,
            None if movement.voided_at else movement.float_change,
            *_signers(movement, names, figures),
            _remark(books, movement),
            names.get(dealers.of_payment(books, movement, movement)),
        )
        for movement in sorted(figures.movements, key=lambda each: each.at)
        if movement.kind not in AT_THE_TABLE
    ]
    return Listing("movements", _("Fills, credits and payments"), columns, rows)


def _amendments(books: Books, figures: ShiftFigures) -> Listing:
    names = books.staff_names()
    columns = (
        Column("time", _("Time"), "moment"),
        Column("figure", _("Figure")),
        Column("before", _("Before"), "money"),
        Column("after", _("After"), "money"),
        Column("reason", _("Reason")),
        *signer_columns(),
    )
    rows = [
        (
            each.at,
            Coded(each.figure, _(words.FIGURES[each.figure])),
            each.before,
            each.after,
            books.note(each.note),
            *_signers(each, names, figures),
        )
        for each in figures.amendments
    ]
    return Listing("amendments", _("Amendments"), columns, rows)


def notes(books: Books, figures: ShiftFigures) -> Listing:
    names, shift = books.staff_names(), figures.shift
    rows: list[Row] = [
        (
            entry.at,
            getattr(entry.event, "round", None),
            books.note(entry.event.note),
            names.get(entry.keyed_by),
        )
        for entry in books.activity(shift.id)
        if isinstance(entry.event, Noted) or (isinstance(entry.event, ShiftClosed) and entry.event.note)
    ]
    columns = (
        Column("time", _("Time"), "moment"),
        Column("round", _("Round"), "number"),
        Column("text", _("Note")),
        Column("keyed_by", _("Keyed by")),
    )
    return Listing("shift_notes", _("Notes"), columns, rows)


def every_round(books: Books, figures: ShiftFigures) -> Listing:
    names = books.staff_names()
    columns = (
        Column("round", _("Round"), "number"),
        Column("time", _("Settled"), "time"),
        Column("dealer", _("Dealer")),
        Column("dealer_cards", _("Dealer’s cards")),
        Column("wagered", _("Wagered"), "money"),
        Column("win_by_wagers", _("Win by wagers"), "result"),
        Column("running", _("Running total"), "result"),
    )

    def hand(text: str) -> Coded:
        return Coded(text.strip(), " ".join(cards.label(cards.Card(card)) for card in text.split()))

    rows = [
        (
            line.number,
            line.settled_at,
            names.get(line.dealer),
            Coded("void", _("Void")) if line.void else hand(line.dealer_cards),
            line.wagered,
            line.bank_net,
            running,
        )
        for line, running in zip(figures.rounds, figures.running, strict=True)
    ]
    total = (_("Total"), "", "", "", figures.total.wagered, figures.total.house_win, "")
    return Listing("rounds", _("Every round"), columns, rows, total)
