"""The shift report: a page to sign and file, and then `shift_detail`."""

from tablemgr import money
from tablemgr.i18n import _, ngettext
from tablemgr.regions import day_text
from tablemgr.reports import file_names
from tablemgr.reports.document import (
    Block,
    Coded,
    Document,
    Facts,
    Figure,
    FigureLines,
    Headlines,
    PageBreak,
    Paragraph,
    SideBySide,
    Signatures,
)
from tablemgr.reports.figures.score import score_of
from tablemgr.reports.figures.shift import ShiftFigures, shift_figures
from tablemgr.reports.figures.signing import dealer_and_supervisor, signed_alone
from tablemgr.reports.kinds import title_of
from tablemgr.reports.pages import books_only, score, shift_detail
from tablemgr.reports.pages.common import document, not_keyed_text, notice, one_person_notice, open_or_closed
from tablemgr.reports.pages.exceptions import exception_counts, exceptions_table
from tablemgr.reports.pages.takings import cash_and_tips, drop_basis, headlines, win_by_count
from tablemgr.reports.values import time_text, written
from tablemgr.store.books import Books
from tablemgr.store.books_only import game_name, game_title
from tablemgr.store.dealers import in_turn
from tablemgr.store.derived import shifts
from tablemgr.store.events import DropCounted, TipsCounted
from tablemgr.store.text import carryover

# The summary has room for this much of an explanation. The notes have all of it.
_EXPLANATION_LENGTH = 240


def shift_report(
    books: Books, shift_id: str, *, every_round: bool = False, counter_value: money.Cents | None = None
) -> Document:
    figures = shift_figures(books, shift_id)
    shift = figures.shift
    if not shift.has_float:
        blocks = [_facts(books, figures), *_score(books, figures, counter_value)]
    elif shift.books_only:
        blocks = [
            _facts(books, figures),
            *books_only.summary(figures),
            *_notices(books, figures),
            *([_signatures(books, figures)] if shift.closed_at else []),
            *books_only.rated_players(books, shift_id),
            *shift_detail.detail(books, figures),
            shift_detail.buy_ins_and_tips(books, figures, on_paper=True),
        ]
    else:
        blocks = [
            _facts(books, figures),
            *(_closed_summary(figures) if shift.closed_at else _open_summary(figures)),
            shift_detail.running_chart(figures),
            *_notices(books, figures),
            *([_signatures(books, figures), PageBreak()] if shift.closed_at else []),
            *shift_detail.detail(books, figures),
            shift_detail.buy_ins_and_tips(books, figures, on_paper=every_round),
            *([shift_detail.every_round(books, figures)] if every_round else []),
        ]
    return document(
        books,
        "shift",
        title_of("shift"),
        _("{table}, shift {number} · {day}").format(
            table=shift.table_name, number=shift.number, day=day_text(shift.day, "full")
        ),
        blocks,
        name=" ".join((file_names.of_shift(shift), _("Every round") if every_round else "")),
        stamp=_("Still open") if not shift.closed_at else _("Amended") if figures.amendments else "",
        shifts=[shift_id],
    )


def _facts(books: Books, figures: ShiftFigures) -> Block:
    shift, names = figures.shift, books.staff_names()
    amount = money.show if shift.has_float else money.figure
    dealers = dict.fromkeys([*(line.dealer for line in figures.rounds), shift.dealer])
    if shift.books_only:
        dealers = dict.fromkeys(in_turn(books, shift.id))
    limits = [
        _("{minimum} to {maximum}").format(minimum=amount(minimum), maximum=amount(maximum))
        for minimum, maximum in dict.fromkeys((line.minimum, line.maximum) for line in figures.rounds)
    ]
    staff = _("Dealt by") if shift.has_float else _("Kept by")
    return Facts(
        "shift",
        (
            Figure("table", _("Table"), shift.table_name, "text"),
            Figure("game", _("Game"), Coded(game_name(shift.game), game_title(shift.game)), "text"),
            Figure("number", _("Shift"), shift.number, "number"),
            Figure("status", _("Status"), open_or_closed(shift), "text"),
            Figure("gaming_day", _("Gaming day"), shift.day, "date"),
            Figure("opened", _("Opened"), shift.opened_at, "moment"),
            Figure("closed", _("Closed"), shift.closed_at, "moment"),
            Figure("seconds", _("Length"), figures.seconds, "duration"),
            Figure("limits", _("Limits"), "; ".join(limits) or None, "text"),
            Figure("dealers", staff, ", ".join(names[each] for each in dealers if each), "text"),
            Figure("opened_by", _("Opened by"), names.get(shift.opened_by), "text"),
            Figure("closed_by", _("Closed by"), names.get(shift.closed_by), "text"),
        ),
    )


def _score(books: Books, figures: ShiftFigures, value: money.Cents | None) -> list[Block]:
    kept = score_of(books, figures.shift.id)
    text = _("A player holds the bank in this game. Its amounts are counters, and are in no money total.")
    missed = _("Some rounds were dealt but not keyed, and are not in the score.")
    return [
        score.score_table(kept, value),
        SideBySide(((score.payments_table(kept, value),), (_play(figures), *score.counter_value(value)))),
        notice("counters", text),
        *([notice("not_keyed", missed)] if figures.shift.not_keyed else []),
        *_clock_notice(figures),
        *score.running_tables(kept),
        exceptions_table(books, figures.exceptions),
        shift_detail.notes(books, figures),
    ]


def _closed_summary(figures: ShiftFigures) -> list[Block]:
    account, takings = figures.account, figures.takings
    drop_difference = None if account.counted_drop is None else takings.drop_difference
    by_wagers = (
        Figure("win_by_wagers", _("Win by wagers"), takings.win_by_wagers, "result"),
        Figure("outside", _("Mispays and other payments"), takings.outside, "result", sign="+"),
        Figure("over_short", _("Over or short"), takings.over_short, "result", sign="+"),
        Figure("drop_difference", _("Counted drop less buy-ins"), drop_difference, "result", sign="+"),
        Figure("win", _("Win"), takings.win, "result", sign="="),
    )
    changed = account.closer != figures.signed_closer
    check = (
        Figure("closer", _("Closer, as amended") if changed else _("Closer, as counted"), account.closer),
        Figure("expected_closer", _("Closer, as expected"), account.expected, sign=money.MINUS),
        Figure("over_short", _("Over or short"), takings.over_short, "result", sign="="),
    )
    return [
        headlines(takings, drop_basis(account)),
        SideBySide(
            (
                (FigureLines("summary", win_by_count(account, takings), _("Win by count")),),
                (FigureLines("summary", by_wagers, _("Reconciliation with the wagers")),),
            )
        ),
        SideBySide(
            (
                (
                    FigureLines("summary", check, _("The float")),
                    FigureLines("summary", cash_and_tips(account), _("Cash and tips")),
                ),
                (_play(figures),),
            )
        ),
    ]


def _open_summary(figures: ShiftFigures) -> list[Block]:
    takings = figures.takings
    top = (
        Figure("win_by_wagers", _("Win by wagers"), takings.win_by_wagers, "result"),
        Figure("wagered", _("Wagered"), takings.wagered),
        Figure("drop", _("Drop"), takings.drop, note=_("From buy-ins")),
        Figure("rounds", _("Rounds"), takings.rounds, "number"),
    )
    moved = (
        Figure("fills", _("Fills"), takings.fills),
        Figure("credits", _("Credits"), takings.credits),
        Figure("buy_ins", _("Buy-ins recorded"), figures.account.buy_ins),
        Figure("outside", _("Mispays and other payments"), takings.outside, "result"),
        Figure("tips", _("Tips, outside the float and the win"), takings.tips),
    )
    text = _(
        "This shift is still open. Its opener, its counts and the expected float are left out until it"
        " closes, so that the closer is counted blind."
    )
    return [
        Headlines("summary", top),
        SideBySide(((FigureLines("summary", moved, _("Chips and cash so far")),), (_play(figures),))),
        notice("open", text),
    ]


def _play(figures: ShiftFigures) -> Block:
    takings, shift = figures.takings, figures.shift
    share = Figure("win_percent_of_wagered", _("Win ÷ wagered"), takings.win_of_wagered, "percent")
    expected = Figure("theoretical_win", _("Theoretical win"), figures.theory.win, "expected")
    lines = (
        Figure("rounds", _("Rounds"), takings.rounds, "number"),
        Figure("void_rounds", _("Void rounds"), figures.void_rounds, "number"),
        Figure("rounds_not_keyed", _("Rounds not keyed"), shift.not_keyed, "number"),
        Figure("rounds_an_hour", _("Rounds an hour"), figures.rounds_an_hour, "number"),
        *([Figure("wagered", _("Wagered"), takings.wagered)] if shift.has_float else []),
        *([expected] if shift.has_float else []),
        *([share] if shift.has_float and shift.closed_at else []),
        *exception_counts(figures.exceptions),
    )
    return FigureLines("summary", lines, _("Play"))


def _notices(books: Books, figures: ShiftFigures) -> list[Block]:
    shift, house = figures.shift, books.house()
    found: list[Block] = []
    if figures.as_closed:
        text = _(
            "These figures were last amended on {time}. Before any amendment, the win was {win} and the"
            " over or short {over_short}. Each amendment is listed in this report."
        )
        if shift.books_only:
            text = _(
                "These figures were last amended on {time}. Before any amendment, the win was {win}. Each"
                " amendment is listed in this report."
            )
        text = text.format(
            time=time_text(figures.amendments[-1].at, house.zone, dated=True),
            win=written(figures.as_closed.win, "result", house.zone, symbol=True),
            over_short=written(figures.as_closed.over_short, "result", house.zone, symbol=True),
        )
        if any(row.waiting and row.kind == "amendment" for row in figures.exceptions):
            text += " " + _("An amendment still awaits approval.")
        if any(row.kind == "reversal" for row in figures.exceptions):
            text += " " + _("A figure that was not approved has been taken back.")
        found.append(notice("amended", text))
    if text := carryover.opener_warning(books, shift):
        found.append(notice("last_closer_amended", text))
    if shift.not_keyed:
        found.append(notice("not_keyed", not_keyed_text(shift.not_keyed)))
    found += _clock_notice(figures)
    if shift.closed_at and figures.account.opener is None:
        found.append(notice("no_opener", _("No opener was counted, so there is no win by count.")))
    alone = signed_alone(books, shifts.c.id == shift.id)
    found += one_person_notice(alone or (house.one_person and not shift.closed_at))
    found += _late_entries(books, figures)
    if shift.note:
        text = " ".join(books.note(shift.note).split())
        text = text if len(text) <= _EXPLANATION_LENGTH else text[:_EXPLANATION_LENGTH] + "…"
        found.append(Paragraph(_("Explanation at the close: {text}").format(text=text), key="explanation"))
    return found


def _clock_notice(figures: ShiftFigures) -> list[Block]:
    text = _(
        "The clock went back during this shift or just before it, so some of its times are wrong. Its length"
        " and pace leave the step back out. No amount is affected."
    )
    return [notice("clock", text)] if figures.clock_went_back else []


def _late_entries(books: Books, figures: ShiftFigures) -> list[Block]:
    """A note of any recount and of the counted drop, which change the win but are not amendments."""
    zone, sentences = books.house().zone, []
    closers = [count for count in figures.counts if count.kind == "closer"]
    if len(closers) > 1 and figures.shift.books_only:
        text = _("The closer was counted more than once. The first count was {first}.")
        sentences.append(text.format(first=money.show(closers[0].total)))
    elif len(closers) > 1:
        text = ngettext(
            "The closer was counted {count} time. At the first count, the over or short was {first}.",
            "The closer was counted {count} times. At the first count, the over or short was {first}.",
            len(closers),
        )
        first = written(closers[0].variance, "result", zone, symbol=True)
        sentences.append(text.format(count=len(closers), first=first))
    sentences += [
        _("{name} entered the counted drop on {time}.").format(
            name=books.person(entry.keyed_by).name, time=time_text(entry.at, zone, dated=True)
        )
        for entry, _event in books.activity_of_kind(figures.shift.id, DropCounted)
    ]
    sentences += [
        _("The tip box held {amount}, and {keyed} was keyed.").format(
            amount=money.show(tips.amount), keyed=money.show(tips.keyed)
        )
        for tips in books.events_of_kind(figures.shift.id, TipsCounted)
    ]
    return [Paragraph(" ".join(sentences), "note", "counts")] if sentences else []


def _signatures(books: Books, figures: ShiftFigures) -> Block:
    shift = figures.shift
    dealer, supervisor = dealer_and_supervisor(
        books, shift.closed_at or shift.opened_at, shift.dealer, shift.closed_by, shift.approver
    )
    return Signatures(((_("Dealer"), dealer), (_("Supervisor"), supervisor), (_("Manager or accounts"), "")))
