"""The cost of errors against the results of playing them out, and `tablemgr assess` as a whole process."""

import os
import subprocess
from collections import Counter
from statistics import median

import pytest

from tablemgr.games.blackjack.rules import rules_of
from tablemgr.protection.observing import observe
from tablemgr.protection.skill import skills
from tests.benchmarks.test_odds import EVERY_RULE
from tests.benchmarks.trees import CHECKOUT
from tests.odds.house_rules import EVERY_SIDE_BET, LIBERAL
from tests.odds.seeded_play import terms_with
from tests.protection.endless_shoe import loss_percent
from tests.protection.habitual_play import COUNTER, HABITS, as_notation, dealt

HOUSES = {
    "Saint-Vincent": {},
    "peek": LIBERAL | {"surrender": "true", "resplit_aces": "true"},
    "peek under an ace": {"hole_card": "peek-ace", "double_after_split": "false", "charlie": "5"},
    "every rule": {name: value for name, value in EVERY_RULE.items() if name not in EVERY_SIDE_BET},
}


@pytest.mark.parametrize("house", HOUSES)
def test_each_habit_costs_what_it_loses_in_the_long_run(house):
    terms = terms_with(decks="8", **HOUSES[house])
    rounds = dealt(terms, list(HABITS), 10_000, seed=17)
    found = skills((("", number), observe(*each)) for number, each in enumerate(rounds))
    losses = {habit: loss_percent(rules_of(terms.settings), habit) for habit in HABITS}
    for habit, skill in found.items():
        priced = f"{skill.error_cost_percent:.3f}% ± {skill.margin_percent:.3f}"
        print(f"\n{house}, {habit}: {priced}, against {losses[habit]:.3f}%", end="")
    for habit, skill in found.items():
        # An endless shoe is not quite eight packs.
        allowed = 1.5 * skill.margin_percent + 0.02 * losses[habit] + 0.01
        assert skill.error_cost_percent == pytest.approx(losses[habit], abs=allowed), habit


def test_a_counters_departures_are_not_called_poor_play():
    habits = [COUNTER, "basic", "always insures", "never busts", "mimics the dealer"]
    graded = {habit: Counter() for habit in habits}
    for seed in range(40):
        rounds = enumerate(dealt(terms_with(), habits, 200, seed))
        for habit, skill in skills((("", number), observe(*each)) for number, each in rounds).items():
            graded[habit][skill.grade] += 1
    print(f"\n{graded}")
    assert graded[COUNTER]["sound"] >= 38
    assert graded["basic"]["sound"] == 40
    assert not graded[COUNTER]["poor"] + graded["always insures"]["poor"]
    assert graded["mimics the dealer"]["poor"] >= 36


def processor_seconds(*arguments):
    before = os.times()
    subprocess.check_output(**CHECKOUT.python("-m", "tablemgr", *arguments, "--json"))
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


@pytest.mark.skipif(os.name == "nt", reason="Windows does not time a child process")
@pytest.mark.parametrize("house", ["Saint-Vincent", "every rule"])
def test_assessing_a_full_table_with_no_odds_kept(house, tmp_path, monkeypatch):
    file = tmp_path / "table.txt"
    rounds = dealt(terms_with(decks="8", **HOUSES[house]), list(HABITS), 200, seed=17, behind=2)
    file.write_text(as_notation(rounds), encoding="utf-8")
    runs = []
    for run in range(5):
        monkeypatch.setenv("TABLEMGR_HOME", str(tmp_path / str(run)))
        runs.append([processor_seconds(command, file) for command in ("settle", "assess", "assess")])
    settling, cold, warm = map(median, zip(*runs, strict=True))
    print(f"\n{house}: assess {cold:.2f} s, or {warm:.2f} s with the odds kept; settle {settling:.2f} s")
    assert cold < 2 * settling
