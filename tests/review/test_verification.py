import os
import shutil

import pytest
from click.testing import CliRunner

from tablemgr.cli import tablemgr
from tablemgr.games.blackjack import settlement
from tablemgr.journal import chain
from tablemgr.pit.gateway import Pit
from tablemgr.review import resettling, verification
from tablemgr.store.books import Books
from tests.journal.helpers import outside, resume, unguarded
from tests.pit.helpers import BLACKJACK, OPENER, WIN, deal, table_id
from tests.review.rounds import close, quick_house, split_aces

COLUMNS = "stream, sequence, at, keyed_by, shift, payload, hash"


@pytest.fixture(scope="module")
def closed_shift(tmp_path_factory):
    with quick_house(tmp_path_factory) as pit:
        shift = pit.open_shift(table_id(pit), OPENER)
        deal(shift, WIN, {1: 10_00})
        deal(shift, BLACKJACK)
        split_aces(pit, shift)
        close(pit, shift)
        return pit.path, pit.books.seal([shift.id])


@pytest.fixture
def records(closed_shift, tmp_path):
    """The file, closed, and the seal that its report would carry."""
    path, seal = closed_shift
    return shutil.copy(path, tmp_path / "records.db"), seal


def verify(path, *options):
    return CliRunner().invoke(tablemgr, ["verify", "--database", str(path), *options])


def rebuild(path):
    outside(path, "DELETE FROM facts WHERE name = 'derived'")
    Pit.open(path).close()


def test_sound_records_pass_and_are_left_as_they_were(records):
    path, seal = records
    before = path.read_bytes()
    result = verify(path, "--seal", seal.lower())
    assert (result.exit_code, result.stderr) == (0, "")
    assert "Rounds settled again: 3" in result.stdout and "The seal matches" in result.stdout
    assert path.read_bytes() == before


ENTRIES = {
    "edited": (["UPDATE entries SET payload = replace(payload, ':1', ':2') WHERE sequence = 12"], 12),
    "retimed": (["UPDATE entries SET at = at + 1 WHERE sequence = 12"], 12),
    "rekeyed": (["UPDATE entries SET keyed_by = 'somebody' WHERE sequence = 12"], 12),
    "removed": (["DELETE FROM entries WHERE sequence = 12"], 12),
    "first removed": (["DELETE FROM entries WHERE sequence = 1"], 1),
    "inserted": (
        [
            "UPDATE entries SET arrival = -arrival - 1, sequence = -sequence - 1 WHERE sequence > 12",
            "UPDATE entries SET arrival = -arrival, sequence = -sequence WHERE sequence < 0",
            f"INSERT INTO entries (arrival, {COLUMNS}) SELECT 13, stream, 13,"
            " at, keyed_by, shift, payload, hash FROM entries WHERE sequence = 12",
        ],
        13,
    ),
    "reordered": (
        [
            "UPDATE entries SET arrival = -arrival, sequence = -sequence WHERE sequence IN (12, 13)",
            "UPDATE entries SET arrival = 25 + arrival, sequence = 25 + sequence WHERE sequence < 0",
        ],
        12,
    ),
}


@pytest.mark.parametrize("how", ENTRIES)
def test_the_first_bad_entry_is_named(records, how):
    statements, first_bad = ENTRIES[how]
    unguarded(records[0], *statements)
    result = verify(records[0])
    assert result.exit_code == 1
    assert result.stderr.startswith(f"Entry {first_bad} of stream ")


@pytest.mark.parametrize(
    ("statement", "named"),
    [
        ("UPDATE wagers SET net = net + 500 WHERE round = 2", "net is 2000, but the entries make it 1500"),
        ("UPDATE shifts SET closer = closer - 1", "closer is"),
        ("UPDATE shifts SET day = 'never'", "day is never"),
        ("UPDATE rounds SET void = 2 WHERE number = 1", "void is"),
        ("UPDATE house SET settings = '{'", "settings is {"),
        ("DELETE FROM rounds WHERE number = 2", "rounds has lost a row"),
        ("INSERT INTO bettors (bettor, player) VALUES ('b', 'p')", "bettors has a row that no entry made"),
    ],
)
def test_an_edited_derived_figure_is_named(records, statement, named):
    outside(records[0], statement)
    result = verify(records[0])
    assert result.exit_code == 1 and named in result.stderr


def test_only_a_seal_shows_a_cut_off_tail(records):
    path, seal = records
    unguarded(path, "DELETE FROM entries WHERE sequence > 20")
    assert verify(path).exit_code == 1
    rebuild(path)
    assert verify(path).exit_code == 0
    result = verify(path, "--seal", seal)
    assert result.exit_code == 1 and "not in these records" in result.stderr


def test_only_a_seal_shows_a_history_rehashed_from_scratch(records):
    path, seal = records
    unguarded(path, "UPDATE entries SET at = at + 60000 WHERE sequence = 12")
    digest, statements = b"", []
    with Books.open(path) as books:
        for entry in chain.everything(books.database):
            digest = chain.link(digest, *entry[1:7])
            statements.append(f"UPDATE entries SET hash = x'{digest.hex()}' WHERE arrival = {entry.arrival}")
    unguarded(path, *statements)
    rebuild(path)
    assert verify(path).exit_code == 0
    result = verify(path, "--seal", seal)
    assert result.exit_code == 1 and "rewritten" in result.stderr


JOINED = "INSERT INTO facts (name, value) VALUES ('server', 'pit')"


def test_an_entry_cannot_be_left_out_of_the_figures_unnoticed(records):
    path, seal = records
    outside(path, "INSERT INTO set_aside SELECT stream, sequence, '' FROM activity WHERE type LIKE '%named'")
    rebuild(path)
    result = verify(path, "--seal", seal)
    assert result.exit_code == 1 and "is left out of the figures" in result.stderr
    outside(path, JOINED)
    assert "Entries set aside, which count in no figure: 1." in verify(path).stdout


def test_an_edited_entry_cannot_pass_for_a_copy_from_a_server(records):
    path, seal = records
    as_copies = "INSERT INTO copies SELECT stream, sequence + 1, hash FROM entries WHERE sequence >= 11"
    outside(path, JOINED, as_copies)
    result = verify(path, "--seal", seal)
    assert "Entries copied from a server: " in result.stdout and "nothing up to it" not in result.stdout
    with Books.open(path) as books:
        before, entry = list(chain.everything(books.database))[10:12]
    digest = chain.link(before.hash, *entry._replace(at=entry.at + 1)[1:7])
    unguarded(path, f"UPDATE entries SET at = at + 1, hash = x'{digest.hex()}' WHERE sequence = 12")
    rebuild(path)
    result = verify(path, "--seal", seal)
    assert result.exit_code == 1 and result.stderr.startswith("Entry 12 of stream ")


def test_a_round_that_todays_rules_settle_otherwise_is_not_tampering(records, monkeypatch):
    usual = settlement._main

    def even_money(table, bet, hand, stake):
        return (stake, "blackjack") if hand.blackjack else usual(table, bet, hand, stake)

    monkeypatch.setattr(settlement, "_main", even_money)
    result = verify(records[0])
    assert result.exit_code == 0
    assert "round 2. Box 1, Main bet: settled at +€15, and today's rules would give +€10" in result.stdout


def test_a_mistyped_seal_or_a_missing_file_is_said_plainly(records, tmp_path):
    assert "is not a seal" in verify(records[0], "--seal", "hello").stderr
    assert verify(records[0], "--seal", "").exit_code == 2
    assert "There are no records" in verify(tmp_path / "none.db").stderr


@pytest.mark.parametrize(
    ("statement", "named"),
    [
        ("UPDATE staff SET role = 'dealer'", "has Marta as “Dealer”, but the entries make it “Manager”"),
        ("UPDATE staff SET active = 0", "has Marta as “Manager, deactivated”"),
        ("INSERT INTO staff VALUES ('X', 'Eve', 'manager', 1, '', '')", "Eve is on the staff list, but no"),
        ("DELETE FROM staff", "The staff list has lost a person"),
    ],
)
def test_the_staff_list_is_compared_with_the_chain(records, statement, named):
    outside(records[0], statement)
    result = verify(records[0])
    assert result.exit_code == 1 and named in result.stderr


def test_only_a_persons_latest_role_passes(records):
    with Pit.open(records[0]) as pit:
        resume(pit)
        pit.staff.change(pit.staff.add("Sam", "supervisor", "1234").id, role="dealer")
    assert verify(records[0]).exit_code == 0
    outside(records[0], "UPDATE staff SET role = 'supervisor' WHERE name = 'Sam'")
    assert "has Sam as “Supervisor”" in verify(records[0]).stderr


def test_a_second_process_settles_the_same_rounds_or_this_one_does(records, tmp_path, monkeypatch):
    monkeypatch.setattr(verification, "WORTH_A_PROCESS", 1)
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    with Books.open(records[0]) as books, books.snapshot():
        alone = verification.verify(books)
        with Pit.open(records[0]) as pit:
            resume(pit)
            deal(pit.open_shift(table_id(pit), OPENER), WIN, {1: 10_00})
        assert verification.verify(books, source=tmp_path / "gone.db") == alone
        monkeypatch.delattr(resettling, "_resettle")
        assert verification.verify(books, source=records[0]) == alone
    assert alone.rounds == 3
