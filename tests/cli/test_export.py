import json
from random import Random

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from tablemgr import home, money
from tablemgr.cli import tablemgr
from tablemgr.play.keypad import Keypad
from tablemgr.play.requests import LIVE_EXTRAS
from tests.pit.helpers import WIN, deal, new_pit, press_at_random, table_id, terms
from tests.play.keying import keys_of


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


@pytest.mark.parametrize("name", ["", "Rossi"])
def test_someone_who_moves_sits_out_and_plays_two_boxes_is_exported_as_one(name):
    with new_pit(home.default_database()) as pit:
        shift = pit.open_shift(table_id(pit))
        keypad = Keypad(shift.table, extras=LIVE_EXTRAS)
        keypad.context = replace(keypad.context, away=shift.people.away)
        two, three = "= 0 0 9 0 0 = = 9", "= 0 0 0 9 0 0 0 = = = 9"
        for keys in (
            f"1 10= 3 20= 3*5= {two} .=3 3 1 = 0 9 0 = 9",
            f".=4 1 2 5 30= .=3 1 2 4 {three}",
            "",
            two,
        ):
            if not keys:
                shift.people.sit_out(mover := shift.table.seated()[-1][2])
                keys = "1 0= .=2 1 +"
            assert "refused" not in [keypad.press(key).sound for key in keys_of(keys)]
        if name:
            shift.name_bettor(mover, pit.players.add(name).id)
        recorded = [keyed.result.nets() for keyed in pit.books.keyed_rounds(shift.id) if keyed.result]
    rounds = [each["net"] for each in settled(run("export")) if each["complete"]]
    assert [sorted(nets.values()) for nets in rounds] == [
        sorted(map(money.exact, nets.values())) for nets in recorded
    ]
    assert len({who for nets in rounds for who in nets}) == 2
