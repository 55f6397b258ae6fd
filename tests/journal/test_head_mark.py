import json
import shutil
from datetime import date

import pytest

from tablemgr.journal import backups, files, head_mark
from tablemgr.journal.errors import DiskFull
from tablemgr.pit.gateway import Pit
from tablemgr.reports import requests
from tablemgr.reports.render import render
from tablemgr.review.verification import verify, verify_file
from tablemgr.server.exchange import sync
from tablemgr.store import projection
from tablemgr.store.books import Books
from tests.journal.helpers import crashing, losing_the_log, resume
from tests.pit.helpers import PIN, WIN, Clock, deal, new_pit, table_id
from tests.server.helpers import give


def play(pit):
    shift = resume(pit)
    deal(shift, "Q s 8")
    deal(shift, WIN)


def head(pit):
    return pit.station.heads()[pit.station.stream]


def assert_no_alarm(path):
    assert verify_file(path).finding is None
    with Pit.open(path) as pit:
        assert pit.books.losses() == []


def flip_the_middle(log):
    content = bytearray(log.read_bytes())
    content[len(content) // 2] ^= 1
    log.write_bytes(content)


@pytest.mark.parametrize(
    "spoil", [lambda log: log.unlink(), lambda log: log.write_bytes(log.read_bytes()[:-99]), flip_the_middle]
)
def test_a_lost_or_damaged_log_is_found_and_recorded_once(path, spoil):
    with crashing(path) as pit:
        play(pit)
        stream, last = pit.station.stream, head(pit)
    spoil(files.beside(path, "-wal"))
    assert verify_file(path).finding.kind == "lost"
    for _start in range(2):
        with Pit.open(path) as pit:
            (loss,) = pit.books.losses(waiting=True)
            assert (loss.stream, loss.last, loss.count) == (stream, last, last - pit.station.heads()[stream])
            assert pit.station.stream != stream
    verification = verify_file(path)
    assert verification.finding is None
    assert any(f"At least {loss.count} entr" in line for line in verification.details())


def loss_notes(books, request):
    notes = json.loads(render(request.document(books), "json"))["notes"]
    return [text for key, text in notes.items() if key.startswith("lost_")]


def test_reports_on_the_shift_and_the_day_of_a_loss_say_so(tmp_path):
    def next_shift(pit):
        shift = resume(pit)
        shift.float.count_closer({})
        shift.close()
        clock.advance(days=1)
        return pit.open_shift(table_id(pit))

    path, clock = tmp_path / "other.db", Clock()
    with new_pit(path, clock) as pit:
        before = pit.open_shift(table_id(pit))
        during = next_shift(pit)
    with losing_the_log(path, clock) as pit:
        clock.advance(hours=1)
        deal(resume(pit), WIN, {1: 20_00})
    with Pit.open(path, clock) as pit:
        after = next_shift(pit)
        reports = [requests.ShiftReport(shift.id) for shift in (before, during, after)]
        reports += [requests.PeriodReport("day", date(2026, 3, day)) for day in (14, 15)]
        between = "between 15 Mar 2026 20:00 and 15 Mar 2026 21:00"
        note = [f"Entries keyed {between} were lost, so these figures may be incomplete."]
        assert [loss_notes(pit.books, each) for each in reports] == [[], note, [], [], note]


def test_a_start_that_cannot_record_the_loss_leaves_it_for_the_next(path, monkeypatch):
    def full(*arguments):
        raise DiskFull(path)

    with losing_the_log(path) as pit:
        play(pit)
    with monkeypatch.context() as patched, pytest.raises(DiskFull):
        patched.setattr(projection, "project", full)
        Pit.open(path)
    with Pit.open(path) as pit:
        assert len(pit.books.losses()) == 1


def test_a_restored_file_notices_the_loss_of_its_first_log(path, tmp_path):
    backups.take(path, tmp_path / "backup.db")
    restored = backups.restore(tmp_path / "backup.db", tmp_path / "restored.db").path
    with losing_the_log(restored) as pit:
        play(pit)
    assert verify_file(restored).finding.kind == "lost"


@pytest.mark.parametrize("store", ["postgresql"], indirect=True)
def test_a_station_that_lost_entries_it_had_sent_sends_on_and_gets_them_back(store):
    with losing_the_log(store.path) as pit:
        play(pit)
        sync(pit, store.source)
    with Pit.open(store.path) as pit:
        sync(pit, store.source)
        assert verify(pit.books).finding is None
    verification = verify_file(store.source)
    assert (verification.finding, verification.rounds, len(verification.losses)) == (None, 3, 1)
    with Books.open(store.source) as books:
        assert loss_notes(books, requests.ShiftReport(books.find_shift("last").id)) == []
    with Pit.open(store.path) as pit:
        pit.access.sign_in(pit.books.staff()[0].id, PIN)
        shift = give(pit, table_id(pit), store.source)
        assert pit.books.account(shift.id).game == -60_00


@pytest.mark.parametrize("mark", ["whole", "stale", "torn", "zeroed", "empty"])
def test_a_kill_or_a_power_cut_raises_no_alarm(path, mark):
    file = files.beside(path, head_mark.ENDING)
    with crashing(path) as pit:
        resume(pit)
        stale = file.read_bytes()
        play(pit)
    whole = file.read_bytes()
    torn = whole[:13] + b"9" + whole[14:]
    file.write_bytes({"whole": whole, "stale": stale, "torn": torn, "zeroed": bytes(64), "empty": b""}[mark])
    assert_no_alarm(path)


def test_entries_that_were_rolled_back_raise_no_alarm(path):
    with crashing(path) as pit, pit.bulk(), pytest.raises(RuntimeError), pit.bulk():
        play(pit)
        raise RuntimeError
    assert_no_alarm(path)


def test_restoring_where_a_crashed_file_was_raises_no_alarm(path, tmp_path):
    backups.take(path, tmp_path / "backup.db")
    with losing_the_log(path) as pit:
        play(pit)
    path.unlink()
    backups.restore(tmp_path / "backup.db", path)
    assert_no_alarm(path)


def test_moved_and_copied_files_raise_no_alarm(path, tmp_path_factory):
    older = path.read_bytes()
    with crashing(path) as pit:
        play(pit)
    assert_no_alarm(shutil.copytree(path.parent, tmp_path_factory.mktemp("copy") / "all") / path.name)
    assert_no_alarm(path)
    path.write_bytes(older)
    assert_no_alarm(path)
