"""The first analysis in a new process, in CPU time with NumPy's import; and long runs of seeded play."""

import json
import subprocess
import sys
from time import process_time

import pytest

from tablemgr.odds import Action, advice
from tests.odds.house_rules import LIBERAL, house_rules
from tests.odds.seeded_play import against_theory, table_of, terms_with

UNCACHED = """
import json, sys, time
from tablemgr.games import game
from tablemgr.games.blackjack.rules import rules_of
from tablemgr.odds import odds_of
rules = rules_of(game("blackjack").preset("saint-vincent").settings | json.loads(sys.argv[1]))
start = time.process_time()
import numpy
imported = time.process_time()
odds_of(rules)
print(json.dumps([time.process_time() - start, imported - start]))
"""
HARDEST = LIBERAL | {"dealer_hits_soft_17": "true", "resplit_aces": "true", "surrender": "true"}


@pytest.mark.parametrize(
    ("changes", "most_seconds"),
    [({}, 1), (HARDEST | {"decks": "8"}, 3), (HARDEST | {"decks": "1", "split_by": "rank"}, 3)],
    ids=["saint-vincent", "eight-packs-resplit", "one-pack-resplit"],
)
def test_an_uncached_analysis(benchmark, changes, most_seconds):
    runs = []

    def analyse():
        runs.append(
            json.loads(subprocess.check_output([sys.executable, "-c", UNCACHED, json.dumps(changes)]))
        )

    benchmark.pedantic(analyse, rounds=3)
    seconds, numpy_seconds = min(runs)
    benchmark.extra_info.update(cpu_seconds=seconds, times_importing_numpy=seconds / numpy_seconds)
    print(f"{seconds:.2f} s of CPU, {seconds / numpy_seconds:.1f} times NumPy's import")
    assert seconds < most_seconds


def test_advice_is_a_look_up(benchmark):
    rules, allowed = house_rules(), set(Action)

    def seconds(work):
        start = process_time()
        for _ in range(20_000):
            work()
        return process_time() - start

    def advise():
        return advice(rules, ("5", "9"), "7", allowed)

    assert benchmark(advise) == Action.HIT
    benchmark.extra_info["times_reading_the_rules"] = ratio = seconds(advise) / seconds(house_rules)
    assert ratio < 5


@pytest.mark.parametrize(
    ("bets", "insure", "rounds"),
    [(table_of(1, 1), False, 400_000), (table_of(7, 2, bonus=20_00), True, 30_000)],
    ids=["one-box", "full-table"],
)
def test_long_seeded_play_agrees_with_the_analysis(bets, insure, rounds):
    coverage, spread, distance = against_theory(terms_with(), bets, rounds, seed=1, insure=insure, shift=50)
    print(
        f"coverage {coverage:.1%}, variance {spread:.3f} of predicted, {distance:+.2f} deviations from theory"
    )
    assert coverage == pytest.approx(0.95, abs=0.02)
    assert spread == pytest.approx(1, abs=0.03)
    assert abs(distance) < 3
