"""When each wager falls due, when it counts as done, and what a change of result asks for."""

import pytest

from tablemgr.play.payouts import newly_due, payouts_at
from tests.play.keying import Keyer


def told(keyer, table=None):
    payouts = payouts_at((table or keyer.table).shown.visit).values()
    return sorted(
        (one.wager.box, one.wager.kind, one.stage, ", ".join(move.text for move in one.moves))
        for one in payouts
    )


def test_side_bets_fall_due_together_when_the_deal_is_complete_and_a_blackjack_in_its_turn():
    keyer = Keyer().key("1 10= 1*5= 2 20= 2*5= 3 10= = 9 1 5 6 9 0")
    assert told(keyer) == []
    bonuses = [(1, "bonus", "due", "Take 5"), (2, "bonus", "due", "Pay 90")]
    assert told(keyer.key("5")) == bonuses
    bonuses = [(box, kind, "earlier", words) for box, kind, _stage, words in bonuses]
    assert told(keyer.key("=")) == [*bonuses, (2, "main", "due", "Pay 30")]
    assert [one.net for one in newly_due(keyer.table.shown.visit)] == [30_00]
    assert told(keyer.key("=")) == [*bonuses, (2, "main", "due", "Pay 30")]
    assert {line[2] for line in told(keyer.key("9"))} == {"done"}


def test_what_the_dealers_second_card_decides_stays_listed_to_the_end():
    keyer = Keyer().key("1 10= 2 20= = 1 0 1 0 9 2= = = = 2")
    assert told(keyer) == [(1, "main", "due", "Pay 15"), (2, "insurance", "due", "Take 10")]
    assert {line[2] for line in told(keyer.key("2"))} == {"earlier"}


def test_a_void_gives_back_what_was_taken_and_takes_back_what_was_paid():
    keyer = Keyer().key("1 10= 2 25= 3 10= = 1 0 5 6 0 6 5 = 0 = .8+")
    assert told(keyer) == [
        (1, "main", "correction", "Take back 15"),
        (2, "main", "correction", "Give back 25"),
        (3, "main", "due", "Push"),
    ]
    assert told(keyer, keyer.resumed()) == told(keyer)


@pytest.mark.parametrize(
    ("cards", "stake", "moves"),
    [("0 9 0 = 0", 20, "Pay 5 more"), ("0 9 0 = 0", 10, "Take back 5"), ("0 9 8 = 0", 20, "Take 5 more")],
)
def test_a_mended_stake_asks_for_the_difference_and_relights_nothing(cards, stake, moves):
    keyer = Keyer().key(f"1 15= 1*5= = {cards} .51 1 {stake}=")
    assert told(keyer) == [(1, "bonus", "done", "Take 5"), (1, "main", "correction", moves)]


def mend_card(keyer, hand, index, key):
    keyer.keypad.press(hand.taps[index])
    return keyer.key(key)


def test_a_bust_mended_away_is_given_back_and_then_settled_afresh():
    keyer = Keyer().key("1 25= = 0 9 6 0")
    keyer.key("-")
    assert [line[2] for line in told(keyer)] == ["waiting"]
    keyer = Keyer().key("1 25= 2 10= = 0 9 9 6 9 0")
    mend_card(keyer, keyer.screen.felt.boxes[0].hands[0], 2, "4")
    assert told(keyer) == [(1, "main", "correction", "Give back 25")]
    assert told(keyer.key("= = 0"))[0] == (1, "main", "due", "Pay 25")


def test_a_settled_round_that_a_mend_reopens_waits_and_then_asks_only_for_what_changed():
    keyer = Keyer().key("1 10= 2 20= = 0 0 9 0 8 = = 0")
    mend_card(keyer, keyer.screen.felt.centre[0], 1, "2")
    assert {line[2] for line in told(keyer)} == {"waiting"}
    assert told(keyer.key("6")) == [
        (1, "main", "earlier", "Pay 10"),
        (2, "main", "correction", "Give back 20, Pay 20"),
    ]
