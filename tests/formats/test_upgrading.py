"""A pit is upgraded from release 0.1.0, one station at a time.

That release wrote all of `two_stations`. Each station has two closed shifts, and a third that waits for a
card on the first hand of a split. Pit B dealt on after the dump, so the server lacks its latest entries. The
backup is Pit A's, and the reports were made from the server.
"""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

from tablemgr.journal import errors
from tablemgr.journal.postgres import Server
from tablemgr.pit import upgrading
from tablemgr.pit.gateway import Pit
from tablemgr.review.verification import verify
from tablemgr.server.exchange import Exchange, sync
from tablemgr.server.setting_up import set_up
from tablemgr.store import derived
from tablemgr.store.books import Books
from tests.formats import stored
from tests.pit.helpers import deal
from tests.postgres import PASSWORDS, STATION
from tests.server.helpers import assert_whole, sign_in, until, written
from tests.server.test_access import run

FOLDER = Path(__file__).parent / "two_stations"
REPORTS = json.loads(stored.unpack(FOLDER, "reports.json"))
OLD_HEARTBEAT = "UPDATE stations SET stream = stream, heard_at = 1, waiting = 0, signed_in = '', saved = true"


class CutShort(Exception):
    pass


def cut_short(done, total):
    if done > total / 2:
        raise CutShort


def old_file(name, folder):
    (path := folder / name).write_bytes(stored.unpack(FOLDER, name))
    return path


def contents(path):
    with closing(sqlite3.connect(path)) as outside:
        return list(outside.iterdump())


@pytest.fixture(scope="session")
def server_template(postgres, set_up_database):
    stored.load_dump(FOLDER, postgres, name := postgres.new_database())
    postgres.sql(name, f"GRANT SELECT, INSERT, UPDATE ON ALL TABLES IN SCHEMA public TO {STATION}")
    return name


def finish_the_split(pit, table):
    """Both hands of 20 and the next box's 25 win."""
    shift = pit.shift_at(next(each.id for each in pit.books.tables() if each.name == table))
    deal(shift, "K s K s s K K")
    return shift.id


def figures(report, place=()):
    """Each value by its place, without the sentences, which a release may reword."""
    if isinstance(report, dict | list):
        parts = report.items() if isinstance(report, dict) else enumerate(report)
        return {at: value for key, part in parts for at, value in figures(part, (*place, key)).items()}
    return {} if {"made", "notes", "text"} & set(place) else {place: report}


def test_stations_deal_on_before_and_after_the_server_is_upgraded_and_nothing_is_lost(
    server, owner, tmp_path
):
    with Pit.open(old_file("pit-a.db", tmp_path)) as first:
        sign_in(first)
        at_first = finish_the_split(first, "BJ 1")
        with pytest.raises(errors.ServerNotSetUp):
            sync(first, server)
        assert set_up(owner) is True
        sync(first, server)
        first.players.mark(first.players.named("Rossi BJ 1 0").id, "watched", "New in this release")
        sync(first, server)
        with Pit.open(old_file("pit-b.db", tmp_path)) as second:
            sign_in(second)
            at_second = finish_the_split(second, "BJ 2")
            sync(second, server)
            assert_whole(server, first, second)
            for name, pit in (("shift1", first), ("shift2", first), ("shift200002", second)):
                assert verify(pit.books, REPORTS[name]["seal"]).finding is None
    with Books.open(server) as books:
        assert (books.account(at_first).game, books.account(at_second).game) == (-85_00, -150_00)
        for report in REPORTS.values():
            assert verify(books, report["seal"]).finding is None
    assert set_up(owner) is False


def test_reports_give_the_same_figures_and_seals(postgres, server_database, tmp_path):
    url, output = postgres.url(server_database), tmp_path / "report.json"
    assert "now upgrade each station" in run("server", "set-up", "--server", url).stdout
    for name, old in REPORTS.items():
        which = ("--shift", name.removeprefix("shift")) if "shift" in name else ("--kind", name)
        rounds = ("--every-round",) if "shift" in name else ()
        assert run("report", "--server", url, *which, *rounds, "--output", output).exit_code == 0
        new = figures(json.loads(output.read_text("utf-8")))
        assert {place: new.get(place, "absent") for place in figures(old)} == figures(old), name


def test_a_station_that_was_connected_is_cut_off(postgres, server_database, server, owner, tmp_path):
    """Or it would be sent entries that it cannot read, and would call its own file damaged."""
    with psycopg.connect(postgres.url(server_database, STATION), autocommit=True) as old_station:
        old_station.execute(OLD_HEARTBEAT)
        set_up(owner)
        with pytest.raises(psycopg.Error, match="update tablemgr on this computer"):
            old_station.execute(OLD_HEARTBEAT)
    with Pit.open(old_file("pit-b.db", tmp_path)) as pit, closing(Exchange(pit.path, server)) as exchange:
        exchange.beat()
        postgres.sql(
            server_database, f"UPDATE facts SET value = {derived.VERSION + 1} WHERE name = 'derived'"
        )
        with pytest.raises(errors.ServerError, match="update tablemgr on this computer"):
            exchange.beat()
        with pytest.raises(errors.ServerNewer):
            exchange.send()


def test_stations_keep_their_own_roles_though_the_upgrade_names_none(postgres, server_database):
    names = [f"{server_database}_{pit}" for pit in "ab"]
    postgres.sql(server_database, f"REVOKE ALL ON ALL TABLES IN SCHEMA public FROM {STATION}")
    for name in names:
        postgres.sql(
            server_database, f"CREATE ROLE {name}; GRANT SELECT, INSERT ON entries, rounds TO {name}"
        )
    assert f"//{names[0]}@" in run("server", "set-up", "--server", postgres.url(server_database)).stdout
    rights = ", ".join(f"has_table_privilege('{name}', 'rounds', 'INSERT')" for name in (*names, STATION))
    assert postgres.sql(server_database, f"SELECT {rights}") == [(True, True, False)]


def test_the_servers_upgrade_gives_way_to_a_reader(postgres, server_database, owner):
    """The reader holds a table that the upgrade waits for, and then wants one that the upgrade holds."""
    postgres.sql(server_database, f"ALTER DATABASE {server_database} SET deadlock_timeout = '500ms'")
    waiting = "SELECT 1 FROM pg_locks WHERE NOT granted AND relation = 'wagers'::regclass"
    with ThreadPoolExecutor(1) as threads, psycopg.connect(postgres.url(server_database)) as reader:
        reader.execute("SET deadlock_timeout = '1min'; SELECT FROM wagers")
        upgraded = threads.submit(set_up, owner)
        until(lambda: reader.execute(waiting).fetchone() or upgraded.done())
        assert reader.execute("SELECT count(*) FROM shifts").fetchone() == (6,)
    assert upgraded.result() is True


def test_an_upgrade_that_is_cut_short_changes_nothing(owner, tmp_path):
    before = contents(path := old_file("pit-b.db", tmp_path))
    with pytest.raises(CutShort):
        upgrading.upgrade(path, cut_short)
    assert contents(path) == before and upgrading.is_needed(path)
    steps = []
    upgrading.upgrade(path, lambda done, total: steps.append(done / total))
    assert steps == sorted(steps) and steps[-1] == 1 and not upgrading.is_needed(path)

    with closing(Server(owner)) as server:
        before = server.table_names(), server.fact("derived")
        with pytest.raises(CutShort):
            set_up(owner, STATION, PASSWORDS[STATION], progress=cut_short)
        assert (server.table_names(), server.fact("derived")) == before


def test_an_old_backup_restores_whole_and_stays_in_its_own_format_until_it_is_opened(tmp_path):
    restored = tmp_path / "restored.db"
    assert run("restore", old_file("backup.db", tmp_path), "--database", restored).exit_code == 0
    assert run("backup", "--database", restored, "--output", again := tmp_path / "again.db").exit_code == 0
    assert upgrading.is_needed(restored) and upgrading.is_needed(again)
    with Pit.open(restored) as pit, Books.open(old_file("pit-a.db", tmp_path)) as original:
        assert written(pit.books) == written(original)
        assert verify(pit.books, REPORTS["shift2"]["seal"]).finding is None
