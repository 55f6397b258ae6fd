"""Every kind of wager is handled everywhere, and a new side bet needs only its definition."""

import subprocess
import sys
from collections import Counter
from fractions import Fraction
from itertools import combinations
from pathlib import Path
from random import Random

import pytest

from tablemgr import api, notation
from tablemgr.cards import PACK
from tablemgr.computer.blackjack import Croupier, Players
from tablemgr.games.blackjack.game import GAME
from tablemgr.games.blackjack.rules import rules_of
from tablemgr.games.side_bets import SIDE_BETS
from tablemgr.games.words import kind_name, nobody, wager_kinds
from tablemgr.odds import expectation, odds_for
from tablemgr.play.table import Table
from tablemgr.reports.figures.wagers import WagerTotals
from tablemgr.reports.pages.common import by_wager_kind
from tablemgr.review.search import FEATURES

BETS = [
    kind for kind in wager_kinds() if kind not in ("three-sevens", "tip-bet")
]  # those have test_houses.py
each_kind = pytest.mark.parametrize("kind", BETS)
each_side_bet = pytest.mark.parametrize("side", SIDE_BETS.values(), ids=SIDE_BETS)


@pytest.fixture(scope="module")
def played():
    """Computer players' rounds, at a table that offers every side bet."""
    prices = {side.pays.name: "/".join(["3:1"] * len(side.wins)) for side in SIDE_BETS.values()}
    table, random = Table.begin(GAME.first_opening(GAME.terms(10_00, 500_00, prices))), Random(1)
    croupier, rounds = Croupier(random, 6, Players(random, crowd=12, lapses=0.1)), []
    for _round in range(150):
        for commands, _state in croupier.round(table.state):
            table.play(*commands)
        rounds.append(table.shown)
    return rounds


def example(played, kind, *, won):
    """A round in which that kind of wager won, or lost, and the wager."""
    wagers = ((keyed, wager) for keyed in played for wager in keyed.result.wagers if wager.kind == kind)
    return next((keyed, wager) for keyed, wager in wagers if wager.net and (wager.net > 0) == won)


def test_the_kinds_that_are_bet_and_settled_are_those_listed(played):
    assert {wager.kind for keyed in played for wager in keyed.result.wagers} == set(BETS)
    assert {feature for keyed in played for feature in keyed.result.features} <= set(FEATURES)


@each_kind
@pytest.mark.parametrize("won", [True, False])
def test_a_kind_is_worded_shown_and_written(played, kind, won):
    keyed, wager = example(played, kind, won=won)
    for word in (GAME.reason, GAME.explain):
        assert (text := word(wager, keyed.result, keyed.opening.terms))
        assert "None" not in text
    bettors = GAME.view(keyed.state, nobody).boxes[wager.box - 1].bettors
    assert kind == "main" or kind_name(kind) in [bet.label for one in bettors for bet in one.side_bets]
    (read,) = api.settle(notation.export([keyed], str))["rounds"]
    found = [each["reason"] for each in read["wagers"] if each["kind"] == kind]
    assert found == [each.reason for each in keyed.result.wagers if each.kind == kind]


@each_kind
def test_a_kind_counts_in_the_theoretical_win_and_the_reports(played, kind):
    keyed, wager = example(played, kind, won=False)
    expected = expectation(odds_for(keyed.opening.terms), [wager])
    assert expected.mean
    assert expected.variance
    ((label, _totals),) = by_wager_kind({kind: WagerTotals(1, 1, wager.stake, wager.net)})
    assert label.label.startswith(kind_name(kind))


@each_side_bet
def test_a_side_bets_settings_and_codes_are_complete(played, side):
    assert (side.pays.default, side.pays.ratios) == ("none", len(side.wins))
    assert side.feature in example(played, side.name, won=True)[0].result.features
    points = GAME.rule_points(played[0].opening.terms)
    assert any(kind_name(side.name) in point.text and "3:1" in point.text for point in points)
    reasons = Counter(win.reason for each in SIDE_BETS.values() for win in each.wins)
    assert [reasons[win.reason] for win in side.wins] == [1] * len(side.wins)


@pytest.mark.parametrize("name", [name for name, side in SIDE_BETS.items() if side.cards != "dealer"])
def test_a_side_bets_chances_are_those_of_every_deal_from_one_pack(name):
    side, rules = SIDE_BETS[name], rules_of(GAME.defaults | {"decks": "1"})
    deals = list(combinations(PACK, 2))
    if side.cards == "box-and-upcard":
        deals = [(*two, upcard) for two in deals for upcard in PACK if upcard not in two]
    paid = Counter(next((win.reason for win in side.wins[::-1] if win.fits(deal)), "") for deal in deals)
    assert [win.chance(rules) for win in side.wins] == [
        Fraction(paid[win.reason], len(deals)) for win in side.wins
    ]


def test_the_manuals_example_needs_only_its_definition():
    here = Path(__file__)
    options = ["-q", "-p", "tests.games.blackjack.manuals_side_bet", "-k", "royal"]
    command = [sys.executable, "-m", "pytest", *options, here, here.with_name("manuals_side_bet.py")]
    run = subprocess.run(command, cwd=here.parents[3], capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stdout
    assert "6 passed" in run.stdout
