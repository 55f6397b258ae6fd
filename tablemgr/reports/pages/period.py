"""The gaming day, and the month and year to date, across tables."""

from collections.abc import Sequence
from datetime import date
from typing import get_args

from babel.dates import format_date

from tablemgr.i18n import _, display, ngettext
from tablemgr.reports import file_names
from tablemgr.reports.document import Block, Coded, Column, Document, Facts, Figure, Listing, Row
from tablemgr.reports.figures.period import (
    ShiftTakings,
    Span,
    first_day,
    shift_takings,
    sum_of_known,
    total,
    totals_by,
)
from tablemgr.reports.figures.signing import signed_alone
from tablemgr.reports.kinds import title_of
from tablemgr.reports.pages import game_sheet, takings
from tablemgr.reports.pages.books_only import uncounted_drop_text
from tablemgr.reports.pages.common import days_text, document, not_keyed_text, notice, one_person_notice
from tablemgr.store.books import Books
from tablemgr.store.checks import natural
from tablemgr.store.derived import shifts


def period_report(books: Books, span: Span, day: date) -> Document:
    first = first_day(span, day)
    covered = first_day("year" if span == "day" else span, day), day
    read = shift_takings(books, *covered)
    lines = _since(read, first)
    estimated = any(line.takings and not line.drop_is_counted for line in lines)
    blocks = [
        takings.headlines(total(lines), _("Not all counted yet") if estimated else ""),
        _facts(books, lines, first, day),
        *notices(lines),
        *one_person_notice(books.house().one_person or signed_alone(books, shifts.c.day.between(first, day))),
    ]
    if span == "day":
        to_date = [
            (Coded(each, title_of(each)), *takings.cells(total(_since(read, first_day(each, day)))))
            for each in get_args(Span)
        ]
        blocks += [game_sheet.printed(lines), game_sheet.signatures(), _by_table(lines)]
        blocks += game_sheet.by_shift(lines)
        blocks.append(
            Listing("to_date", _("To date"), (Column("period", _("Period")), *takings.columns()), to_date)
        )
    elif span == "month":
        days = totals_by(lines, lambda shift: shift.day)
        rows: list[Row] = [(each, *takings.cells(days[each])) for each in sorted(days)]
        blocks.append(_by_table(lines))
        blocks.append(_summed("by_day", _("By day"), Column("day", _("Gaming day"), "date"), rows, lines))
    else:
        months = totals_by(lines, lambda shift: first_day("month", shift.day))
        rows = [(_month(each), *takings.cells(months[each])) for each in sorted(months)]
        blocks.append(_by_table(lines))
        blocks.append(_summed("by_month", _("By month"), Column("month", _("Month")), rows, lines))
    title = title_of(span)
    name = file_names.of_days(title, day)
    return document(books, span, title, days_text(first, day), blocks, name=name, days=covered)


def _since(lines: Sequence[ShiftTakings], first: date) -> list[ShiftTakings]:
    return [line for line in lines if line.shift.day >= first]


def _month(first: date) -> Coded:
    return Coded(f"{first:%Y-%m}", format_date(first, "LLLL y", display().locale))


def _facts(books: Books, lines: Sequence[ShiftTakings], first: date, last: date) -> Block:
    house, whole = books.house(), total(lines)
    drop_difference = sum_of_known(line.drop_difference for line in lines)
    books_only_win = whole.books_only_win if whole.books_only_counted else None
    unkeyed = Figure("books_only_win", _("Win at books-only tables"), books_only_win, "result")
    return Facts(
        "summary",
        (
            Figure("from", _("From"), house.start_of(first), "moment"),
            Figure("until", _("Until"), house.end_of(last), "moment"),
            Figure("shifts", _("Closed shifts"), whole.shifts, "number"),
            Figure("rounds", _("Rounds"), whole.if_keyed(whole.rounds), "number"),
            Figure("wagered", _("Wagered"), whole.if_keyed(whole.wagered)),
            Figure("win_percent_of_wagered", _("Win ÷ wagered"), whole.win_of_wagered, "percent"),
            Figure("fills", _("Fills"), whole.fills),
            Figure("credits", _("Credits"), whole.credits),
            Figure("outside", _("Mispays and other payments"), whole.if_keyed(whole.outside), "result"),
            Figure("drop_difference", _("Counted drop less buy-ins"), drop_difference, "result"),
            Figure("tips", _("Tips"), whole.tips),
            *([unkeyed] if whole.books_only_shifts else []),
        ),
    )


def notices(lines: Sequence[ShiftTakings]) -> list[Block]:
    whole = total(lines)
    still_open = sum(line.shift.has_float and not line.shift.closed_at for line in lines)
    counters = sum(not line.shift.has_float for line in lines)
    uncounted = whole.shifts - whole.counted_shifts
    amended = sum(line.amended for line in lines)
    not_keyed = sum(line.shift.not_keyed for line in lines if line.takings)
    no_drop = sum(line.shift.books_only and not line.drop_is_counted for line in lines if line.takings)
    sentences = {
        ("open", still_open): ngettext(
            "{count} shift is still open, and is in no total.",
            "{count} shifts are still open, and are in no total.",
            still_open,
        ),
        ("counters", counters): ngettext(
            "{count} shift was played for counters, and is in no total.",
            "{count} shifts were played for counters, and are in no total.",
            counters,
        ),
        ("no_opener", uncounted): ngettext(
            "{count} shift had no opener counted, so the win, hold and over or short leave it out.",
            "{count} shifts had no opener counted, so the win, hold and over or short leave them out.",
            uncounted,
        ),
        ("amended", amended): ngettext(
            "{count} shift was amended after its close. Its own report has the details.",
            "{count} shifts were amended after their close. Their own reports have the details.",
            amended,
        ),
        ("books_only", whole.books_only_shifts): ngettext(
            "{count} shift was books only. It is in the win, drop and hold, but not in the rounds, wagered,"
            " win ÷ wagered, win by wagers or over or short.",
            "{count} shifts were books only. They are in the win, drop and hold, but not in the rounds,"
            " wagered, win ÷ wagered, win by wagers or over or short.",
            whole.books_only_shifts,
        ),
        ("drop_not_counted", no_drop): uncounted_drop_text(),
        ("not_keyed", not_keyed): not_keyed_text(not_keyed),
    }
    return [notice(key, text.format(count=count)) for (key, count), text in sentences.items() if count]


def _summed(key: str, title: str, first: Column, rows: list[Row], lines: Sequence[ShiftTakings]) -> Block:
    last = (_("Total"), *takings.cells(total(lines)))
    return Listing(
        key, title, (first, *takings.columns()), rows, last, _("No shift was closed in this period.")
    )


def _by_table(lines: Sequence[ShiftTakings]) -> Block:
    # A table that was renamed goes by its latest name.
    names = {line.shift.table_id: line.shift.table_name for line in lines}
    tables = totals_by(lines, lambda shift: shift.table_id)
    order = sorted(tables, key=lambda table: natural(names[table]))
    rows: list[Row] = [(names[table], *takings.cells(tables[table])) for table in order]
    return _summed("by_table", _("By table"), Column("table", _("Table")), rows, lines)
