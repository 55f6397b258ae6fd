"""What has changed in a gaming day since it was first signed off, in words."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from tablemgr import money
from tablemgr.i18n import _, labelled, ngettext
from tablemgr.records import Record
from tablemgr.store import audit, casebook, derived, events, stations
from tablemgr.store.audit import DayState, SignOff
from tablemgr.store.books import Books
from tablemgr.store.entries import Entry, cite
from tablemgr.store.rows import ExceptionRow, ShiftRow
from tablemgr.store.text import words
from tablemgr.store.text.timeline import desk_moment, exception_detail, joined


class LaterChange(Record, frozen=True):
    at: datetime | None
    table: str
    shift: int | None
    text: str
    keyed_by: str
    """A name."""
    late: bool
    """It was keyed before the sign-off that lacks it, by its station's clock."""
    signed_off: bool
    """A later sign-off covers it."""


def later_changes(books: Books, state: DayState, sign_offs: Sequence[SignOff]) -> list[LaterChange]:
    """The amendments after audit, in the order of their times."""
    if not sign_offs:
        return []
    with books.snapshot():
        found = [change for shift in state.shifts for change in _of_shift(books, shift, state, sign_offs)]
        found += _set_aside(books, state, sign_offs)
        if audit.holds_whole_house(books):
            text = _("A shift that was signed off is no longer in the books")
            for gone in sign_offs[0].figures.keys() - state.figures.keys():
                found.append(LaterChange(None, "", None, text, "", False, gone not in sign_offs[-1].figures))
    return sorted(found, key=lambda change: change.at or sign_offs[-1].at)


def _standing(sign_offs: Sequence[SignOff], stream: str, sequence: int, at: datetime) -> tuple[bool, bool]:
    """A change's `late` and `signed_off`."""
    elsewhere = (each for each in sign_offs if each.stream != stream)
    late = any(at < each.at and not each.covers(stream, sequence) for each in elsewhere)
    return late, sign_offs[-1].covers(stream, sequence)


def _of_shift(
    books: Books, shift: ShiftRow, state: DayState, sign_offs: Sequence[SignOff]
) -> list[LaterChange]:
    activity, first, last = derived.activity.c, sign_offs[0], sign_offs[-1]
    covered = (
        (activity.stream == stream) & (activity.sequence <= head) for stream, head in first.heads.items()
    )
    entries = books.activity(shift.id, *(~each for each in covered))
    exceptions = {row.id: row for row in books.exceptions(shift.id)} if entries else {}
    found, names = [], books.staff_names() if entries else {}
    for entry in entries:
        text = _whole_shift_text(entry, books) if shift.id not in first.figures else None
        text = _text(entry, exceptions, books) if text is None else text
        if text:
            standing = _standing(sign_offs, entry.stream, entry.sequence, entry.at)
            name = names.get(entry.keyed_by, "")
            found.append(LaterChange(entry.at, shift.table_name, shift.number, text, name, *standing))
    # No entry tells of this if a lost station's earlier ones arrive, or some are set aside.
    if last.figures.get(shift.id) != state.figures[shift.id] and all(each.signed_off for each in found):
        text = _("The shift's figures are no longer those that were signed off")
        found.append(LaterChange(None, shift.table_name, shift.number, text, "", False, False))
    return found


def _whole_shift_text(entry: Entry, books: Books) -> str | None:
    """A shift that the audit never saw has one line for all that was keyed at its table."""
    if isinstance(entry.event, events.ShiftOpened):
        has_number = stations.number_of_stream(books, entry.stream)
        return joined(
            _("A whole shift was added"), stations.name_of_stream(books, entry.stream) if has_number else ""
        )
    return "" if isinstance(entry.event, events.TableEvent) else None


def _text(entry: Entry, exceptions: dict[str, ExceptionRow], books: Books) -> str:
    def exception_text(row: ExceptionRow) -> str:
        return labelled(_(words.EXCEPTION_KINDS[row.kind]), exception_detail(row, books))

    event = entry.event
    if row := exceptions.get(cite(entry)):
        return joined(exception_text(row), _("Awaits approval") if row.waiting else "")
    match event:
        case events.Approved() if event.target in exceptions:
            return joined(_("Approved"), exception_text(exceptions[event.target]))
        case events.CaseOpened():
            title = _("Case {number}").format(number=event.number)
            return joined(title, _("Round {number}").format(number=event.round), books.note(event.note))
        case events.CaseUpdated():
            title = _("Case {number}").format(number=casebook.case(books, event.target).number)
            status = _(words.CASE_STATUSES[event.status]) if event.status else ""
            return joined(title, status, books.note(event.note), books.note(event.footage))
    if moment := desk_moment(entry, books):
        amount = "" if moment.amount is None else money.show(moment.amount)
        return joined(labelled(moment.title, amount) if amount else moment.title, moment.detail)
    return _("Another entry: see the shift's timeline")


def _set_aside(books: Books, state: DayState, sign_offs: Sequence[SignOff]) -> Iterator[LaterChange]:
    numbers = {shift.id: shift.number for shift in state.shifts}
    for group in audit.set_aside(books).get(state.day, ()):
        if not sign_offs[0].covers(group.stream, group.last_sequence):
            text = ngettext(
                "{count} entry from {station} arrived after the table was moved, and is not counted",
                "{count} entries from {station} arrived after the table was moved, and are not counted",
                group.count,
            ).format(count=group.count, station=group.station)
            standing = _standing(sign_offs, group.stream, group.last_sequence, group.first_at)
            table = books.table(group.table_id).name
            yield LaterChange(group.first_at, table, numbers.get(group.shift), text, "", *standing)


def change_text(change: LaterChange) -> str:
    return joined(_("Arrived late") if change.late else "", change.text)
