"""Other houses' settings, in the notation."""

from fractions import Fraction
from random import Random

import pytest

from tablemgr import api, notation
from tablemgr.notation.settlement import as_json
from tests.games.blackjack.other_dealer import Round
from tests.notation.helpers import read_rounds


def record(settings, play):
    heading = "".join(f"set {each}\n" for each in settings.split(", ") if each)
    return f"game blackjack\n{heading}limits 10 500\nround\n" + play.replace("; ", "\n")


def settled(settings, play):
    return api.settle(record(settings, play))["rounds"][-1]


def check_mixtures(seeds):
    """Compares random rounds under random rules with the other dealer's, and returns the reasons met."""
    reasons = set()
    for seed in seeds:
        other = Round(Random(seed))
        text = "\n".join(other.lines)
        (written,) = rounds = read_rounds(text)
        found = as_json(written)
        nets = {name: Fraction(net) for name, net in found["net"].items()}
        assert found["complete"], text
        assert (nets, Fraction(found["house"]), Fraction(found.get("tips", 0))) == other.settlement(), text
        (again,) = read_rounds(notation.export(rounds, str, people=str))
        assert again.state.result() == written.state.result(), text
        reasons |= {(wager["kind"], wager["reason"]) for wager in found["wagers"]}
    return reasons


def test_random_mixtures_settle_as_another_dealer_does_and_export_whole():
    reasons = check_mixtures(range(500))
    assert {
        ("main", each) for each in ("double-returned", "split-returned", "dealer-22", "charlie")
    } < reasons
    assert {("tip-bet", each) for each in ("even-money", "surrender", "blackjack", "charlie")} < reasons
    assert ("three-sevens", "three-sevens") in reasons


TEN = "even_money ace-or-ten"
LESS = "double_for_less true"
ELEVEN = "bet 1 Anna 20; bet 1 Bruno 10; cards 6 6 5"


@pytest.mark.parametrize(
    ("settings", "play", "cause"),
    [
        ("hole_card peek-ace", "bet 1 Anna 10; cards 6 K 5; peek clear", "under an ace only"),
        ("hole_card peek-ace", "bet 1 Anna 10; cards 6 A 5; close-insurance; stand", "the dealer to peek"),
        (
            "surrender true, surrender_against not-ace",
            "bet 1 Anna 10; cards 6 A K; close-insurance; surrender",
            "no surrender against an ace",
        ),
        ("", f"{ELEVEN}; double for Anna 20", "no doubling for less"),
        (LESS, f"{ELEVEN}; double for Bruno 10.50", "up to the stake of €10"),
        (LESS, f"{ELEVEN}; double for Anna 0", "above 0"),
        (LESS, f"{ELEVEN}; double for Anna 5.25", "not a whole number"),
        (LESS, f"{ELEVEN}; double for Anna 5 for Anna 6", "named twice"),
        (LESS, f"{ELEVEN}; double for Bruno 5 except Bruno", "named twice"),
        (LESS, f"{ELEVEN}; double for Carla 5", "no main bet"),
        (
            LESS,
            "bet 1 Anna 20; bet 1 Bruno 10; cards 8 6 8; split except Bruno; cards K; stand; cards 3"
            "; double for Bruno 5",
            "no stake on this hand",
        ),
        ("hit_split_aces true", "bet 1 Anna 10; cards A 6 A; split; cards 9; double", "may not double"),
        (
            "hit_split_aces true, max_hands 4",
            "bet 1 Anna 10; cards A 6 A; split; cards A; split",
            "split again",
        ),
        ("", "bet 1 Anna 10; cards A K Q; even-money 1 Anna", "only under the dealer's ace"),
        ("even_money none", "bet 1 Anna 10; cards A A Q; even-money 1 Anna", "no even money"),
        (TEN, "bet 1 Anna 10; cards A K Q; close-insurance", "only under the dealer's ace"),
        (TEN, "bet 1 Anna 10; cards A K Q; insure 1 Anna", "only under the dealer's ace"),
        (TEN, "bet 1 Anna 10; cards 9 K Q; even-money 1 Anna", "only for a blackjack"),
        (TEN, "bet 1 Anna 10; bet 2 Bo 10; cards 5 A K 4 Q 2; even-money 2 Bo", "straight after the deal"),
        (
            TEN,
            "bet 1 Anna 10; bet 2 Bo 10; cards 9 A K 9 Q; stand; even-money 2 Bo",
            "straight after the deal",
        ),
        (TEN, "bet 1 Anna 10; bet 2 Bo 10; cards A 5 K Q; even-money 1 Anna", "straight after the deal"),
        (
            f"{TEN}, hole_card peek",
            "bet 1 Anna 10; cards A K Q; peek clear; even-money 1 Anna",
            "straight after",
        ),
        ("charlie 5", "bet 1 Anna 10; cards 2 K 3 2 4 5; cards 5", "complete"),
        ("", "bet 1 Anna 10; tip-bet 1 Anna 1", "no bets for the dealer"),
        ("tip_bets true", "bet 1 Anna 10; tip-bet 1 Bruno 1", "no main bet"),
        ("tip_bets true", "bet 1 Anna 10; tip-bet 1 Anna 1; tip-bet 1 Anna 2", "already has a tip bet"),
        ("tip_bets true", "bet 1 Anna 10; tip-bet 1 Anna 0.25", "not a whole number"),
        ("tip_bets true", "bet 1 Anna 10; cards 5; tip-bet 1 Anna 1", "once dealing has started"),
        ("decks 1, shuffler continuous", "bet 1 Anna 10; cards 2 2 2 2; cards 2", "cannot be another 2"),
    ],
)
def test_the_last_statement_is_refused_with_its_cause(settings, play, cause):
    text = record(settings, play)
    with pytest.raises(notation.NotationError, match=cause) as error:
        read_rounds(text)
    assert error.value.line == len(text.splitlines())


def test_a_continuous_shuffler_is_full_at_each_round_and_a_shoe_is_not():
    twice = "; round; ".join(["bet 1 Anna 10; cards 9 9 9; stand; cards 9"] * 2)
    assert settled("decks 1, shuffler continuous", twice)["complete"]
    with pytest.raises(notation.NotationError, match="cannot be another 9"):
        settled("decks 1", twice)


def test_three_7s_and_a_charlie_are_decided_at_once():
    found = settled("three_sevens 3:2, charlie 5", "bet 1 Anna 12.50; bet 2 Bo 10; cards 7 2 K 7 2 7 3 3 4")
    assert (found["complete"], found["net"]) == (False, {"Anna": "19.00", "Bo": "10.00"})
    assert found["wagers"][0]["explanation"].endswith(
        "€12.50 pays €19. €18.75 is rounded up to a whole €0.50 chip."
    )


def test_a_tip_bet_is_outside_the_maximum_and_in_the_houses_result_alone():
    found = settled("tip_bets true", "bet 1 Anna 500; tip-bet 1 Anna 600; cards 6 9 5; double; cards K 9")
    assert (found["net"], found["house"], found["tips"]) == ({"Anna": "1000.00"}, "-1600.00", "1200.00")


@pytest.mark.parametrize(
    ("settings", "peek", "said"),
    [
        (
            "hole_card peek",
            "peek clear; double; cards 9; waive peek",
            "missed at the peek takes opening stakes",
        ),
        ("hole_card peek-ace", "double; cards 9", "With no peek under a ten-value card"),
        ("dealer_blackjack_takes original", "double; cards 9", "the double of €10 is returned"),
        (LESS, "double for Anna 4; cards 9", "doubled for less, with €4. With no hole card"),
    ],
)
def test_a_late_blackjack_is_explained_by_the_rule_that_applied(settings, peek, said):
    assert (
        said in settled(settings, f"bet 1 Anna 10; cards 6 K 5; {peek}; cards A")["wagers"][0]["explanation"]
    )
