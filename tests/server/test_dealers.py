from tablemgr.games import commands
from tablemgr.protection.dealing.comparison import compare
from tablemgr.protection.dealing.reading import shift_work
from tablemgr.server.exchange import sync
from tablemgr.store.books import Books
from tests.pit.helpers import LOSE, deal, table_id
from tests.reports.playing import close_true


def test_the_server_sums_up_and_compares_dealers_as_the_station_does(first, server):
    shift = first.shift_at(table_id(first))
    shift.name_bettor("box1", first.players.named("Carla").id)
    deal(shift, LOSE)
    first.cases.mispay(shift, 2, (1, 1, "box1", "main"), 0)
    deal(shift, LOSE)
    shift.table.intervene(commands.Void())
    close_true(shift)
    sync(first, server)
    work = shift_work(first.books, shift.id)
    assert [each.kind for each in work.dealers[0].corrections] == ["void", "mispay"]
    with Books.open(server) as books:
        assert shift_work(books, shift.id) == work
        assert compare(books, [work]) == compare(first.books, [work])
