import pytest
from msgspec.structs import replace

from tablemgr.games.state import Wager
from tablemgr.odds import Expectation, expectation, odds_for
from tests.odds.house_rules import LIBERAL
from tests.odds.seeded_play import against_theory, table_of, terms_with


@pytest.fixture
def odds():
    return odds_for(terms_with())


def wager(stake, kind="main", box=1, position=1):
    return Wager(box, 1, position, f"{box}.{position}", kind, stake, stake)


def variance(odds, wagers):
    return expectation(odds, wagers).variance


def test_theoretical_win_counts_opening_bets_and_each_side_bet_at_its_own_edge(odds):
    doubled = replace(wager(1000_00), stake=2000_00)
    split_off = replace(wager(1000_00), hand=2, opening_stake=0)
    assert expectation(odds, [doubled, split_off]).theoretical_win == 6_61
    wagers = [doubled, split_off, wager(40_43, "bonus"), wager(311_00, "insurance")]
    assert expectation(odds, wagers).theoretical_win == 6_61 + 3_95 + 23_00


@pytest.mark.parametrize("reason", ["void", "dead"])
def test_returned_stakes_count_for_nothing(odds, reason):
    assert expectation(odds, [replace(wager(100_00), net=0, reason=reason)]) == Expectation()


def test_bettors_on_a_box_share_all_their_luck_and_boxes_share_some(odds):
    alone = variance(odds, [wager(100)])
    assert variance(odds, [wager(100), wager(100, position=2)]) == pytest.approx(4 * alone)
    assert 2.5 * alone < variance(odds, [wager(100), wager(100, box=2)]) < 3 * alone


def test_the_bonus_wins_with_its_own_box(odds):
    chance = 192 / 4043
    assert variance(odds, [wager(1, "bonus")]) == pytest.approx(19**2 * chance * (1 - chance))
    together, apart = (variance(odds, [wager(1), wager(1, "bonus", box)]) for box in (1, 2))
    # A blackjack is paid 3:2 unless the dealer has one too.
    blackjack = 1.5 * (1 - 2 * 23 * 95 / (310 * 309))
    assert together - apart == pytest.approx(2 * 19 * chance * (blackjack + odds.house_edge))


def test_insurance_offsets_the_main_bet(odds):
    main, insurance = wager(100), wager(50, "insurance")
    assert variance(odds, [main, insurance]) < variance(odds, [main])


def test_rounds_add_up_to_a_range():
    total = sum([Expectation(10.4, 100**2)] * 100, Expectation())
    assert (total.theoretical_win, total.luck_range()) == (1040, (1040 - 1960, 1040 + 1960))
    assert total.explains(3000) and not total.explains(3001) and total.explains(3001, 0.99)


@pytest.mark.parametrize(
    ("changes", "bets", "insure"),
    [({}, table_of(4, 2), False), (LIBERAL | {"surrender": "true"}, table_of(3, 2, bonus=10_00), True)],
    ids=["main bets", "with side bets"],
)
def test_seeded_play_stays_in_the_range_as_often_as_promised(changes, bets, insure):
    coverage, spread, distance = against_theory(terms_with(**changes), bets, 5000, seed=1, insure=insure)
    assert 0.91 <= coverage <= 0.985
    assert spread == pytest.approx(1, abs=0.08)
    assert abs(distance) < 3
