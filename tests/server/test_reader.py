from tablemgr.games import commands as c
from tablemgr.review.replay import of_round
from tablemgr.server.exchange import sync
from tablemgr.store.books import Books
from tablemgr.store.events import ReaderSetup
from tests.pit.helpers import deal, table_id
from tests.server.helpers import assert_whole, give


def test_a_read_card_a_discard_and_the_set_up_reach_the_server_and_the_next_station(first, spare, server):
    table, setup = table_id(first), ReaderSetup("serial", "COM3", None, 0)
    shift = first.shift_at(table)
    first.reader.note(table, setup)
    deal(shift, "K", {1: 20_00})
    shift.table.play(c.Deal("5h", origins=(c.Origin("serial", id="a1"),)))
    shift.table.discard((c.Deal("5h", origins=(c.Origin("serial", id="a2"),)),))
    sync(first, server)
    assert give(spare, table, server).table.keyed.script == shift.table.keyed.script
    spare.reader.note(table, setup, found=True)
    for pit in (first, spare):
        sync(pit, server)
    with Books.open(server) as books:
        told = [frame.text for frame in of_round(books, shift.id, shift.table.number).frames]
        kinds = [row.kind for row in books.exceptions() if row.kind in ("reader", "discard")]
    assert told[-2:] == ["Dealer gets 5♥ · serial reader", "Discarded after reading: 5♥"]
    assert kinds == ["reader", "discard", "reader"]
    assert_whole(server, first, spare)
