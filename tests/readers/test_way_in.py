"""A reader's cards at the keypad: placed, held, undone, burned and discarded."""

from collections import Counter
from random import Random

import pytest

from tablemgr.cards import PACK
from tablemgr.errors import TablemgrError
from tablemgr.games import commands as c
from tablemgr.play.events import Flagged, Opened
from tablemgr.play.keyed_round import KeyedRound
from tablemgr.play.keypad import Keypad
from tablemgr.play.remedies import REMEDY_EXTRAS
from tablemgr.play.requests import LIVE_EXTRAS
from tablemgr.play.words import flag_text
from tablemgr.readers.held import HeldCard, HeldCards, read_in
from tablemgr.readers.messages import CardDeclined, CardRead
from tablemgr.readers.way_in import WayIn
from tests.games.vingt_et_un.test_keys import HIDDEN, RoundKeyer
from tests.play.keying import Keyer, keys_of

TWO_BOXES = "1 10= 2 10= = 5c 6c 9c 4d 3d"
"""Box 1 has 9 and is to play, box 2 has 9, and the dealer a 9."""


class Dealing:
    """Words such as `7s` come from the reader, `?` is a card that it declines, and the rest are keys."""

    def __init__(self, keyer=None, path=None):
        self.keyer = keyer or Keyer()
        self.keyer.keypad.extras = (*LIVE_EXTRAS, *REMEDY_EXTRAS)
        self.way_in = WayIn(self.keyer.keypad, HeldCards(path))

    def do(self, text):
        for word in text.split():
            if word in PACK or word == "?":
                message = CardDeclined("p") if word == "?" else CardRead(word, "serial")
                self.response = self.way_in.offer(message)
            for key in () if word in PACK or word == "?" else keys_of(word):
                self.response = self.way_in.press(key)
        return self

    @property
    def state(self):
        return self.keyer.hands, " ".join(each.card for each in self.way_in.waiting)

    @property
    def last(self):
        return self.keyer.table.shown.script[-1]


@pytest.mark.parametrize(
    ("then", "one", "two", "held"),
    [
        ("2h 2h", "2h 2h", "", ""),
        ("Kh Kd 7s", "Kh Kd", "", "7s"),
        ("Kh Kd 7s =", "Kh Kd", "7s", ""),
        ("+ 2h 7s 3s", "2h", "", "7s 3s"),
        ("+ 2h 7s 3s =", "2h", "7s 3s", ""),
        ("2 7s", "2 7s", "", ""),
        # The Enter was forgotten, and the card goes to the next hand once it is pressed.
        ("7s -", "", "", "7s"),
        ("7s - 2h", "", "", "7s 2h"),
        ("7s - 2h =", "", "7s 2h", ""),
        # One Enter too many.
        ("= 7s - - 7", "7s", "", ""),
        ("2h = 7s - - - *", "2h", "", "7s"),
        ("2h = 7s - - - * * *", "2h", "7s", ""),
        # The reader missed a 2.
        ("7s - 2", "2", "", "7s"),
        ("7s - 2 7", "2 7s", "", ""),
        # It was misread, or is shown again.
        ("7s - 2 .3/ 3h", "2 3h", "", ""),
        ("2h 7s - - 2h 7s", "2h 7s", "", ""),
        ("? 7s", "", "", "? 7s"),
        ("? 7s 2", "2 7s", "", ""),
        ("? 2 -", "", "", "?"),
        # Menus and mends.
        (". 7s", "", "", "7s"),
        (". 7s -", "7s", "", ""),
        (".531 1 7s", "", "", "7s"),
        ("2h = 7s .561 1", "", "", "2h"),
        ("2h = 7s .561 1 + 2", "2h", "7s", ""),
        ("7s - .3/ 2h", "2h", "", ""),
        ("? 7s 2h .3/2", "7s 2h", "", ""),
        ("? 7s 2h .3/1", "", "", ""),
        ("? 7s .3/ - - 2", "2 7s", "", ""),
    ],
)
def test_where_cards_go(then, one, two, held):
    hands, waiting = Dealing().do(f"{TWO_BOXES} {then}").state
    assert (hands, waiting) == ([f"5c 4d {one}".strip(), f"6c 3d {two}".strip(), "9c"], held)


def test_a_card_is_never_part_of_an_amount_and_waits_for_the_deal():
    dealing = Dealing().do("1 2 7s")
    assert (dealing.response.sound, dealing.response.warning) == ("warning", "7♠ is held")
    dealing.do("5=")
    assert (dealing.keyer.bets, dealing.state[1]) == ({(1, 1): (25_00, 0)}, "7s")
    assert dealing.do("=").state == (["7s", ""], "")
    assert dealing.last.origins[0].source == "serial"


def test_held_cards_that_a_key_places_are_named():
    dealing = Dealing().do(f"{TWO_BOXES} + 2h")
    assert dealing.response.warning == ""
    assert dealing.do("7s 3s =").response.warning == "Held cards placed: 7♠ 3♠"


def test_a_card_behind_one_that_waits_says_how_to_go_on():
    assert Dealing().do(f"{TWO_BOXES} 7s - 2h").response.warning == "2♥ is held. 7 puts the held 7♠ here"


@pytest.mark.parametrize(
    ("then", "hands", "held"),
    [
        ("", ["5c 4d", "6c 3d", "9c"], "7s 2h Kd"),
        ("7", ["5c 4d 7s", "6c 3d", "9c"], "2h Kd"),
        ("=", ["5c 4d", "6c 3d", "9c"], "7s 2h Kd"),
        ("7 = 2 =", ["5c 4d 7s", "6c 3d 2h", "9c"], "Kd"),
        ("7 = 2 = 0", ["5c 4d 7s", "6c 3d 2h", "9c Kd"], ""),
        ("+ 7 = 2 0 3s", ["5c 4d 7s", "6c 3d 2h Kd", "9c"], "3s"),
        ("3s 7 2 = 0", ["5c 4d 7s 2h", "6c 3d Kd", "9c"], "3s"),
        ("7 2 = 0 2s", ["5c 4d 7s 2h", "6c 3d Kd 2s", "9c"], ""),
    ],
)
def test_cards_that_came_unattended_are_keyed_from_the_first_decision_on(then, hands, held):
    dealing = Dealing().do("1 10= 2 10= = 5c 6c")
    for card in ("9c", "4d", "3d", "7s", "2h", "Kd"):
        dealing.way_in.offer(CardRead(card, "serial"), attended=False)
    assert dealing.way_in.place().warning == "Held cards placed: 9♣ 4♦ 3♦. 7 puts the held 7♠ here"
    assert dealing.do(then).state == (hands, held)


def test_another_card_keyed_before_an_unattended_one_is_warned_of():
    dealing = Dealing().do(TWO_BOXES)
    for card in ("2h", "3h"):
        dealing.way_in.offer(CardRead(card, "serial"), attended=False)
    assert [dealing.do(key).response.warning for key in "24"] == ["", "3♥ is still held"]


def test_a_suit_is_asked_only_if_the_reader_gave_none():
    dealing = Dealing(Keyer(suits=True)).do("1 10= = Ks ?")
    dealing.do("0 7h 2")
    assert (dealing.way_in.screen().prompt.text, dealing.state[1]) == ("Which suit?", "7h")
    assert dealing.do("3").state == (["Ks 7h", "Qh"], "")
    keyed = c.cards_of(dealing.keyer.table.shown.script[-2])[0][1]
    assert (keyed.source, keyed.picture) == ("keypad", "p")


def test_a_held_card_does_not_answer_a_mend_or_the_cards_that_it_then_asks_for():
    dealing = Dealing().do(f"{TWO_BOXES} .531 1 7s 2")
    assert dealing.state == (["2 4d 7s", "6c 3d", "9c"], "")
    dealing = Dealing().do(f"{TWO_BOXES} .51 3 10= 7s 2")
    assert dealing.state[1] == "7s"
    assert dealing.do("8 2").state == (["5c 4d 7s", "6c 3d", "8 2", "9c"], "")


def test_burning_and_discarding_are_on_the_record():
    dealing = Dealing().do("7s 8s .3+")
    assert (dealing.keyer.table.keyed.script[-1].card, dealing.keyer.table.state.shoe.left) == ("7s", 311)
    dealing.do(".3 =")
    assert dealing.response.sound == "refused"
    dealing.do("/")
    assert flag_text(dealing.keyer.events[-1]) == "Discarded after reading: 8♠"
    assert (dealing.state[1], dealing.keyer.table.state.shoe.left) == ("", 311)
    assert dealing.do(".3 9s").keyer.table.keyed.script[-1].card == "9s"


def test_a_card_that_the_shoe_cannot_hold_asks_once_and_stays_held():
    dealing = Dealing(Keyer(decks="1")).do("1 10= = 7s 7s 2h")
    assert (dealing.way_in.screen().prompt.text, dealing.state[1]) == ("New shoe?", "7s 2h")
    assert dealing.do("-").state == (["7s", ""], "7s 2h")
    assert dealing.do("7 *").state == (["7s 2h", "7s"], "")


def test_the_peek_and_a_remedy_take_a_held_card():
    dealing = Dealing(Keyer(hole_card="peek")).do("1 10= = 5c Kd 4d Ah")
    assert dealing.state[1] == "Ah"
    assert c.cards_of(dealing.do("+").last)[0][0] == "Ah"
    dealing = Dealing().do("1 10= = Kc Kd Qd = 9h 4s .+3")
    assert dealing.state[1] == "4s"  # until it is approved
    dealing.keyer.keypad.perform(dealing.response.request.action)
    assert (dealing.state[1], dealing.last.card, dealing.last.origins[0].source) == ("", "4s", "serial")


def test_a_show_takes_read_and_keyed_cards_and_gives_one_back():
    dealing = Dealing(RoundKeyer()).do(f"{HIDDEN} 5s = = = 9d -")
    assert dealing.state[1] == "9d"
    dealing.do("6 9 =")
    assert [(card, origin.source) for card, origin in c.cards_of(dealing.last)] == [
        ("6", "keypad"),
        ("9d", "serial"),
    ]
    assert dealing.do("Kh 8h 9s = 9c =").response.sound == "settled"


def test_a_failed_save_keeps_the_card(monkeypatch):
    def full(_events):
        raise TablemgrError("full")

    dealing = Dealing().do(TWO_BOXES)
    with monkeypatch.context() as patch, pytest.raises(TablemgrError):
        patch.setattr(dealing.keyer.table, "_record", full)
        dealing.do("7s")
    assert dealing.state[1] == "7s"
    assert dealing.do("7").state == (["5c 4d 7s", "6c 3d", "9c"], "")


def test_held_cards_outlast_a_restart_and_none_is_placed_twice(tmp_path):
    path = tmp_path / "held" / "shift.json"
    dealing = Dealing(path=path).do(f"{TWO_BOXES} + 2h 7s ? 3s")
    before_placing = path.read_bytes()
    dealing.do("=")
    path.write_bytes(before_placing)  # as if the power had failed between the entry and the file
    again = WayIn(Keypad(dealing.keyer.resumed()), HeldCards(path))
    assert [each.card for each in again.waiting] == ["?", "3s"]
    again.press("2")
    assert not path.exists()


def test_a_spoilt_or_unwritable_file_is_told_and_stops_nothing(tmp_path):
    (tmp_path / "spoilt").write_text('{"cards": [{"card": "zz", "origin": {}}]}')
    assert "cannot be read" in HeldCards(tmp_path / "spoilt").trouble
    dealing = Dealing(path=tmp_path / "spoilt" / "shift.json").do("7s")
    assert "would be lost" in dealing.way_in.held.trouble
    assert dealing.do("1 10= =").state == (["7s", ""], "")


@pytest.mark.parametrize("game", ["blackjack", "vingt-et-un", "french"])
def test_every_reading_is_held_standing_or_flagged_whatever_is_keyed(game, monkeypatch, seed=0):
    random, readings, of = Random(seed), [], HeldCard.of
    monkeypatch.setattr(HeldCard, "of", lambda message: readings.append(of(message)) or readings[-1])
    dealing = Dealing(Keyer().key("1 10= 2 10=") if game == "blackjack" else RoundKeyer(game))
    keys = ["="] * 14 + [*"---*+/2703?", ".3+", ".3/1", ".", ".5312", ".5511", ".561", "2=", "2=", ".8+"]
    for _turn in range(400):
        dealing.do(random.choice(PACK) if random.random() < 0.3 else random.choice(keys))
        if "shown again" in dealing.response.warning:
            readings.pop()
        dealing.way_in.screen()
        if random.random() < 0.2:
            dealing.way_in.press("escape")
    events = dealing.keyer.events
    numbers = {event.round for event in events if isinstance(event, Opened)}
    steps = [KeyedRound.fold(e for e in events if e.round == number).step for number in numbers]
    now = Counter(each.origin.id for step in steps for each in read_in(step.script + step.held))
    now.update(each.origin.id for each in dealing.way_in.held.cards)
    flagged = {each.origin.id for e in events if isinstance(e, Flagged) for each in read_in(e.before)}
    assert len(numbers) > 1
    assert set(now.values()) == {1}
    assert {each.origin.id for each in readings} <= now.keys() | flagged
