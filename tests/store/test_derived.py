from contextlib import closing
from random import Random

import pytest

from tablemgr.errors import Refusal
from tablemgr.journal import chain
from tablemgr.journal.database import Database
from tablemgr.journal.errors import OlderFormat
from tablemgr.pit.gateway import Pit
from tablemgr.pit.shift import latest_events
from tablemgr.play.keypad import Keypad
from tablemgr.play.table import Table
from tablemgr.store import derived, projection
from tablemgr.store.books import Books
from tablemgr.store.text.exceptions import exception_text
from tests.pit.helpers import (
    BLACKJACK,
    OPENER,
    PIN,
    WIN,
    chips_for,
    deal,
    derived_rows,
    new_pit,
    press_at_random,
    table_id,
    terms,
)


@pytest.mark.parametrize("seed", range(3))
def test_random_shifts_on_two_tables_balance_resume_and_rebuild(pit, clock, tmp_path, seed):
    random = Random(seed)
    dealers = [pit.access.user.id, pit.staff.add("Dina", "dealer", PIN).id]
    shifts = [pit.open_shift(each, OPENER) for each in (table_id(pit), pit.add_table("BJ 2", terms()).id)]
    keypads = {shift: Keypad(shift.table) for shift in shifts}
    trays = dict.fromkeys(shifts, 3550_00)
    with pit.bulk():
        for step in range(900):
            clock.advance(seconds=random.randint(-1, 5))
            shift = random.choice(shifts)
            press_at_random(keypads[shift], random)
            match random.randrange(80):
                case 0:
                    trays[shift] -= shift.float.buy_in(random.randint(1, 20) * 5_00).amount
                case 1:
                    trays[shift] += shift.float.fill({100_00: random.randint(1, 9)}).amount
                case 2:
                    shift.float.void(shift.float.credit({5_00: 3}).id, "Wrong table")
                case 3:
                    shift.set_dealer(random.choice(dealers))
                case 4 if shift.table.between_rounds:
                    shift.set_terms(terms(random.choice([5_00, 10_00])))
            if step % 10 == 0:
                resumed = Table.resume(latest_events(pit.books, shift.id))
                assert Keypad(resumed).screen() == Keypad(shift.table).screen()
    for shift in shifts:
        while not shift.table.between_rounds:
            press_at_random(keypads[shift], random)
        results = [keyed.result for keyed in pit.books.keyed_rounds(shift.id) if keyed.result]
        assert len(results) > 5
        paid = sum(wager.net for result in results for wager in result.wagers)
        assert shift.float.count_closer(chips_for(trays[shift] - paid)).variance == 0
        shift.close()
    assert all(exception_text(row, pit.books) for row in pit.books.exceptions())
    assert chain.first_break(pit.books.database) is None
    with closing(Database(tmp_path / "scratch.db", "mode=rwc")) as scratch:
        projection.rebuild(scratch, chain.everything(pit.books.database, batch=100))
        assert derived_rows(scratch) == derived_rows(pit.books.database)


def test_a_round_s_rows_carry_what_search_needs(pit, shift, clock):
    deal(shift, "A", {3: 25_00})
    started = clock.now
    clock.advance(seconds=40)
    deal(shift, BLACKJACK[1:])
    rows = derived_rows(pit.books.database)
    (round_,), (wager,) = rows["rounds"], rows["wagers"]
    assert (round_.started_at, round_.settled_at, round_.dealer) == (started, clock.now, pit.access.user.id)
    assert (round_.features, round_.dealer_cards, round_.bank_net) == (" blackjack ", " 9 ", -37_50)
    assert (wager.box, wager.position, wager.opening_stake, wager.net, wager.cards) == (
        3,
        1,
        25_00,
        37_50,
        " A K ",
    )


def test_tables_of_another_version_are_rebuilt_at_the_next_start(tmp_path, monkeypatch):
    with new_pit(tmp_path / "a.db") as pit:
        deal(pit.open_shift(table_id(pit)), WIN, {1: 10_00})
        rows = derived_rows(pit.books.database)
        pit.books.database.driver.execute("DELETE FROM wagers")
    monkeypatch.setattr(derived, "VERSION", derived.VERSION + 1)
    with pytest.raises(OlderFormat):
        Books.open(tmp_path / "a.db")
    with Pit.open(tmp_path / "a.db") as pit:
        assert derived_rows(pit.books.database) == rows


def test_a_failed_bulk_saves_nothing_and_the_table_resumes(pit, shift):
    seal = pit.books.seal()
    with pytest.raises(Refusal), pit.bulk():
        deal(shift, WIN, {1: 10_00})
        shift.float.buy_in(0)
    assert pit.books.seal() == seal
    assert pit.shift_at(table_id(pit)).table.number == 1


def test_neither_a_key_nor_a_start_scans_the_history(pit, shift):
    deal(shift, WIN, {1: 10_00})
    driver, statements = pit.books.database.driver, []
    driver.set_trace_callback(statements.append)
    deal(shift, WIN)
    shift.float.fill_due()
    shift.float.fill({5_00: 1})
    pit.books.open_shift_at(shift.table_id)
    latest_events(pit.books, shift.id)
    pit.books.exceptions(waiting=True)
    pit.books.players_of(shift.id)
    pit.books.seal([shift.id])
    pit.books.seal()
    driver.set_trace_callback(None)
    queries = [each for each in statements if each.startswith(("SELECT", "UPDATE", "DELETE"))]
    plans = [row[3] for query in queries for row in driver.execute(f"EXPLAIN QUERY PLAN {query}")]
    assert {plan.split()[1] for plan in plans if plan.startswith("SCAN")} <= {"house", "streams"}
