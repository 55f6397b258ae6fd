"""A server restored from a backup is sent a table's history again, by its stations in any order."""

from contextlib import suppress

import pytest

from tablemgr.journal.errors import OutOfTurn
from tablemgr.pit.rulings import Ruling
from tablemgr.review.export import shift_in_notation
from tablemgr.server.exchange import sync
from tablemgr.store import stations
from tablemgr.store.books import Books
from tablemgr.store.casebook import history
from tests.pit.helpers import LOSE, WIN, deal, table_id, terms
from tests.server.helpers import assert_whole, close, fetch, give, new_station


def send_again(restored, *pits):
    for pit in pits * 2:
        with suppress(OutOfTurn):
            sync(pit, restored)
    for pit in pits:
        sync(pit, restored)


def story(address):
    with Books.open(address) as books:
        shifts = [(shift_in_notation(books, each.id), books.account(each.id)) for each in books.shifts()]
        unsent = sorted((each.id, each.count) for each in stations.unsent(books))
        return (
            shifts,
            unsent,
            books.exceptions(waiting=True) == [],
            books.tables(),
            books.player_behind("box1"),
        )


@pytest.mark.parametrize("returned", [False, True], ids=["still away", "already back"])
def test_entries_keyed_after_a_move_are_not_counted_for_arriving_before_it(
    first, spare, server, restored, returned
):
    old = first.shift_at(table_id(first))
    deal(old, WIN)
    sync(first, server)
    deal(old, WIN)
    old.float.fill({100_00: 3})
    old.name_bettor("box1", first.players.add("Ada").id)
    old.set_terms(terms(15_00))
    close(old)
    first.closed_shifts.count_drop(old.id, 0)
    deal(first.open_shift(old.table_id, continuing=True), WIN)
    deal(give(spare, old.table_id, server), LOSE)
    sync(spare, server)
    if returned:
        sync(first, server)
    send_again(restored, first, spare)
    assert_whole(restored, first, spare)
    sync(first, server)
    assert story(restored) == story(server)


def test_entries_keyed_before_a_move_are_not_set_aside_for_arriving_after_it(
    first, spare, server, restored, tmp_path, clock
):
    table = table_id(first)
    deal(first.shift_at(table), WIN)
    sync(first, server)
    with new_station(tmp_path / "desk.db", server, "Desk", clock) as desk:
        desk.station.move(table, spare.station.id)
        for pit in (desk, spare, desk):
            sync(pit, server)
        deal(spare.shift_at(table), LOSE)
        sync(spare, server)
        send_again(restored, desk, first, spare)
        assert story(restored) == story(server)
        assert_whole(restored, first, spare, desk)


def test_two_stations_that_took_turns_at_a_table_do_not_wait_for_each_other(first, spare, server, restored):
    table = table_id(first)
    for pit, following in ((first, spare), (spare, first)):
        deal(pit.shift_at(table), WIN)
        sync(pit, server)
        give(following, table, server)
    deal(first.shift_at(table), LOSE)
    sync(first, server)
    send_again(restored, spare, first)
    assert story(restored) == story(server)
    assert_whole(restored, first, spare)


def test_a_desks_ruling_and_approval_wait_for_what_they_are_about(first, spare, server, restored):
    deal(shift := first.shift_at(table_id(first)), WIN)
    shift.call_supervisor()
    sync(first, server)
    fetch(spare, server, shift.id)
    for call in spare.books.exceptions(waiting=True):
        spare.approvals.approve(call.id, "Seen")
    void = Ruling("void", "payment", pay_now=False)
    spare.cases.open_and_rule(history(spare.books, shift.id, 2), "Misdeal", void, "It was")
    sync(spare, server)
    send_again(restored, spare, first)
    assert story(restored) == story(server)
    assert_whole(restored, first, spare)
