"""Kills a station at random moments in keying, closing, backing up and uploading, and loses nothing.

`TABLEMGR_SOAK_KILLS` shortens it. Each station is forked, since starting Python would take most of the time.
"""

import multiprocessing
import os
import time
from collections import Counter
from contextlib import closing, suppress
from random import Random

import pytest

from tablemgr import backups
from tablemgr.games.commands import Void
from tablemgr.journal import chain, integrity
from tablemgr.journal.backups import restore
from tablemgr.pit import pins
from tablemgr.pit.gateway import Pit
from tablemgr.play.keypad import Keypad
from tablemgr.review.verification import verify
from tablemgr.server.exchange import sync
from tablemgr.server.joining import join
from tablemgr.store.books import Books
from tests.pit.helpers import OPENER, QUICK_PINS, new_pit, press_at_random, table_id
from tests.postgres import STATION
from tests.server.helpers import assert_whole, close, sign_in

KILLS = int(os.environ.get("TABLEMGR_SOAK_KILLS", "10000"))
KILLS_A_HOUSE = 40
"""Then the house is verified whole and another begins, so that a check costs the same throughout."""
PLAN = backups.BackupPlan(keep=2)
ACTIVITIES = ("keying", "closing", "backing up", "uploading")


class Station:
    """One life of the station. It reports its last entry whenever a screen would have shown it as saved."""

    def __init__(self, path, server, random, report):
        self.pit, self.server, self.random, self.report = Pit.open(path), server, random, report

    def check(self, shown):
        books, pit = self.pit.books, self.pit
        assert books.losses() == []
        assert shown is None or chain.hash_of(books.database, *shown[:2]) == shown[2], "an entry was lost"
        for row in books.shifts(limit=2):
            rounds = list(books.keyed_rounds(row.id))
            assert all(keyed.state.complete == (keyed.result is not None) for keyed in rounds)
            assert books.account(row.id).game == sum(one.result.bank_net for one in rounds if one.result)
        sign_in(pit)

    def saved(self):
        stream = self.pit.station.stream
        self.report(("saved", (stream, *chain.head(self.pit.books.database, stream))))

    def shift(self):
        table = table_id(self.pit)
        return self.pit.shift_at(table) or self.pit.open_shift(table, continuing=True)

    def key(self, presses):
        keypad = Keypad(self.shift().table)
        for _press in range(presses):
            press_at_random(keypad, self.random)
            self.saved()

    def close_shift(self):
        shift = self.shift()
        if not shift.table.between_rounds:
            shift.table.intervene(Void())
        close(shift)
        self.saved()
        self.shift()
        self.saved()

    def work(self, activity):
        """Repeats the activity, with a key or two between, until it is killed."""
        steps = {
            "keying": lambda: self.key(10),
            "closing": self.close_shift,
            "backing up": lambda: self.report(("backup", backups.back_up(self.pit.path, PLAN).copied)),
            "uploading": lambda: sync(self.pit, self.server),
        }
        while True:
            self.key(2)
            self.report(("doing", activity))
            steps[activity]()
            self.report(("doing", "keying"))


def live(path, server, seed, activity, shown, pipe):
    station = Station(path, server, Random(seed), pipe.send)
    station.check(shown)
    station.work(activity)


def kill_during(path, server, seed, activity, shown, delay):
    """What a station reported, up to being killed that many seconds after it began the activity."""
    context = multiprocessing.get_context("fork")
    near, far = context.Pipe(duplex=False)
    process = context.Process(target=live, args=(path, server, seed, activity, shown, far))
    with far:
        process.start()
    reports = []
    with closing(near), suppress(EOFError):
        while ("doing", activity) not in reports:
            reports.append(near.recv())
        time.sleep(delay)
        process.kill()
        while True:
            reports.append(near.recv())
    process.join()
    assert process.exitcode == -9, f"the station failed by itself, with seed {seed}"
    return reports


def check_backups(path, station, finished):
    """Every file that is listed as a backup is whole, and the last one reported is there or displaced."""
    listed = backups.listed(path, station, PLAN)
    assert finished is None or listed[0].path.name >= finished.path.name
    assert finished is None or not finished.trouble
    for backup in listed:
        with Books.open(backup.path) as books:
            integrity.check_pages(books.database)
            assert chain.first_break(books.database) is None
    return listed


def soak_a_house(folder, server, seeds, spans, tally):
    path, shown, finished = folder / "records.db", None, None
    with new_pit(path) as pit:
        pit.open_shift(table_id(pit), OPENER)
        join(pit, server)
        station = pit.books.database.fact("station")
    for seed in seeds:
        activity = ACTIVITIES[seed % len(ACTIVITIES)]
        reports = kill_during(path, server, seed, activity, shown, Random(seed).random() * spans[activity])
        last = dict(reports)
        shown, finished = last.get("saved", shown), last.get("backup", finished)
        tally[last["doing"]] += 1
        # The span follows the activity's length, so that kills fall in every part of it on any computer.
        got_through = sum(kind == "doing" for kind, _what in reports) > 1
        tally["after a whole one"] += got_through
        spans[activity] *= 0.6 if got_through else 1.3
        if activity == "backing up":
            check_backups(path, station, finished)
    with closing((last_life := Station(path, server, Random(0), print)).pit) as pit:
        last_life.check(shown)
        sync(pit, server)
        assert_whole(server, pit)
        tally["entries"] += verify(pit.books).entries
    for backup in check_backups(path, station, finished)[:1]:
        with Books.open(restore(backup.path, folder / "restored.db").path) as books:
            assert verify(books).finding is None


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it forks its stations")
def test_no_kill_loses_an_entry(postgres, set_up_database, tmp_path, monkeypatch):
    monkeypatch.setattr(pins, "COST", QUICK_PINS)
    spans, tally = dict.fromkeys(ACTIVITIES, 0.05), Counter()
    for first in range(0, KILLS, KILLS_A_HOUSE):
        (folder := tmp_path / str(first)).mkdir()
        database, seeds = postgres.new_database(set_up_database), range(KILLS)[first : first + KILLS_A_HOUSE]
        soak_a_house(folder, postgres.address(database, STATION), seeds, spans, tally)
        postgres.sql("postgres", f"DROP DATABASE {database} WITH (FORCE)")
        print(f"{seeds[-1] + 1} kills, nothing lost: {dict(tally)}", flush=True)
    assert all(tally[activity] >= KILLS // 10 for activity in (*ACTIVITIES, "after a whole one"))
