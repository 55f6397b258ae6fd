from tablemgr.money import MAX_AMOUNT
from tablemgr.pit.rulings import Ruling
from tablemgr.review import replay
from tablemgr.review.filters import read_cards
from tablemgr.review.search import Query, find
from tablemgr.review.verification import verify
from tablemgr.server.exchange import sync
from tablemgr.store.books import Books
from tests.pit.helpers import LOSE, deal, table_id, terms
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


def test_the_largest_amounts_are_kept_and_summed_exactly_by_both_databases(first, server):
    shift, most = first.shift_at(table_id(first)), MAX_AMOUNT - 50
    before = first.books.account(shift.id)
    shift.set_terms(terms(maximum=MAX_AMOUNT))
    for _round in range(3):
        shift.float.buy_in(most)
        deal(shift, LOSE, {1: most})
    sync(first, server)
    with Books.open(server) as books:
        account = books.account(shift.id)
        assert (len(find(books, Query(amount=most))), verify(books).finding) == (3, None)
    assert account == first.books.account(shift.id)
    assert (account.game - before.game, account.buy_ins) == (3 * most, 3 * most)
