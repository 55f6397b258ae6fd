"""One shift's figures."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from decimal import Decimal
from itertools import accumulate, pairwise
from typing import NamedTuple

from msgspec.structs import replace
from sqlalchemy import Connection, select

from tablemgr.games.state import TIP_BET
from tablemgr.money import Cents
from tablemgr.records import Record
from tablemgr.reports.figures.takings import Takings, quotient, takings_of
from tablemgr.reports.figures.theory import Theory, TheoryCalculator
from tablemgr.reports.figures.wagers import (
    PersonTotals,
    SettledWager,
    WagerTotals,
    grouped,
    person_totals,
    players_own,
    settled_wagers,
    tally,
    tally_by,
    void_rounds,
)
from tablemgr.store import accounts, clock, derived
from tablemgr.store.books import Books
from tablemgr.store.checks import natural
from tablemgr.store.rows import Amendment, Count, ExceptionRow, FloatAccount, Movement, Player, ShiftRow

# A shorter stretch would give a pace that means nothing.
_SECONDS_FOR_A_PACE = 60


def pace(shift: ShiftRow, rounds: int, settled: Iterable[datetime]) -> Decimal | None:
    """Rounds an hour, counting those that were dealt but not keyed."""
    seconds = clock.seconds_passed(clock_readings(shift, settled))
    return None if seconds < _SECONDS_FOR_A_PACE else quotient(3600 * (rounds + shift.not_keyed), seconds, 1)


def clock_readings(shift: ShiftRow, settled: Iterable[datetime]) -> list[datetime]:
    """The times of the shift's opening, of each settlement and of any close, in the order of events."""
    return [shift.opened_at, *settled, *([shift.closed_at] if shift.closed_at else [])]


class RoundLine(NamedTuple):
    number: int
    settled_at: datetime
    dealer: str
    dealer_cards: str
    minimum: Cents
    maximum: Cents
    void: bool
    wagered: Cents
    bank_net: Cents


class Seat(NamedTuple):
    """Stands for everyone who bet there and was never named. Box 0 has buy-ins made without a bet."""

    box: int
    position: int


class ShiftFigures(Record, frozen=True):
    shift: ShiftRow
    account: FloatAccount
    """While the shift is open it has no opener or closer, so nothing here gives away the expected float."""
    takings: Takings
    as_closed: Takings | None
    """Before the amendments, if there are any."""
    seconds: int
    rounds_an_hour: Decimal | None
    rounds: Sequence[RoundLine]
    """Void ones too."""
    total: WagerTotals
    by_wager: dict[str, WagerTotals]
    by_box: dict[int, WagerTotals]
    by_dealer: dict[str, WagerTotals]
    by_player: dict[Player | Seat, PersonTotals]
    all_players: PersonTotals
    tip_bets_won: Cents
    """The stakes and winnings that bets for the dealer brought to the tips."""
    theory: Theory
    theory_by_player: dict[Player | Seat, Theory]
    counts: Sequence[Count]
    movements: Sequence[Movement]
    exceptions: Sequence[ExceptionRow]
    amendments: Sequence[Amendment]

    @property
    def signed_closer(self) -> Cents | None:
        return accounts.as_signed(self.account, self.amendments).closer

    @property
    def clock_went_back(self) -> bool:
        """Earlier releases flagged nothing, so the times are looked at too."""
        readings = clock_readings(self.shift, (line.settled_at for line in self.rounds))
        flagged = any(row.kind == "clock" for row in self.exceptions)
        return flagged or any(clock.seconds_set_back(*pair) for pair in pairwise(readings))

    @property
    def void_rounds(self) -> int:
        return len(self.rounds) - self.takings.rounds

    @property
    def running(self) -> list[Cents]:
        """The win by wagers after each of `rounds`."""
        return list(accumulate(line.bank_net for line in self.rounds))


def shift_figures(books: Books, shift_id: str) -> ShiftFigures:
    with books.snapshot() as connection:
        shift = books.shift(shift_id)
        account = books.account(shift_id)
        if shift.closed_at is None:
            account = replace(account, opener=None, closer=None)
        lines = _round_lines(connection, shift_id)
        settled = [line.settled_at for line in lines]
        placed = settled_wagers(connection, derived.wagers.c.shift == shift_id)
        movements, amendments = books.movements(shift_id), books.amendments(shift_id)
        people, calculator = _people(placed, books.players_of(shift_id)), TheoryCalculator(books)
        by_players = players_own(placed)
        bets = grouped(by_players, lambda wager: people[wager.bettor])
        voids = void_rounds(connection, [shift_id])
        return ShiftFigures(
            shift=shift,
            account=account,
            takings=takings_of(account),
            as_closed=takings_of(books.account(shift_id, amended=False)) if amendments else None,
            seconds=clock.seconds_passed(clock_readings(shift, settled)),
            rounds_an_hour=pace(shift, account.rounds, settled),
            rounds=lines,
            total=tally(placed),
            by_wager=tally_by(placed, lambda wager: wager.kind),
            by_box=dict(sorted(tally_by(placed, lambda wager: wager.box).items())),
            by_dealer=tally_by(placed, lambda wager: wager.dealer),
            by_player=_by_player(bets, movements, people, voids, shift.books_only),
            all_players=person_totals(by_players, movements, voids, shift.books_only),
            theory=calculator.of(placed),
            tip_bets_won=sum(w.stake + w.net for w in placed if w.kind == TIP_BET and w.net > 0),
            theory_by_player={who: calculator.of(own) for who, own in bets.items()},
            counts=books.counts(shift_id) if shift.closed_at else (),
            movements=movements,
            exceptions=books.exceptions(shift_id),
            amendments=amendments,
        )


def _round_lines(connection: Connection, shift_id: str) -> list[RoundLine]:
    rounds = derived.rounds
    query = (
        select(*(accounts.WAGERED if name == "wagered" else rounds.c[name] for name in RoundLine._fields))
        .where(rounds.c.shift == shift_id, rounds.c.settled_at.is_not(None))
        .order_by(rounds.c.number)
    )
    return [RoundLine._make(row) for row in connection.execute(query)]


def _people(placed: Sequence[SettledWager], named: dict[str, Player]) -> dict[str, Player | Seat]:
    return {**{wager.bettor: Seat(wager.box, wager.position) for wager in placed}, **named}


def _by_player(
    bets: dict[Player | Seat, list[SettledWager]],
    movements: Sequence[Movement],
    people: dict[str, Player | Seat],
    voids: set[tuple[str, int]],
    books_only: bool,
) -> dict[Player | Seat, PersonTotals]:
    moved = grouped(
        (
            each
            for each in movements
            if not each.voided_at and (each.kind == "buy-in" or each.bettor or each.bettor_change)
        ),
        lambda movement: people.get(movement.bettor, Seat(0, 0)),
    )

    def order(who: Player | Seat) -> tuple[int, str, Seat]:
        if isinstance(who, Seat):
            return (1 if who.box else 2), "", who
        return 0, natural(who.label), Seat(0, 0)

    return {
        who: person_totals(bets.get(who, ()), moved.get(who, ()), voids, books_only)
        for who in sorted(bets | moved, key=order)
    }
