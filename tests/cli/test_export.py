import json
from random import Random

import pytest
from click.testing import CliRunner

from tablemgr import home, money
from tablemgr.cli import tablemgr
from tablemgr.play.keypad import Keypad
from tests.pit.helpers import WIN, deal, new_pit, press_at_random, table_id, terms


def run(*arguments, text=None):
    return CliRunner().invoke(tablemgr, [str(each) for each in arguments], input=text)


def settled(exported):
    assert exported.exit_code == 0, exported.output
    return json.loads(run("settle", "-", "--json", text=exported.stdout).stdout)["rounds"]


@pytest.mark.parametrize("seed", range(2))
def test_settling_an_export_taken_during_play_gives_the_recorded_results(tmp_path, seed):
    with new_pit(tmp_path / "a.db") as pit:
        shift, random = pit.open_shift(table_id(pit)), Random(seed)
        keypad = Keypad(shift.table)
        with pit.bulk():
            for step in range(600):
                press_at_random(keypad, random)
                if step > 300 and shift.table.between_rounds:
                    shift.set_terms(terms(5_00, blackjack_pays="6:5"))
        recorded = [
            money.exact(keyed.result.bank_net) for keyed in pit.books.keyed_rounds(shift.id) if keyed.result
        ]
        rounds = settled(run("export", "--database", pit.path, "--shift", "last"))
    assert len(recorded) > 10
    assert [each["house"] for each in rounds if each["complete"]] == recorded


def test_names_are_exported_and_the_default_records_are_found():
    with new_pit(home.default_database()) as pit:
        shift = pit.open_shift(table_id(pit))
        assert settled(run("export")) == []
        deal(shift, WIN, {1: 10_00})
        shift.name_bettor("box1", pit.players.add('Zoë "Z" Dvořák').id)
    assert settled(run("export", "--shift", "1"))[0]["net"] == {'Zoë "Z" Dvořák': "10.00"}


def test_what_is_missing_is_named(tmp_path):
    path = tmp_path / "a.db"
    assert f"no records at {path}" in run("--database", path, "export").stderr
    new_pit(path).close()
    result = run("export", "--database", path)
    assert (result.exit_code, result.stdout, result.stderr) == (1, "", "No shift has been opened yet\n")


def test_rounds_that_were_not_keyed_are_marked_in_their_place():
    with new_pit(home.default_database()) as pit:
        shift = pit.open_shift(table_id(pit))
        for missed in (2, 3):
            deal(shift, WIN, {1: 10_00})
            shift.not_keyed(missed)
    marks = [line for line in run("export").stdout.splitlines() if line.startswith(("round", "not-keyed"))]
    assert marks == ["round  # 1", "not-keyed 2", "round  # 2", "not-keyed 3"]
    assert len(settled(run("export"))) == 2
