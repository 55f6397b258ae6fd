import json

import pytest
from click.testing import CliRunner

from tablemgr.cli import tablemgr
from tablemgr.reports.kinds import KINDS
from tablemgr.store.trial_log import Coverage, TrialLog
from tests.pit.helpers import Clock, new_pit
from tests.reports.playing import close_by_hand, play_by_hand


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    clock = Clock()
    with new_pit(tmp_path_factory.mktemp("pit") / "records.db", clock) as pit:
        close_by_hand(play_by_hand(pit, clock))
        TrialLog(pit.path).add(pit.books.shifts()[0].id, Coverage(1, True))
        # Still open for writing, as it is during play.
        yield pit.path


def run(database, output, options=""):
    arguments = ["report", "--database", str(database), "--output", str(output), *options.split()]
    return CliRunner().invoke(tablemgr, arguments)


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.pdf", b"%PDF"), ("a.XLSX", b"PK"), ("a.csv", b"\xef\xbb\xbfShift"), ("a.json", b"{")],
)
def test_the_extension_picks_the_form(database, tmp_path, name, start):
    assert run(database, tmp_path / name, "--shift last --paper Letter").exit_code == 0
    assert (tmp_path / name).read_bytes().startswith(start)


# For each kind: its options, and a value that its JSON must have.
EXAMPLES = {
    "shift": ("--shift 1 --every-round", ("rounds", 3, "running"), "-60.00"),
    "day": ("", ("summary", "win"), "-75.00"),
    "month": ("--day 2026-03-13", ("summary", "win"), None),
    "year": ("--day 31/12/2026", ("summary", "win"), "-75.00"),
    "accounts": ("--from 2026-03-01", ("by_shift", 0, "win"), "-75.00"),
    "player": ("--player c-17", ("summary", "result"), "115.00"),
    "exceptions": ("--from 2026-03-01 --day 2026-03-31", ("by_kind", "mispay"), 1),
    "identity": ("--from 2026-03-01", ("summary", "people"), 0),
    "protection": ("--from 2026-03-01", ("summary", "findings"), 0),
    "roles": ("", ("staff", 0, "name"), "Marta"),
    "rules": ("", ("settings", "blackjack_pays"), "3:2"),
    "keys": ("", ("report",), "key_card"),
    "slip": ("--slip SLIP", ("slip", "amount"), "500.00"),
    "slips": ("--from 2026-03-01", ("summary", "fills"), "500.00"),
    "owed": ("", ("summary", "owed_by_house"), "0.00"),
    "camera": ("--from 2026-03-01", ("summary", "agreed_percent"), 0),
}


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind(database, tmp_path, kind):
    options, path, value = EXAMPLES[kind]
    output = tmp_path / "report.json"
    run(database, output)
    slip = json.loads(output.read_bytes())["movements"][0]["slip"]
    assert run(database, output, f"--kind {kind} " + options.replace("SLIP", slip)).exit_code == 0
    found = json.loads(output.read_bytes())
    for key in path:
        found = found[key]
    assert found == value


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("a.doc", "", ".pdf, .csv"),
        ("nowhere/a.pdf", "", "could not be saved"),
        ("a.pdf", "--shift 9", "no shift"),
        ("a.pdf", "--kind day --day soon", "not a date"),
        ("a.pdf", "--day 2026-03-14", "does not apply"),
        ("a.pdf", "--kind player", "needs --player"),
        ("a.pdf", "--kind player --player Bob", "No player"),
        ("a.pdf", "--kind rules --table Z", "choose from BJ 1"),
        ("a.pdf", "--kind slip --slip 999", "no slip"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(database, tmp_path, name, options, cause):
    result = run(database, tmp_path / name, options)
    assert result.exit_code != 0
    assert cause in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_the_records_are_never_the_output(tmp_path):
    path = tmp_path / "records.json"
    new_pit(path).close()
    before = path.read_bytes()
    assert "overwrite the records" in run(path, path, "--kind roles").stderr
    assert path.read_bytes() == before
