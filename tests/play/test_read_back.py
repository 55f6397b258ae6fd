import pytest

from tablemgr import games, i18n
from tablemgr.games import commands as c
from tablemgr.games.dialogue import Play
from tablemgr.games.read_back import spoken_amount
from tablemgr.play.keypad import Keypad
from tablemgr.play.read_back import spoken
from tablemgr.play.table import Table
from tests.games.vingt_et_un.test_keys import HIDDEN, RoundKeyer
from tests.play.keying import Keyer, keys_of


def heard(keyer, text, topics=("basic",)):
    said = (spoken(keyer.keypad.press(key).read_back, topics) for key in keys_of(text))
    return [words for words in said if words]


def test_each_bet_is_read_back_as_it_is_set_even_if_unchanged():
    assert heard(Keyer(), "3 25= 3+ 12.5= 3+* 5= 3 25= 3+* 0= 3+ 0=") == [
        "3, 25",
        "3 second, 12 point 50",
        "3 second, Bonus 5",
        "3, 25",
        "3 second, no Bonus",
        "3 second, no bet",
    ]


@pytest.mark.parametrize(
    ("language", "words"), [("en", "12 point 50"), ("it", "12 virgola 50"), ("fr", "12 virgule 50")]
)
def test_amounts_have_no_sign_for_a_synthesiser_to_misread(language, words):
    with i18n.using(language=language):
        assert spoken_amount(12_50) == words
        assert spoken_amount(1250_00) == "1250"
        assert spoken_amount(5).endswith(" 05")


def test_a_quick_stake_is_read_back_like_any_other():
    assert heard(Keyer(), "/ 3 1") == ["3, 10"]


def test_each_hand_is_read_back_once_when_it_ends_and_the_dealers_last():
    keyer = Keyer().key("1 10= 2 10= 3 10= 4 10= =")
    assert heard(keyer, "0 1 0 5  6  8 0 6 6") == []
    assert heard(keyer, "=  =  9 =  + 9 =  0 3") == [
        "18",
        "blackjack",
        "bust 25",
        "double",
        "20",
        "dealer 19",
    ]


def test_a_bust_has_its_own_sound_and_the_dealers_settles():
    keyer = Keyer().key("1 10= 2 10= = 0 0 6 6 0")
    assert keyer.press("9 = = 0 0") == ["bust", "next-hand", "next-hand", "accepted", "settled"]


def test_splits_declines_and_surrender():
    keyer = Keyer(surrender="true", hole_card="peek").key("1 10= 1+ 10= 2 10= = 8 0 9 8 6")
    assert heard(keyer, "/ .2 0= 9= .2 =") == ["split", "second out", "18", "17", "surrender"]


def test_insurance_and_even_money():
    keyer = Keyer().key("1 20= 2 20= = 9 1 1 9 0")
    assert heard(keyer, "1= 1 4= 1 0= 2*= =") == [
        "1 insured",
        "1, Insured 4",
        "1 not insured",
        "2 even money",
    ]


def test_undo_redo_mend_and_void_are_brief():
    keyer = Keyer().key("1 10= 2 10= = 0 0 6 8 9 =")
    assert heard(keyer, "- * .51 1 20= .8+") == ["undone", "18", "mended, 1, 20", "void"]


def test_cards_are_spoken_only_to_those_who_ask():
    keyer = Keyer().key("1 10= =")
    assert heard(keyer, "1 0 K", ("basic", "card")) == ["ace", "10", "king"]


def test_payments_are_spoken_when_due_to_those_who_ask_and_so_is_a_correction():
    keyer = Keyer().key("1 25= 1* 5= 2 10= 3 10= = 1 0 0 7 0 0")
    assert heard(keyer, "6 = = = 0", ("payout",)) == ["1, Pay 37 point 50, 1, Bonus, Pay 90", "2, Pay 10"]
    assert heard(keyer, ".51 2 15=", ("payout",)) == ["2, Pay 5 more"]


def test_people_are_read_back_by_their_places():
    keyer = Keyer().key("1 25= 2 10=")
    assert heard(keyer, ".=3 1 5") == ["1, no bet, 5, 25"]
    assert heard(keyer, ".=1 2  .=5 2.5=  .6 200= 5") == ["2 sits out", "Tip 2 point 50", "Buy-in 200"]


def test_the_screens_form_names_the_place():
    (phrase,) = Keyer().key("3+ 12.5=").response.read_back
    assert (phrase.about, phrase.shown) == ("Box 3 · Bettor 2", "12.50")


def round_game(name, dealt=0):
    game = games.game(name)
    opening = game.first_opening(game.terms(1_00, 10_00))
    opening = type(opening)(opening.terms, opening.shoe, (), {1: "Ann", 2: "Bob"}, "Ann", dealt)
    keypad = Keypad(Table.begin(opening), str)

    def play(*commands):
        responses = [keypad.perform(Play((command,))) for command in commands]
        assert all(one.sound != "refused" for one in responses), keypad.screen().refusal
        return [words for one in responses if (words := spoken(one.read_back, ("basic", "card")))]

    return play


def test_a_face_down_hand_has_no_total_until_it_is_shown():
    play, down = round_game("vingt-et-un"), c.Deal("?")
    assert play(c.Start(), down, down, c.Stake("Bob", 3_00), c.Double()) == ["down", "down", "2, 3", "double"]
    assert play(down, down, c.Deal("5"), c.Stand(), c.Stand()) == [
        "down",
        "down",
        "5",
        "stands",
        "dealer stands",
    ]
    assert play(c.Show("Ann", ("K", "9")), c.Show("Bob", ("7", "8"))) == ["dealer 19", "20"]


def test_a_french_round_reads_back_the_call_and_what_the_cards_made():
    play = round_game("french", dealt=4)
    assert play(c.Start(), c.Stake("Bob", 2_00, "red")) == ["2, Red 2"]
    assert play(c.Deal("2h"), c.Deal("3s"), c.Deal("4c")) == ["2", "3", "Black"]


def test_a_round_games_payments_are_spoken_as_who_pays_whom():
    said = heard(RoundKeyer(), f"{HIDDEN} 5= = = 96= 08= 99= .51 2 5=", ("payout",))
    assert said == ["Seat 3, pays Dealer 1, Dealer pays Seat 2, 2", "Dealer pays Seat 2, 3 more"]
