"""The words on the pay list and the felt."""

import pytest

from tablemgr.play.keypad import Keypad
from tablemgr.play.pay_sections import Brevity, sections
from tests.play.keying import Keyer


def marks(keyer, box=1):
    return [f"{mark.sign}{mark.text}" for mark in keyer.screen.felt.boxes[box - 1].bettors[0].marks]


def listed(keyer, brevity=Brevity.FULL):
    return {
        f"{section.title} {section.summary}".strip(): [
            (group.place, group.reason, line.action, line.chips)
            for group in section.groups
            for line in group.lines
        ]
        for section in sections(keyer.screen.pays, brevity)
    }


def test_a_blackjack_against_a_ten_waits_while_its_bonus_is_paid():
    keyer = Keyer().key("1 10= 1*5= = 1 0 0")
    bonus = "Box 1", "Bonus, 18:1"
    assert listed(keyer) == {
        "Due now Pay 90": [(*bonus, "Pay 90", "3×25 + 10 + 5")],
        "Not yet": [("Box 1", "Waits for the dealer's card", "Waits", "")],
    }
    assert marks(keyer) == ["★Pay 90", "Waits"]
    assert listed(keyer.key("= 5")) == {
        "Due now Pay 15": [("Box 1", "Blackjack, 3:2", "Pay 15", "10 + 5")],
        "Already done Paid 90": [(*bonus, "Paid 90", "3×25 + 10 + 5")],
    }
    assert marks(keyer) == ["★Paid 90", "Pay 15"]


def test_a_win_is_never_set_against_a_loss():
    assert marks(Keyer().key("1 10= = 8 7 8 / 5 0 = 0 = 0")) == ["Took 10", "Pay 10"]
    assert marks(Keyer().key("1 10= = 0 1 9 1= = = 0")) == ["◆Pay 10", "Take 10"]


def test_a_correction_names_its_reason_and_what_the_wager_comes_to():
    keyer = Keyer().key("1 15= 1*5= = 0 9 0 = 0 .51 1 25=")
    assert listed(keyer)["Put right Pay 10"] == [("Box 1", "20 beats 19", "Pay 10 more", "10 · 25 in all")]
    assert listed(keyer.key(".8+"))["Put right Pay 5 · Take 25"] == [
        ("Box 1", "Void", "Take back 25", ""),
        ("Box 1", "Bonus: Void", "Give back 5", "5"),
    ]


def test_a_settled_round_keeps_its_stakes_until_the_coming_ones_take_their_place():
    keyer = Keyer().key("1 10= 1*5= = 5 9 6 + 0 = 8")

    def shown():
        box = keyer.screen.felt.boxes[0]
        return box.bettors[0].stake, marks(keyer), len(box.hands), next(iter(listed(keyer)))

    settled = "20", ["★Took 5", "Pay 20"], 1, "Due now Pay 20"
    assert shown() == settled
    keyer.key("1")
    assert shown() == ("10", [], 0, "Due now Pay 20")
    keyer.key("-")
    assert shown() == settled
    keyer.key("1 30=")
    assert shown() == ("30", [], 0, "Last round Pay 20")
    keyer.key(".5")
    assert shown()[:3] == settled[:3]
    assert listed(keyer.key("-- = 7")) == {}


def test_a_quick_enter_shows_the_coming_stakes_and_leaves_the_list_to_pay_from():
    keyer = Keyer().key("1 10= = 0 9 0 = 0 =")
    assert (marks(keyer), list(listed(keyer))) == ([], ["Listed before Pay 10"])


def test_a_settled_round_that_undo_brings_back_is_not_due_again():
    keyer = Keyer().key("1 10= = 0 9 0 = 0 = 5 --")
    assert (marks(keyer), list(listed(keyer))) == (["Pay 10"], ["Listed before Pay 10"])


def test_bets_carried_over_a_mend_do_not_dim_its_correction():
    keyer = Keyer().key("1 10= = 0 9 0 = 0 1 20= .8+")
    assert list(listed(keyer)) == ["Put right Take 10"]
    assert list(listed(keyer.key("1 30="))) == ["Last round Take 10"]


def test_the_shortest_form_sums_a_bettors_winning_hands_and_keeps_their_reasons():
    keyer = Keyer(max_hands="3").key("1 10= = 9 7 9 / 9 / 0 = 1 = 0 = 0")
    assert listed(keyer, Brevity.WINS_BY_BETTOR) == {
        "Due now Pay 30": [("Box 1", "Hand 1, 3: 19 beats 17 · Hand 2: 20 beats 17", "Pay 30", "25 + 5")]
    }


def test_the_shortest_form_takes_back_what_split_hands_won():
    keyer = Keyer().key("1 10= = 9 7 9 / 0 = 0 = 0 .8+")
    assert listed(keyer, Brevity.WINS_BY_BETTOR) == {
        "Put right Take 20": [("Box 1", "Hand 1, 2: Void", "Take back 20", "")]
    }


def test_a_crowded_list_has_one_line_for_a_blackjack_that_waits():
    keyer = Keyer().key("1 10= 1+20= = 1 0 0")
    assert listed(keyer, Brevity.LOSSES_BY_HAND) == {
        "Not yet": [("Box 1", "Waits for the dealer's card", "Waits", "")]
    }


@pytest.mark.parametrize(
    ("keys", "stage", "action", "if_moved"),
    [
        ("-", "waiting", "Waits", ()),
        ("- 0", "earlier", "Pay 10", ()),
        ("- *", "earlier", "Pay 10", ()),
        ("- 9", "earlier", "Pay 10", ()),
        ("- 1", "changed", "Push", (("If you paid 10:", "Take back 10"),)),
        ("- 2 0", "changed", "Take 10", (("If you paid 10:", "Take back 10, Take 10"),)),
        (
            "- 2 0 - 7",
            "changed",
            "Pay 10",
            (("If you paid 10:", "Nothing more"), ("If you took 10:", "Give back 10, Pay 10")),
        ),
    ],
)
def test_a_settlement_undone_and_keyed_again_is_never_due_twice(keys, stage, action, if_moved):
    keyer = Keyer().key(f"1 10= = 0 9 0 = 0 {keys}")
    (line,) = keyer.screen.pays.by_wager
    assert (line.stage, line.action, line.if_moved) == (stage, action, if_moved)
    assert Keypad(keyer.resumed()).screen().pays == keyer.screen.pays


def test_a_surrender_is_not_listed_with_what_was_paid_before_it():
    keyer = Keyer(hole_card="peek", surrender="true").key("1 10= 1*5= 2 10= = 1 0 9 0 6 = .2")
    assert list(listed(keyer)) == ["Due now Take 5", "Already done Paid 105"]


def test_a_loss_already_taken_gives_no_total_while_a_mend_holds_its_cards_back():
    keyer = Keyer().key("1 10= 2 10= = 0 5 9 6 4 0 = 2")
    taken = listed(keyer)["Already done Took 10"]
    assert listed(keyer.key(".5 1 3 10= 2"))["Already done Took 10"] == [
        ("Box 1", "In play again", "Took 10", "")
    ]
    assert listed(keyer.key("7 8"))["Already done Took 10"] == taken


def test_a_correction_says_that_it_counts_on_chips_having_moved():
    (section,) = sections(Keyer().key("1 10= = 0 9 6 0 .8+").screen.pays)
    assert (section.stage, section.groups[0].lines[0].action) == ("correction", "Give back 10")
    assert section.notes == ("Assumes that the chips listed before have moved.",)
