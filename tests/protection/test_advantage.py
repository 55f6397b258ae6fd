import numpy as np
import pytest

from tablemgr.odds import hands, odds_of
from tablemgr.odds.dealer import Dealer
from tablemgr.odds.upcard import MEAN, Upcard
from tablemgr.protection import advantage
from tests.odds.house_rules import LIBERAL, house_rules

FULL = hands.full_shoe(6)
UNUSUAL = {"charlie": "5", "surrender": "true", "dealer_22": "push", "blackjack_pays": "6:5"}
LATE = {"dealer_blackjack_takes": "original", "hit_split_aces": "true", "three_sevens": "3:2"}


def exact(rules, shoe):
    dealer = Dealer(rules)
    by_upcard = [Upcard(rules, shoe, card, dealer).moments[MEAN].sum() for card in range(10)]
    return hands.next_card(shoe) @ by_upcard


@pytest.mark.parametrize("changes", [{}, LIBERAL | UNUSUAL, LATE], ids=["saint-vincent", "unusual", "late"])
def test_the_advantage_is_close_to_the_exact_analysis_of_the_cards_left(changes):
    rules = house_rules(**changes)
    left = FULL - np.array([1, 3, 3, 4, 5, 3, 2, 2, 1, 6])
    full, rich = advantage.of_main_bet(rules, np.array([FULL, left]))
    assert full == pytest.approx(-odds_of(rules).house_edge)
    assert rich - full > 0.006
    assert rich == pytest.approx(exact(rules, left), abs=0.0012)


def test_side_bets_on_two_cards_values_are_priced_exactly():
    rules = house_rules(over_13_pays="1:1", perfect_pairs_pays="6:1/12:1/25:1")
    assert advantage.countable(rules) == ["bonus", "over-13"]
    shoes = np.array([FULL, [2, 0, 0, 0, 0, 1, 0, 0, 0, 2]])
    for name, of_five_cards in (("bonus", 19 * 0.4 - 1), ("over-13", 2 * 0.3 - 1)):
        expected = [-float(odds_of(rules).side_bet_edges[name]), of_five_cards]
        assert advantage.of_side_bet(rules, name, shoes) == pytest.approx(expected)
