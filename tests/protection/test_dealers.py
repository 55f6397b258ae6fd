from collections import Counter
from datetime import date
from itertools import product
from math import log, prod

import pytest
from msgspec.structs import replace

from tablemgr.protection.dealing import tails
from tablemgr.protection.dealing.dealers import compare_dealers
from tablemgr.protection.dealing.pairs import find_pairs
from tablemgr.protection.dealing.work import BettorPlay, DealerWork, RoundCorrection, ShiftWork
from tests.protection.simulated_pit import FRIEND, SUSPECT, SimulatedPit, named


def turn(dealer, rounds=200, boxes=4, seconds=50, mends=0, bettors=()):
    corrections = tuple(RoundCorrection("mend", number + 1, {}) for number in range(mends))
    timed = {boxes: (rounds, rounds * log(seconds))}
    return DealerWork(dealer, 1, rounds, rounds * boxes, timed, corrections, tuple(bettors))


def shift(*turns, variance=0):
    return ShiftWork("shift", 1, "BJ", date(2026, 3, 1), turns, variance)


def measured(shifts, measure):
    return {each.dealer: each.measures[measure] for each in compare_dealers(shifts, 25_00)}


def found(shifts, measure):
    return [dealer for dealer, each in measured(shifts, measure).items() if each.is_finding]


def play(bettor, rounds, net, stake=10_00, first=1):
    return BettorPlay(bettor, first, first + rounds - 1, rounds, rounds * stake, net, ((stake, rounds),), ())


@pytest.mark.parametrize(
    ("stakes", "win"), [({10: 4}, 60), ({10: 3, 500: 1}, 1010), ({5: 2, 40: 1, -15: 1}, 100)]
)
def test_the_chance_of_a_win_is_exact_for_few_and_unequal_stakes(stakes, win):
    each = list(Counter(stakes).elements())
    exact = sum(
        prod(tails.MAIN_BET[halves] for halves in results)
        for results in product(tails.MAIN_BET, repeat=len(each))
        if sum(stake * halves for stake, halves in zip(each, results, strict=True)) >= 2 * win
    )
    assert tails.win_tail(win, stakes) == pytest.approx(exact)


def test_the_other_tails_have_their_known_values():
    many = {1001: 3000, 2503: 2000}
    assert tails.win_tail(3 * tails.spread_of(many), many) == pytest.approx(0.0018, rel=0.15)
    assert tails.count_tail(5, 1, 1) == pytest.approx(1 / 32)
    assert tails.share_tail(8, 9, 0.5, 2) == pytest.approx(0.2)
    assert tails.student_both_tails(3.169, 10) == pytest.approx(0.01, rel=0.01)
    assert tails.among(0.5, 2) == pytest.approx(0.75)


def test_a_lone_dealer_and_a_new_one_get_no_verdict():
    (alone,) = compare_dealers([shift(turn("A", mends=30), variance=-90_00)] * 10, 25_00)
    assert {(each.chance, each.not_compared) for each in alone.measures.values()} == {(None, "alone")}
    new = compare_dealers([shift(turn("A", 20, mends=20)), shift(turn("B"))], 25_00)[0]
    assert {(each.chance, each.not_compared) for each in new.measures.values()} == {(None, "too-few")}


def test_more_rounds_fuller_tables_and_ordinary_differences_explain_mends():
    others = [shift(turn(dealer, 5000, boxes=1, mends=20)) for dealer in "BCDE"]
    assert found([shift(turn("A", 5000, boxes=1, mends=200)), *others], "mends") == ["A"]
    assert found([shift(turn("A", 50_000, boxes=1, mends=200)), *others], "mends") == []
    assert found([shift(turn("A", 5000, boxes=7, mends=200)), *others], "mends") == []
    assert found([shift(turn("A", 5000, boxes=1, mends=50)), *others], "mends") == []


def test_pace_is_compared_at_tables_as_full():
    others = [shift(turn(d, boxes=1, seconds=20), turn(d + "2", boxes=7, seconds=70)) for d in "BCD"] * 5
    assert found([shift(turn("A", boxes=7, seconds=70))] * 5 + others, "pace") == []
    slow = measured([shift(turn("A", boxes=1, seconds=60))] * 5 + others, "pace")["A"]
    assert (slow.is_finding, slow.observed, slow.usual) == (True, pytest.approx(60), pytest.approx(180))
    assert measured([shift(turn("A", boxes=3)), *others], "pace")["A"].not_compared == "alone"


def test_a_dealer_is_not_blamed_for_the_shorts_of_one_who_relieves_them():
    true = [shift(turn("B"), turn("C")), shift(turn("C"), turn("D"))] * 30
    short = [shift(turn("A"), turn("E"), variance=-50_00)] * 20
    short += [shift(turn("A"), variance=-50_00)] * 2
    shifts = true + short + [shift(turn("E"), turn("B"))] * 6
    assert (found(shifts, "shorts"), found(shifts, "overs")) == (["A"], [])
    assert found([replace(each, variance=-each.variance) for each in shifts], "overs") == ["A"]


def test_the_chance_allows_for_how_many_pairs_were_looked_at():
    lucky = shift(turn("A", bettors=[play("ann", 100, 450_00)]))
    crowd = shift(turn("A", bettors=[play(f"bettor {number}", 100, 0) for number in range(999)]))
    (pair,), looked_at = find_pairs([lucky], {})
    assert (pair.measure, looked_at) == ("results", 1)
    assert find_pairs([lucky, crowd], {}) == ((), 1000)


def test_a_player_on_three_boxes_swings_more_than_one_who_plays_three_times_as_long():
    players = dict.fromkeys("abc", "Ann")
    in_turn = [play(bettor, 100, 220_00, first=1 + 100 * place) for place, bettor in enumerate(players)]
    assert [pair.rounds for pair in find_pairs([shift(turn("A", bettors=in_turn))], players)[0]] == [300]
    at_once = [play(bettor, 100, 220_00) for bettor in players]
    assert find_pairs([shift(turn("A", bettors=at_once))], players) == ((), 1)


def test_honest_pits_have_no_findings():
    assert [named(SimulatedPit(shifts=30).findings(seed)) for seed in range(8)] == [set()] * 8


def test_a_favoured_player_is_found_only_if_other_dealers_do_not_favour_them():
    helped = {"favours": 0.05, "spares": 0.5, "friend_plays": 0.6}
    pairs = {finding for finding in named(SimulatedPit(**helped).findings(1)) if len(finding) == 3}
    assert pairs == {(SUSPECT, FRIEND, "corrections"), (SUSPECT, FRIEND, "results")}
    assert SimulatedPit(**helped, everyone_helps=True).findings(1).pairs == ()


@pytest.mark.parametrize("for_players", [0, 1])
def test_a_careless_dealer_is_found_without_any_player(for_players):
    careless = SimulatedPit(times={"mispay": 25, "mend": 15}, for_players=for_players)
    assert named(careless.findings(2)) == {(SUSPECT, each) for each in ("mends", "mispays", "direction")}
