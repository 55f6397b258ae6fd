import json

import pytest
from click.testing import CliRunner

from tablemgr.cli import tablemgr
from tests.protection.written import record

TWO_BOXES = "bet 1 Zoë 10; bet 2 Zoë 30; cards K K 6 K K 5; stand; cards K K"


def run(text, *options):
    return CliRunner().invoke(tablemgr, ["assess", "-", *options], input=text)


def players(text):
    return json.loads(run(text, "--json").stdout)["players"]


def test_everyone_appears_and_an_unfinished_round_is_left_out():
    text = record(f"{TWO_BOXES}; round; bet 1 Bruno 10; cards 9")
    found = players(text.encode("utf-16"))
    assert (found["Zoë"]["rounds"], found["Zoë"]["follows_count"]) == (1, None)
    assert found["Zoë"]["error_cost_percent"] == pytest.approx(155.5 / 4, abs=0.2)
    assert found["Zoë"]["habits"][0]["rounds"] == [1]
    assert (found["Bruno"]["rounds"], found["Bruno"]["error_cost_percent"]) == (0, None)
    for words in (
        "Zoë: 1 round",
        "Too few rounds",
        "Round 1, box 1: 10-10 against 6",
        "1 void or unfinished",
    ):
        assert words in run(text).stdout


def test_each_round_is_priced_by_the_rules_then_in_force():
    play = "bet 1 Anna 10; cards 8 7 8 K"
    [habit] = players(record(f"{play}; set max_hands 1; round; {play}"))["Anna"]["habits"]
    assert (habit["habit"], habit["rounds"]) == ("misses-split", [1])


def test_a_round_game_is_only_counted():
    text = "game vingt-et-un\nlimits 1 5\nplayers Ada Bo\nround\ncards 5 A\nstake Bo 2\ncards 5 K"
    found = players(text)
    assert list(found) == ["Ada", "Bo"]
    assert (found["Bo"]["rounds"], found["Bo"]["error_cost_percent"]) == (1, None)
    assert "blackjack only" in run(text).stdout


def test_a_faulty_file_is_refused_as_settle_refuses_it():
    text = record(f"{TWO_BOXES}; stand")
    result, settled = run(text, "--json"), CliRunner().invoke(tablemgr, ["settle", "-"], input=text)
    assert (result.exit_code, result.stdout, result.stderr) == (1, "", settled.stderr)
    assert result.stderr.startswith("line 9: ")
