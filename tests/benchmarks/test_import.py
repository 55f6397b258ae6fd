"""Importing 50,000 players, against adding players one at a time in a single transaction."""

import csv
import io
from contextlib import closing
from time import perf_counter, process_time

import pytest
import xlsxwriter

from tablemgr.importing import preview
from tablemgr.server.exchange import Exchange, sync
from tablemgr.server.joining import join
from tests.importing.lists import members
from tests.pit.helpers import new_pit
from tests.server.helpers import new_station

PLAYERS, SINGLY = 50_000, 500


def timed(call, clock=process_time):
    start = clock()
    return call(), clock() - start


def seconds_singly(folder):
    """What the whole list would take at the pace of the first few, which is the quickest."""
    with new_pit(folder / "baseline.db") as pit, pit.bulk():
        _added, seconds = timed(lambda: [pit.players.add(f"Member {n}", f"{n:06}") for n in range(SINGLY)])
    return seconds * PLAYERS / SINGLY


def saved_as(path):
    if path.suffix == ".csv":
        path.write_text(members(PLAYERS))
        return path
    with xlsxwriter.Workbook(path) as book:
        page = book.add_worksheet()
        for number, row in enumerate(csv.reader(io.StringIO(members(PLAYERS)))):
            page.write_row(number, 0, row)
    return path


@pytest.mark.parametrize("name", ["list.csv", "list.xlsx"])
def test_a_large_list_is_imported_at_a_fraction_of_the_cost(tmp_path, name):
    path, baseline = saved_as(tmp_path / name), seconds_singly(tmp_path)
    with new_pit(tmp_path / "records.db") as pit:
        found, reading = timed(lambda: preview.of_file(pit.path, path, "players"))
        _none, saving = timed(lambda: pit.imports.save(found.changes))
        again, rereading = timed(lambda: preview.of_file(pit.path, path, "players"))
    ratio = (reading + saving) / baseline
    print(f"\n{name}: preview {reading:.1f} s, saving {saving:.2f} s, second preview {rereading:.1f} s")
    print(f"{ratio:.3f} of the {baseline:.0f} s that adding them singly would take")
    assert again.counts == {"known": PLAYERS}
    assert ratio < 0.2
    assert saving < baseline / 50


def test_a_large_list_reaches_another_station(tmp_path, server):
    path, baseline = saved_as(tmp_path / "list.csv"), seconds_singly(tmp_path)
    with new_pit(tmp_path / "first.db") as first:
        join(first, server)
        with new_station(tmp_path / "second.db", server) as second:
            first.imports.save(preview.of_file(first.path, path, "players").changes)
            _none, up = timed(lambda: sync(first, server), perf_counter)
            parts = []
            with closing(Exchange(second.path, server)) as exchange:

                def receive(delivery):
                    parts.append(timed(lambda: second.station.receive(delivery))[1])

                _none, down = timed(lambda: exchange.run(receive), perf_counter)
            assert len(second.books.players(limit=None)) == PLAYERS
    print(f"\nTo the server in {up:.1f} s and to another station in {down:.1f} s, in {len(parts)} parts")
    print(
        f"{(up + down) / baseline:.2f} of adding singly; a part took {1000 * sum(parts) / len(parts):.0f} ms"
    )
    assert up + down < baseline
