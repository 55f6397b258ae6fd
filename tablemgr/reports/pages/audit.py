"""What the count room and the auditor add to a gaming day's report. A house without them gets nothing."""

from datetime import date

from msgspec.structs import replace

from tablemgr.i18n import _, ngettext
from tablemgr.reports import lookup
from tablemgr.reports.document import Block, Coded, Column, Document, Listing, Paragraph, Row
from tablemgr.reports.figures import audit as figures
from tablemgr.reports.figures.audit import AuditedDay
from tablemgr.reports.pages import freshness
from tablemgr.reports.pages.common import notice, yes_or_no
from tablemgr.reports.values import time_text
from tablemgr.store import audit, count_room, events
from tablemgr.store.audit import DayState
from tablemgr.store.banknotes import banknotes_text
from tablemgr.store.books import Books
from tablemgr.store.text import words
from tablemgr.store.text.after_audit import change_text


def with_audit(report: Document, books: Books, day: date) -> Document:
    """The day's report with the sign-off at its head, and the details at its end."""
    head: list[Block] = [notice(*each) for each in _counted_twice(books, day)]
    details, stamp = _count_room(books, day), report.stamp
    if audit.sign_offs(books, day):
        audited = figures.audited_day(books, day)
        status = status_text(books, audited)
        amended = audited.unsigned_changes
        head.insert(0, notice("amended_after_audit" if amended else "signed_off", status))
        details += [_sign_offs(books, audited), *_seal(audited), _changes(audited)]
        stamp = _("Amended after audit") if amended else _("Signed off")
    return replace(report, blocks=(*head, *report.blocks, *details), stamp=stamp)


def status_text(books: Books, audited: AuditedDay) -> str:
    if not audited.sign_offs:
        return _("This day has not been signed off.")
    last, count = audited.sign_offs[-1], audited.unsigned_changes
    text = _("{name} signed this day off on {time}.").format(
        name=books.signing_names()[last.keyed_by], time=time_text(last.at, books.house().zone, dated=True)
    )
    since = ngettext("It has {count} amendment after audit.", "It has {count} amendments after audit.", count)
    return f"{text} {since.format(count=count)}" if count else text


def unfinished(books: Books, state: DayState) -> list[str]:
    """What an auditor should know before signing. None of it stops them."""
    drops, (waiting, cases) = figures.uncounted_drops(state), figures.waiting_and_undecided(books, state)
    counted = (
        (drops, ngettext("{count} drop box is not counted.", "{count} drop boxes are not counted.", drops)),
        (
            waiting,
            ngettext("{count} exception awaits approval.", "{count} exceptions await approval.", waiting),
        ),
        (cases, ngettext("{count} case awaits a ruling.", "{count} cases await a ruling.", cases)),
    )
    warnings = [*_counted_twice(books, state.day), *freshness.warnings(books, (), (state.day, state.day))]
    found = [_("This gaming day has not ended yet.")] if state.day >= lookup.today(books) else []
    found += [text.format(count=count) for count, text in counted if count]
    alone = _("A box of {table}, shift {number}, was counted by somebody who signed its close.")
    found += [
        alone.format(table=each.table_name, number=each.number)
        for each in figures.counted_by_a_signer(books, state)
    ]
    return found + [text for _key, text in warnings]


def _counted_twice(books: Books, day: date) -> list[tuple[str, str]]:
    text = _("A box of {table}, shift {number}, was counted at two stations. Check which count is right.")
    return [
        (f"counted_twice_{shift.number}", text.format(table=shift.table_name, number=shift.number))
        for shift in figures.counted_twice(books, day)
    ]


def _counter(count: events.DropCounted | events.TipsCounted) -> Coded | None:
    return Coded(count.counter, _(words.COUNTERS[count.counter])) if count.counter else None


def _count_room(books: Books, day: date) -> list[Block]:
    entries, names = count_room.counts_of_day(books, day), books.staff_names()
    rows: list[Row] = []
    for entry in entries:
        shift, event = books.shift(entry.shift), entry.event
        about = shift.table_name, shift.number, entry.at, names.get(entry.keyed_by)
        if isinstance(event, events.TipsCounted):
            rows.append((*about, _counter(event), Coded("tips", _("Tip box")), "", event.amount))
        elif isinstance(event, events.DropCounted) and (event.banknotes is not None or event.counter):
            # No line may break between a number and its banknote.
            found = banknotes_text(event.banknotes, event.amount).replace(" × ", "\u00a0×\u00a0")
            rows.append((*about, _counter(event), Coded("drop", _("Drop box")), found, event.amount))
    columns = (
        Column("table", _("Table")),
        Column("number", _("Shift"), "number"),
        Column("time", _("Time"), "moment"),
        Column("counted_by", _("Counted by")),
        Column("counter", _("Blind count")),
        Column("box", _("What")),
        Column("banknotes", _("Banknotes")),
        Column("amount", _("Amount"), "money"),
    )
    note = _(
        "No amount is shown before a box is counted. Still, a count is listed as blind only if the counter "
        "cannot open reports, and neither dealt in the shift nor signed its close."
    )
    listing = Listing("count_room", _("Count room"), columns, rows)
    return [listing, Paragraph(note, "note")] if rows else []


def _sign_offs(books: Books, audited: AuditedDay) -> Listing:
    def cells(of: events.DayFigures) -> Row:
        takings = figures.takings_in(of)
        return len(of), takings.drop, takings.win, takings.tips

    columns = (
        Column("auditor", _("Auditor")),
        Column("time", _("Time"), "moment"),
        Column("shifts", _("Shifts"), "number"),
        Column("drop", _("Drop"), "money"),
        Column("win", _("Win"), "result"),
        Column("tips", _("Tips"), "money"),
        Column("remark", _("Remarks")),
    )
    rows: list[Row] = [
        (books.person(each.keyed_by).name, each.at, *cells(each.figures), books.note(each.note))
        for each in audited.sign_offs
    ]
    changed = audited.unsigned_changes and audit.holds_whole_house(books)
    now: Row | None = (_("As it stands"), "", *cells(audited.state.figures), "") if changed else None
    return Listing("sign_offs", _("As signed off"), columns, rows, now)


def _seal(audited: AuditedDay) -> list[Block]:
    text = _("The seal of the day's shifts as last signed off: {seal}")
    return [Paragraph(text.format(seal=audited.sign_offs[-1].seal), "note", "audit_seal")]


def _changes(audited: AuditedDay) -> Listing:
    columns = (
        Column("time", _("Time"), "moment"),
        Column("table", _("Table")),
        Column("number", _("Shift"), "number"),
        Column("text", _("What")),
        Column("keyed_by", _("Keyed by")),
        Column("signed_off", _("Signed off since")),
    )
    rows: list[Row] = [
        (each.at, each.table, each.shift, change_text(each), each.keyed_by, yes_or_no(each.signed_off))
        for each in audited.changes
    ]
    return Listing("amendments_after_audit", _("Amendments after audit"), columns, rows)
