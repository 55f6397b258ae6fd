"""Each fault ends with nothing lost or doubled, and every store verifying."""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from tablemgr.journal import errors
from tablemgr.journal import postgres as connection
from tablemgr.journal.address import Address
from tablemgr.pit.gateway import Pit
from tablemgr.play.keypad import Keypad
from tablemgr.server import sender
from tablemgr.server.exchange import Exchange, sync
from tablemgr.server.link import Link
from tablemgr.store import stations
from tablemgr.store.books import Books
from tests.addresses import url_with_password
from tests.pit.helpers import LOSE, PIN, WIN, deal, press_at_random, table_id
from tests.server.helpers import assert_whole, give, sign_in, until, written


def on_server(server):
    with Books.open(server) as books:
        return len(written(books))


def when_entries_commit(postgres, database, action):
    postgres.sql(
        database,
        f"""CREATE FUNCTION fault() RETURNS trigger LANGUAGE plpgsql
        AS $$ BEGIN {action}; RETURN NULL; END $$;
        CREATE CONSTRAINT TRIGGER fault AFTER INSERT ON entries INITIALLY DEFERRED
        FOR EACH ROW EXECUTE FUNCTION fault()""",
    )


def deal_and_send_until_killed(path, url, seed):
    """Says how many entries it has saved, each time that it is about to send some."""
    pit, random = Pit.open(Path(path)), Random(seed)
    keypad, link = Keypad(pit.shift_at(table_id(pit)).table), Exchange(pit.path, Address.read(url))
    sign_in(pit)
    while True:
        for _ in range(random.randint(1, 12)):
            press_at_random(keypad, random)
        print(sum(pit.station.heads().values()), flush=True)
        link.step(pit.station.receive)


def test_a_station_killed_at_random_moments(first, server):
    first.close()
    random, url = Random(4), url_with_password(server)
    for seed in range(3):
        code = f"from tests.server.test_faults import *; deal_and_send_until_killed(*sys.argv[1:], {seed})"
        command = [sys.executable, "-c", code, first.path, url]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, text=True, cwd=Path(__file__).parents[2]
        ) as station:
            try:
                saved = [int(station.stdout.readline()) for _ in range(random.randint(3, 9))][-1]
                time.sleep(random.random() / 40)
            finally:
                station.kill()
        with Books.open(first.path) as books:
            assert len(written(books)) >= saved
    with Pit.open(first.path) as pit:
        sync(pit, server)
        assert_whole(server, pit)


def test_the_server_killed_in_the_middle_of_a_commit(first, server, postgres, server_database):
    before = on_server(server)
    deal(first.shift_at(table_id(first)), WIN)
    when_entries_commit(postgres, server_database, "PERFORM pg_sleep(60)")

    def send():
        with closing(Exchange(first.path, server)) as sender:
            sender.send()

    with ThreadPoolExecutor() as pool:
        sending = pool.submit(send)
        committing = "SELECT 1 FROM pg_stat_activity WHERE query = 'COMMIT' AND wait_event = 'PgSleep'"
        until(lambda: postgres.sql("postgres", committing))
        postgres.kill()
        assert isinstance(sending.exception(), errors.Unreachable)
    deal(first.shift_at(table_id(first)), LOSE)
    with pytest.raises(errors.Unreachable):
        sync(first, server)
    postgres.start()
    assert on_server(server) == before
    postgres.sql(server_database, "DROP FUNCTION fault CASCADE")
    sync(first, server)
    assert_whole(server, first)


def test_the_connection_cut_after_the_commit_but_before_the_reply(first, server, network):
    deal(shift := first.shift_at(table_id(first)), WIN)
    shift.float.fill({100_00: 2})
    with closing(Exchange(first.path, server)) as unaware:
        network.cut_after_commit = True
        with pytest.raises(errors.Unreachable):
            sync(first, network.address)
        assert on_server(server) == len(written(first.books))
        deal(shift, LOSE)
        assert unaware.waiting > len(written(first.books)) - on_server(server)
        unaware.send()  # the same entries again, with more behind them
    sync(first, network.address)
    with Books.open(server) as books:
        assert books.account(shift.id).fills == 200_00
    assert_whole(server, first)


def test_the_servers_disk_full(first, server, postgres, server_database):
    when_entries_commit(postgres, server_database, "RAISE disk_full")
    deal(first.shift_at(table_id(first)), WIN)
    with pytest.raises(errors.ServerFull, match="Entries wait at their stations"):
        sync(first, server)
    with Books.open(server) as books:
        assert stations.stations(books)[0].waiting == len(written(first.books)) - on_server(server) > 0
    postgres.sql(server_database, "DROP FUNCTION fault CASCADE")
    sync(first, server)
    assert_whole(server, first)


def test_a_stations_disk_full_while_it_takes_a_table(first, spare, server):
    for _ in range(6):
        deal(shift := first.shift_at(table_id(first)), WIN)
    sync(first, server)
    spare.station.move(shift.table_id)
    spare.books.database.driver.execute("PRAGMA max_page_count = 1")  # no more than it has
    with pytest.raises(errors.DiskFull):
        sync(spare, server)
    assert spare.books.shifts() == [] and not spare.station.deals(shift.table_id)
    spare.books.database.driver.execute("PRAGMA max_page_count = 100000")
    sync(spare, server)
    assert spare.shift_at(shift.table_id).table.state == shift.table.state
    assert_whole(server, first, spare)


def test_a_clock_set_back(first, server, clock, monkeypatch):
    monkeypatch.setattr(sender, "BATCH", 7)
    shift = first.shift_at(table_id(first))
    for cards in (WIN, LOSE, WIN):
        clock.advance(days=-400)
        deal(shift, cards)
    sync(first, server)
    with Books.open(server) as books:
        assert [keyed.result.bank_net for keyed in books.keyed_rounds(shift.id)] == [
            -20_00,
            -20_00,
            20_00,
            -20_00,
        ]
        assert not stations.stations(books)[0].behind
    assert_whole(server, first)


def test_a_server_restored_from_an_older_backup_is_sent_the_rest(
    first, spare, server, postgres, server_database
):
    restored = postgres.address(postgres.new_database(server_database))
    deal(first.shift_at(table_id(first)), WIN)
    sync(first, server)
    deal(give(spare, table_id(first), server), LOSE)
    spare.staff.add("Tom", "dealer", PIN)
    sync(spare, server)
    with pytest.raises(errors.OutOfTurn):
        sync(spare, restored)
    for pit in (first, spare, first):
        sync(pit, restored)
    assert "Tom" in first.books.staff_names().values()
    with Books.open(restored) as books:
        assert stations.unsent(books) == []
    assert_whole(restored, first, spare)


def test_a_station_that_falls_silent_in_its_turn_does_not_hold_up_the_others(first, server, monkeypatch):
    deal(first.shift_at(table_id(first)), WIN)
    monkeypatch.setattr(connection, "_BEGIN_WRITING", connection._BEGIN_WRITING.replace("'5s'", "'300ms'"))
    with (
        closing(connection.Server(server)) as silent,
        pytest.raises(errors.ServerError),
        silent.transaction(),
    ):
        monkeypatch.undo()
        sync(first, server)
    assert_whole(server, first)


def test_the_uploader_outlasts_a_silent_server_and_a_restart(first, server, network, postgres):
    shift = first.shift_at(table_id(first))
    network.flowing.clear()
    with closing(Link(first, network.address)) as link:
        deal(shift, WIN)
        assert link.poll() is None
        assert link.waiting == len(written(first.books)) - on_server(server) > 0
        network.flowing.set()
        until(lambda: not link.waiting, link.poll)
        postgres.stop()
        deal(shift, LOSE)
        until(lambda: link.trouble, link.poll)
        assert not link.online and link.waiting and "cannot be reached" in link.trouble
        postgres.start()
        until(lambda: link.online and not link.waiting, link.poll)
    assert_whole(server, first)
