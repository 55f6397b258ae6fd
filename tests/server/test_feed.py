"""A station that stays connected looks at the server with one statement, and still misses nothing."""

from contextlib import closing

from tablemgr.server.exchange import Exchange, sync
from tablemgr.server.feed import Feed
from tablemgr.server.joining import join
from tablemgr.store import stations
from tests.pit.helpers import LOSE, PIN, deal, table_id
from tests.server.helpers import give


def test_each_kind_of_news_reaches_a_station_that_was_in_step(first, spare, server, monkeypatch):
    shift, gathered, gather_all = first.shift_at(table_id(first)), [], Feed._gather_all
    monkeypatch.setattr(
        Feed, "_gather_all", lambda feed, *rest: gathered.append(feed) or gather_all(feed, *rest)
    )
    with closing(Exchange(spare.path, server)) as exchange:

        def looks_closely():
            sync(first, server)
            gathered.clear()
            exchange.run(spare.station.receive)
            return bool(gathered)

        looks_closely()
        deal(shift, LOSE)
        assert not looks_closely()
        first.staff.add("Tom", "dealer", PIN)
        assert looks_closely() and "Tom" in spare.books.staff_names().values()
        join(first, server, "Renamed")
        assert looks_closely() and stations.station_name(spare.books, 1) == "Renamed"
        exchange.fetch(shift.id, spare.station.receive)
        deal(shift, LOSE)
        assert looks_closely() and spare.books.account(shift.id).rounds == 3

        spare.station.set_online(True)
        spare.station.move(shift.table_id)
        exchange.run(spare.station.receive)
        give(first, shift.table_id, server)
        spare.shift_at(shift.table_id).float.tip(5_00)
        assert looks_closely() and spare.books.account(shift.id).tips == 0
        assert not looks_closely()
