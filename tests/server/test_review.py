from tablemgr.pit.rulings import Ruling
from tablemgr.review import replay
from tablemgr.review.filters import read_cards
from tablemgr.review.search import Query, find
from tablemgr.review.verification import verify
from tablemgr.server.exchange import sync
from tablemgr.store.books import Books
from tests.pit.helpers import table_id
from tests.review.rounds import split_aces


def test_the_server_finds_replays_and_proves_what_the_station_does(first, server):
    shift = first.shift_at(table_id(first))
    split_aces(first, shift)
    first.cases.rule(first.cases.open(shift.id, 2, "Misdeal").id, Ruling("void", "payment"), "Agreed", shift)
    sync(first, server)
    carla = (first.players.named("Carla").id,)
    mix = Query(table=shift.table_id, players=carla, box=4, amount=20_00, cards=read_cards("A K"), flag="any")
    with Books.open(server) as books:
        assert [found.number for found in find(books, mix)] == [2]
        newest, oldest = find(first.books, Query())
        assert (find(books, Query(), limit=1), find(books, Query(), newest)) == ([newest], [oldest])
        assert replay.of_round(books, shift.id, 2).standing.result.void
        verification = verify(books, first.books.seal([shift.id]))
    assert (verification.finding, verification.rounds) == (None, 2)
