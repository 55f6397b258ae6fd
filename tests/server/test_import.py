from contextlib import closing

import pytest

from tablemgr.server.exchange import Exchange, sync
from tablemgr.store.books import Books
from tablemgr.store.membership import NeedsServer
from tests.cli.test_import import run
from tests.importing.lists import compared, held, imported, members
from tests.server.helpers import assert_whole


def test_a_list_imported_in_an_outage_reaches_every_station_in_small_parts(first, spare, server):
    first.station.set_online(False)
    imported(first, members(1150))
    with pytest.raises(NeedsServer):
        imported(first, "Name\nEva\n", "staff")
    sync(first, server)
    sizes = []

    def receive(delivery):
        sizes.append(len(delivery.rows.get("players", ())))
        spare.station.receive(delivery)

    with closing(Exchange(spare.path, server)) as exchange:
        exchange.run(receive)
    assert (max(sizes), sum(sizes)) == (300, 1150)
    assert compared(spare, members(1150)).counts == {"known": 1150}

    first.players.erase(first.players.named("000001").id)
    sync(first, server)
    imported(spare, members(2, "Renamed"))
    imported(first, "Name,Licence\nEva,007\n", "staff")
    for pit in (spare, first, spare):
        sync(pit, server)
    with Books.open(server) as books:
        assert held(books) == held(first.books) == held(spare.books)
        assert [player.card for player in books.players("Renamed")] == ["000000"]
    assert spare.books.without_pin() == spare.books.licences().keys() != set()
    assert_whole(server, first, spare)


def test_the_command_sends_what_it_imports_and_waits_out_an_outage(first, server):
    path, reachable = first.path, server.url.replace("@", f":{server.password}@")
    first.close()
    missing = "--server", reachable.replace(server.place, f"{server.place}_gone")
    assert "saved at this station" in run(path, "players", "Name\nAnna\n", *missing).stderr
    assert run(path, "staff", "Name\nEva\n", *missing).exit_code == 1
    assert "New: 1" in run(path, "staff", "Name\nEva\n", "--server", reachable).stdout
    with Books.open(server) as books:
        assert (held(books), len(books.without_pin())) == ([("Anna", "")], 1)
