"""Each row of the remedy table, keyed in mid-round. The round then plays on, and its export settles alike."""

import pytest

from tablemgr import notation
from tablemgr.play import remedies
from tablemgr.play.events import Flagged
from tablemgr.play.keypad import Keypad
from tablemgr.play.words import flag_text
from tests.notation.helpers import read_rounds
from tests.play.keying import Keyer

BETS = "1 10= 3 20= ="


def at_table(keys):
    keyer = Keyer()
    keyer.keypad = Keypad(keyer.table, extras=remedies.REMEDY_EXTRAS)
    return keyer.key(keys)


def approve(keyer, keys):
    recorded = len(keyer.events)
    request = keyer.key(keys).response.request
    assert len(keyer.events) == recorded
    assert keyer.keypad.perform(request.action).sound != "refused", keyer.screen.refusal


# The keys before, the remedy's keys, the keys after; then the hands (the dealer's last) and each net.
SCENARIOS = {
    "Card found face up in the shoe": (f"{BETS} 0 9", "1 5", "8 0 9 = = 0", ["X X", "9 9", "8 X"], [10, 0]),
    "Card drawn in error and seen": (f"{BETS} 0 9 8 0 7", "2 4", "=4=0", ["X X", "9 7 4", "8 X"], [10, 20]),
    "Dealer draws on 17 or more": (f"{BETS} 0 9 7 0 7 = = 0", "3 4", "", ["X X", "9 7", "7 X"], [10, -20]),
    "Dealer misses their own card": (f"{BETS} 0 9", "4", "0 7 8 = = 0", ["X X", "9 7", "8 X"], [10, -20]),
    "A box gets no cards": (f"{BETS} 0", "5 3", "8 0 = 0", ["X X", "", "8 X"], [10, 0]),
    "A box gets one card only": (f"{BETS} 0 9 8", "6 1", "7 9 = = 0", ["X 9", "9 7", "8 X"], [10, -20]),
    "The shoe runs out": (f"{BETS} 0 9 8", "7 +", "0 9 = = 0", ["X X", "9 9", "8 X"], [10, 0]),
    "A bet outside the limits was accepted": (
        f"{BETS} 0 9 8", "8 1 600=", "0 9 = = 0", ["X X", "9 9", "8 X"], [600, 0],
    ),
    "The round cannot be rebuilt": (f"{BETS} 0 9 8", "9 +", "", ["X", "9", "8"], [0, 0]),
    "Management's ruling": (f"{BETS} 0 9 8 0 7", "0 4 3 1 5=", "= = 0", ["X X", "9 7", "8 X"], [10, 5]),
}  # fmt: skip


@pytest.mark.parametrize("happened", SCENARIOS)
def test_a_remedy_is_recorded_and_the_round_plays_on(happened):
    before, remedy, after, hands, nets = SCENARIOS[happened]
    keyer = at_table(before)
    approve(keyer, f". + {remedy}")
    keyed = keyer.key(after).table.shown
    assert keyer.hands == hands
    assert [wager.net // 100 for wager in keyed.result.wagers] == nets
    flags = [event for event in keyer.events if isinstance(event, Flagged) and event.kind == "remedy"]
    assert [flag_text(flag).split(". ")[0] for flag in flags] == [happened]
    assert keyer.resumed().shown.result == keyed.result
    (written,) = read_rounds(notation.export([keyed]))
    assert [wager.net // 100 for wager in written.state.result().wagers] == nets
    assert [command.cause for command in written.script if command.cause] == [flags[0].after[0].cause]
    assert keyer.key("1 10= = 0").table.state.started


def test_a_burned_card_has_left_the_shoe():
    keyer = at_table(f"{BETS} 0 9")
    approve(keyer, ". + 1 5")
    assert keyer.table.state.shoe.drawn["5"] == 1


def test_an_exposed_card_must_be_the_next_one():
    keyer = at_table(f"{BETS} 0 9 8 2 7")
    approve(keyer, ". + 2 4")
    assert keyer.press("5") == ["refused"]
    assert keyer.key("4").hands[0] == "X 2 4"


def test_the_first_box_can_be_passed_over_before_any_card():
    keyer = at_table(BETS)
    approve(keyer, ". + 5 1")
    assert keyer.key("0 8 0 = 0").pays == [(3, "Pay 20"), (1, "Push")]


def test_a_bet_under_the_minimum_is_accepted_for_the_coming_round():
    keyer = at_table(f"{BETS} 0 9 8 0 9 = = 0")
    approve(keyer, ". + 8 1 1 5=")
    assert keyer.key("= 0 9 8 0 9 = = 0").pays[-1] == (1, "Pay 5")


def test_a_bet_within_the_limits_is_no_irregularity():
    keyer = at_table("")
    assert keyer.press(". + 8 1 50=")[-1] == "refused"
    assert "within the limits" in keyer.screen.refusal


def test_management_gives_a_card_to_a_hand_that_had_stood():
    keyer = at_table(f"{BETS} 0 9 8 2 9 =")
    approve(keyer, ". + 0 1 1 8")
    assert keyer.key("= 0").pays[-1] == (1, "Pay 10")


def test_a_mispay_keeps_what_was_due_and_what_was_paid():
    request = at_table(f"{BETS} 0 9 8 0 9 = = 0").key(". * 1 2 10= 2").response.request
    assert (request.round, request.wager.net, request.paid, request.put_right) == (1, 10_00, -10_00, False)
