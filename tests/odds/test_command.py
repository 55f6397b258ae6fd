import json

import pytest
from click.testing import CliRunner

from tablemgr.cli import tablemgr


def run(line):
    return CliRunner().invoke(tablemgr, ["odds", *line.split()])


def test_json_gives_the_edges_as_numbers():
    data = json.loads(run("--rules saint-vincent --json").stdout)
    assert data["house_edge_percent"] == pytest.approx(0.6612, abs=5e-5)
    assert data["bonus_edge_percent"] == pytest.approx(9.770, abs=5e-4)
    assert data["insurance_edge_percent"] == pytest.approx(7.395, abs=5e-4)
    assert data["strategy"]["hard"]["11"]["6"] == "double hit stand"


def test_settings_change_the_rules_and_the_last_one_counts():
    data = json.loads(run("--set decks=8 --set Decks=1 --set bonus_pays=none --json").stdout)
    assert data["house_edge_percent"] == pytest.approx(0.0979, abs=5e-5)
    assert data["bonus_edge_percent"] is None


def test_json_gives_the_edge_of_each_side_bet_on_offer():
    offers = "--set perfect_pairs_pays=6:1/12:1/25:1 --set under_13_pays=1:1 --set dealer_bust_pays=2:1"
    edges = json.loads(run(f"{offers} --json").stdout)["side_bet_edges_percent"]
    published = {"bonus": 9.77, "perfect-pairs": 6.11, "under-13": 10.07, "dealer-bust": 15.42}
    assert edges == pytest.approx(published, abs=0.005)


def test_a_large_chip_is_no_obstacle():
    assert run("--set smallest_chip=500").exit_code == 0


def test_the_text_has_the_changes_the_edges_a_warning_and_the_chart():
    lines = [" ".join(line.split()) for line in run("--set bonus_pays=21:1").stdout.splitlines()]
    assert "Bonus pays: 21:1" in lines
    assert "House edge: 0.6612%" in lines
    assert "Edge on the Bonus: −4.4769% (−181/4043)" in lines
    assert "The Bonus favours the player: the house loses 4.48% of its stakes." in lines
    assert "13–16 S S S S S H H H H H" in lines


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--set decks", "“decks” needs a setting and its value"),
        ("--set decks=9", "from 1 to 8"),
        ("--set packs=2", "no setting called “packs”"),
        ("--rules vegas", "no rules called “vegas”"),
    ],
)
def test_bad_input_is_refused_with_its_cause(line, cause):
    result = run(line + " --json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr
