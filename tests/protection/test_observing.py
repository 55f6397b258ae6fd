import pytest

from tablemgr import notation
from tablemgr.protection.observing import Observer


def observed(play, settings=""):
    heading = "".join(f"set {setting}\n" for setting in settings.split(",") if setting)
    text = f"game blackjack\nlimits 10 500\n{heading}round\n{play.replace(';', chr(10))}"
    observer = Observer()
    return [observer.observe(r.opening, r.script, after_gap=r.after_gap) for r in notation.read(text)]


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
    assert rounds[0].seen_in == (0, 0, 0, 0, 0, 0, 0, 0, 2, 2)
    assert rounds[1].seen_before == (1, 0, 0, 0, 0, 0, 0, 0, 2, 2)
    assert (rounds[3].shoe, sum(rounds[3].seen_before)) == (2, 0)
    assert not observed(play, "shuffler continuous")[0].followable
