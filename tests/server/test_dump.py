"""The manual's own pg_dump and pg_restore commands, on a real server."""

import re
import shlex
import subprocess
from pathlib import Path

import psycopg
import pytest

from tablemgr.journal.errors import OutOfTurn
from tablemgr.server.exchange import sync
from tablemgr.server.joining import join
from tablemgr.server.setting_up import set_up
from tablemgr.store.books import Books
from tests.pit.helpers import LOSE, deal, table_id
from tests.postgres import PASSWORDS, STATION
from tests.server.helpers import assert_whole, give

MANUAL = (Path(__file__).parents[2] / "docs" / "backups.md").read_text("utf-8")


def run_as_in_the_manual(program, postgres, database, folder):
    arguments = shlex.split(re.search(rf"^    {program} (.*)$", MANUAL, re.MULTILINE)[1])
    here = [postgres.url(database) if each.startswith("postgresql://") else each for each in arguments]
    assert here != arguments
    subprocess.run([postgres.program(program), *here], cwd=folder, check=True)


@pytest.fixture
def restored(postgres, server_database, tmp_path):
    """Dumps the server. Calling what it gives restores that dump, and gives the stations' new address."""

    def restore():
        database = postgres.new_database()
        run_as_in_the_manual("pg_restore", postgres, database, tmp_path)
        set_up(postgres.address(database), STATION, PASSWORDS[STATION])
        return postgres.address(database, STATION)

    return lambda: (run_as_in_the_manual("pg_dump", postgres, server_database, tmp_path), restore)[1]


def test_a_restored_dump_is_whole_and_stations_send_what_came_after_it(
    first, spare, server, restored, postgres
):
    seal, restore = first.books.seal(), restored()
    shift = first.shift_at(table_id(first))
    deal(shift, LOSE)
    shift.float.buy_in(100_00)
    sync(first, server)

    new = restore()
    with Books.open(new) as books:
        books.check_seal(seal)
        assert books.account(shift.id).game == -20_00
    for station in (first, spare):
        join(station, new)
    with Books.open(new) as books:
        assert books.account(shift.id) == first.books.account(shift.id)
    assert_whole(new, first, spare)
    database = new.place.rsplit("/", 1)[1]
    for user in (STATION, "owner"):
        with pytest.raises(psycopg.DatabaseError):
            postgres.sql(database, "DELETE FROM entries", user)


def test_a_table_that_moved_after_the_dump_is_whole_whichever_station_returns_first(
    first, spare, server, restored
):
    restore, table = restored(), table_id(first)
    deal(first.shift_at(table), LOSE)
    sync(first, server)
    deal(shift := give(spare, table, server), LOSE)
    for station in (spare, first):
        sync(station, server)

    new = restore()
    with pytest.raises(OutOfTurn):
        join(spare, new)
    for station in (first, spare):
        join(station, new)
    with Books.open(new) as books:
        assert books.account(shift.id).game == 20_00
    assert_whole(new, first, spare)
