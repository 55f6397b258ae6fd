import pytest

from tablemgr.errors import TablemgrError
from tablemgr.games.dialogue import NameBettor
from tablemgr.games.prompt import ENTER
from tablemgr.play.keypad import Keypad
from tablemgr.play.remedies import REMEDY_EXTRAS
from tablemgr.play.requests import LIVE_EXTRAS, Approve
from tablemgr.play.words import flag_text
from tests.games.vingt_et_un import writing
from tests.games.vingt_et_un.writing import seated
from tests.play.keying import Keyer

HIDDEN = "= = 2= 1= ="
"""Starts, deals face down, stakes 2 and 1, and deals face down again."""


class RoundKeyer(Keyer):
    def __init__(self, game="vingt-et-un", people=3):
        self.events = []
        self.table = seated(game, people, self.events.extend)
        self.keypad = Keypad(self.table, extras=(*LIVE_EXTRAS, *REMEDY_EXTRAS))

    @property
    def exception(self):
        return flag_text(self.events[-1], self.table.game.wording)

    @property
    def titles(self):
        return {box.number: box.title.split(":")[0] for box in self.screen.felt.boxes if box.title}


def test_a_face_down_round_on_the_keypad_alone():
    keyer = RoundKeyer().key(f"{HIDDEN} 5= = = 96= 08= 99=")
    assert keyer.hands == ["9 6 5", "X 8", "9 9"]
    assert keyer.pays == [(3, "Take 1"), (2, "Pay 2")]
    assert keyer.response.sound == "settled"
    assert keyer.screen.prompt.text == "Player 1 deals: Enter"


def sentences(keyer):
    return [line.action for line in keyer.screen.pays.by_wager]


def named():
    keyer = RoundKeyer()
    keyer.keypad = Keypad(keyer.table, {"p1": "Dora", "p2": "Enzo", "p3": "Anna"}.get)
    return keyer


def test_the_list_says_who_pays_whom_through_a_mend_and_an_undo():
    keyer = named().key(f"{HIDDEN} 5= = = 96= 08= 99=")
    assert sentences(keyer) == ["Anna pays Dora 1", "Dora pays Enzo 2"]
    assert sentences(keyer.key(".51 2 5="))[1] == "Dora pays Enzo 3 more"
    changed = keyer.key("- - 07=").screen.pays.by_wager[0]
    assert changed.action == "Dora pays Anna 1"
    assert changed.if_moved == (("If Anna paid 1:", "Dora gives Anna back 1, Dora pays Anna 1"),)


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("+/ +/", ["Anna pays Dora 1", "Enzo pays Dora 2"]),
        ("= = 5= // /+ 06=", ["Anna pays Dora 2", "Enzo paid Dora 2"]),
        ("= = +/ /+ 09=", ["Dora pays Anna 1", "Dora pays Enzo 2"]),
        (".2 10= / /", ["Anna pays Dora 2", "Enzo pays Dora 4"]),
        ("+/ = = 09= 08= .52 1 56= =", ["Dora pays Anna 1", "Enzo paid Dora 2"]),
    ],
)
def test_an_overdrawn_or_thrown_in_hand_needs_no_card(keys, said):
    keyer = named().key(f"{HIDDEN} {keys}")
    assert (sentences(keyer), keyer.screen.pays.settled) == (said, True)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("overdrawn 3", "has not drawn yet"),
        ("throw-in 2", "only at the show"),
        ("overdrawn 2; overdrawn 2", "already ended"),
        ("overdrawn 2; show Dora A K", "before Anna drew"),
        ("show Dora A K; overdrawn 2", "Nobody draws"),
        ("stand; stand; stand; throw-in dealer", "The dealer shows"),
        ("overdrawn 7", "no hand"),
    ],
)
def test_a_hand_that_cannot_be_thrown_in(text, cause):
    with pytest.raises(TablemgrError, match=cause):
        writing.read(f"{writing.HIDDEN}; {text}")


def test_the_last_french_rounds_rule_stays_with_its_cards():
    keyer = RoundKeyer("french").key(f"{HIDDEN} +/ +/")
    felt, prompt = keyer.screen.felt, keyer.screen.prompt
    assert (felt.banner, prompt.hint) == ("Round 1 of 8: Ordinary", "Next, round 2 of 8: Imaginary Tens")
    assert "ties pay the dealer" in felt.motto
    assert "imaginary ten" in keyer.key("=").screen.felt.motto


def test_stakes_are_offered_again_for_a_key_each_or_one_for_all():
    keyer = RoundKeyer().key(f"{HIDDEN} +10= +10=")
    for keys in ("= = = =", "= = /"):
        assert [wager.stake for wager in keyer.key(keys).table.state.result().wagers] == [2_00, 1_00]
        keyer.key(".8+")


def test_a_hand_that_ends_by_itself_still_takes_its_enter():
    keyer = RoundKeyer().key("= 952 / 962 9")
    assert keyer.press("5") == ["refused"]
    assert keyer.screen.refusal == "Player 2 is overdrawn at 27: press Enter first"
    keyer.key("= = 87")
    assert keyer.screen.prompt.text == "Player 1 has 19: a card, or Enter to stand"
    assert keyer.press("2=") == ["accepted", "settled"]


def test_rank_is_asked_only_of_tens_that_can_be_split():
    keyer = RoundKeyer().key(f"{HIDDEN} / 5= 6= = = 00")
    assert keyer.screen.prompt.text == "Which ten-value card?"
    keyer.key("33= 00= 09=")
    assert keyer.hands == ["K 5", "K 6", "X X", "X 9"]


def test_split_hands_are_shown_as_they_lie():
    keyer = RoundKeyer().key(f"{HIDDEN} / /= /= = = 83")
    assert keyer.screen.prompt.line == "8 3  |  ? ?"
    assert keyer.key("89=").hands[:2] == ["8 3", "8 9"]


def test_a_face_down_card_that_was_left_out_is_put_back():
    keyer = RoundKeyer("french").key(f"{HIDDEN} +10= +10= = / = +1= +1= = / = = .54 2 3 /")
    assert keyer.hands == ["? ? ?", "? ?", "? ?"]
    assert keyer.exception == "Mended: Seat 2 gets a card face down"


def test_a_card_keyed_face_up_by_mistake_is_turned_down():
    assert RoundKeyer().key("= 5 = / = .53 2 1 /").hands == ["? ?", "? ?", "? ?"]


def test_a_shown_card_is_mended_in_its_show():
    keyer = RoundKeyer().key(f"{HIDDEN} 5= = = 96= 08= 99= .53 2")
    assert keyer.press("1") == ["refused"]
    assert "mend the show" in keyer.screen.refusal


def test_irregularities_speak_of_no_box_or_shoe():
    labels = [button.label for button in RoundKeyer().key(f"{HIDDEN} .+").screen.prompt.choices]
    assert "Card found face up in the pack" in labels
    assert not any(word in label for label in labels for word in ("box", "shoe", "17"))


def test_a_draw_to_the_imaginary_ten_names_it():
    keyer = RoundKeyer("french").key(f"{HIDDEN} +10= +10= = / = 2 +1")
    keyer.press("=")
    assert "drew to the imaginary ten and A, which was already 21" in keyer.screen.refusal


def test_a_contradiction_goes_to_a_supervisor():
    keyer = RoundKeyer().key(f"{HIDDEN} 5 +10")
    assert keyer.press("=") == ["refused"]
    assert "Player 2 drew to A 10, which was already 21" in keyer.screen.refusal
    request = keyer.key(".9").response.request
    assert isinstance(request, Approve)
    keyer.keypad.perform(request.action)
    assert (keyer.hands[0], keyer.flags) == ("A X 5", ["remedy"])
    assert keyer.exception == "Recorded though the show contradicts the play: A 10 shown"


def test_the_dealer_shows_a_natural_out_of_turn():
    keyer = RoundKeyer().key(f"{HIDDEN} .2 10= 23= 45=")
    assert keyer.pays == [(3, "Take 2"), (2, "Take 4")]


def test_touching_a_face_down_card_shows_it_and_touching_a_player_takes_that_stake():
    keyer = RoundKeyer().key("= =")
    keyer.keypad.press(keyer.screen.felt.boxes[2].bettors[0].tap)
    keyer.key("4= = =")
    keyer.keypad.press(keyer.screen.felt.boxes[2].hands[0].taps[0])
    assert keyer.key("10=").pays == [(3, "Pay 8")]


def test_joining_leaving_and_the_deal():
    keyer = RoundKeyer(people=2).key("0=")
    assert keyer.titles == {1: "Dealer", 10: "Pone"}
    assert keyer.key("2+").table.seated()[2] == (3, 1, "p2")
    assert keyer.key("3*").titles == {2: "Pone", 3: "Dealer"}
    assert keyer.key("30").titles == {2: "Pone", 10: "Dealer"}
    assert keyer.key("1/").response.request == NameBettor("p1", 1, 1)


def test_the_felt_says_when_the_deal_passes():
    keyer = RoundKeyer().key(f"{HIDDEN} +10= +10= {HIDDEN} 9+09= +10=")
    assert keyer.screen.felt.banner == "The deal passes to Player 3"
    assert keyer.titles == {1: "Dealer", 3: "Pone"}
    assert keyer.key("=").titles == {2: "Pone", 3: "Dealer"}


@pytest.mark.parametrize(("keys", "pone"), [("2", 3), ("5", 3), ("5=", 3), ("3+", 4)])
def test_the_cards_and_the_tag_wait_for_the_paying_while_seats_are_keyed(keys, pone):
    keyer = RoundKeyer().key(f"{HIDDEN} +10= +10= {HIDDEN} 9+09= +10=")
    hands = keyer.hands
    assert (keyer.key(keys).hands, keyer.titles) == (hands, {1: "Dealer", pone: "Pone"})


def test_the_next_french_rule_waits_while_a_seat_is_keyed():
    keyer = RoundKeyer("french").key(f"{HIDDEN} +/ +/ 2")
    assert keyer.screen.felt.banner == "Round 1 of 8: Ordinary"


def test_a_hand_that_has_drawn_is_not_offered_a_natural():
    keyer = RoundKeyer().key(HIDDEN)
    assert "natural" in keyer.screen.prompt.hint
    assert keyer.key("5").screen.prompt.hint == "+ then / if overdrawn"


@pytest.mark.parametrize(
    ("mend", "pays"),
    [
        (".51 2 5=", [(3, "Take 1"), (2, "Pay 5")]),
        (".51 +", [(3, "Take 2"), (2, "Pay 4")]),
        (".52 3 07=", [(3, "Pay 1"), (2, "Pay 2")]),
        (".53 2 3 6", [(3, "Take 1"), (2, "Pay 4")]),
    ],
)
def test_a_settled_round_is_mended(mend, pays):
    keyer = RoundKeyer().key(f"{HIDDEN} 5= = = 96= 08= 99= {mend}")
    assert (keyer.pays, keyer.flags) == (pays, ["mend"])


def test_taking_back_a_double_is_no_stake_outside_the_limits():
    keyer = RoundKeyer().key("= = / + = .+8")
    assert keyer.press("+") == ["refused"]
    assert "within the limits" in keyer.screen.refusal


def test_a_dealers_natural_can_be_shown_after_the_round_has_settled():
    keyer = RoundKeyer(people=2).key("= = = = +10=")
    assert keyer.pays == [(2, "Pay 2")]
    assert keyer.key(".52 2 10=").pays == [(2, "Push")]


def test_a_call_ends_the_stake_and_enter_will_not_do():
    keyer = RoundKeyer("french").key(f"{HIDDEN} +10= +10= = / = +1= +1= = / = = = = 22= 33= 44= = 3")
    assert keyer.screen.felt.banner == "Round 4 of 8: Sympathy and Antipathy"
    assert keyer.keypad.press(ENTER).sound == "refused"
    assert keyer.screen.refusal == "The call is missing: + for Sympathy, / for Antipathy"
    assert keyer.key("+ / 53 52 61 63").pays == [(3, "Pay 1"), (2, "Pay 3")]
    assert [line.stage for line in keyer.screen.pays.by_wager] == ["due", "due"]


def test_no_stake_is_outside_the_limits_where_the_only_hand_died_before_staking():
    keyer = RoundKeyer(people=2).key("= 8 .+5 2")
    keyer.keypad.perform(keyer.response.request.action)
    assert keyer.press(".+8")[-1] == "refused"
    assert keyer.screen.refusal == "Nobody has staked in this round"


def test_an_overdrawn_dealer_is_shown_as_the_loser():
    dealer = RoundKeyer().key(f"{HIDDEN} = = = 96= 08= /").screen.felt.boxes[0]
    assert (dealer.hands[0].tone, dealer.bettors[0].marks[0].tone) == ("take", "take")


def test_one_key_that_deals_to_everyone_is_not_told_as_several_keys():
    assert named().key("= =").screen.last_entry.endswith("Anna gets a card face down; and 1 more")


def test_the_read_back_shows_the_name_and_speaks_the_seat():
    keyer = named().key("= = 2=")
    assert [(one.about, one.spoken) for one in keyer.response.read_back] == [("Enzo", "2, 2")]
    assert keyer.key("1= = = = = 09=").response.read_back[0].about == "Enzo"


def test_a_refusal_from_the_rules_calls_a_person_by_name():
    keyer = named().key(f"{HIDDEN} 5 +10")
    keyer.press("=")
    assert "Enzo drew to A 10, which was already 21" in keyer.screen.refusal
