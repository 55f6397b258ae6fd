"""The register of those who reached the house's threshold, and of marked players who were at a table."""

from collections import Counter
from collections.abc import Sequence
from datetime import date

from msgspec.structs import replace
from sqlalchemy import select

from tablemgr.i18n import _
from tablemgr.reports import file_names
from tablemgr.reports.days import check_order
from tablemgr.reports.document import (
    Coded,
    Column,
    Document,
    Facts,
    Figure,
    Listing,
    PaperOnly,
    Paragraph,
    Row,
)
from tablemgr.reports.kinds import title_of
from tablemgr.reports.pages.common import days_text, document, one_person_notice, review_signatures
from tablemgr.store import cash, derived, marks
from tablemgr.store.books import Books
from tablemgr.store.cash import CashTotal
from tablemgr.store.rows import Player
from tablemgr.store.text.people import check_status, mark_text


def identity_register(books: Books, first: date, last: date) -> Document:
    check_order(first, last)
    house = books.house()
    totals = [total for day in cash.days_with_cash(books, first, last) for total in cash.totals(books, day)]
    count = Counter(check_status(total)[0] for total in totals)
    facts = (
        Figure("threshold", _("Threshold now"), house.identity_threshold or None),
        Figure("people", _("People listed"), len(totals), "number"),
        Figure("checked", _("Identity checked"), count["checked"], "number"),
        Figure("not_checked", _("Not checked"), count["not_checked"], "number"),
        Figure("waiting", _("No check recorded"), count["waiting"], "number"),
    )
    note = _(
        "Cash in is the buy-ins keyed at the tables in one gaming day, and chips out is what the person was"
        " recorded as leaving tables with. Either one can reach the threshold. The cage is not included, and"
        " an unnamed bettor is not followed to another table. This register shows what staff recorded: it is"
        " no proof that the house meets any legal duty."
    )
    checks = _checks(books, totals)
    blocks = [
        Facts("summary", facts, across=5),
        *one_person_notice(house.one_person),
        replace(checks, on_paper=False),
        PaperOnly(
            (checks.part(checks.title, *(each.key for each in checks.columns if each.key != "recorded_at")),)
        ),
        _marked(books, first, last),
        Paragraph(note, "note"),
        review_signatures(),
    ]
    title, days = title_of("identity"), days_text(first, last)
    name = file_names.of_days(title, first, last)
    return document(books, "identity", title, days, blocks, name=name, days=(first, last))


def _with_card(player: Player) -> str:
    return f"{player.name} ({player.card})" if player.name and player.card else player.label


def _checks(books: Books, totals: Sequence[CashTotal]) -> Listing:
    names = books.staff_names()

    def line(total: CashTotal) -> Row:
        check = total.check
        return (
            total.day,
            total.reached.at if total.reached else None,
            _with_card(total.player) if total.player else total.who,
            total.tables,
            total.cash_in,
            total.chips_out if any(each.kind == "left" for each in total.moved) else None,
            Coded(*check_status(total)),
            check.at if check else None,
            names.get(check.supervisor) if check else None,
            (books.note(check.note) or _("Erased")) if check else None,
        )

    columns = (
        Column("day", _("Gaming day"), "date"),
        Column("reached_at", _("Reached"), "time"),
        Column("player", _("Player")),
        Column("tables", _("Tables")),
        Column("cash_in", _("Cash in"), "money"),
        Column("chips_out", _("Chips out"), "money"),
        Column("status", _("Status")),
        Column("recorded_at", _("Recorded"), "moment"),
        Column("supervisor", _("Supervisor")),
        Column("reference", _("Reference")),
    )
    in_order = sorted(totals, key=lambda total: (total.day, not total.reached, total.reached or ()))
    rows = [line(total) for total in in_order]
    return Listing("checks", _("At the threshold"), columns, rows, empty=_("Nobody reached the threshold."))


def _marked(books: Books, first: date, last: date) -> Listing:
    names, made = books.staff_names(), derived.acknowledgements.c
    rows: list[Row] = []
    for each in marks.sightings(books, books.shifts(first_day=first, last_day=last)):
        seen_by = books.database.value(select(made.keyed_by).where(made.target == each.id).order_by(made.at))
        mark = Coded(each.mark.kind, mark_text(each.mark))
        rows.append((each.at, _with_card(each.player), mark, each.shift.table_name, names.get(seen_by)))
    columns = (
        Column("time", _("Time"), "moment"),
        Column("player", _("Player")),
        Column("mark", _("Status")),
        Column("table", _("Table")),
        Column("acknowledged_by", _("Acknowledged")),
    )
    return Listing("marked_players", _("Excluded and watched players at the tables"), columns, rows)
