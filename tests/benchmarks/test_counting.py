"""How often the test for counting finds a counter, and how often it accuses somebody else, in seeded play."""

from statistics import fmean
from time import process_time

import pytest

from tablemgr.protection.chances import WORTH_A_LOOK
from tablemgr.protection.count_test import countings
from tablemgr.protection.counting import Counting
from tablemgr.protection.observing import Observer
from tests.notation.helpers import read_rounds
from tests.odds.seeded_play import terms_with
from tests.protection.betting_habits import COUNTERS, EVERY_HABIT, INNOCENTS, SLIGHT_COUNTERS
from tests.protection.betting_play import as_notation, counted, deal, observations

FIRST_SEED = 10_000
"""The test's constants were chosen on lower seeds."""
SOME_COUNTERS = ("Hi-Lo", "Hi-Lo, early ramp", "Hi-Opt II", "Zen", "never lowers after a win", "two boxes")
SOME_INNOCENTS = (
    *("martingale", "paroli", "chases the shoe's losses", "moods", "grows by the shoe's depth"),
    *("presses the dealer's busts", "chases a cold table", "sits out after losses"),
)
SOME = {name: EVERY_HABIT[name] for name in SOME_COUNTERS + SOME_INNOCENTS}


def spells(habits, number, rounds=200, rules=(), **table):
    """Each habit's records. The habits share their shoes, so their rates are not independent."""
    terms = terms_with(**dict(rules))
    found = [counted(terms, habits, rounds, FIRST_SEED + seed, **table) for seed in range(number)]
    return {name: [each[name] for each in found] for name in habits}


def flagged(records, names):
    return fmean(each.follows_count is True for name in names for each in records[name])


@pytest.fixture(scope="module")
def at_full_tables():
    return spells(EVERY_HABIT, 500)


def test_rates_over_200_rounds_at_a_full_table(at_full_tables):
    rates = {name: flagged(at_full_tables, [name]) for name in EVERY_HABIT}
    print(*(f"{rate:6.1%} {name}" for name, rate in rates.items()), sep="\n")
    found, accused = flagged(at_full_tables, COUNTERS), flagged(at_full_tables, INNOCENTS)
    print(f"{len(COUNTERS)} counters {found:.1%}, {len(INNOCENTS)} innocents {accused:.2%}")
    assert found >= 0.95
    assert min(rates[name] for name in COUNTERS) >= 0.9
    assert max(rates[name] for name in INNOCENTS) <= 0.01


def test_a_month_of_spells_adds_up_to_no_false_certainty(at_full_tables):
    months = {
        name: [sum(records[start : start + 15], Counting()) for start in range(0, len(records) - 15, 15)]
        for name, records in at_full_tables.items()
    }
    print({name: flagged(months, [name]) for name in months if flagged(months, [name]) not in (0, 1)})
    assert flagged(months, SLIGHT_COUNTERS) == 1
    assert flagged(months, COUNTERS) == 1
    assert flagged(months, INNOCENTS) <= WORTH_A_LOOK / 10


@pytest.mark.parametrize(
    ("table", "least"),
    [
        ({"rounds": 50}, 0.25),
        ({"rounds": 100}, 0.8),
        ({"boxes": 1}, 0.6),
        ({"boxes": 3}, 0.9),
        ({"penetration": 0.5}, 0.85),
        ({"rules": {"decks": "2"}}, 0.95),
        ({"rules": {"decks": "8", "dealer_hits_soft_17": "true", "double_on": "any"}}, 0.9),
    ],
    ids=str,
)
def test_rates_at_other_tables(table, least):
    records = spells(SOME, 100, **table)
    found, accused = flagged(records, SOME_COUNTERS), flagged(records, SOME_INNOCENTS)
    print(f"{table}: counters {found:.1%}, innocents {accused:.2%}")
    assert found >= least
    assert accused <= 0.01


def test_the_cost_beside_observing_and_over_a_month():
    terms = terms_with()

    def timed(work):
        start = process_time()
        return work(), process_time() - start

    written, observer = read_rounds(as_notation(deal(terms, 200, 1), SOME, 1)), Observer()
    observed, observing = timed(lambda: [observer.observe(each.opening, each.script) for each in written])
    _found, short = timed(lambda: countings(observed))
    month = observations(terms, deal(terms, 6000, 1), SOME, 1)
    _found, long = timed(lambda: countings(month))
    print(
        f"200 rounds of 21 bettors {short:.2f} s, observing them {observing:.2f} s, 6,000 rounds {long:.2f} s"
    )
    assert short < observing
    assert long < 45 * short
