"""Stores a small house, with every kind of entry in it, as this release writes it.

    python -m pytest tests/formats/make.py

Run it last before a release. It never replaces a folder. The tests of events use the same house, freshly
made, so a new event is added here at once.
"""

import json
import subprocess
import tomllib
from pathlib import Path

from msgspec.structs import replace

from tablemgr import notation
from tablemgr.games import commands as c
from tablemgr.games import game
from tablemgr.games.dialogue import Mend
from tablemgr.games.side_bets import SIDE_BETS
from tablemgr.importing import listing, preview
from tablemgr.journal.backups import training_file
from tablemgr.pit.gateway import Pit
from tablemgr.pit.rulings import Ruling
from tablemgr.review.verification import verify
from tablemgr.server.exchange import sync
from tablemgr.server.joining import join
from tablemgr.store import audit, stations
from tablemgr.store.books import Books
from tablemgr.store.events import ReaderSetup
from tablemgr.training.progress.sample import add_class, set_work
from tests.formats import stored
from tests.journal.helpers import losing_the_log
from tests.notation.helpers import read_rounds
from tests.pit.helpers import LOSE, OPENER, PIN, WIN, Clock, chips_for, deal, new_pit, table_id, terms
from tests.server.helpers import give, new_station, sign_in

SCENARIOS = Path(__file__).parents[1] / "scenarios"


def people(pit):
    pit.set_house(replace(pit.house, name="Casinò <VIP> & Co"))
    dealer, trainee = pit.staff.add("Luca", "dealer", PIN), pit.staff.add("王芳", "trainee", PIN)
    pit.staff.change(dealer.id, name="Luca Dvořák", language="en")
    pit.staff.recover_pin(pit.access.user.id, PIN)
    pit.players.correct(pit.players.add("Rosi", "40100").id, "Rossi", "40100")
    pit.players.erase(pit.players.add("Forgotten").id)
    pit.staff.change(dealer.id, licence="AO-0417")
    rossi = pit.players.merge(pit.players.add("A. Rossi").id, pit.players.named("Rossi").id)
    pit.players.mark(rossi.id, "watched", "Bets late")
    pit.set_house(replace(pit.house, identity_threshold=200_00))
    pit.players.record_check(pit.house.gaming_day(Clock().now), rossi.id, "Reception 12")
    (members := pit.path.with_name("members.csv")).write_text("Name,Card\nOdette,007301\n")
    pit.imports.save(preview.compare(pit.books, listing.read(members, "players")).changes)
    members.unlink()
    pit.camera.make_live(table_id(pit), 3000, 1)
    pit.reader.note(table_id(pit), ReaderSetup("serial", "COM3", 300, 52, "5f0e6a1c9b7d2e43"))
    add_class(pit.path, [trainee.id], terms(), pit.house.chips, Clock().now)
    set_work(pit.path, [dealer.id, trainee.id], pit.access.user, Clock().now)
    return dealer


def a_whole_shift(pit, dealer):
    shift = pit.open_shift(table_id(pit), OPENER)
    table = shift.table
    deal(shift, WIN, {1: 20_00})
    shift.name_bettor("box1", pit.players.named("Rossi").id)
    table.undo()
    table.redo()
    table.mend(Mend(0, 1, (c.Bet(1, 1, "box1", 25_00),)))
    shift.call_supervisor()
    shift.set_dealer(dealer.id)
    deal(shift, LOSE)
    pit.cases.mispay(shift, 2, table.shown.result.wagers[0].key, 0, put_right=True)
    deal(shift, LOSE)
    deal(shift, "K 9")
    table.play(c.Deal("5h", origins=(c.Origin("serial", id="a1"),)))
    table.discard((c.Deal("5h", origins=(c.Origin("serial", id="a2"),)),))
    table.intervene(c.Void())
    deal(shift, "K 9 5 K s")
    shift.set_terms(terms(minimum=20_00))
    shift.not_keyed(2)
    shift.float.buy_in(200_00, "box1")
    shift.float.void(shift.float.tip(5_00).id, "Keyed twice")
    newcomer = shift.people.buy_in(100_00, box=5).bettor
    shift.float.colour_up(100_00, newcomer)
    shift.people.leave(newcomer, 100_00)
    shift.float.fill({100_00: 10})
    shift.float.credit({25_00: 4})
    shift.float.adjust("payment", 10_00, "box1", "A spilt drink")
    shift.float.adjust("repayment", 5_00, "box1", "Left short")
    shift.float.spot_count(OPENER)
    pit.notes.correct_note(pit.notes.add_note(shift.id, "A noisy table", 1), "A lively table")
    case = pit.cases.open(shift.id, 3, "The dealer took a card out of turn", "box1", "Camera 4")
    pit.cases.update(case.id, "Asked for the recording", "surveillance")
    pit.cases.rule(case.id, Ruling("void", "payment"), "The recording bears it out", shift)
    count = shift.float.count_closer(chips_for(shift.float.expected() - 50_00))
    shift.close("Counted twice")
    pit.approvals.acknowledge(count.id)
    pit.closed_shifts.count_drop(shift.id, 300_00, {50_00: 4, 20_00: 4})
    pit.closed_shifts.count_tips(shift.id, 5_00)
    pit.closed_shifts.amend(shift.id, "closer", count.total + 50_00, "Two chips were under the tray")
    pit.staff.recover_pin(pit.staff.add("Ugo", "manager", PIN).id, PIN)
    pit.approvals.decline(pit.books.exceptions(waiting=True)[-1].id, "Nobody asked for it")
    for exception in pit.books.exceptions(waiting=True):
        pit.approvals.approve(exception.id)


def a_books_only_shift(pit):
    wheel = pit.set_books_only(pit.add_table("Wheel", terms()).id, "roulette")
    shift = pit.open_shift(wheel.id, OPENER)
    rating = pit.ratings.end(pit.ratings.begin(shift.id, pit.players.add("Rita").id, 25_00).id)
    pit.ratings.change(rating.id, replace(rating.play, average_bet=50_00))
    shift.float.count_closer(OPENER)
    shift.close()


def a_day_signed_off(pit):
    pit.access.sign_in(pit.staff.add("Aldo", "auditor", PIN).id, PIN)
    pit.audit.sign_off(audit.day_state(pit.books, pit.books.shifts()[0].day), "Agreed with the cage")
    sign_in(pit)


def every_command(pit):
    """Plays the first round of the scenarios to use each command, at a table of its own."""
    seen = set()
    for file in sorted(set(SCENARIOS.glob("*/*.txt")) - set(SCENARIOS.glob("*/refused-*"))):
        # A round game's later rounds depend on those before them.
        for written in read_rounds(notation.load(file))[: None if file.parent.name == "blackjack" else 1]:
            if kinds := {(file.parent.name, type(command)) for command in written.script} - seen:
                seen |= kinds
                table = pit.open_shift(pit.add_table(f"Table {len(seen)}", written.opening.terms).id).table
                for seat, bettor in written.opening.seats.items():
                    table.play(c.Join(bettor, seat))
                for command in written.script:
                    (table.intervene if isinstance(command, c.Remedy | c.Void) else table.play)(command)
    table = pit.open_shift(pit.add_table("Parlour", game("vingt-et-un").terms(1_00, 5_00)).id).table
    table.play(c.Join("a", 1), c.Join("b", 2), c.Join("c", 3), c.PassDeal("b"), c.Leave("a"))


def every_side_bet_in_mid_split(pit):
    """One round is settled. The next waits for a card on the first hand of a split."""
    prices = {bet.pays.name: "/".join(win.usual_price for win in bet.wins) for bet in SIDE_BETS.values()}
    shift = pit.open_shift(pit.add_table("Mid-split", terms(**prices)).id)
    shift.table.play(c.Bet(1, 1, "box1", 20_00), *(c.SideBet(1, 1, 5_00, name) for name in SIDE_BETS))
    deal(shift, "8h 6s 8d s K K 8h 6s 8d")
    shift.table.play(c.Split())
    deal(shift, "3c")
    return shift


def a_move_with_entries_left_behind(pit, server, folder, clock):
    shift = pit.open_shift(table_id(pit), continuing=True)
    deal(shift, WIN)
    join(pit, server)
    with new_station(folder / "spare.db", server, "Spare", clock) as spare:
        moved = give(spare, shift.table_id, server)
        shift.float.buy_in(50_00)
        deal(moved, "K 9")
        sync(spare, server)
    sync(pit, server)
    with Books.open(server) as books:
        pit.station.rule_on(stations.unsent(books)[0].id, "Keyed again at the spare station")
    pit.station.declare_lost(spare.station.stream, "Its disk has failed")
    sync(pit, server)


def whole_house(folder, server):
    """Makes the house, and returns the path of its first station's records."""
    clock = Clock()

    def ticking():
        clock.advance(seconds=2)
        return clock.now

    with new_pit(folder / stored.RECORDS, ticking) as pit:
        a_whole_shift(pit, people(pit))
        a_day_signed_off(pit)
        clock.advance(minutes=-2)
        sign_in(pit)
        clock.advance(minutes=2)
        a_books_only_shift(pit)
        every_command(pit)
        mid_split = every_side_bet_in_mid_split(pit)
        in_play = pit.open_shift(pit.add_table("In play", terms()).id)
        clock.advance(minutes=-2)
        deal(in_play, "K 9", {1: 20_00})
        clock.advance(minutes=2)
        a_move_with_entries_left_behind(pit, server, folder, ticking)
    with losing_the_log(pit.path, ticking) as pit:
        pit.access.sign_in(pit.books.staff()[0].id, PIN)
    with Pit.open(pit.path, ticking) as pit:
        sign_in(pit)
        for shift in (mid_split, in_play):
            assert give(pit, shift.table_id, server), "after a loss, a station takes its tables again"
    return pit.path


def test_store_this_release(postgres, server, server_database, tmp_path):
    """It is run by pytest for the sake of its server, and only when this file is named."""
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))["project"]
    release = stored.FOLDER / project["version"]
    assert not release.exists(), "a released store is never remade: raise the version in pyproject.toml"
    records, expected = whole_house(tmp_path, server), {}
    for name, source in (("records", records), ("server", server)):
        with Books.open(source) as books:
            assert verify(books).finding is None
            expected[name] = {"seal": books.seal(), "facts": stored.facts(books)}
    options = ["--no-owner", "--no-privileges", "--inserts", "--encoding=UTF8", postgres.url(server_database)]
    dump = subprocess.check_output([postgres.program("pg_dump"), *options])

    release.mkdir(parents=True)
    stored.pack(records.read_bytes(), release, stored.RECORDS)
    stored.pack(training_file(records).read_bytes(), release, stored.TRAINING)
    stored.pack(dump, release, stored.DUMP)
    (release / "expected.json").write_text(json.dumps(expected, ensure_ascii=False) + "\n", "utf-8")
