"""What any release stored opens whole today. `make.py` stores the present one's."""

import json
import re
import sqlite3
import subprocess
from contextlib import closing

import pytest

from tablemgr.games.side_bets import SIDE_BETS
from tablemgr.pit.gateway import Pit
from tablemgr.reports import requests
from tablemgr.reports.render import render
from tablemgr.review.verification import verify
from tablemgr.server.setting_up import set_up
from tablemgr.store import casebook, derived
from tablemgr.store.books import Books
from tablemgr.training.progress.store import ProgressStore
from tests.formats import stored
from tests.pit.helpers import PIN, deal
from tests.postgres import PASSWORDS, STATION

RELEASES = sorted(stored.FOLDER.iterdir())
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


def station_of(release, folder):
    for name in (stored.RECORDS, stored.TRAINING):
        (folder / name).write_bytes(stored.unpack(release, name))
    return folder / stored.RECORDS


def assert_whole(books, release, which):
    expected = json.loads((release / "expected.json").read_text("utf-8"))[which]
    assert stored.facts(books) == expected["facts"]
    verification = verify(books, expected["seal"])
    assert (verification.finding, verification.seal_checked, verification.differences) == (None, True, ())
    shifts = books.shifts()
    first, rossi = shifts[-1], books.players("Rossi")[0]
    wanted = [
        *(
            requests.ShiftReport(shift.id, every_round=True)
            for shift in shifts
            if shift.closed_at or not shift.has_float
        ),
        *(requests.SlipReport(movement.id) for movement in books.movements(first.id) if movement.slip),
        requests.PeriodReport("month", first.day),
        requests.ExceptionReport(first.day, shifts[0].day),
        requests.PlayerStatement(rossi.id),
        requests.Evidence(first.id, 3),
        requests.RolesReport(),
    ]
    for request in wanted:
        assert b"<VIP>" in render(request.document(books), "json"), request
    assert casebook.history(books, first.id, 3).result.void


@each_release
def test_a_stations_records_are_read_and_verified_without_being_changed(release, tmp_path):
    path = station_of(release, tmp_path)
    with Books.open(path) as books:
        assert_whole(books, release, "records")
    assert path.read_bytes() == stored.unpack(release, stored.RECORDS)


@each_release
def test_a_stations_records_open_whole_and_take_new_entries(release, tmp_path):
    with Pit.open(station_of(release, tmp_path)) as pit:
        assert_whole(pit.books, release, "records")
        assert ProgressStore(pit.path).attempts()
        pit.access.sign_in(next(each.id for each in pit.books.staff() if each.name == "Marta"), PIN)
        shift = pit.shift_at(next(table.id for table in pit.books.tables() if table.name == "In play"))
        deal(shift, "Q s 8")
        assert pit.books.account(shift.id).game == -20_00
        assert verify(pit.books).finding is None


@each_release
def test_a_servers_records_open_whole(release, postgres):
    database = postgres.new_database()
    load = [postgres.program("psql"), "--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1"]
    # A dump names settings that only its own version of PostgreSQL may know.
    dump = re.sub(
        rb"(?m)^(SET transaction_timeout|\\(un)?restrict) .*$", b"", stored.unpack(release, stored.DUMP)
    )
    subprocess.run([*load, postgres.url(database)], input=dump, check=True, stdout=subprocess.DEVNULL)
    set_up(postgres.address(database), STATION, PASSWORDS[STATION])
    with Books.open(postgres.address(database, STATION)) as books:
        assert_whole(books, release, "server")


@each_release
def test_a_release_is_kept_out_of_records_that_it_would_misread(release, tmp_path):
    with closing(sqlite3.connect(station_of(release, tmp_path))) as outside:
        text = " ".join(payload for (payload,) in outside.execute("SELECT payload FROM entries"))
        (version,) = outside.execute("SELECT value FROM facts WHERE name = 'derived'").fetchone()
    words = {*stored.tags(), *(side.pays.name for side in SIDE_BETS.values())}
    new = {word for word in words if f'"{word}"' not in text}
    assert int(version) + bool(new) <= derived.VERSION, f"raise store.derived.VERSION for {new}"
