import numpy as np
import pytest

from tablemgr.odds.dealer import Dealer
from tablemgr.odds.hands import NEXT, PAIRS, SINGLES
from tablemgr.odds.resplits import Resplits
from tablemgr.odds.upcard import DOUBLE, MEAN, SPLIT, STAND, Upcard
from tests.odds.brute_force import BruteForce, value
from tests.odds.house_rules import LIBERAL, house_rules

SHOE = (1,) * 6 + (4,) * 4 + (8,) * 7 + (10,) * 9
SEVENS = (1,) * 4 + (2,) * 4 + (7,) * 7 + (10,) * 9
ORIGINAL = {"dealer_blackjack_takes": "original", "double_on": "any"}


def both(changes, shoe, upcard):
    rules = house_rules(**changes)
    counts = np.bincount([value(card) - 1 for card in shoe], minlength=10)
    return Upcard(rules, counts, value(upcard) - 1, Dealer(rules)), BruteForce(rules, shoe, upcard)


def gain_over_standing(analysis, action, hand):
    return analysis.returns[action, hand] - analysis.returns[STAND, hand]


def check_round(changes, shoe, upcard):
    analysis, brute = both(changes, shoe, upcard)
    for card in set(shoe):
        expected = brute.split(card) - brute.worth((card, card), "stand")
        assert gain_over_standing(analysis, SPLIT, PAIRS[card - 1]) == pytest.approx(expected, abs=1e-12)
    assert analysis.moments[MEAN].sum() == pytest.approx(brute.result(), abs=1e-12)
    assert analysis.tip_moments[MEAN].sum() == pytest.approx(brute.result(tip=True), abs=1e-12)


@pytest.mark.parametrize(
    ("changes", "upcard"),
    [
        ({}, 1),
        ({"max_hands": "3", "resplit_aces": "true", "double_on": "10-11"}, 10),
        ({"max_hands": "4", "double_after_split": "false", "blackjack_pays": "6:5"}, 8),
        (LIBERAL | {"resplit_aces": "true"}, 4),
        (LIBERAL | {"surrender": "true", "dealer_hits_soft_17": "true", "max_hands": "3"}, 1),
        (LIBERAL | {"surrender": "true", "resplit_aces": "true"}, 10),
    ],
)
def test_every_split_and_the_whole_round_agree_with_brute_force(changes, upcard):
    check_round(changes, SHOE, upcard)


@pytest.mark.parametrize(
    ("changes", "upcard"),
    [
        (ORIGINAL | {"max_hands": "3", "surrender": "true", "surrender_against": "not-ace"}, 1),
        (ORIGINAL | {"hole_card": "peek-ace", "surrender": "true", "charlie": "5"}, 10),
        ({"hole_card": "peek-ace", "three_sevens": "3:1", "hit_split_aces": "true"}, 1),
        ({"dealer_22": "push", "three_sevens": "1:1", "double_on": "any", "charlie": "6"}, 2),
    ],
)
def test_other_houses_rules_and_a_tip_bet_agree_with_brute_force(changes, upcard):
    check_round(changes, SEVENS, upcard)


def test_without_splitting():
    analysis, brute = both({"max_hands": "1"}, SHOE, 4)
    assert analysis.moments[MEAN].sum() == pytest.approx(brute.result(), abs=1e-12)


@pytest.mark.parametrize("upcard", [6, 13])
def test_tens_split_by_rank_split_again_only_on_their_own_rank(upcard):
    shoe = (6,) * 3 + (10,) * 4 + (11,) * 4 + (12,) * 4 + (13,) * 4
    analysis, brute = both({"max_hands": "4", "split_by": "rank"}, shoe, upcard)
    expected = brute.split(10) - brute.worth((10, 10), "stand")
    assert gain_over_standing(analysis, SPLIT, PAIRS[9]) == pytest.approx(expected, abs=1e-12)


def test_an_ace_counted_as_one_to_double_stays_one():
    shoe = (1,) * 3 + (2,) * 4 + (8,) * 4 + (10,) * 8
    gains = []
    for double_on in ("9-11", "any"):
        analysis, brute = both({"double_on": double_on, "max_hands": "1"}, shoe, 8)
        gains.append(gain_over_standing(analysis, DOUBLE, NEXT[SINGLES[0], 7]))
        assert gains[-1] == pytest.approx(brute.worth((1, 8), "double") - brute.worth((1, 8), "stand"))
    assert gains[0] < gains[1]


@pytest.mark.parametrize("most", [2, 3, 4])
@pytest.mark.parametrize("matching", [0, 1, 2, 22])
def test_the_ways_of_splitting_are_all_there(most, matching):
    ways = Resplits(most, matching, 49).hands()
    assert sum(chance for _, chance in ways) == pytest.approx(1)
    assert max(hands for hands, chance in ways if chance) == min(most, 2 + matching)
