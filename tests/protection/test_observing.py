import pytest

from tests.protection.written import observed


def test_a_back_bettor_carries_the_holders_decision_on_their_own_stake():
    [seen] = observed("bet 1 Anna 10; bet 1 Bruno 30; cards K 6 Q; cards 5")
    anna, bruno = seen.bets
    [hit], [carried] = anna.decisions, bruno.decisions
    assert (hit.made, hit.best, hit.own, carried.own) == ("hit", "stand", True, False)
    assert hit.cost == pytest.approx(1000 * (0.7028 + 0.8451), rel=0.005)
    assert carried.cost == pytest.approx(3 * hit.cost)
    assert (anna.net, bruno.net, anna.holder, bruno.holder) == (-1000, -3000, True, False)


def test_the_shoe_is_followed_until_rounds_go_unkeyed_and_again_after_a_shuffle():
    play = "bet 1 Anna 10; cards K 9 Q; stand; cards 9"
    rounds = observed(f"{play}; burn A; round; {play}; not-keyed 2; round; {play}; round; shuffle; {play}")
    assert [seen.followable for seen in rounds] == [True, True, False, True]
    assert rounds[1].seen_before == (1, 0, 0, 0, 0, 0, 0, 0, 2, 2)
    assert (rounds[3].shoe, sum(rounds[3].seen_before)) == (2, 0)
    assert observed(f"{play}; not-keyed 2; shuffle; round; {play}")[1].followable
    assert not observed(play, "shuffler continuous")[0].followable


@pytest.mark.parametrize(
    ("play", "choices"),
    [
        ("cards A 9 K", []),
        ("cards 5 9 6 K 9", ["hit"]),
        ("cards 5 9 6; double; cards 2 9", ["double"]),
        ("cards A 9 A; split; cards 5 K 9", ["split"]),
        ("cards 8 9 8; split; cards 3; double; cards 9 K; stand; cards 9", ["split", "double", "stand"]),
        ("cards K 9 2; waive double_on; double; cards 5 9", []),
        ("cards K 9 2; expose 9; cards 9 9", []),
        ("cards K 9 2; close-hand 1; cards 9", []),
    ],
)
def test_only_a_free_choice_that_the_rules_allow_is_a_decision(play, choices):
    [seen] = observed(f"bet 1 Anna 10; {play}")
    assert [decision.made for decision in seen.bets[0].decisions] == choices


def test_void_rounds_and_dead_hands_have_no_bets_but_their_cards_are_seen():
    play = "bet 1 Anna 10; bet 2 Bruno 10; cards 2 K 9 3 Q; stand"
    void, dead = observed(f"{play}; void; round; {play}; kill-hand 1; stand; cards 9")
    assert (void.bets, void.present, sum(dead.seen_before)) == ((), ("Anna", "Bruno"), 5)
    assert [bet.bettor for bet in dead.bets] == ["Bruno"]
