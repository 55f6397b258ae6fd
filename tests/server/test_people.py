from msgspec.structs import replace

from tablemgr.overview import attention
from tablemgr.overview.players import players_now, summaries
from tablemgr.reports.requests import IdentityRegister
from tablemgr.server.exchange import sync
from tablemgr.store import marks
from tablemgr.store.books import Books
from tests.pit.helpers import OPENER, WIN, deal, table_id, terms
from tests.reports.reading import as_json
from tests.server.helpers import assert_whole, give


def test_stations_agree_on_people_after_an_outage(first, spare, server, clock):
    def exchange():
        for pit in (first, spare, first):
            sync(pit, server)

    here = first.shift_at(table_id(first))
    first.set_house(replace(first.house, identity_threshold=2000_00))
    first.staff.change(first.access.user.id, licence="0417")
    anna, twin = first.players.add("Anna"), first.players.add("Ana")
    second = first.add_table("BJ 2", terms())
    exchange()
    give(spare, second.id, server)
    there = spare.open_shift(second.id, OPENER)
    for pit in (first, spare):
        pit.station.set_online(False)
    first.players.mark(anna.id, "excluded", "Asked for it")
    spare.players.mark(twin.id, "", "Never was")
    first.players.merge(twin.id, anna.id)
    spare.players.merge(anna.id, twin.id)
    here.name_bettor("box1", anna.id)
    here.float.buy_in(1200_00, "box1")
    deal(there, WIN, {2: 10_00})
    there.name_bettor("box2", twin.id)
    there.float.buy_in(900_00, "box2")
    assert [len(attention.waiting(pit.books, clock.now)) for pit in (first, spare)] == [1, 0]
    assert spare.players.find("an", 9) != first.players.find("an", 9)
    exchange()
    assert spare.players.find("an", 9) == first.players.find("an", 9)

    with Books.open(server) as books:
        (kept,) = books.players()
        for each in (first.books, spare.books):
            assert (each.players(), marks.standing(each)[kept.id].kind) == ([kept], "excluded")
            assert list(each.licences().values()) == ["0417"]
        now = players_now(books, clock.now)
        *seen, total = now.waiting
        assert sorted(each.shift.table_name for each in seen) == ["BJ 1", "BJ 2"]
        assert (total.cash_in, now.playing) == (2100_00, {kept.id: "BJ 1, BJ 2"})
        assert summaries(books, [kept.id])[kept.id][1:] == (1, 2100_00, 30_00)
        spare.players.record_check(total.day, total.subject, "Desk 12")
        exchange()
        register = IdentityRegister(total.day, total.day)
        assert as_json(register.document(books))["checks"][0]["reference"] == "Desk 12"
        first.players.erase(kept.id)
        exchange()
        for each in (books, spare.books):
            assert as_json(register.document(each))["checks"][0]["reference"] == "Erased"
    assert_whole(server, first, spare)
