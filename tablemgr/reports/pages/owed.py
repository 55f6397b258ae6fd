"""What mispays have left owing, to players and to the house, whatever their day."""

from datetime import date

from tablemgr.i18n import _
from tablemgr.reports.document import Block, Column, Document, Figure, Headlines, Listing, Paragraph, Row
from tablemgr.reports.kinds import title_of
from tablemgr.reports.pages.common import document, review_signatures
from tablemgr.store import casebook
from tablemgr.store.books import Books


def owed_report(books: Books) -> Document:
    by_house: list[tuple[Row, int]] = []
    to_house: list[tuple[Row, int]] = []
    for shift_id, number in casebook.rounds_with_debts(books):
        history = casebook.history(books, shift_id, number)
        shift, cases = history.shift, ", ".join(str(case.number) for case in history.cases)
        for bettor, amount in history.owed().items():
            box = history.places().get(bettor, (None,))[0]
            who = books.bettor_name(bettor) or _("Not named")
            about = shift.day, shift.table_name, shift.number, number, box, who, cases
            (by_house if amount > 0 else to_house).append((about, abs(amount)))
    columns = (
        Column("day", _("Gaming day"), "date"),
        Column("table", _("Table")),
        Column("number", _("Shift"), "number"),
        Column("round", _("Round"), "number"),
        Column("box", _("Box"), "number"),
        Column("player", _("Player")),
        Column("cases", _("Case")),
        Column("amount", _("Amount"), "money"),
    )
    sides = (
        ("owed_by_house", _("The house owes"), by_house),
        ("owed_to_house", _("Owed to the house"), to_house),
    )
    totals, listings = [], list[Block]()
    for key, title, debts in sides:
        total, rows = sum(amount for _about, amount in debts), [(*about, amount) for about, amount in debts]
        totals.append(Figure(key, title, total))
        last: Row = (_("Total"), *("" for _column in columns[2:]), total)
        listings.append(Listing(key, title, columns, rows, last, _("Nothing is owed.")))
    how = Paragraph(_("To settle a line, open its round in Review and choose Repay or Recover."), "note")
    blocks = [Headlines("summary", tuple(totals)), *listings, how, review_signatures()]
    title, subtitle = title_of("owed"), _("Mispays that have not been put right")
    return document(books, "owed", title, subtitle, blocks, days=(date.min, date.max))
