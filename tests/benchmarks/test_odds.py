"""`tablemgr odds` as a whole process, against the release; and the analysis against slower ways to it."""

import os
import subprocess
from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random
from statistics import median
from time import perf_counter, process_time

import pytest

from tablemgr.cards import PACK
from tablemgr.games import commands as c
from tablemgr.games.state import TIP_BET
from tablemgr.odds import Action, advice, odds_of
from tests.benchmarks.trees import CHECKOUT
from tests.odds.brute_force import BruteForce, value
from tests.odds.house_rules import EVERY_SIDE_BET, LIBERAL, house_rules, mixture
from tests.odds.seeded_play import against_theory, table_of, terms_with
from tests.odds.test_upcard import SEVENS, check_round

EVERY_RULE = EVERY_SIDE_BET | {
    "double_on": "any",
    "max_hands": "4",
    "resplit_aces": "true",
    "hit_split_aces": "true",
    "dealer_hits_soft_17": "true",
    "dealer_blackjack_takes": "original",
    "dealer_22": "push",
    "surrender": "true",
    "three_sevens": "3:2",
    "charlie": "7",
    "tip_bets": "true",
}
BESIDE = [
    c.SideBet(box, 1, 10_00, kind)
    for box, kinds in enumerate(
        ("perfect-pairs 21+3", "over-13 dealer-bust", f"under-13 dealer-20 {TIP_BET}"), 1
    )
    for kind in kinds.split()
]


def odds_command(tree, changes=()):
    """The seconds that one process takes, by the clock and of the processor (which Windows gives as 0)."""
    settings = [f"--set={name}={setting}" for name, setting in dict(changes).items()]
    before, start = os.times(), perf_counter()
    subprocess.check_output(**tree.python("-m", "tablemgr", "odds", "--json", *settings))
    clock, after = perf_counter() - start, os.times()
    return clock, after.children_user + after.children_system - before.children_user - before.children_system


def medians(runs):
    """Without the first run, which compiles the bytecode."""
    return [median(column) for column in zip(*runs[1:], strict=True)]


def test_the_command_against_the_release(release):
    in_turns = [(*odds_command(CHECKOUT), *odds_command(release)) for _turn in range(10)]
    clock, processor, released_clock, released_processor = medians(in_turns)
    print(f"clock {clock:.2f} s against {released_clock:.2f} s: {clock / released_clock:.2f}")
    print(f"processor {processor:.2f} s against {released_processor:.2f} s")
    assert clock <= 0.6 * released_clock


@pytest.mark.parametrize(
    "changes", [{"decks": "8"}, {"decks": "8", "charlie": "none", "split_by": "rank"}], ids=str
)
def test_the_command_on_the_hardest_rules(changes):
    clock, processor = medians([odds_command(CHECKOUT, EVERY_RULE | changes) for _run in range(4)])
    print(f"clock {clock:.2f} s, processor {processor:.2f} s")
    assert clock < 3


@pytest.mark.parametrize(
    ("table", "rule", "published"),
    [
        ({"hole_card": "none"}, {"dealer_blackjack_takes": "original"}, 0.11),
        ({"hole_card": "none"}, {"surrender": "true", "surrender_against": "not-ace"}, 0.24),
        ({}, {"hit_split_aces": "true"}, 0.19),
        ({}, {"charlie": "5"}, 1.46),
    ],
)
def test_a_rule_gains_the_player_what_is_published(table, rule, published):
    without, under = (odds_of(house_rules(**LIBERAL | table | each)).house_edge for each in ({}, rule))
    print(f"{rule}: {100 * (without - under):.3f} points")
    assert 100 * (without - under) == pytest.approx(published, rel=0.05)


@pytest.mark.parametrize("seed", range(40))
def test_mixtures_of_rules_agree_with_brute_force(seed):
    random = Random(seed)
    changes = mixture(random) | {"max_hands": random.choice("23")}
    check_round(changes, SEVENS + (10,) * 6, random.choice((1, 1, 2, 7, 10, 10)))


@pytest.mark.parametrize("changes", [{"decks": "1"}, {"decks": "3", "dealer_hits_soft_17": "true"}], ids=str)
def test_side_bets_chances_agree_with_counting_every_deal(changes):
    rules = house_rules(**EVERY_SIDE_BET | changes)
    shoe, ends = tuple(sorted([value(rank) for rank in range(1, 14)] * 4 * rules.decks)), Counter()
    for end, chance in BruteForce(rules, shoe, 1).dealer(shoe, ()).items():
        ends["bust" if end in (22, 23) else end] += chance
    for side in rules.offered:
        wins = side.kind.wins
        if side.kind.cards == "dealer":
            expected = ends[int(end) if (end := side.name.removeprefix("dealer-")).isdigit() else end]
            assert float(wins[0].chance(rules)) == pytest.approx(expected, abs=1e-12)
            continue
        ways = Counter()
        for held in product(PACK, repeat=2 if side.kind.cards == "box" else 3):
            count = 1
            for index, card in enumerate(held):
                count *= max(rules.decks - held[:index].count(card), 0)
            ways[next((win for win in reversed(wins) if win.fits(held)), None)] += count
        assert [win.chance(rules) for win in wins] == [Fraction(ways[win], ways.total()) for win in wins]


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
    ("changes", "bets", "insure", "rounds"),
    [
        ({}, table_of(1, 1), False, 400_000),
        ({}, table_of(7, 2, bonus=20_00), True, 30_000),
        (EVERY_RULE | {"charlie": "5"}, table_of(4, 1) + BESIDE, False, 30_000),
    ],
    ids=["one-box", "full-table", "every-rule"],
)
def test_long_seeded_play_agrees_with_the_analysis(changes, bets, insure, rounds):
    coverage, spread, distance = against_theory(
        terms_with(**changes), bets, rounds, seed=1, insure=insure, shift=50
    )
    print(
        f"coverage {coverage:.1%}, variance {spread:.3f} of predicted, {distance:+.2f} deviations from theory"
    )
    assert coverage == pytest.approx(0.95, abs=0.02)
    assert spread == pytest.approx(1, abs=0.03)
    assert abs(distance) < 3
