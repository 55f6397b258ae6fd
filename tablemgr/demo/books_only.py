"""The sample's books-only tables. They have chance of their own, so that no sample round depends on them."""

from datetime import timedelta
from random import Random

from msgspec.structs import replace

from tablemgr import games
from tablemgr.demo.evening import FULL_TRAY
from tablemgr.demo.house import SampleHouse
from tablemgr.pit.shift import Shift
from tablemgr.store import ratings
from tablemgr.store.rows import TableRow

# They sort after the blackjack tables, whose turns of the dealers follow the order of the names.
_TABLES = {"PB-01": "baccarat", "RO-01": "roulette"}
_GUESTS = ("Dario Fabbri", "Sylvie Perret", "Henrik Lund", "Amira Saleh", "Gino Bertola", "Odile Masson")
_FILL = {100_00: 30, 25_00: 40}


def add_last_night(casino: SampleHouse) -> None:
    pit = casino.pit
    casino.go_to(casino.today - timedelta(days=1), 14)
    with pit.bulk():
        casino.sign_in("manager")
        terms = games.game("blackjack").terms(10_00, 500_00)
        tables = [pit.set_books_only(pit.add_table(name, terms).id, game) for name, game in _TABLES.items()]
        closed = []
        for table in tables:
            casino.go_to(casino.today - timedelta(days=1), 15)
            _close(casino, shift := _play(casino, table, minutes=45), Random(table.name))
            closed.append(shift.id)
        casino.sign_in("supervisor")
        for shift_id in closed:
            pit.approvals.count_drop(shift_id, pit.books.account(shift_id).buy_ins + 6200_00)


def open_tonight(casino: SampleHouse) -> None:
    end = casino.now
    with casino.pit.bulk():
        casino.sign_in("supervisor")
        for table in (each for each in casino.pit.books.tables() if each.books_only):
            casino.now = end - timedelta(minutes=30)
            _play(casino, table, minutes=5)


def _play(casino: SampleHouse, table: TableRow, minutes: int) -> Shift:
    """Opens a shift, to which a guest comes every so many minutes. The first of them leaves again."""
    pit, random, turn = casino.pit, Random(table.name), list(_TABLES).index(table.name)
    closer = pit.books.last_closer(table.id)
    shift = pit.open_shift(table.id, closer.chips if closer else FULL_TRAY, casino.staff("dealer")[turn].id)
    rated = []
    for name in _GUESTS[turn :: len(_TABLES)]:
        casino.now += timedelta(minutes=minutes)
        player, bet = pit.players.named(name), random.choice((25_00, 50_00, 75_00))
        shift.float.buy_in(10 * bet, shift.bettor_for(player.id))
        rated.append(pit.ratings.begin(shift.id, player.id, bet))
    casino.now += timedelta(minutes=minutes)
    pit.ratings.end(rated[0].id)
    shift.float.tip(25_00)
    return shift


def _close(casino: SampleHouse, shift: Shift, random: Random) -> None:
    pit = casino.pit
    first = ratings.of_shift(pit.books, shift.id)[0]
    pit.ratings.change(first.id, replace(first.play, average_bet=2 * first.average_bet))
    casino.now += timedelta(hours=2)
    with casino.approved("dealer"):
        shift.float.fill(_FILL)
        shift.float.count_closer(FULL_TRAY | {100_00: FULL_TRAY[100_00] - random.randint(15, 30)})
        shift.close()
