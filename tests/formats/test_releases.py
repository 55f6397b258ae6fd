"""What any release stored opens whole today. `make.py` stores the present one's."""

import json
import sqlite3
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
from tests.pit.helpers import deal
from tests.postgres import PASSWORDS, STATION
from tests.server.helpers import sign_in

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
        sign_in(pit)
        shift = pit.shift_at(next(table.id for table in pit.books.tables() if table.name == "In play"))
        deal(shift, "Q s 8")
        assert pit.books.account(shift.id).game == -20_00
        assert verify(pit.books).finding is None


@pytest.mark.parametrize("release", RELEASES[1:], ids=lambda release: release.name)
def test_a_split_with_every_side_bet_carries_on_at_the_same_card(release, tmp_path):
    """The first release's split is in `test_upgrading`."""
    with Pit.open(station_of(release, tmp_path)) as pit:
        sign_in(pit)
        shift = pit.shift_at(next(table.id for table in pit.books.tables() if table.name == "Mid-split"))
        deal(shift, "K s K s K K")
        # In each round a coloured pair wins 60, over 13 wins 5 and the bust wins 10. Nine bets of 5 lose.
        assert pit.books.account(shift.id).game == -(20_00 + 30_00) - (40_00 + 30_00)


@each_release
def test_every_sitting_and_answer_of_the_training_file_is_kept(release, tmp_path):
    path = station_of(release, tmp_path)
    with closing(sqlite3.connect(tmp_path / stored.TRAINING)) as outside:
        sittings = {each for (each,) in outside.execute("SELECT id FROM attempts")}
        answers = outside.execute("SELECT attempt, correct, milliseconds FROM answers").fetchall()
    read = ProgressStore(path).attempts(limit=None)
    assert answers and {attempt.id for attempt in read} == sittings
    assert sorted(answers) == sorted(
        (attempt.id, answer.right, answer.milliseconds) for attempt in read for answer in attempt.answers
    )


@each_release
def test_a_servers_records_open_whole(release, postgres):
    database = postgres.new_database()
    stored.load_dump(release, postgres, database)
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
