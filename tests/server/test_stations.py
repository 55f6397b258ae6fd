"""Several stations sharing one house."""

import shutil

import pytest
from msgspec.structs import replace

from tablemgr.errors import Refusal
from tablemgr.journal import files
from tablemgr.journal.errors import Forked, OtherHouse
from tablemgr.pit.access import NeedsApproval, NotSignedIn
from tablemgr.pit.gateway import Pit
from tablemgr.pit.rulings import Ruling
from tablemgr.review.export import shift_in_notation
from tablemgr.server.exchange import sync
from tablemgr.server.joining import join
from tablemgr.store import stations
from tablemgr.store.books import Books
from tablemgr.store.casebook import history
from tablemgr.store.clock import awaits_supervisor
from tablemgr.store.membership import NeedsServer
from tablemgr.store.text.exceptions import exception_text
from tests.pit.helpers import LOSE, OPENER, PIN, WIN, deal, new_pit, table_id, terms
from tests.server.helpers import assert_whole, close, fetch, give, sign_in


def settle(server, *pits):
    """The last has then heard from all the others, and they from it."""
    for pit in (*pits, *pits[:-1]):
        sync(pit, server)


def test_a_house_joins_with_its_seals_and_figures_unchanged(tmp_path, server):
    with new_pit(tmp_path / "house.db") as pit:
        shift = pit.open_shift(table_id(pit), OPENER)
        deal(shift, WIN, {1: 20_00})
        shift.name_bettor("box1", pit.players.add("Dvořák").id)
        shift.float.fill({100_00: 5})
        close(shift)
        seals = pit.books.seal([shift.id]), pit.books.seal()
        join(pit, server)
        with Books.open(server) as books:
            assert books.seal([shift.id]) == pit.books.seal([shift.id]) == seals[0]
            books.check_seal(seals[1])
            assert books.account(shift.id) == pit.books.account(shift.id)
            assert books.account(shift.id).game == -20_00
            assert shift_in_notation(books, shift.id) == shift_in_notation(pit.books, shift.id)
        assert pit.open_shift(table_id(pit)).row.number == 2
        sync(pit, server)
        assert_whole(server, pit)


def test_only_one_house_is_let_in_and_it_comes_first(tmp_path, server, postgres, set_up_database):
    with (
        Pit.open(tmp_path / "empty.db") as empty,
        new_pit(tmp_path / "a.db") as a,
        new_pit(tmp_path / "b.db") as b,
    ):
        with pytest.raises(Refusal, match="holds no house yet"):
            join(empty, server)
        join(a, server, "Pit A")
        with pytest.raises(Refusal, match="cannot be merged"):
            join(b, server)
        with pytest.raises(Refusal, match="already a station called"):
            join(empty, server, "pit a")
        assert not b.station.joined and not empty.station.joined
        join(b, other := postgres.address(postgres.new_database(set_up_database)))
        for wrong in (join, sync):
            with pytest.raises(OtherHouse):
                wrong(a, other)
        assert a.station.address.url == server.url


def test_a_new_station_has_the_house_but_none_of_its_tables(first, spare):
    assert (spare.house, spare.books.staff(), spare.books.tables()) == (
        first.house,
        first.books.staff(),
        first.books.tables(),
    )
    assert spare.books.shifts() == [] and spare.station.name == "Spare"
    with pytest.raises(Refusal, match="BJ 1 is dealt at Pit A"):
        spare.open_shift(table_id(spare))
    with pytest.raises(Refusal, match="make this change there"):
        spare.change_table(table_id(spare), terms=terms(25_00))


def test_offline_a_table_does_its_work_but_the_house_is_not_changed(first, spare, server):
    sync(first, server)
    first.station.set_online(False)
    shift, marta = first.shift_at(table_id(first)), first.access.user
    for shared in (
        lambda: first.staff.add("Tom", "dealer", PIN),
        lambda: first.staff.change(marta.id, name="Martha"),
        lambda: first.staff.set_pin(marta.id, "1234"),
        lambda: first.set_house(replace(first.house, name="Other")),
        lambda: first.add_table("BJ 2", terms()),
        lambda: shift.set_terms(terms(decks="8")),
        lambda: first.station.move(table_id(first), spare.station.id),
    ):
        with pytest.raises(NeedsServer, match="needs the server"):
            shared()
    assert first.books.staff_names() == spare.books.staff_names()
    sign_in(first, "Dina")
    shift.name_bettor("box1", first.players.named("A guest").id)
    deal(shift, LOSE)
    shift.not_keyed(1)
    with first.access.approved_by(marta.id, PIN):
        shift.float.fill({100_00: 5})
        shift.set_terms(terms(15_00))
        first.approvals.approve(first.books.exceptions(waiting=True)[0].id)
    sign_in(first)
    close(shift)
    settle(server, first, spare)
    assert spare.books.tables()[0].terms.minimum == 15_00
    assert [each.name for each in spare.books.players()] == ["A guest"]
    assert_whole(server, first, spare)


def test_two_stations_changes_at_once_end_the_same_everywhere(first, spare, server):
    dina = next(each.id for each in first.books.staff() if each.name == "Dina")
    first.set_house(replace(first.house, name="One"))
    spare.set_house(replace(spare.house, name="Two"))
    first.staff.change(dina, name="Dina B.", language="it")
    spare.staff.change(dina, role="supervisor")
    spare.staff.set_pin(dina, "4321")
    settle(server, first, spare)
    with Books.open(server) as books:
        assert books.house() == first.house == spare.house
        assert books.staff() == first.books.staff() == spare.books.staff()
    person = first.access.sign_in(dina, "4321")
    assert (person.name, person.role, person.language) == ("Dina B.", "supervisor", "it")


def test_a_leaver_is_signed_out_at_every_station(first, spare, server):
    spare.staff.change(sign_in(first, "Dina").id, active=False)
    settle(server, spare, first)
    with pytest.raises(NotSignedIn):
        first.shift_at(table_id(first)).float.tip(5_00)


def test_erasing_reaches_every_station_and_outlasts_a_late_correction(first, spare, server):
    shift, player = first.shift_at(table_id(first)), first.players.add("Zdeněk Unusual", "7001")
    shift.name_bettor("box1", player.id)
    note = first.notes.add_note(shift.id, "Unusual was rude")
    settle(server, first, spare)
    fetch(spare, server, shift.id)
    spare.players.erase(player.id)
    spare.notes.correct_note(note, "")
    first.players.correct(player.id, "Zdenek Unusual")
    first.notes.correct_note(note, "Unusual was very rude")
    settle(server, spare, first)
    with Books.open(server) as books:
        for each in (books, first.books, spare.books):
            assert each.player(player.id).erased and each.note(note) == ""
    assert shift.name_of("box1") is None
    assert not any(b"Unusual" in file.read_bytes() for file in first.path.parent.glob("*.db*"))


def test_a_desk_approves_and_rules_in_its_own_stream(first, spare, server):
    shift = first.shift_at(table_id(first))
    sign_in(first, "Dina")
    shift.call_supervisor()
    mine = first.cases.open(shift.id, 1, "Says he stood")
    sync(first, server)
    fetch(spare, server, shift.id)
    (call,) = spare.books.exceptions(waiting=True)
    spare.approvals.approve(call.id, "Seen")
    assert (mine.number, spare.cases.open(shift.id, 1, "Another claim").number) == (1, 200_001)
    deal(shift, LOSE)
    settle(server, spare, first)
    assert first.books.note(first.books.exception(call.id).note) == "Seen"
    with Books.open(server) as books:
        assert books.seal([shift.id]) == first.books.seal([shift.id]) == spare.books.seal([shift.id])
        first.books.check_seal(books.seal([shift.id]))
    assert_whole(server, first, spare)


def test_a_desks_ruling_on_a_wrong_payment_reaches_the_tables_float(first, spare, server):
    shift = first.shift_at(table_id(first))
    fetch(spare, server, shift.id)
    spare.cases.open_and_rule(
        history(spare.books, shift.id, 1), "Misdeal", Ruling("void", "payment", pay_now=False), "It was"
    )
    settle(server, spare, first)
    with Books.open(server) as books:
        account = books.account(shift.id)
        assert (account.game, account.outside, stations.unsent(books)) == (0, -20_00, [])
        assert first.books.account(shift.id) == account
    assert_whole(server, first, spare)


def test_a_moved_table_carries_on_at_the_same_card(first, spare, server):
    old = first.shift_at(table_id(first))
    old.name_bettor("box1", first.players.add("Ada").id)
    slip = old.float.fill({100_00: 1}).slip
    deal(old, "K 9")
    sync(first, server)
    sign_in(spare, "Dina")
    with pytest.raises(NeedsApproval):
        spare.station.move(old.table_id)
    sign_in(spare)
    new = give(spare, old.table_id, server)
    assert (new.id, new.table.state, new.name_of("box1")) == (old.id, old.table.state, "Ada")
    deal(new, "Q s 8")
    assert (slip[5:], new.float.fill({100_00: 1}).slip[5:]) == ("000001", "200001")
    closer = close(new)
    following = spare.open_shift(old.table_id, continuing=True)
    assert (closer.number, following.row.number) == (1, 200_001)
    assert spare.books.account(following.id).opener == 3550_00 + 200_00 - 40_00
    settle(server, spare, first)
    assert first.shift_at(old.table_id) is None
    with pytest.raises(Refusal):
        old.float.tip(5_00)
    with Books.open(server) as books:
        assert stations.unsent(books) == []
        assert [(each.name, each.tables) for each in stations.stations(books)] == [
            ("Pit A", ()),
            ("Spare", (old.table_id,)),
        ]
    assert_whole(server, first, spare)


@pytest.mark.parametrize("more", ["a ruling", "names", "another shift"])
def test_an_old_stations_unsent_entries_are_kept_for_a_ruling_and_never_counted(first, spare, server, more):
    old = first.shift_at(table_id(first))
    deal(old, "K 9")
    sync(first, server)
    before = sum(first.station.heads().values())
    deal(old, "Q s 8")
    slip = old.float.fill({100_00: 3}).slip
    if more == "a ruling":
        first.cases.open_and_rule(
            history(first.books, old.id, 2), "Misdeal", Ruling("void", "record"), "It was"
        )
    elif more == "names":
        old.name_bettor("box1", first.players.add("Ada").id)
        old.set_terms(terms(15_00))
    elif more:
        close(old)
        first.closed_shifts.count_drop(old.id, 0)
        deal(first.open_shift(old.table_id, continuing=True), WIN)
    keyed = sum(first.station.heads().values()) - before
    new = give(spare, old.table_id, server)
    deal(new, "7 s K")
    settle(server, spare, first)
    with Books.open(server) as books:
        groups = stations.unsent(books)
        assert sum(len(stations.unsent_entries(books, each)) for each in groups) == keyed - (more == "names")
        assert {(each.station, each.table_id, each.ruled_by) for each in groups} == {
            ("Pit A", old.table_id, "")
        }
        for each in (books, first.books, spare.books):
            account = each.account(old.id)
            assert (account.game, account.fills, len(each.shifts()), each.tables()[0].terms) == (
                0,
                0,
                1,
                terms(),
            )
            assert shift_in_notation(each, old.id) == shift_in_notation(books, old.id)
    first.notes.add_note(old.id, "Now it speaks as a desk", 2)
    sync(first, server)
    spare.station.rule_on(groups[0].id, "Keyed again at the spare")
    sync(spare, server)
    with Books.open(server) as books:
        assert [each.count for each in stations.unsent(books)] == [each.count for each in groups]
        assert books.note(stations.unsent(books)[0].note) == "Keyed again at the spare"
    back = give(first, old.table_id, server)
    assert back.table.state == new.table.state
    assert back.float.fill({100_00: 1}).slip > slip
    settle(server, first, spare)
    assert_whole(server, first, spare)


def test_a_table_moved_away_and_back_unheard_does_not_revive_old_entries(first, spare, server):
    table = table_id(first)
    deal(first.shift_at(table), WIN)
    deal(give(spare, table, server), LOSE)
    spare.station.move(table, first.station.id)
    settle(server, spare, first)
    assert first.books.account(first.shift_at(table).id).game == 0
    assert_whole(server, first, spare)


def test_of_two_stations_that_ask_for_a_table_at_once_one_gets_it(first, spare, server):
    table = first.add_table("BJ 2", terms()).id
    settle(server, first, spare)
    for pit in (first, spare):
        pit.station.move(table)
    settle(server, first, spare, first)
    assert sorted(pit.station.deals(table) for pit in (first, spare)) == [False, True]
    assert_whole(server, first, spare)


def test_an_earlier_shift_fetched_later_does_not_become_the_tables_last(first, spare, server):
    table = table_id(first)
    oldest = first.shift_at(table)
    oldest.set_terms(terms(15_00))
    for _ in range(3):
        close(first.shift_at(table))
        first.open_shift(table, continuing=True)
    first.shift_at(table).set_terms(terms(20_00))
    sync(first, server)
    shift = give(spare, table, server)
    fetch(spare, server, oldest.id)
    assert spare.shift_at(table) is shift and spare.books.table(table).terms.minimum == 20_00
    assert_whole(server, first, spare)


def test_a_restored_station_catches_up_and_repeats_no_number(first, server, tmp_path):
    table = table_id(first)
    files.backup(first.books.database, tmp_path / "restored.db")
    close(first.shift_at(table))
    deal(first.open_shift(table, continuing=True), "K 9")
    sync(first, server)
    with Pit.open(tmp_path / "restored.db") as restored:
        sign_in(restored)
        assert restored.shift_at(table) is None
        deal(shift := give(restored, table, server), "Q s 8")
        close(shift)
        assert restored.open_shift(table).row.number == 3
        sync(restored, server)
        assert_whole(server, first, restored)


def test_a_copied_file_in_use_twice_is_refused_rather_than_merged(first, server, tmp_path):
    first.books.database.scrub()
    with Pit.open(shutil.copy(first.path, tmp_path / "twin.db")) as twin:
        deal(first.shift_at(table_id(first)), WIN)
        sync(first, server)
        sign_in(twin)
        with pytest.raises(Forked, match="a copy of its file"):
            sync(twin, server)
    assert_whole(server, first)


def test_a_round_reopened_from_the_next_is_right_on_the_server(first, server):
    shift = first.shift_at(table_id(first))
    deal(shift, "2 3 4")
    sync(first, server)
    for _step in range(4):
        shift.table.undo()
    deal(shift, "A")
    sync(first, server)
    with Books.open(server) as books:
        assert books.account(shift.id) == first.books.account(shift.id)
        assert (books.account(shift.id).rounds, books.account(shift.id).game) == (1, 0)
    assert_whole(server, first)


def test_those_without_a_bet_move_with_the_table(first, spare, server):
    shift = first.shift_at(table_id(first))
    deal(shift, WIN, {1: 20_00})
    shift.name_bettor("box1", first.players.add("Rossi").id)
    shift.people.sit_out("box1")
    close(shift)
    shift = first.open_shift(shift.table_id, continuing=True)
    shift.people.buy_in(200_00)
    away = shift.people.away()
    sync(first, server)
    moved = give(spare, shift.table_id, server)
    assert moved.people.away() == away
    assert [moved.name_of(who.bettor) for who in away] == ["Rossi", None]


def test_a_desks_clock_set_back_is_flagged_there_and_named_everywhere(first, spare, server, clock):
    clock.advance(minutes=-90)
    spare.approvals.acknowledge("an alert")
    clock.advance(minutes=90)
    for pit in (spare, first):
        sync(pit, server)
    assert [awaits_supervisor(pit.books) for pit in (spare, first)] == [True, False]
    (flag,) = [row for row in first.books.exceptions(waiting=True) if row.kind == "clock"]
    assert exception_text(flag, first.books) == "Spare: The clock went back by at least 1 h 30 min"
    assert_whole(server, first, spare)
