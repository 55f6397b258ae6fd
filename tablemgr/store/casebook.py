"""Reading cases, and everything on record about one round."""

from collections.abc import Iterable
from datetime import datetime
from typing import TypeAlias

from sqlalchemy import func, select

from tablemgr.errors import Refusal
from tablemgr.games.state import Result
from tablemgr.i18n import _
from tablemgr.journal.database import Database
from tablemgr.money import Cents
from tablemgr.play.events import RoundEvent
from tablemgr.play.keyed_round import KeyedRound
from tablemgr.records import Record
from tablemgr.store import count_room, derived, events
from tablemgr.store.books import Books, NotFound
from tablemgr.store.entries import Entry
from tablemgr.store.rows import Case, Movement, ShiftRow

WagerKey: TypeAlias = tuple[int, int, str, str]
UNDECIDED = ("open", "surveillance")
_ABOUT_A_ROUND = (events.SupervisorCalled, events.Noted, events.CaseOpened, events.CaseUpdated, events.Ruled)


class RoundHistory(Record, frozen=True):
    shift: ShiftRow
    dealer: str
    started_at: datetime | None
    keyed: KeyedRound
    """As it was keyed and shown. No ruling changes it."""
    key_entries: list[Entry]
    activity: list[Entry]
    """Calls, notes, cases and rulings."""
    movements: list[Movement]
    """Chips that moved over this round, in any shift. Voided ones are left out."""
    cases: list[Case]
    tip_box_counted: bool

    @property
    def open_case(self) -> Case | None:
        return next((case for case in reversed(self.cases) if case.status in UNDECIDED), None)

    @property
    def rulings(self) -> list[events.Ruled]:
        return [entry.event for entry in self.activity if isinstance(entry.event, events.Ruled)]

    @property
    def corrections(self) -> list[KeyedRound]:
        number, opening = self.keyed.number, self.keyed.opening
        return [
            KeyedRound.of(number, opening, each.script, each.result) for each in self.rulings if each.result
        ]

    @property
    def standing(self) -> KeyedRound:
        """The round as it counts: the latest correction, or else the original."""
        return [self.keyed, *self.corrections][-1]

    @property
    def result(self) -> Result:
        """What is due. While the round is in play, what has been decided so far."""
        return self.standing.result_so_far

    @property
    def mispays(self) -> list[Movement]:
        return [movement for movement in self.movements if movement.kind == "mispay"]

    def mispaid(self) -> dict[WagerKey, Cents]:
        """What each wager got beyond its due."""
        beyond: dict[WagerKey, Cents] = {}
        for movement in self.mispays:
            if key := _wager_of(movement):
                beyond[key] = beyond.get(key, 0) + movement.amount
        return beyond

    def mispays_on(self, wager: WagerKey) -> list[Movement]:
        return [movement for movement in self.mispays if _wager_of(movement) == wager]

    def ruled_refusal(self) -> Refusal:
        """The refusal to change at the table what a ruling has dealt with."""
        message = _("Round {number} has a ruling on it: correct it in Review")
        return Refusal(message.format(number=self.keyed.number), "disputed")

    def owed(self, more: Iterable[tuple[str, Cents]] = ()) -> dict[str, Cents]:
        """What the house must still repay each bettor, or below 0 recover, counting any `more` mispays."""
        recorded = ((each.bettor, each.amount) for each in self.movements if each.kind != "payment")
        owed: dict[str, Cents] = {}
        for bettor, amount in (*recorded, *more):
            owed[bettor] = owed.get(bettor, 0) - amount
        return {bettor: amount for bettor, amount in owed.items() if amount}

    def places(self) -> dict[str, tuple[int, int]]:
        """The box and position of everyone in the round, before or after a correction."""
        results = [keyed.result_so_far for keyed in (self.keyed, *self.corrections)]
        places = {result.bank: (0, 0) for result in results if result.bank}
        return places | {w.bettor: (w.box, w.position) for result in results for w in result.wagers}


def _wager_of(mispay: Movement) -> WagerKey | None:
    payment = mispay.payment
    return (payment.box, payment.hand, mispay.bettor, payment.kind) if payment else None


def history(books: Books, shift_id: str, number: int) -> RoundHistory:
    rounds, movements, table = derived.rounds, derived.movements, derived.cases
    head = select(rounds.c.dealer, rounds.c.started_at).where(
        rounds.c.shift == shift_id, rounds.c.number == number
    )
    moved = movements.select().where(
        movements.c.round_shift == shift_id, movements.c.round == number, movements.c.voided_at.is_(None)
    )
    own = table.select().where(table.c.shift == shift_id, table.c.round == number)
    with books.snapshot() as connection:
        books.check_round(shift_id, number)
        dealer, started_at = connection.execute(head).one()
        key_entries = books.round_entries(shift_id, number)
        return RoundHistory(
            books.shift(shift_id),
            dealer,
            started_at,
            KeyedRound.fold(entry.event for entry in key_entries if isinstance(entry.event, RoundEvent)),
            key_entries,
            [
                entry
                for entry in books.activity(shift_id)
                if isinstance(entry.event, _ABOUT_A_ROUND) and entry.event.round == number
            ],
            books.database.rows(Movement, moved.order_by(movements.c.arrival)),
            books.database.rows(Case, own.order_by(table.c.arrival)),
            count_room.tips_counted(books, shift_id),
        )


def rounds_with_debts(books: Books) -> list[tuple[str, int]]:
    """The shift and number of each round whose `history` has something `owed`, the oldest debt first."""
    moved = derived.movements.c
    query = (
        select(moved.round_shift, moved["round"])
        .where(moved.round_shift > "", moved["round"].is_not(None))
        .where(moved.kind != "payment", moved.voided_at.is_(None))
        .group_by(moved.round_shift, moved["round"], moved.bettor)
        .having(func.sum(moved.amount) != 0)
        .order_by(func.min(moved.at))
    )
    # A station may have repaid a round of a shift that it does not hold.
    query = query.where(moved.round_shift.in_(select(derived.shifts.c.id)))
    with books.snapshot() as connection:
        return list(dict.fromkeys((shift, number) for shift, number in connection.execute(query)))


def is_corrected(books: Books, shift_id: str, number: int) -> bool:
    """Whether the round's `history` has any `corrections`, without reading the round."""
    rulings = books.events_of_kind(shift_id, events.Ruled)
    return any(ruling.round == number and ruling.result for ruling in rulings)


def made_by_ruling(database: Database, shift_id: str, event: events.AnyEvent) -> bool:
    """Whether the event is a ruling's mispay or amendment. Older entries only share the ruling's note."""
    if not isinstance(event, events.Adjusted | events.Amended):
        return False
    rows = derived.exceptions.c
    same_note = select(rows.id).where(rows.shift == shift_id, rows.kind == "ruling", rows.note == event.note)
    return bool(event.ruling or (event.note and database.value(same_note)))


def cases(books: Books, skip: int = 0, limit: int | None = None) -> list[Case]:
    """The cases, the newest first."""
    query = derived.cases.select().order_by(derived.cases.c.arrival.desc())
    return books.database.rows(Case, query.offset(skip).limit(limit))


def case(books: Books, case_id: str) -> Case:
    for found in books.database.rows(Case, derived.cases.select().where(derived.cases.c.id == case_id)):
        return found
    raise NotFound(_("There is no such case"))
