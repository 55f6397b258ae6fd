"""The count room and the audit at a desk, while a table's station is cut off."""

import pytest

from tablemgr.reports.requests import AccountsSheet, OwedReport, SlipRegister
from tablemgr.server.exchange import sync
from tablemgr.store import audit, count_room
from tablemgr.store.books import Books
from tablemgr.store.membership import NeedsServer
from tests.pit.auditing import DAY, day_report, sign_off
from tests.pit.helpers import OPENER, PIN, table_id
from tests.reports.reading import as_json
from tests.server.helpers import assert_whole, close, fetch, give


def sign_off_at(desk, server):
    desk.access.sign_in(desk.staff.add("Aldo", "auditor", PIN).id, PIN)
    with Books.open(server) as books:
        desk.station.set_online(False)
        with pytest.raises(NeedsServer):
            sign_off(desk, books)
        sync(desk, server)
        sign_off(desk, books)
    sync(desk, server)


def test_what_a_station_kept_through_an_outage_arrives_as_amendments_after_audit(first, spare, server, clock):
    old = close(first.shift_at(table_id(first)))
    sync(first, server)
    with Books.open(server) as books:
        assert [each.shift.id for each in count_room.waiting(books)] == [old.id]
    fetch(spare, server, old.id)
    spare.closed_shifts.count_drop(old.id, 10_00, {10_00: 1})
    first.station.set_online(False)
    first.closed_shifts.count_drop(old.id, 5_00, {5_00: 1})
    first.closed_shifts.count_tips(old.id, 7_00)
    late = first.open_shift(table_id(first), continuing=True)
    late.float.buy_in(100_00)
    close(late)
    clock.advance(hours=14)
    sync(spare, server)
    sign_off_at(spare, server)
    with Books.open(server) as books:
        assert day_report(books)["amendments_after_audit"] == []
        sync(first, server)
        report = day_report(books)
        assert audit.days(books)[0].amended
        rows = as_json(AccountsSheet(DAY, DAY).document(books))["by_shift"]
        assert rows[0]["tips"] == "7.00" and all("Amended after audit" in row["note"] for row in rows)
    assert [row["text"] for row in report["amendments_after_audit"]] == [
        "Arrived late · Counted drop: €5 · 1 × €5",
        "Arrived late · Tip box: €7 · Keyed: €0",
        "Arrived late · A whole shift was added · Pit A",
    ]
    assert (report["sign_offs"][0]["drop"], report["summary"]["drop"]) == ("10.00", "105.00")
    assert {"amended_after_audit", "counted_twice_1"} <= report["notes"].keys()
    assert audit.sign_offs(first.books, DAY)[0].keyed_by == spare.access.user.id
    assert_whole(server, first, spare)


def test_a_slip_written_after_a_move_is_in_the_register_and_amends_a_signed_day(first, spare, server):
    left_behind = first.shift_at(table_id(first))
    moved = give(spare, table_id(first), server)
    left_behind.float.fill(OPENER)
    moved.float.fill({100_00: 1})
    spare.cases.mispay(moved, 1, moved.table.shown.result.wagers[0].key, 0)
    close(moved)
    sync(spare, server)
    sign_off_at(spare, server)
    sync(first, server)
    with Books.open(server) as books:
        slips = as_json(SlipRegister(DAY, DAY).document(books))
        (change,) = day_report(books)["amendments_after_audit"]
        assert as_json(OwedReport().document(books))["summary"]["owed_by_house"] == "20.00"
    assert sorted(row["status"] for row in slips["slips"]) == ["set_aside", "stands"]
    assert (slips["summary"]["fills"], slips["summary"]["missing"]) == ("100.00", 0)
    assert change["text"] == "1 entry from Pit A arrived after the table was moved, and is not counted"
