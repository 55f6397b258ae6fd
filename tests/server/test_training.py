"""Training follows a trainee from station to station, through the server and outside the journal."""

import shutil
from contextlib import closing
from datetime import UTC, datetime

import psycopg
import pytest

from tablemgr.journal.backups import training_file
from tablemgr.journal.errors import Unreachable
from tablemgr.server.exchange import Exchange
from tablemgr.server.link import Link
from tablemgr.training.progress.assignments import WHOLE_CLASS, Assignment
from tablemgr.training.progress.skills import SKILLS
from tablemgr.training.session.school import School
from tests.formats import stored
from tests.pit.helpers import WIN, deal, table_id, terms
from tests.postgres import STATION
from tests.server.helpers import assert_whole, until
from tests.training.trainee import next_keys, sit


def share(server, *pits):
    for pit in pits:
        with closing(Exchange(pit.path, server)) as exchange:
            while exchange.training.step():
                pass


def answer(sitting, count, wrong=False):
    wanted = len(sitting.attempt.answers) + count
    while len(sitting.attempt.answers) < wanted:
        for key in next_keys(sitting, wrong):
            sitting.press(key)


def everything(school):
    store = school.store
    return store.attempts(limit=9999), store.pass_mark(), store.papers(), store.assignments()


def test_two_stations_agree_after_an_outage_a_lost_file_and_a_restored_server(
    first, spare, server, restored, network, postgres, server_database
):
    here, there, marta = School(first, terms()), School(spare, terms()), first.access.user
    here.store.set_pass_mark(80, marta)
    here.store.set_paper(WHOLE_CLASS, 77, marta)
    here.store.assign(Assignment("dealer:0", marta.id, datetime.now(UTC)), marta)
    answer(drill := here.drill(SKILLS["dealer"]), 2, wrong=True)
    with closing(Exchange(first.path, network.address)) as exchange:
        assert exchange.training.step()
        share(server, spare)
        assert everything(there) == ([drill.attempt], 80, {WHOLE_CLASS: 77}, here.store.assignments())
        assert there.store.classroom(drill.attempt, None) == here.room
        network.close()
        sit(drill)
        with pytest.raises(Unreachable):
            exchange.training.step()
    here.store.set_pass_mark(70, marta)
    there.store.set_pass_mark(85, marta)
    sit(other := there.drill(SKILLS["totals"]))
    share(server, spare, first, spare, first)
    whole = everything(here)
    assert everything(there) == whole and whole[:2] == ([drill.attempt, other.attempt], 85)

    here.store.path.unlink()
    share(restored, spare, first)
    assert everything(here) == whole
    assert_whole(server, first, spare)
    with pytest.raises(psycopg.errors.InsufficientPrivilege):
        postgres.sql(server_database, "DELETE FROM training", STATION)


def test_the_releases_files_are_shared_once_though_both_stations_hold_them(first, spare, server):
    training_file(first.path).write_bytes(stored.unpack(stored.FOLDER / "0.1.0", stored.TRAINING))
    shutil.copy(training_file(first.path), training_file(spare.path))
    before = everything(School(first, terms()))
    share(server, first, spare)
    assert everything(School(spare, terms())) == before
    training_file(spare.path).unlink()
    share(server, spare)
    assert everything(School(spare, terms())) == before and len(before[0]) > 10


def test_the_uploader_waits_for_a_sitting_and_a_damaged_file_stops_no_entry(first, spare, server, caplog):
    School(spare, terms()).store.set_pass_mark(75, spare.access.user)
    store, arrived = School(first, terms()).store, []
    with closing(Link(first, server)) as link:
        link.in_sitting, link.training_arrived = True, lambda: arrived.append(store.pass_mark())
        share(server, spare)
        until(lambda: link.online, link.poll)
        deal(first.shift_at(table_id(first)), WIN)
        until(lambda: not link.waiting, link.poll)
        assert not store.path.exists()
        link.in_sitting = False
        until(lambda: arrived == [75], link.poll)
        store.path.write_text("my notes")
        until(lambda: "is damaged" in caplog.text, link.poll)
        deal(first.shift_at(table_id(first)), WIN)
        until(lambda: not link.waiting, link.poll)
        assert link.online and store.path.read_text() == "my notes"
