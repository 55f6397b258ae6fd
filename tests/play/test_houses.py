"""Other houses' settings, at the keypad."""

import pytest

from tablemgr import notation
from tablemgr.games.taps import bettor_tap
from tests.play.keying import Keyer


def lines(keyer):
    return [(line.who, line.action, line.reason) for line in keyer.screen.pays.by_wager]


def heard(keyer):
    return [phrase.spoken for phrase in keyer.response.read_back]


def buttons(keyer):
    return [button.label for button in keyer.screen.prompt.actions]


def test_a_double_for_less_is_keyed_read_back_undone_and_exported():
    keyer = Keyer(double_for_less="true").key("1 20= 1+ 10= = 6 6 5 + /1 7.5=")
    assert keyer.screen.felt.boxes[0].bettors[0].stake == "27.50"
    assert "Double for" in heard(keyer)[0]
    assert keyer.key("-").screen.felt.boxes[0].bettors[0].stake == "40"
    assert keyer.key("/1 5= .2 9= 0 2").pays == [(1, "Pay 25"), (1, "Pay 10")]
    assert 'double for "Box 1 bettor 1" 5 except "Box 1 bettor 2"' in notation.export([keyer.table.shown])


def test_a_stray_double_for_less_is_mended_away():
    keyer = Keyer(double_for_less="true").key("1 20= = 6 6 5 + / 5= 9= 0 2")
    assert keyer.key(".55 1 4").pays == [(1, "Pay 40")]


def test_the_slash_after_a_double_stays_refused_at_a_usual_table():
    assert Keyer().key("1 20= = 6 6 5 +").press("/") == ["refused"]


@pytest.mark.parametrize(("hole_card", "peek"), [("none", ""), ("peek", "="), ("peek-ace", "")])
def test_even_money_against_a_ten_needs_no_key_unless_it_is_taken(hole_card, peek):
    keyer = Keyer(even_money="ace-or-ten", hole_card=hole_card).key("1 10= 2 20= = 9 1 0 9 0")
    assert keyer.screen.felt.banner == "Even money is open"
    assert keyer.key(f"{peek} = = 9").pays == [(2, "Pay 30"), (1, "Take 10")]
    keyer.key("= 9 1 0 9 0 .1 2")
    assert lines(keyer) == [("Bettor 1", "Pay 20", "Even money")]
    assert "Even money" not in buttons(keyer)
    assert keyer.key(f"{peek} = = 9").pays == [(2, "Pay 20"), (1, "Take 10")]


def test_even_money_is_taken_by_touch_and_closes_with_the_first_card():
    keyer = Keyer(even_money="ace-or-ten").key("1 10= 2 20= 2+ 10= = 5 1 0 4 0")
    for key in ("even-money", bettor_tap(2, 2)):
        keyer.keypad.press(key)
    assert keyer.key("=").pays == [(2, "Pay 10")]
    assert "Even money" in buttons(keyer)
    assert "Even money" not in buttons(keyer.key("2"))


def test_even_money_against_a_ten_is_mended_in_and_out():
    keyer = Keyer(even_money="ace-or-ten").key("1 10= 2 20= = 8 1 0 8 0 / 0= 0= = 9")
    assert keyer.key(".52 2").pays[0] == (2, "Pay 20")
    assert keyer.key(".52 2").pays[0] == (2, "Pay 30")


def test_with_no_even_money_a_blackjack_may_only_insure():
    keyer = Keyer(even_money="none").key("1 10= = 1 1 0 1")
    assert "Even money" not in buttons(keyer)
    assert keyer.press("*") == ["refused"]


def test_three_7s_and_a_charlie_fall_due_at_once():
    keyer = Keyer(three_sevens="2:1", charlie="5").key("1 10= 2 20= = 7 2 0 7 2 7")
    assert lines(keyer) == [("Bettor 1", "Pay 20", "Three 7s, 2:1")]
    assert heard(keyer)[0] == "three sevens"
    keyer.key("= 3 3 4")
    assert lines(keyer)[0] == ("Bettor 1", "Pay 20", "5-card Charlie")
    assert [box.hands[0].caption for box in keyer.screen.felt.boxes[:2]] == ["Three 7s", "Charlie"]
    assert keyer.key("= 1").pays == [(2, "Pay 20"), (1, "Take 10"), (1, "Pay 20")]


def test_the_dealers_22_is_not_called_a_bust():
    keyer = Keyer(dealer_22="push").key("1 10= = 0 6 9 = 6 0")
    assert keyer.screen.felt.centre[0].caption == "Dealer's 22 pushes"
    assert heard(keyer) == ["dealer 22, push"]


def test_a_tip_bet_is_paid_to_the_tips_and_does_not_stand_for_the_next_round():
    keyer = Keyer(tip_bets="true").key("1 10= 1* 5= 1** 2= = 0 8 9 = 0")
    tip = keyer.screen.pays.by_wager[-1]
    assert (tip.who, tip.action, tip.reason) == ("Tips", "Pay 2", "Tip bet: 19 beats 18")
    assert keyer.table.state.bets[1, 1].beside == {"bonus": 5_00}
    assert keyer.key(".51 1** 3=").table.shown.result.tips == 6_00
    assert keyer.key("/ 1** 1").table.state.bets[1, 1].tip == 5_00


def test_a_tip_bet_goes_with_a_bettor_who_moves_box():
    keyer = Keyer(tip_bets="true").key("1 10= 1* 5= 1** 2= .= 3 1 4")
    assert {place: bet.beside for place, bet in keyer.table.state.bets.items()} == {
        (4, 1): {"bonus": 5_00, "tip-bet": 2_00}
    }
