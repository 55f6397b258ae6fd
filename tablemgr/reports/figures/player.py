"""One player's figures, over every shift played for money."""

from datetime import date

from sqlalchemy import select

from tablemgr.i18n import _
from tablemgr.records import Record
from tablemgr.reports.figures.theory import Theory, TheoryCalculator
from tablemgr.reports.figures.wagers import (
    PersonTotals,
    WagerTotals,
    grouped,
    person_totals,
    players_own,
    settled_wagers,
    tally_by,
    void_rounds,
)
from tablemgr.store import ratings
from tablemgr.store.blind import blind_shifts
from tablemgr.store.books import Books
from tablemgr.store.derived import bettors, movements, wagers
from tablemgr.store.duplicates import is_among
from tablemgr.store.ratings import Rating
from tablemgr.store.rows import Player, ShiftRow


class PlayerFigures(Record, frozen=True):
    player: Player
    total: PersonTotals
    by_shift: dict[ShiftRow, PersonTotals]
    by_wager: dict[str, WagerTotals]
    theory: Theory
    ratings: list[tuple[ShiftRow, Rating]]
    withheld: bool = False
    """They have played in a shift that is left out for this reader."""

    @property
    def withheld_text(self) -> str:
        return _("A shift in which you have dealt is left out until it closes.") if self.withheld else ""


def player_figures(
    books: Books, player_id: str, first: date | None, last: date | None, reader: str = ""
) -> PlayerFigures:
    """Leaves out any open shift in which the `reader` has dealt."""
    with books.snapshot() as connection:
        blind = blind_shifts(books, reader)
        theirs = select(bettors.c.bettor).where(is_among(bettors.c.player, [player_id]))
        own = players_own(settled_wagers(connection, wagers.c.bettor.in_(theirs)))
        bets = grouped(own, lambda wager: wager.shift)
        ids = connection.scalars(select(movements.c.id).where(movements.c.bettor.in_(theirs))).all()
        moved = grouped(map(books.movement, ids), lambda movement: movement.shift)
        rated = grouped(ratings.of_player(books, player_id), lambda rating: rating.shift)
        shifts = [
            shift
            for shift in sorted(map(books.shift, bets | moved | rated), key=lambda each: each.opened_at)
            if shift.has_float
            and shift.id not in blind
            and (first or date.min) <= shift.day <= (last or date.max)
        ]
        placed = [wager for shift in shifts for wager in bets.get(shift.id, ())]
        voids = void_rounds(connection, list(bets))
        only_rated = bool(shifts) and all(shift.books_only for shift in shifts)
        return PlayerFigures(
            books.player(player_id),
            person_totals(
                placed,
                (movement for shift in shifts for movement in moved.get(shift.id, ())),
                voids,
                only_rated,
            ),
            {
                shift: person_totals(bets.get(shift.id, ()), moved.get(shift.id, ()), voids, shift.books_only)
                for shift in shifts
            },
            tally_by(placed, lambda wager: wager.kind),
            TheoryCalculator(books).of(placed),
            [(shift, rating) for shift in shifts for rating in rated.get(shift.id, ())],
            withheld=not blind.isdisjoint(bets | moved),
        )
