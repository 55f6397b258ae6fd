import pytest

from tablemgr.odds import Action, hands
from tablemgr.odds.dealer import Dealer
from tablemgr.odds.upcard import SPLIT, Upcard
from tablemgr.odds.worth import Held, worths
from tests.odds.house_rules import house_rules
from tests.protection.written import observed

PEEK = "hole_card peek,max_hands 4,surrender true,double_for_less true,even_money ace-or-ten"
ORIGINAL = "dealer_blackjack_takes original,three_sevens 3:2,max_hands 1"


def priced(play, settings="", bettor=0):
    """Each departure of one bettor, and its cost on a stake of 1."""
    bet = observed(f"bet 1 Anna 10; {play}", settings)[-1].bets[bettor]
    return [(each.made, each.best, each.cost / bet.stake) for each in bet.decisions if each.made != each.best]


def about(cost, within=0.005):
    return pytest.approx(cost, abs=within)


@pytest.mark.parametrize(
    ("play", "settings", "departures"),
    [
        ("cards 5 6 6 K K K", "", [("hit", "double", about(0.341))]),
        (
            "cards K 6 K; split; cards K; stand; cards K; stand; cards K K",
            "",
            [("split", "stand", about(0.14, 0.01))],
        ),
        ("cards K K 6; peek clear; stand; cards K", PEEK, [("stand", "surrender", about(0.041))]),
        ("cards K K 9; peek clear; surrender; cards K", PEEK, [("surrender", "stand", about(0.567))]),
        ("cards 8 7 8; stand; cards K", "", [("stand", "split", about(0.70, 0.01))]),
        ("cards K K 6; peek A", PEEK, []),
        (
            "cards 9 A 9; insure 1 Anna; close-insurance; stand; cards 7",
            "",
            [("insure", "wait", about(21 / 618, 1e-9))],
        ),
        (
            "cards A A K; even-money 1 Anna; close-insurance",
            "",
            [("even-money", "wait", about(12 / 309, 1e-9))],
        ),
        ("cards A K K; even-money 1 Anna; peek A", PEEK, [("even-money", "wait", about(120 / 309, 1e-9))]),
        (
            "cards A A K; close-insurance; cards 5",
            "blackjack_pays 6:5,max_hands 1",
            [("wait", "even-money", about(0.169))],
        ),
    ],
)
def test_a_departure_is_priced_for_the_houses_rules(play, settings, departures):
    assert priced(play, settings) == departures


def test_splitting_tens_once_is_not_charged_as_splitting_them_again():
    play = "cards K 6 K; split; cards K; stand; cards K; stand; cards K K"
    assert priced(play, PEEK) == [("split", "stand", about(priced(play)[0][2], 1e-9))]


def test_a_stake_withheld_from_a_double_costs_its_share_of_the_gain():
    play = "bet 1 Bruno 20; cards 5 6 6; double for Anna 5 except Bruno; cards K K K"
    assert priced(play, PEEK) == [("double-for-less", "follow-double", about(0.341 / 2))]
    assert priced(play, PEEK, bettor=1) == [("decline-double", "follow-double", about(0.341))]


def test_staying_out_of_a_losing_split_gains_and_escapes_the_errors_of_its_second_hand():
    play = "bet 1 Bruno 20; cards 8 K 8; peek clear; split except Bruno; cards K; stand; cards K K K"
    assert [made for made, _best, _cost in priced(play, PEEK)] == ["hit"]
    assert priced(play, PEEK, bettor=1) == [("decline-split", "follow-split", about(-0.24))]


def test_a_stake_that_the_dealers_blackjack_returns_is_worth_more():
    play = "cards 5 K 6; double; cards K K"
    assert priced(play)[0][:2] == ("double", "hit")
    assert priced(play, ORIGINAL) == []
    tables = worths(house_rules(dealer_blackjack_takes="original", three_sevens="3:2", max_hands="1"))
    whole, first, split_off = (
        tables.of(Held((7, 7), 10, part, 0)) for part in ("whole", "first", "split off")
    )
    assert whole[Action.HIT] - first[Action.HIT] == about(1.5 * 22 / 309, 1e-9)
    assert split_off[Action.STAND] - first[Action.STAND] == about(24 / 309, 1e-9)


def test_a_split_is_exact_where_it_is_best_and_close_elsewhere():
    rules = house_rules()
    exact = Upcard(rules, hands.full_shoe(6), 5, Dealer(rules))
    for card, pair in enumerate(hands.PAIRS, 1):
        within = 1e-9 if exact.plan[pair] == SPLIT else 0.011
        worth = worths(rules).of(Held((card, card), 6, "whole", 1))[Action.SPLIT]
        assert worth == about(exact.returns[SPLIT, pair] - 1, within)
