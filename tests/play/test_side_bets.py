"""Side bets at the keypad: choosing among them, suits, mends, and what the screen says."""

import msgspec
import pytest

from tablemgr.games import commands as c
from tablemgr.games.blackjack.wager_choice import keys_to
from tablemgr.games.read_keys import read_key
from tablemgr.games.side_bets import ON_THE_DEALER, SIDE_BETS
from tablemgr.games.words import nobody
from tablemgr.play.remedies import REMEDY_EXTRAS
from tablemgr.review.what_if import WhatIf
from tablemgr.training.blackjack.cues import keys_for, why_those_keys
from tests.play.keying import Keyer, keys_of


def offering(*names, **settings):
    prices = {SIDE_BETS[name].pays.name: SIDE_BETS[name].usual_prices for name in names}
    return Keyer(**{"bonus_pays": "none"} | prices | settings)


def three(**settings):
    return offering("perfect-pairs", "21+3", "dealer-bust", **settings)


def stakes(keyer):
    return dict(keyer.table.state.bets[1, 1].side_bets)


def lines(keyer):
    return [(line.stage, line.action, line.reason) for line in keyer.screen.pays.by_wager]


def test_stars_reach_up_to_three_side_bets_and_come_back_to_the_main_bet():
    keyer = three().key("1 10= 1* 5= 1** 10= 1*** 20= 1**** 15=")
    assert stakes(keyer) == {"perfect-pairs": 5_00, "21+3": 10_00, "dealer-bust": 20_00}
    assert keyer.table.state.bets[1, 1].amount == 15_00
    assert keyer.key("1** 0=").screen.last_entry == "Box 1 · Bettor 1: 21+3 removed"


def test_each_of_three_side_bets_is_one_touch_away_and_keeps_its_place():
    keyer = three().key("1 10= 1")
    buttons = keyer.screen.prompt.actions[2:5]
    assert [(b.label, b.caption) for b in buttons] == [
        ("Perfect Pairs", "*"),
        ("21+3", "**"),
        ("Dealer Bust", "***"),
    ]
    keyer.keypad.press(buttons[2].key)
    assert [b.label for b in keyer.screen.prompt.actions[2:5]] == ["Perfect Pairs", "21+3", "Main bet"]
    assert stakes(keyer.key("5=")) == {"dealer-bust": 5_00}


def test_more_than_three_are_chosen_by_number_in_quick_stakes_too():
    keyer = offering(*(side.name for side in ON_THE_DEALER)).key("1 10= 1*")
    assert [choice.label for choice in keyer.screen.prompt.choices][::6] == ["Dealer 17", "Dealer Bust"]
    assert keyer.key("4 5=").response.read_back[0].spoken == "1, Dealer 20, 5"
    assert stakes(keyer.key("/ 1*7 2")) == {"dealer-20": 5_00, "dealer-bust": 10_00}


@pytest.mark.parametrize("names", [["bonus"], ["21+3", "over-13"], list(SIDE_BETS)], ids=len)
def test_the_schools_keys_reach_every_side_bet(names):
    keyer = offering(*names).key("1 10=")
    for name in names:
        command, state = c.SideBet(1, 1, 5_00, name), keyer.table.state
        for key in keys_for(command, state, False):
            keyer.keypad.press(key)
        told = f"then {' '.join(keys_to(name, state.rules))} for the {SIDE_BETS[name].title},"
        assert told in why_those_keys(command, state, False)
    assert list(stakes(keyer)) == names


def test_each_has_its_own_cap_and_a_refusal_names_it():
    keyer = three(**{"21+3_cap": "5"}).key("1 10= 1** 50=")
    assert keyer.screen.facts[1:3] == ("21+3 up to €50", "Other side bets up to €20")
    keyer.press("1** 51=")
    assert keyer.screen.refusal == "21+3 is at most €50, 5 times the table minimum"
    keyer.press("1* 21=")
    assert keyer.screen.refusal == "Perfect Pairs is at most €20, twice the table minimum"


def test_the_key_help_names_only_what_is_offered():
    def meanings(keyer):
        return " ".join(meaning for _title, rows in keyer.screen.key_help for _keys, meaning in rows)

    assert "After the box: the Bonus" in meanings(Keyer())
    assert "♣" not in meanings(Keyer())
    assert "Bonus" not in meanings(offering())
    assert "next bettor Perfect Pairs 21+3 Dealer Bust Quick" in meanings(three())
    assert "♣" in meanings(three())


def test_suits_are_asked_for_only_on_the_cards_of_a_bet_that_is_placed():
    keyer = three().key("1 10= 1* 5= 2 10= 2*** 5= =")
    assert keyer.screen.prompt.hint == "With its suit, for Perfect Pairs"
    keyer.key("033 0 7 K2 0 = =")
    assert keyer.hands == ["Kh Kd", "X X", "7"]
    keyer.key("0  1* 0= 2** 5= = 5 93 73 5 83 2")
    assert keyer.hands == ["5 5 2", "9h 8h", "7h"]


def test_a_readers_card_needs_no_more_keys_unless_it_lacks_its_suit():
    keyer = three().key("1 10= 1** 5= =")
    for number, card in enumerate(("Qh", "Ks", "A")):
        keyer.keypad.press(read_key(card, c.Origin("serial", "", str(number))))
    assert keyer.screen.prompt.text == "Which suit?"
    assert lines(keyer.key("1"))[-1] == ("due", "Pay 45", "21+3: straight, 9:1")


def test_a_bet_on_the_deal_is_due_after_the_deal_and_one_on_the_dealer_at_the_end():
    keyer = three().key("1 10= 1* 5= 1*** 10= 2 10= = 83 5 6 82")
    assert lines(keyer) == []
    assert lines(keyer.key("5")) == [("due", "Pay 60", "Perfect Pairs: coloured pair, 12:1")]
    keyer.key("0 = 0 2 = 0")
    assert keyer.screen.prompt.text == "Dealer: next card"
    assert ("due", "Pay 20", "Side bet: Dealer Bust, 2:1") in lines(keyer.key("6"))


def test_mending_a_suit_asks_for_the_difference_and_undo_takes_it_back():
    keyer = three().key("1 10= 1* 5= = 83 6 81 = 0 5")
    keyer.key(". 5 3 1 2 83")
    assert keyer.hands[0] == "8h 8h"
    assert ("correction", "Pay 95 more", "Perfect Pairs: perfect pair, 25:1") in lines(keyer)
    assert keyer.key("-").hands[0] == "8h 8c"


def test_a_side_bet_added_by_a_mend_asks_for_its_suits_and_loses_no_key():
    keyer = three().key("1 10= 2 10= = 0 5 9 8 6 = 0 = 9  . 5 1 1** 5=")
    asked = []
    for key in "0123":
        asked.append(keyer.screen.prompt.text)
        keyer.key(key)
    assert asked == [
        "Box 1, 10: Which ten-value card?",
        "Box 1, 10: Which suit?",
        "Dealer, 9: Which suit?",
        "Box 1, 8: Which suit?",
    ]
    assert keyer.hands == ["10c 8h", "5 6 X", "9d 9"]
    assert (1, "Pay 45") in keyer.pays
    assert keyer.resumed().shown.script == keyer.table.shown.script


def test_a_side_bet_over_its_cap_is_mended_in_with_its_suits_when_recorded_anyway():
    keyer = three().key("1 10= = 8 9 8 = 9  . 5 1 1* 50= 3")
    assert keyer.press("3") == ["refused"]
    assert keyer.key(". 9").pays == [(1, "Take 10"), (1, "Pay 1,250")]


def test_a_card_that_a_mend_moves_to_a_side_bets_box_is_asked_for_its_suit():
    keyer = three().key("1 10= 2 10= 2* 5= = 5 83 7 6 82 4")
    assert keyer.key(". 5 5 1 1").screen.prompt.text == "Box 2, 7: Which suit?"
    assert keyer.key("4 1").hands == ["8h 8d", "7s 4c", "6"]


def test_a_mend_that_adds_a_bet_on_the_dealer_asks_for_the_dealers_cards():
    keyer = three().key("1 10= = 0 6 6 0 =  . 5 1 1*** 5=")
    assert keyer.screen.prompt.text == "Dealer: next card"
    assert keyer.key("0 0").pays == [(1, "Take 10"), (1, "Pay 10")]


def test_what_if_can_add_a_side_bet():
    copy = WhatIf(three().key("1 10= = 8 9 8 = 9").table.shown, nobody)
    for key in keys_of("1 1* 5= 4 1"):
        assert copy.press(key).sound != "refused"
    assert copy.differences()[0].amount == 60_00


def test_an_exposed_card_takes_its_suit_when_a_side_bet_comes_to_need_it():
    keyer = three().key("1 10= 2 10= 2* 5= =")
    keyer.table.play(c.Expose("8"), c.Defer(c.Spot(1)))
    assert keyer.key("83").hands[1] == "8h"


def test_a_card_given_by_management_is_asked_for_its_suit():
    keyer = three().key("1 10= 1* 5= = 83")
    keyer.keypad.extras = REMEDY_EXTRAS
    assert keyer.key(". + 0 1 1 8").screen.prompt.text == "Which suit?"
    assert keyer.key("2").response.request.action.commands[0].card == "8d"


def test_a_table_with_only_the_bonus_stores_what_it_always_did():
    keyer = Keyer().key("1 10= 1* 5= = 1 9 0")
    assert not [name for name in keyer.table.terms.stated if name.startswith(("dealer_bust", "21"))]
    assert msgspec.json.encode(keyer.table.state.bets[1, 1]).endswith(b'"amount":1000,"bonus":500}')
    assert b'{"do":"bonus","box":1,"position":1,"amount":500}' in msgspec.json.encode(
        keyer.table.keyed.script
    )
    assert b"decided_by" not in msgspec.json.encode(keyer.table.state.result())
