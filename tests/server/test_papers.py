"""The day's papers, from a server and from a station that is cut off."""

from tablemgr.games import commands as c
from tablemgr.reports.requests import AccountsSheet, ExceptionReport
from tablemgr.server.exchange import sync
from tablemgr.store.books import Books
from tests.pit.helpers import deal, table_id, terms
from tests.reports.reading import as_json
from tests.server.helpers import close


def test_what_arrives_late_is_listed_by_its_time_and_without_dead_stakes(first, spare, server, clock):
    shift = first.shift_at(table_id(first))
    day = shift.row.day
    first.station.set_online(False)
    clock.advance(minutes=5)
    deal(shift, "K K 9 Q 7", {1: 100_00, 2: 15_00})
    shift.table.play(c.KillHand(c.Spot(1, 1)))
    deal(shift, "s K")
    close(shift)
    # The shift’s earlier round had 20.
    (alone,) = as_json(AccountsSheet(day, day).document(first.books))["by_shift"]
    assert alone["wagered"] == "35.00" and "station" in alone["note"]
    clock.advance(minutes=5)
    spare.add_table("Later", terms())
    sync(spare, server)
    sync(first, server)
    with Books.open(server) as books:
        (row,) = as_json(AccountsSheet(day, day).document(books))["by_shift"]
        listed = as_json(ExceptionReport(day, day).document(books))["exceptions"]
    assert (row["wagered"], row["win"]) == ("35.00", alone["win"])
    assert "Later" in listed[-1]["text"] and "remedy" in [each["kind"] for each in listed]
