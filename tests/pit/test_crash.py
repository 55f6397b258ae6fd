"""The dealing process is killed at random moments, and the next start must be at the same card."""

import subprocess
import sys
import time
from pathlib import Path
from random import Random

import pytest

from tablemgr.journal import chain
from tablemgr.journal.errors import InUse
from tablemgr.pit.gateway import Pit
from tablemgr.play.keypad import Keypad
from tablemgr.play.table import Table
from tablemgr.store.books import Books
from tests.pit.helpers import OPENER, PIN, Clock, new_pit, press_at_random, table_id


def position(table):
    return f"{table.number} {table.state.shoe.left} {table.keyed.script}"


def deal_until_killed(path, seed):
    """Says where the table stands each time that a key is saved, and once before."""
    clock = Clock()
    clock.advance(days=seed)
    pit = Pit.open(Path(path), clock)
    pit.access.sign_in(pit.books.staff()[0].id, PIN)
    table, random = pit.shift_at(table_id(pit)).table, Random(seed)
    keypad = Keypad(table)
    while True:
        print(position(table), flush=True)
        clock.advance(seconds=1)  # so that the time tells one key's entries from the next's
        press_at_random(keypad, random)


def test_kill_and_resume(tmp_path):
    path, random = tmp_path / "records.db", Random(9)
    with new_pit(path, Clock()) as pit:
        resumed = position(pit.open_shift(table_id(pit), OPENER).table)
    for seed in range(4):
        code = f"from tests.pit.test_crash import *; deal_until_killed({str(path)!r}, {seed})"
        root = Path(__file__).parents[2]
        with subprocess.Popen(
            [sys.executable, "-c", code], stdout=subprocess.PIPE, text=True, cwd=root
        ) as dealer:
            try:
                shown = [dealer.stdout.readline() for _ in range(random.randint(30, 120))]
                with pytest.raises(InUse):
                    Pit.open(path)
                with Books.open(path) as books:
                    seal = books.seal()
                time.sleep(random.random() / 50)
            finally:
                dealer.kill()
            shown = [line.strip() for line in [*shown, *dealer.stdout] if line.endswith("\n")]
        assert shown[0] == resumed
        with Pit.open(path) as pit:
            shift = pit.shift_at(table_id(pit))
            assert chain.first_break(pit.books.database) is None
            pit.books.check_seal(seal)
            resumed = position(shift.table)
            # No key is half saved: each complete round has its settlement, and the float has them all.
            keyed_rounds = list(pit.books.keyed_rounds(shift.id))
            assert all(keyed.state.complete == (keyed.result is not None) for keyed in keyed_rounds)
            assert pit.books.account(shift.id).game == sum(
                s.result.bank_net for s in keyed_rounds if s.result
            )
            # At most one key was saved but not yet shown.
            assert shown[-1] in (resumed, position_before_last_key(pit.books, shift.id))


def position_before_last_key(books, shift_id):
    entries = books.round_entries(shift_id, 1, books.last_round(shift_id))
    return position(Table.resume(entry.event for entry in entries if entry.at < entries[-1].at))
