import pytest
from msgspec.structs import replace

from tablemgr import i18n
from tablemgr.errors import TablemgrError
from tablemgr.games.dialogue import NameBettor
from tablemgr.games.taps import bettor_tap
from tablemgr.play import requests
from tablemgr.play.keypad import Keypad
from tablemgr.play.people import BuyIn
from tablemgr.play.sample import SampleTable
from tablemgr.play.table import Table
from tests.play.keying import Keyer, keys_of


def test_a_round_with_a_bonus_a_double_and_a_back_bettor_who_declines():
    keyer = Keyer().key("1 10= 1*5= 3 20= 3+15= =")
    assert keyer.press("1 6 9 0 5") == ["accepted"] * 3 + ["blackjack", "accepted"]
    assert keyer.pays == [(1, "Pay 15"), (1, "Pay 90")]
    assert keyer.press("= + .2 9 = 8") == ["next-hand", *["accepted"] * 4, "next-hand", "settled"]
    assert keyer.pays == [(3, "Pay 40"), (3, "Pay 15"), (1, "Pay 15"), (1, "Pay 90")]
    assert keyer.flags == []


def test_ten_ordinary_bet_changes_take_at_most_45_keys():
    keyer = Keyer().key("7 10=")
    changes = "1 10= 2 25= 3 50= 4 100= 5 15= 2+20= 3+10= 1*5= 6 30= 7 0="
    assert len(keys_of(changes)) <= 45
    assert len(keyer.key(changes).bets) == 8


def test_a_position_keeps_its_number_and_emptying_it_changes_the_bettor():
    keyer = Keyer().key("1 10= 1+12.5=")
    first = keyer.table.seated()[0]
    assert keyer.key("1 0=").bets == {(1, 2): (12_50, 0)}
    assert keyer.key("1 10=").table.seated()[0] != first


@pytest.mark.parametrize(
    "hand", ["0 6 6 0", "0 6 6 5", "5 6 5 + 2", "1 6 0"], ids=["bust", "21", "double", "blackjack"]
)
def test_a_card_before_the_enter_that_ends_a_hand_is_refused(hand):
    keyer = Keyer().key("1 10= =").key(hand)
    hands = keyer.hands
    assert keyer.press("5") == ["refused"]
    assert "press Enter first" in keyer.screen.refusal
    assert keyer.hands == hands
    assert keyer.press("=") != ["refused"]
    assert keyer.table.shown.number == 1


def test_a_refusal_changes_nothing_and_the_bet_can_be_recorded_anyway():
    keyer = Keyer().key("1 10=")
    stored = len(keyer.events)
    assert keyer.press("1*25=")[-1] == "refused"
    assert keyer.screen.refusal == "Bonus is at most €20, twice the table minimum"
    assert len(keyer.events) == stored
    assert keyer.key(". 9").bets == {(1, 1): (10_00, 25_00)}
    assert keyer.flags == ["override"]
    keyer.key("= 0 9 0 = 9")
    assert keyer.press("=") == ["refused"]
    assert keyer.screen.felt.boxes[0].bettors[0].tone == "warning"


def test_a_forbidden_play_asks_for_approval():
    keyer = Keyer().key("1 10= = 7 6 5")
    assert keyer.press("+") == ["refused"]
    request = keyer.key(". 9").response.request
    assert (request.what, keyer.flags) == ("Box 1 doubles", [])
    keyer.keypad.perform(request.action)
    assert (keyer.flags, keyer.screen.felt.boxes[0].bettors[0].stake) == (["remedy"], "20")


def test_buttons_are_greyed_by_the_rules():
    def lit(keyer):
        return [button.label for button in keyer.screen.prompt.actions if button.enabled]

    assert lit(Keyer()) == ["More"]
    assert lit(Keyer().key("1 10= = 5 6")) == ["More", "Undo"]
    assert lit(Keyer().key("1 10= = 5 6 5")) == ["Stand", "Double", "Split", "More", "Undo"]
    assert lit(Keyer().key("1 10= = 8 6 8")) == ["Stand", "Split", "More", "Undo"]


def test_insurance_and_even_money():
    keyer = Keyer().key("1 10= 2 20= 2+30= = 1 0 1 0 9")
    assert keyer.press("2 1 *")[-1] == "refused"
    keyer.key("-- 1*= 2 1= 2 2 5=")
    assert keyer.pays == [(1, "Pay 10")]
    keyer.key("= = = 0")
    assert keyer.pays == [(2, "Take 20"), (2, "Pay 20"), (2, "Take 30"), (2, "Pay 10"), (1, "Pay 10")]


def test_peek_and_surrender():
    keyer = Keyer(hole_card="peek", surrender="true").key("1 10= = 0 0 6")
    assert keyer.press("5") == ["refused"]
    assert keyer.key("= .2 = 7").pays == [(1, "Take 5")]
    assert keyer.key("= 0 0 6 + 1").pays == [(1, "Take 10")]
    assert keyer.response.sound == "settled"


def test_a_second_key_gives_the_rank_or_suit_where_it_matters():
    assert Keyer(split_by="rank").key("1 10= = 03 0 K / 00").hands == ["K 10", "K", "X"]
    assert Keyer(suits=True).key("1 10= = 53 02S AD").hands == ["5h Ad", "Qs"]


@pytest.mark.parametrize(
    ("language", "region", "echo"), [("en", "", "1.5"), ("fr", "", "1,5"), ("it", "CH", "1.5")]
)
def test_an_amount_is_echoed_with_the_local_decimal_sign(language, region, echo):
    with i18n.using(language=language, region=region):
        assert Keyer().key("1 1.5").screen.prompt.line == echo


def test_a_continuous_shuffler_is_offered_no_shoe_but_the_keys_still_work():
    keyer = Keyer(shuffler="continuous").key(".")
    assert {each.key: each.label for each in keyer.screen.prompt.choices}["4"] == "New cards"
    assert keyer.key("4").screen.prompt.text == "New cards in the shuffler?"
    assert keyer.key("+").screen.last_entry == "New cards in the shuffler"


def test_a_card_that_the_shoe_cannot_hold_asks_for_a_new_shoe():
    keyer = Keyer(decks="1").key("1 10= = 5 5 5 5 = 0 2 = 0")
    assert keyer.press("5 =") == ["refused", "refused"]
    assert keyer.screen.prompt.text == "New shoe?"
    assert keyer.key("-").screen.prompt.text == "Dealer: next card"
    keyer.press("5")
    assert keyer.key("+").hands == ["X", "5"]
    assert "Shoe 2" in keyer.screen.facts


def test_new_shoe_and_burns_are_recorded():
    keyer = Keyer().key(".4+ .3= .37")
    assert (keyer.table.state.shoe.number, keyer.table.state.shoe.drawn) == (2, {"?": 1, "7": 1})
    assert keyer.press(".4=")[-1] == "refused"


def test_undo_and_redo_go_any_depth_and_name_what_they_take():
    keyer = Keyer().key("1 10= = 0 9 0 = 9 1 20=")
    assert keyer.key("-").screen.last_entry == "Undone: Box 1 · Bettor 1 bets €20"
    assert keyer.flags == []
    assert keyer.key("-").screen.last_entry == "Undone: Dealer gets 9"
    assert (keyer.flags, keyer.table.shown.result) == (["reopened"], None)
    assert keyer.key("------").bets == {}
    assert keyer.press("-") == ["refused"]
    keyer.key("********")
    assert (keyer.pays, keyer.bets) == ([(1, "Pay 10")], {(1, 1): (20_00, 0)})


def test_a_void_returns_every_stake():
    keyer = Keyer().key("1 10= = 0 9 5 0 = 1 20= .8+")
    assert (keyer.pays, keyer.flags, keyer.bets) == ([(1, "Push")], ["void"], {(1, 1): (20_00, 0)})


def test_new_limits_stop_a_carried_bet_unless_its_minimum_is_kept():
    keyer = Keyer().key("1 10= 2 10= = 0 0 9 0 0 = = 9")
    terms = replace(keyer.table.terms, minimum=25_00, kept_minimums={keyer.table.seated()[0][2]: 10_00})
    keyer.table.set_terms(terms)
    assert keyer.press("= -") == ["refused", "refused"]
    keyer.press("=")
    assert keyer.screen.refusal == "Box 2: A bet is at least €25, the table minimum"
    assert "Bonus up to €50" in keyer.key("2 25= =").screen.facts


def test_the_menu_asks_the_screen_for_what_the_table_does_not_hold():
    keyer = Keyer().key("3 10= 3+20=")
    second = keyer.table.seated()[1][2]
    assert keyer.key(".6 200= 3 2").response.request == BuyIn(200_00, second)
    assert keyer.key(".0 4=").response.request == requests.SkipRounds(4)
    assert keyer.key("3+/").response.request == NameBettor(second, 3, 2)
    assert keyer.key("= 5").keypad.press(bettor_tap(3, 2)).request == NameBettor(second, 3, 2)


def test_a_touch_on_an_empty_box_starts_its_bet():
    keyer = Keyer()
    keyer.keypad.press(keyer.screen.felt.boxes[3].tap)
    assert keyer.screen.felt.boxes[3].active
    assert keyer.key("25=").bets == {(4, 1): (25_00, 0)}


def test_nothing_changes_when_the_entry_cannot_be_saved():
    def full_disk(_events):
        raise TablemgrError("The disk is full")

    keypad = Keypad(Table.resume(Keyer().key("1 10= = 5").events, full_disk))
    before = keypad.screen()
    with pytest.raises(TablemgrError, match="disk is full"):
        keypad.press("7")
    assert keypad.screen() == before


def test_the_sample_tables_suggestions_deal_round_after_round():
    sample = SampleTable()
    while sample.keypad.table.number < 40:
        if sample.keypad.press(sample.suggestion()[0]).sound == "refused":
            assert sample.keypad.screen().prompt.text == "New shoe?"
    assert sample.keypad.table.state.shoe.number > 1


def test_at_a_live_table_a_brushed_card_does_not_take_the_next_key():
    keyer = Keyer().key("1 10= = 9 5")
    keyer.keypad = Keypad(keyer.table, confirms_touch=True)
    keyer.keypad.press(keyer.screen.felt.boxes[0].hands[0].taps[0])
    assert keyer.press("7") == ["refused"]
    assert keyer.key("+ 7").hands == ["7", "5"]
