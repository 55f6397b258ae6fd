import csv
import pickle
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

from tablemgr.odds import odds_of
from tests.odds.house_rules import house_rules

# Computed with Eric Farmer's analyzer (github.com/possibly-wrong/blackjack, 7.6; adapted for no hole card).
REFERENCE = list(csv.DictReader(Path(__file__).with_name("house-edge.csv").read_text("utf-8").splitlines()))


@pytest.mark.parametrize("row", REFERENCE, ids=lambda row: row["house_edge_percent"])
def test_the_house_edge_is_the_reference_figure_to_its_last_digit(row):
    changes = dict(row)
    expected = changes.pop("house_edge_percent")
    assert f"{100 * odds_of(house_rules(**changes)).house_edge:.4f}" == expected


def test_original_bets_only_is_worth_what_is_published():
    def edge(**changes):
        return 100 * odds_of(house_rules(double_on="any", max_hands="4", **changes)).house_edge

    assert edge() - edge(dealer_blackjack_takes="original") == pytest.approx(0.11, abs=0.01)


def test_side_bets_are_exact_fractions():
    odds = odds_of(house_rules())
    assert (odds.side_bet_edges, odds.insurance_edge) == ({"bonus": Fraction(395, 4043)}, Fraction(23, 311))
    odds = odds_of(house_rules(decks="1", bonus_pays="41:2"))
    assert (odds.side_bet_edges, odds.insurance_edge) == ({"bonus": Fraction(-25, 663)}, Fraction(1, 17))
    assert odds_of(house_rules(bonus_pays="none")).side_bet_edges == {}


def test_a_shorter_blackjack_payout_costs_its_share_of_unmatched_blackjacks():
    blackjack, dealer_too = 2 * 24 * 96 / (312 * 311), 2 * 23 * 95 / (310 * 309)
    cost = odds_of(house_rules(blackjack_pays="6:5")).house_edge - odds_of(house_rules()).house_edge
    assert cost == pytest.approx(0.3 * blackjack * (1 - dealer_too), abs=1e-12)


def test_rules_that_differ_only_in_their_bets_share_an_analysis():
    other = house_rules(boxes="5", smallest_chip="1", bonus_pays="15:1", bonus_for="holder")
    assert odds_of(other).chart is odds_of(house_rules()).chart


def test_odds_can_come_back_from_another_process():
    odds = odds_of(house_rules())
    assert pickle.loads(pickle.dumps(odds)) == odds


def test_numpy_waits_for_the_first_analysis():
    code = "import sys, tablemgr.odds.wording; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
