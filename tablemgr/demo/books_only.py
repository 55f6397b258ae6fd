"""The sample's books-only tables. They use no chance and add no player, so no round depends on them."""

from collections.abc import Sequence
from datetime import timedelta

from msgspec.structs import replace

from tablemgr import games
from tablemgr.demo.evening import FULL_TRAY
from tablemgr.demo.house import PINS, SampleHouse
from tablemgr.pit.shift import Shift
from tablemgr.store import ratings
from tablemgr.store.rows import Player

# They sort after the blackjack tables, whose turns of the dealers follow the order of the names.
_TABLES = {"PB-01": "baccarat", "RO-01": "roulette"}
_BETS = (25_00, 75_00, 50_00)
_FILL = {100_00: 30, 25_00: 40}


def add_yesterday(casino: SampleHouse) -> None:
    pit = casino.pit
    casino.go_to(casino.today - timedelta(days=1), 11)
    with pit.bulk():
        casino.sign_in("manager")
        for name, game in _TABLES.items():
            pit.set_books_only(pit.add_table(name, games.game("blackjack").terms(10_00, 500_00)).id, game)
        shifts = open_shifts(casino)
        rate_guests(casino, shifts, minutes=25)
        for turn, shift in enumerate(shifts):
            with pit.access.approved_by(shift.row.dealer, PINS["dealer"]):
                casino.now += timedelta(minutes=10)
                first = ratings.of_shift(pit.books, shift.id)[0]
                pit.ratings.change(first.id, replace(first.play, average_bet=2 * first.average_bet))
                shift.float.fill(_FILL)
                shift.float.count_closer(FULL_TRAY | {100_00: FULL_TRAY[100_00] - 28 + 9 * turn})
                shift.close()
        casino.sign_in("supervisor")
        for shift in shifts:
            pit.closed_shifts.count_drop(shift.id, 8700_00)


def open_shifts(casino: SampleHouse) -> list[Shift]:
    pit, shifts = casino.pit, []
    tables = [table for table in pit.books.tables() if table.books_only]
    for table, dealer in zip(tables, casino.dealers(blackjack=False), strict=False):
        closer = pit.books.last_closer(table.id)
        shifts.append(pit.open_shift(table.id, closer.chips if closer else FULL_TRAY, dealer.id))
    return shifts


def rate_guests(casino: SampleHouse, shifts: Sequence[Shift], minutes: int) -> None:
    """A guest comes every so many minutes, and the first at each table leaves again."""
    pit, guests = casino.pit, iter(_at_no_table(casino))
    for shift in shifts:
        for bet, guest in zip(_BETS, guests, strict=False):
            casino.now += timedelta(minutes=minutes)
            shift.float.buy_in(10 * bet, shift.bettor_for(guest.id))
            pit.ratings.begin(shift.id, guest.id, bet)
        shift.float.tip(25_00)
        for rating in ratings.of_shift(pit.books, shift.id)[:1]:
            pit.ratings.end(rating.id)


def _at_no_table(casino: SampleHouse) -> list[Player]:
    books = casino.pit.books
    open_now = (shift for table in books.tables() if (shift := books.open_shift_at(table.id)))
    seated = {player for shift in open_now for player in books.players_of(shift.id).values()}
    return [player for player in casino.regulars() if player not in seated]
