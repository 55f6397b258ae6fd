"""Who must count a shift's float blind, and what changed its books between two counts."""

from sqlalchemy import Text, bindparam, select

from tablemgr.journal.schema import entries
from tablemgr.store import dealers, derived, events
from tablemgr.store.books import Books
from tablemgr.store.entries import cite
from tablemgr.store.house import House
from tablemgr.store.rows import Count, ShiftRow

_rounds, _activity, _counts = derived.rounds.c, derived.activity.c, derived.counts.c
_KEYED_A_ROUND = (
    select(entries.c.keyed_by)
    .join_from(derived.rounds, entries, entries.c.arrival == _rounds.last_arrival)
    .where(_rounds.shift == bindparam("shift", type_=Text), _rounds.started_at.is_not(None))
    .distinct()
)


def who_dealt(books: Books, shift_id: str) -> set[str]:
    """Everyone who has had the table, or has keyed a round for somebody else and so could invent one."""
    with books.snapshot() as connection:
        return {*dealers.in_turn(books, shift_id), *connection.scalars(_KEYED_A_ROUND, {"shift": shift_id})}


def who_took_part(books: Books, shift: ShiftRow) -> set[str]:
    """Those who dealt in a shift or signed its close, and so must not count its boxes."""
    return who_dealt(books, shift.id) | {shift.dealer, shift.closed_by, shift.approver}


def counts_blind(books: Books, staff_id: str, shift: ShiftRow, house: House) -> bool:
    """Whether the shift's expected float, result and over or short are kept from this person."""
    if house.one_person or not shift.awaits_count:
        return False
    return staff_id == shift.dealer or staff_id in who_dealt(books, shift.id)


def blind_shifts(books: Books, staff_id: str) -> set[str]:
    """The shifts whose result is kept from this person. Naming every bettor must not add it up for them."""
    if not staff_id or (house := books.house()).one_person:
        return set()
    shifts = (books.open_shift_at(table.id) for table in books.tables())
    keyed = (shift for shift in shifts if shift and not shift.books_only)
    return {shift.id for shift in keyed if counts_blind(books, staff_id, shift, house)}


def play_since(books: Books, count: Count) -> events.PlayBetween | None:
    """What has been keyed since a count that could move the expected float. None if nothing has."""
    with books.snapshot() as connection:
        since = books.database.value(select(_counts.arrival).where(_counts.id == count.id))
        played = select(_rounds.number).where(
            _rounds.shift == count.shift, _rounds.last_arrival > since, _rounds.started_at.is_not(None)
        )
        rounds = set(connection.scalars(played))
        movements = []
        for entry in books.activity(count.shift, _activity.arrival > since):
            match entry.event:
                case events.BoughtIn() | events.SlipWritten() | events.Adjusted():
                    movements.append(cite(entry))
                case events.Voided(target=target) if books.movement(target).float_change:
                    movements.append(target)
                case events.Ruled(round=number, result=result) if result:
                    rounds.add(number)
        expected = books.account(count.shift).expected
    change = 0 if expected is None or count.expected is None else expected - count.expected
    if not (rounds or movements or change):
        return None
    return events.PlayBetween(tuple(sorted(rounds)), tuple(dict.fromkeys(movements)), change)
