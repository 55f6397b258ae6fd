"""The server is restored from a backup, and a station that had dealt since then never comes back."""

import json
import pickle
from contextlib import closing, suppress
from datetime import date

import pytest
from msgspec.structs import replace

from tablemgr.errors import Refusal, TablemgrError
from tablemgr.journal import files
from tablemgr.overview.tables import read_overview
from tablemgr.pit.gateway import Pit
from tablemgr.reports import requests
from tablemgr.reports.render import render
from tablemgr.review.export import shift_in_notation
from tablemgr.review.verification import verify
from tablemgr.server.exchange import Exchange, sync
from tablemgr.server.waiting import WaitsForStation
from tablemgr.store import lost, stations
from tablemgr.store.books import Books
from tablemgr.store.text.exceptions import exception_text
from tests.pit.helpers import LOSE, PIN, WIN, deal, table_id
from tests.server.helpers import close, fetch, give, new_station, sign_in, written
from tests.server.test_restored_server import story


def waits(pit, address):
    with pytest.raises(WaitsForStation) as raised:
        sync(pit, address)
    return pickle.loads(pickle.dumps(raised.value))


def declare(pit, address):
    pit.station.declare_lost(waits(pit, address).stream, "Its disk has failed")
    sync(pit, address)


def details(address):
    with Books.open(address) as books:
        verification = verify(books)
        assert (verification.finding, verification.differences) == (None, ())
        return "\n".join(verification.details())


def hand_over_in_mid_round(first, spare, server):
    """The first station deals a round and a half, and the spare finishes it: the house is 20 down."""
    old = first.shift_at(table_id(first))
    sign_in(first)  # an entry that no other station copies
    deal(old, LOSE)
    old.float.buy_in(100_00)
    deal(old, "K 9")
    sync(first, server)
    deal(shift := give(spare, old.table_id, server), "Q s 8")
    sync(spare, server)
    return shift


@pytest.fixture
def from_backup(first, tmp_path, clock):
    """The first station, restored from a backup as old as the server's."""
    files.backup(first.books.database, tmp_path / "backup.db")
    with Pit.open(tmp_path / "backup.db", clock) as pit:
        sign_in(pit)
        yield pit


def test_a_manager_declares_it_lost_and_both_stations_rounds_arrive(first, spare, server, restored):
    signed_in = first.station.heads()[first.station.stream] + 1
    shift = hand_over_in_mid_round(first, spare, server)
    waiting = waits(spare, restored)
    assert "wait for Pit A" in str(waiting) and waiting.stream == first.station.stream
    sign_in(spare, "Dina")
    with pytest.raises(Refusal):
        spare.station.declare_lost(waiting.stream, "Gone")
    sign_in(spare)
    for stream, reason in ((waiting.stream, " "), (spare.station.stream, "Gone")):
        with pytest.raises(TablemgrError):
            spare.station.declare_lost(stream, reason)
    declare(spare, restored)

    assert story(restored) == story(server)
    with Books.open(restored) as books:
        account, declared = books.account(shift.id), books.exceptions()[-2:]
        assert (account.rounds, account.game, account.buy_ins) == (3, -20_00, 100_00)
        assert ("Pit A was declared lost", "Its disk has failed") in [
            (exception_text(row, books), books.note(row.note)) for row in declared
        ]
        assert set(written(spare.books)) <= set(written(books))
        books.check_seal(spare.books.seal([shift.id]))
        assert not stations.stations(books)[1].waiting
    said = details(restored)
    assert "Pit A was declared lost" in said and f"has sent a copy: {signed_in}." in said
    assert verify(spare.books).finding is None


def test_reports_on_the_time_of_a_loss_say_so_until_it_is_made_good(first, spare, server, restored, clock):
    def warnings(request):
        with Books.open(restored) as books:
            notes = json.loads(render(request.document(books), "json"))["notes"]
        return [text for key, text in notes.items() if key.startswith("lost_")]

    table, march = table_id(first), requests.PeriodReport("month", date(2026, 3, 31))
    cut_short = first.shift_at(table)
    for _shift in range(3):
        clock.advance(days=1)
        close(first.shift_at(table))
        deal(first.open_shift(table, continuing=True), LOSE)
    taken_over = hand_over_in_mid_round(first, spare, server)
    declare(spare, restored)
    between = "between 14 Mar 2026 20:00 and 17 Mar 2026 20:00"
    for request in (
        march,
        requests.PeriodReport("day", date(2026, 4, 2)),
        requests.ExceptionReport(date(2026, 3, 15), date(2026, 3, 15)),
        requests.ShiftReport(cut_short.id),
    ):
        assert warnings(request) == [
            f"Pit A was declared lost. What it recorded {between} may be missing here."
        ]
    for request in (
        requests.PeriodReport("day", date(2026, 3, 13)),
        requests.PeriodReport("month", date(2026, 4, 2)),
        requests.ShiftReport(taken_over.id),
    ):
        assert warnings(request) == []
    clock.advance(hours=1)
    sign_in(first)
    sync(first, restored)
    assert warnings(march) == []


def test_a_gap_that_no_declaration_explains_is_a_fault(first, spare, server, postgres, server_database):
    postgres.sql(
        server_database,
        f"""ALTER TABLE entries DISABLE TRIGGER entries_no_change;
        CREATE TEMPORARY TABLE gone AS SELECT * FROM entries
            WHERE stream = '{first.station.stream}' AND payload LIKE '%signed-in%' ORDER BY sequence LIMIT 1;
        INSERT INTO copies SELECT stream, sequence + 1, hash FROM gone;
        DELETE FROM entries WHERE arrival = (SELECT arrival FROM gone)""",
    )
    with Books.open(server) as books:
        assert "is missing" in verify(books).finding.text


def test_if_it_turns_up_after_all_it_fills_the_gaps(first, spare, server, restored):
    table = table_id(first)
    for _shift in range(4):
        deal(first.shift_at(table), LOSE)
        close(first.shift_at(table))
        first.open_shift(table, continuing=True)
    shift = hand_over_in_mid_round(first, spare, server)
    first.shift_at(table).float.tip(5_00)
    declare(spare, restored)
    with Books.open(restored) as books:
        assert [each.nth for each in books.shifts(table)] == [5, 4, 1]
    assert "are missing" in details(restored)

    for address in (restored, server):
        sync(first, address)
    assert "are missing" not in details(restored)
    with Books.open(restored) as books, Books.open(server) as original:
        assert lost.gaps(books.database) == [] and books.shifts(table) == original.shifts(table)
        assert all(books.account(each.id) == original.account(each.id) for each in books.shifts())
        assert [each.count for each in stations.unsent(books)] == [1]
        assert read_overview(books, "", {}).tables[0].shift.id == shift.id
    assert not first.station.deals(table)
    deal(give(first, table, restored), WIN)
    sync(first, restored)
    with Books.open(restored) as books:
        assert (len(books.shifts()), books.account(shift.id).rounds) == (5, 3)
    details(restored)


def test_its_backup_is_not_given_the_table_while_the_new_station_waits(
    first, spare, server, restored, from_backup
):
    shift = hand_over_in_mid_round(first, spare, server)
    with closing(Exchange(spare.path, restored)) as exchange:
        with pytest.raises(WaitsForStation) as raised:
            exchange.run(spare.station.receive)
        with pytest.raises(Refusal, match="BJ 1 is dealt at Spare, whose entries have yet to reach"):
            give(from_backup, shift.table_id, restored)
        spare.station.declare_lost(raised.value.stream, "Restored from a backup")
        exchange.run(spare.station.receive)
        carried_on = give(from_backup, shift.table_id, restored)
        exchange.run(spare.station.receive)
    assert (carried_on.table.state, spare.shift_at(shift.table_id)) == (shift.table.state, None)
    assert story(restored)[:2] == story(server)[:2]
    details(restored)


def test_if_its_backup_took_the_table_unseen_the_other_stops_and_its_entries_are_kept(
    first, spare, server, restored, from_backup
):
    first.set_house(
        replace(first.house, name="Later")
    )  # the spare's move then has the more revisions behind it
    shift = hand_over_in_mid_round(first, spare, server)
    deal(give(from_backup, shift.table_id, restored), LOSE)
    sync(from_backup, restored)
    waits(spare, restored)
    assert spare.shift_at(shift.table_id) is None
    declare(spare, restored)
    sync(from_backup, restored)
    assert [pit.station.deals(shift.table_id) for pit in (from_backup, spare)] == [True, False]
    with Books.open(restored) as books:
        assert set(written(spare.books)) <= set(written(books))
        assert [each.station for each in stations.unsent(books)] == ["Pit A", "Spare"]
        for each in (books, spare.books, from_backup.books):
            assert (each.account(shift.id).rounds, each.account(shift.id).game) == (2, 0)
            assert shift_in_notation(each, shift.id) == shift_in_notation(books, shift.id)
            assert verify(each).finding is None


@pytest.mark.parametrize("spare_is_lost", [False, True])
def test_the_desk_that_moved_the_table_waits_for_whoever_has_the_copies(
    first, spare, server, restored, tmp_path, clock, spare_is_lost
):
    table = table_id(first)
    deal(first.shift_at(table), LOSE)
    sync(first, server)
    with new_station(tmp_path / "desk.db", server, "Desk", clock) as desk:
        desk.station.move(table, spare.station.id)
        for pit in (desk, spare, spare, desk):
            sync(pit, server)
        deal(spare.shift_at(table), LOSE)
        sync(spare, server)
        desk.station.declare_lost(waits(desk, restored).stream, "Stolen")
        assert waits(desk, restored).station == "Spare"
        if spare_is_lost:
            declare(desk, restored)
        else:
            for pit in (spare, desk, spare):
                with suppress(WaitsForStation):
                    sync(pit, restored)
            assert story(restored) == story(server)
        sync(desk, restored)
        with Books.open(restored) as books:
            assert (stations.unsent(books), books.table(table).holder) == ([], spare.station.stream)
    details(restored)


def test_a_desks_approval_in_a_shift_that_only_the_lost_station_dealt(first, spare, server, restored):
    table = table_id(first)
    close(first.shift_at(table))
    first.staff.add("Tom", "dealer", PIN)
    deal(shift := first.open_shift(table, continuing=True), LOSE)
    sign_in(first, "Tom")
    shift.call_supervisor()
    sync(first, server)
    fetch(spare, server, shift.id)
    spare.approvals.approve(spare.books.exceptions(shift.id, waiting=True)[0].id)
    declare(spare, restored)
    with Books.open(restored) as books:
        (call,) = books.exceptions(shift.id)
        assert (call.waiting, books.person(call.keyed_by).name, books.account(shift.id).game) == (
            False,
            "Tom",
            20_00,
        )
    details(restored)
