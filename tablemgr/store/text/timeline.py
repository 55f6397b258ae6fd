"""What happened in a shift apart from its rounds, in order and in words."""

from bisect import bisect
from collections.abc import Iterator
from datetime import datetime
from itertools import zip_longest
from typing import assert_never

from msgspec.structs import replace
from sqlalchemy import select, union

from tablemgr import money
from tablemgr.games.commands import Shuffle
from tablemgr.i18n import _, labelled
from tablemgr.money import Cents
from tablemgr.play.events import RoundEvent
from tablemgr.records import Record
from tablemgr.store import dealers, derived, events
from tablemgr.store.banknotes import banknotes_text
from tablemgr.store.books import Books
from tablemgr.store.entries import Entry, cite
from tablemgr.store.rows import Count, ExceptionRow, Movement, ShiftRow
from tablemgr.store.text import words
from tablemgr.store.text.exceptions import exception_text, refusal_text


class Moment(Record, frozen=True):
    at: datetime
    title: str
    detail: str = ""
    amount: Cents | None = None
    keyed_by: str = ""
    approver: str = ""
    waiting: bool = False
    note: str = ""
    movement: Movement | None = None
    count: Count | None = None
    """Left out where it would give the expected float away."""
    declined: bool = False


def verdict(variance: Cents | None) -> str:
    if variance is None:
        return _("Nothing to check it against")
    if not variance:
        return _("Balanced")
    text = _("{amount} over") if variance > 0 else _("{amount} short")
    return text.format(amount=money.show(abs(variance)))


def kept_back_text() -> str:
    return _("Until the shift closes, only a supervisor who did not deal sees the result")


def joined(*parts: str) -> str:
    return " · ".join(" ".join(part.split()) for part in parts if part)


def timeline(books: Books, shift_id: str, *, verdicts: bool = True) -> list[Moment]:
    """A shift's lines, the oldest first.

    Until it closes, a count shows no total and, without `verdicts`, no over or short either.
    """
    with books.snapshot():
        exceptions = {row.id: row for row in books.exceptions(shift_id)}
        players, shift = books.players_of(shift_id), books.shift(shift_id)
        known = {count.id: _of_count(count, shift, verdicts) for count in books.counts(shift_id)}
        for movement in books.movements(shift_id):
            player = players.get(movement.bettor)
            known[movement.id] = _of_movement(movement, player.label if player else "", books)
        moments, arrivals = [], _arrivals(books, shift_id)
        steps_back = [arrivals[row.id] for row in exceptions.values() if row.kind == "clock"]
        for entry in books.activity(shift_id):
            moment = _of_entry(entry, known, books)
            if exception := exceptions.pop(cite(entry), None):
                moment = moment or _of_exception(exception, books)
                moment = replace(moment, waiting=exception.waiting, approver=exception.approver)
                moment = replace(moment, declined=bool(exception.declined_at))
            if moment:
                approver = moment.approver or getattr(entry.event, "approver", "")
                note = moment.note or getattr(entry.event, "note", "")
                moment = replace(moment, keyed_by=entry.keyed_by, approver=approver, note=note)
                moments.append((arrivals[cite(entry)], moment))
        moments += [(arrivals[row.id], _of_exception(row, books)) for row in exceptions.values()]
        moments += _shoes(books, shift_id) if shift.has_float else ()
    # Whatever came after the clock was set back follows whatever came before.
    moments.sort(key=lambda each: (bisect(steps_back, each[0]), each[1].at))
    return [moment for _arrival, moment in moments]


def _arrivals(books: Books, shift_id: str) -> dict[str, int]:
    tables = derived.activity.c, derived.exceptions.c
    query = union(*(select(each.id, each.arrival).where(each.shift == shift_id) for each in tables))
    with books.snapshot() as connection:
        return dict(connection.execute(query).all())


def _of_count(count: Count, shift: ShiftRow, verdicts: bool) -> Moment:
    title = _(words.COUNT_KINDS[count.kind])
    if count.kind != "opener":
        if shift.awaits_count and not verdicts:
            return Moment(count.at, title, kept_back_text())
        shown = None if shift.awaits_count else count
        detail = "" if shift.books_only else verdict(count.variance)
        return Moment(count.at, title, detail, shown.total if shown else None, count=shown)
    if count.carried:
        detail = _("Carried from the last closer")
    elif count.variance:
        detail = _("{verdict} against the last closer").format(verdict=verdict(count.variance))
    else:
        detail = _("The table's first count") if count.variance is None else _("Agrees with the last closer")
    return Moment(count.at, title, detail, count.total - count.moved, count=count)


def _of_movement(movement: Movement, player: str, books: Books) -> Moment:
    slip = movement.slip and _("Slip {number}").format(number=movement.slip)
    dealt = _dealt_by(dealers.of_payment(books, movement, movement), books)
    detail = joined(_("Void") if movement.voided_at else "", slip, player, dealt, books.note(movement.note))
    title = _(words.MOVEMENT_KINDS[movement.kind])
    return Moment(movement.at, title, detail, movement.amount, movement=movement)


def _dealt_by(dealer: str, books: Books) -> str:
    return dealer and _("Dealt by {name}").format(name=books.person(dealer).name)


def _of_entry(entry: Entry, known: dict[str, Moment], books: Books) -> Moment | None:
    """The entry's own line. With None, it has one only if it is an exception."""
    event = entry.event
    if isinstance(event, RoundEvent | events.PeopleEvent | events.HouseEvent):
        return None
    match event:
        case (
            events.Counted() | events.BoughtIn() | events.SlipWritten() | events.Tipped() | events.Adjusted()
        ):
            return known[cite(entry)]
        case events.ColouredUp() | events.ChipsTaken():
            return known[cite(entry)]
        case events.ShiftOpened(dealer=dealer):
            text = _("{name} deals").format(name=books.person(dealer).name)
            return Moment(entry.at, _("Shift opened"), text)
        case events.DealerChanged(dealer=dealer):
            text = _("{name} takes the table").format(name=books.person(dealer).name)
            return Moment(entry.at, _("Dealer change"), text)
        case events.ShiftClosed(note=note):
            return Moment(entry.at, _("Shift closed"), joined(books.note(note)))
        case events.DropCounted(amount=amount):
            return Moment(entry.at, _("Counted drop"), banknotes_text(event.banknotes, amount), amount)
        case events.TipsCounted():
            return Moment(entry.at, _("Tip box"), labelled(_("Keyed"), money.show(event.keyed)), event.amount)
        case events.Noted(note=note):
            return Moment(entry.at, _("Note"), joined(books.note(note)) or _("Erased"))
        case events.Rated():
            routine = not events.exception_kind(event)
            return Moment(entry.at, _("Rating"), words.rating_text(event.play, books)) if routine else None
        case events.Declined(target=target):
            row = books.exception(target)
            detail = joined(_(words.EXCEPTION_KINDS[row.kind]), books.note(row.decline_note))
            return Moment(entry.at, _("Approval refused"), detail)
        case events.NotKeyed() | events.SupervisorCalled() | events.BettorNamed() | events.TermsSet():
            return None
        case events.Voided() | events.Amended() | events.Approved() | events.NoteChanged():
            return None
        case (
            events.CaseOpened()
            | events.CaseUpdated()
            | events.Ruled()
            | events.BettorAway()
            | events.ClockSetBack()
        ):
            return None
    assert_never(event)


def desk_moment(entry: Entry, books: Books) -> Moment | None:
    """The line of an entry that was made away from the table, if it has one of its own."""
    return _of_entry(entry, {}, books) if isinstance(entry.event, events.DeskEvent) else None


def exception_detail(row: ExceptionRow, books: Books) -> str:
    """An exception in words, with its round, its note and any refusal."""
    where = "" if row.round is None else _("Round {number}").format(number=row.round)
    dealer = dealers.of_exception(books, row) if isinstance(row.event, events.Adjusted) else ""
    text = exception_text(row, books)
    return joined(where, text, _dealt_by(dealer, books), books.note(row.note), refusal_text(row, books))


def _of_exception(row: ExceptionRow, books: Books) -> Moment:
    title = _(words.EXCEPTION_KINDS[row.kind])
    detail = exception_detail(row, books)
    moment = Moment(row.at, title, detail, None, row.keyed_by, row.approver, row.waiting, row.note)
    return replace(moment, declined=bool(row.declined_at))


def _shoes(books: Books, shift_id: str) -> Iterator[tuple[int, Moment]]:
    """A row has the shoe that its round opened with, so a shuffle shows only in the row after its own."""
    rounds = derived.rounds.c
    query = select(*rounds["number", "shoe", "started_at", "last_arrival"]).where(rounds.shift == shift_id)
    with books.snapshot() as connection:
        rows = connection.execute(query.order_by(rounds.number)).all()
    for this, following in zip_longest(rows, rows[1:]):
        shoe = following.shoe if following else None
        if shoe == this.shoe:
            continue
        keyed = next(books.keyed_rounds(shift_id, range(this.number, this.number + 1)))
        shuffles = sum(isinstance(command, Shuffle) for command in keyed.script)
        # With no shuffle, a change of rules has brought the new shoe.
        first = this if shuffles else following
        if first and first.started_at:
            text = _("Shoe {shoe}, from round {number}")
            text = text.format(shoe=shoe or this.shoe + shuffles, number=first.number)
            yield first.last_arrival, Moment(first.started_at, _("New shoe"), text)
