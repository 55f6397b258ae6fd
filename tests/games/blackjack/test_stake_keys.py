import pytest

from tablemgr import games
from tablemgr.games.blackjack.usual_stakes import usual_stakes
from tablemgr.games.taps import bettor_tap
from tablemgr.money import USUAL_CHIPS
from tests.play.keying import Keyer


def table():
    return Keyer().key("1 10= 2 10= 3 50= 3+10= 1*5=")


@pytest.mark.parametrize(
    ("minimum", "maximum", "chips", "main", "bonus"),
    [
        (10, 500, USUAL_CHIPS, [10, 15, 20, 25, 30, 40, 50, 75, 100], [5, 10, 15, 20]),
        (5, 30, USUAL_CHIPS, [5, 10, 15, 20, 25, 30], [1, 2, 3, 4, 5, 10]),
        (100, 500, USUAL_CHIPS, [100, 150, 200, 250, 300, 400, 500], [25, 50, 75, 100, 150, 200]),
        (20, 200, (1_00, 10_00, 50_00), [20, 30, 40, 50, 100, 150, 200], [10, 20, 30, 40]),
        (12, 12, USUAL_CHIPS, [12], [5, 10, 15, 20]),
    ],
)
def test_the_usual_stakes_follow_the_limits_and_the_chips(minimum, maximum, chips, main, bonus):
    game = games.game("blackjack")
    state = game.open(game.first_opening(game.terms(minimum * 100, maximum * 100)))
    assert [[amount / 100 for amount in usual_stakes(state, kind, chips)] for kind in ("main", "bonus")] == [
        main,
        bonus,
    ]


def test_quick_stakes_stay_on_until_enter_deals():
    keyer = table()
    assert keyer.press("/ 24") == ["accepted", "accepted", "quick-stake"]
    keyer.key("3+9 1*0 2*2 51 =")
    assert keyer.bets == {
        (1, 1): (10_00, 0),
        (2, 1): (25_00, 10_00),
        (3, 1): (50_00, 0),
        (3, 2): (100_00, 0),
        (5, 1): (10_00, 0),
    }
    assert keyer.key("7").hands[0] == "7"


def test_the_touch_keys_show_the_stakes_and_a_touch_on_a_bettor_stays_quick():
    keyer = table().key("/")
    keyer.keypad.press(bettor_tap(3, 2))
    pad = keyer.screen.prompt.pad
    assert [(button.caption, button.label) for button in (pad[0], pad[-1])] == [("1", "10"), ("9", "100")]
    assert keyer.key("3").bets[3, 2] == (20_00, 0)


def test_each_quick_stake_is_undone_alone_and_then_the_minus_leaves():
    keyer = table()
    before = keyer.bets
    assert keyer.key("/ 14 25 -").bets == before | {(1, 1): (25_00, 5_00)}
    assert keyer.key("26 --").bets == before
    assert keyer.screen.prompt.repeats
    assert keyer.key("- 2 35=").bets == before | {(2, 1): (35_00, 0)}


def test_a_second_slash_goes_back_to_any_amount():
    assert table().key("/ 14 / 2 35=").bets[2, 1] == (35_00, 0)


@pytest.mark.parametrize("wager", ["2 ", "3+", "1*"])
def test_a_bet_line_keyed_with_quick_stakes_on_is_always_heard(wager):
    for amount in range(0, 505, 5):
        keyer = table().key("/")
        sounds = keyer.press(f"{wager}{amount}=")
        assert {"quick-stake", "refused"} & set(sounds)
        if sounds[-2] == "refused":
            assert keyer.table.state.phase == "betting"


def test_the_enter_after_a_refusal_is_refused_once():
    keyer = table().key("/")
    assert keyer.press("2 20= =") == ["accepted", "quick-stake", "refused", "refused", "accepted"]
    assert keyer.table.state.phase == "dealing"


def test_the_last_digit_of_a_refused_amount_is_not_left_as_a_box():
    keyer = table().key("/")
    assert keyer.press("2 35=")[-1] == "refused"
    assert keyer.screen.prompt.repeats
    assert {box for box, _position in keyer.key("41").bets} == {1, 2, 3, 4}


def test_a_refused_quick_stake_stays_quick_and_can_be_recorded_anyway():
    keyer = Keyer(maximum_applies_to="box").key("1 450= /")
    assert keyer.press("1+9")[-1] == "refused"
    assert keyer.screen.prompt.repeats and keyer.screen.offer
    assert keyer.key(".9").bets[1, 2] == (100_00, 0)


@pytest.mark.parametrize("keys", ["3 40=", "/36"])
def test_a_newcomer_ahead_of_the_holder_is_announced(keys):
    keyer = table().key("3 0=").key(keys)
    assert (keyer.response.sound, keyer.response.warning) == (
        "warning",
        "A new bettor now holds box 3, ahead of Bettor 2. If you meant Bettor 2, key − and then 3\xa0+.",
    )


def test_dealing_anyway_ends_quick_stakes():
    keyer = table()
    keyer.table.set_terms(games.game("blackjack").terms(20_00, 500_00))
    assert keyer.press("/=")[-1] == "refused"
    assert keyer.key(".9").screen.prompt.text == "Box 1: next card"
