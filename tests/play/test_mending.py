from tablemgr.play.events import Flagged
from tablemgr.play.words import flag_text
from tests.play.keying import Keyer

TWO_BOXES = "1 10= 3 20= ="


def test_a_wrong_stake_is_mended_after_settlement():
    keyer = Keyer().key(f"{TWO_BOXES} 0 6 8 0 5 = + 9 = 0 .51 3 25=")
    assert keyer.pays == [(3, "Pay 50"), (1, "Pay 10")]
    assert keyer.table.shown.result.bank_net == -60_00
    assert (keyer.flags, keyer.bets[3, 1]) == (["mend"], (25_00, 0))
    assert flag_text(keyer.events[-2]).endswith("bet of 20” became “Box 3, position 1: bet of 25”")
    assert keyer.key("-").pays[0] == (3, "Pay 40")
    assert keyer.key("*").pays[0] == (3, "Pay 50")


def test_a_mend_keeps_the_next_rounds_bet_changes():
    keyer = Keyer().key(f"{TWO_BOXES} 0 0 8 0 9 = = 0 5 50= .53 1 2 7")
    assert keyer.pays == [(3, "Pay 20"), (1, "Take 10")]
    assert keyer.bets[5, 1] == (50_00, 0)


def test_a_wrong_card_is_mended_by_touch_and_named_in_the_exception():
    keyer = Keyer().key(f"{TWO_BOXES} 8 0 7 8 9 / 0 = 9 = = 0")
    keyer.keypad.press(keyer.screen.felt.boxes[0].hands[1].taps[1])
    assert keyer.key("1").hands == ["8 X", "8 A", "X 9", "7 X"]
    (flag,) = [event for event in keyer.events if isinstance(event, Flagged)]
    assert flag_text(flag) == "Mended: “Box 1, hand 2 gets 9” became “Box 1, hand 2 gets A”"


def test_a_mend_that_ends_a_hand_sooner_never_passes_its_cards_on():
    keyer = Keyer().key(f"{TWO_BOXES} 0 0 7 2 9 3 4 = = 0 .53 1 3 0")
    assert keyer.hands == ["X 2 X", "X 9", "7 X"]
    assert keyer.screen.last_entry == "1 later key no longer fits: Box 1 gets 4"


def test_a_mend_that_undoes_a_bust_stands_there():
    keyer = Keyer().key("1 10= = 0 7 6 0 = .53 1 3 3")
    assert keyer.screen.prompt.text == "Dealer: next card"
    assert keyer.table.shown.result is None
    assert keyer.key("0").pays == [(1, "Pay 10")]


def test_later_keys_wait_while_a_mended_ace_opens_insurance():
    keyer = Keyer().key(f"{TWO_BOXES} 0 0 7 0 9 = = .53 0 1 1")
    assert keyer.table.state.phase == "insurance"
    assert keyer.key("1= =").screen.prompt.text == "Dealer: next card"


def test_a_missed_box_takes_back_the_cards_that_went_elsewhere():
    keyer = Keyer().key(f"{TWO_BOXES} 2 3 4 5 6 7 .51 2 15= 1")
    assert keyer.hands == ["2 6", "3 7", "4", "5"]


def test_a_missed_box_whose_cards_were_not_keyed_asks_for_each_in_turn():
    keyer = Keyer().key(f"{TWO_BOXES} 0 0 1 0 9 3= = = = 6 .51 2 15= 2")
    assert keyer.screen.prompt.text == "Box 2: next card"
    keyer.key("5 6 + 0 =")
    assert keyer.hands == ["X X", "5 6 X", "X 9", "A 6"]
    assert keyer.pays == [(3, "Pay 20"), (3, "Take 10"), (2, "Pay 30"), (1, "Pay 10")]


def test_a_missed_last_box_waits_before_insurance():
    keyer = Keyer().key(f"{TWO_BOXES} 0 0 1 0 9 3= = = .51 5 15= 2 7 8")
    assert (keyer.hands, keyer.table.state.insurance) == (["X X", "X 9", "7 8", "A"], {(3, 1): 10_00})


def test_a_box_whose_player_had_left_gives_up_its_cards():
    assert Keyer().key(f"{TWO_BOXES} 2 3 4 .51 1 0= 1").hands == ["2 4", "3"]


def test_a_card_left_out_and_a_key_too_many():
    assert Keyer().key(f"{TWO_BOXES} 2 4 5 .54 3 1 3").hands == ["2 5", "3", "4"]
    assert Keyer().key(f"{TWO_BOXES} 1 0 3 4 .55 1 1").hands == ["X", "3", "4"]


def test_missed_insurance_is_mended():
    keyer = Keyer().key("1 10= = 0 1 9 = = 0 .52 1=")
    assert keyer.pays == [(1, "Take 10"), (1, "Pay 10")]


def test_a_mended_stake_outside_the_limits_can_be_recorded_anyway():
    keyer = Keyer().key("1 10= = 0 9 0 = 9")
    assert keyer.press(".51 1 5=")[-1] == "refused"
    assert (keyer.key(".9").pays, keyer.flags) == ([(1, "Pay 5")], ["mend", "override"])


def test_the_next_rounds_bets_and_new_shoe_wait_while_a_mend_reopens_the_round():
    keyer = Keyer().key(f"{TWO_BOXES} 0 0 8 0 9 = = 0 1 50= .4+ .53 0 2 2")
    assert (keyer.screen.prompt.text, keyer.response.warning) == ("Dealer: next card", "")
    keyer.table = keyer.keypad.table = keyer.resumed()
    keyer.key("0")
    assert keyer.pays == [(3, "Take 20"), (1, "Push")]
    assert (keyer.bets[1, 1], keyer.table.state.shoe.number) == ((50_00, 0), 2)
    assert keyer.response.warning == (
        "Against the result shown before: Box 3 · Bettor 1 −€40; Box 1 · Bettor 1 −€10"
    )


def test_undoing_a_mend_that_reopened_the_round_brings_back_the_next_rounds_bets():
    assert Keyer().key(f"{TWO_BOXES} 0 0 8 0 9 = = 0 1 50= .53 0 2 2 -").bets[1, 1] == (50_00, 0)


def test_a_mend_warns_of_dropped_keys_and_is_quiet_when_no_result_moves():
    keyer = Keyer().key(f"{TWO_BOXES} 0 0 7 2 9 3 4 = .53 1 3 0")
    assert keyer.response.warning == "1 later key no longer fits: Box 1 gets 4"
    assert Keyer().key(f"{TWO_BOXES} 0 0 8 0 9 = = 0 .53 1 2 9").response.warning == ""


def test_an_enter_left_out_gives_the_later_cards_back_to_their_hands():
    keyer = Keyer().key(f"{TWO_BOXES} 0 0 8 5 2 4 = 0 .54 1 3 =")
    assert keyer.hands == ["X 5", "X 2 4", "8 X"]


def test_a_stake_is_not_mended_while_it_could_be_either_rounds():
    keyer = Keyer().key(f"{TWO_BOXES} 0 0 8 0 9 = = 0 =")
    assert keyer.press(".51")[-1] == "refused"
    assert keyer.screen.refusal.startswith("Round 2 has no card yet")
    assert keyer.key("-- - 1 25=").pays == [(3, "Pay 20"), (1, "Pay 10")]


def test_a_carried_bet_recorded_anyway_is_called_so():
    keyer = Keyer()
    keyer.press("1 5= .9 = 0 8 0 = 0 = .9")
    assert flag_text(keyer.events[-1]).endswith("a bet carried over from the round before")
