from msgspec.structs import replace

from tablemgr.reports.figures.takings import takings_of
from tablemgr.server.exchange import sync
from tablemgr.store import ratings
from tablemgr.store.books import Books
from tests.pit.helpers import chips_for, table_id
from tests.server.helpers import assert_whole, close, give


def test_a_shift_kept_through_an_outage_moves_on_and_two_desks_mends_agree(first, spare, server, clock):
    table = table_id(first)
    first.station.set_online(False)
    close(first.shift_at(table))
    first.set_books_only(table, "Punto 2000")
    shift = first.open_shift(table, continuing=True)
    opener = first.books.account(shift.id).opener
    rating = first.ratings.begin(shift.id, first.players.add("Anna").id, 25_00)
    shift.float.buy_in(400_00, shift.bettor_for(rating.player))
    sync(first, server)
    moved = give(spare, table, server)
    assert (moved.books_only, ratings.at_the_table(spare.books, shift.id)) == (True, [rating])
    clock.advance(hours=1)
    moved.float.count_closer(chips_for(opener - 100_00))
    moved.close()
    for pit in (spare, first):
        sync(pit, server)
    for pit, bet in ((first, 30_00), (spare, 40_00)):
        pit.ratings.change(rating.id, replace(rating.play, average_bet=bet))
    for pit in (first, spare, first):
        sync(pit, server)
    with Books.open(server) as books:
        (kept,) = ratings.of_shift(books, shift.id)
        assert (kept.seconds, kept.revision, takings_of(books.account(shift.id)).win) == (3600, 1, 300_00)
        assert books.table(table).books_only == "books:Punto 2000"
    assert ratings.of_shift(first.books, shift.id) == ratings.of_shift(spare.books, shift.id) == [kept]
    assert_whole(server, first, spare)
