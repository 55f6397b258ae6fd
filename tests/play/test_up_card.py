"""A mended up card, against keying the right round directly."""

from collections import Counter
from random import Random

import pytest

from tablemgr.games.prompt import ESCAPE
from tests.play.keying import Keyer

BEFORE_PLAY = ("insurance", "peek")
WARNING = "This up card takes other Enters"


def outcome(keyer):
    shown = keyer.table.shown
    return (
        keyer.hands,
        shown.result and [wager.net for wager in shown.result.wagers],
        keyer.screen.prompt.text,
    )


def test_the_peeks_enter_that_stood_the_first_box_is_put_back():
    keyer = Keyer(hole_card="peek").key("1 10= 2 10= = 5 0 7 6 9  = 2  .53 0 1 0")
    assert keyer.response.warning.startswith(WARNING)
    assert keyer.key(".57").hands == ["5 6 2", "X 9", "X"]
    assert keyer.response.warning == ""
    assert keyer.key("- =").hands == ["5 6", "X 9 2", "X"]


def test_an_up_card_that_takes_the_same_enters_raises_no_doubt():
    keyer = Keyer(hole_card="peek").key("1 10= = 5 7 6 2 = .53 0 1 8")
    assert (keyer.response.warning, keyer.press(".57")[-1]) == ("", "refused")


def played_out(random, keyer):
    """Keys the rest of a round at random. Gives each key, and whether it was due before the hands played."""
    keys = []
    while keyer.table.shown.result is None or keyer.table.state.unacknowledged:
        early, key = keyer.table.state.phase in BEFORE_PLAY, random.choice("======2345067+")
        if keyer.press(key := "=" if early else key) != ["refused"]:
            keys.append((key, early))
    return keys


def answer_prompts(keyer):
    while keyer.table.state.phase in BEFORE_PLAY:
        keyer.key("=")


@pytest.mark.parametrize("hole_card", ["peek", "none"])
@pytest.mark.parametrize("follows", ["the screen", "the real card"])
def test_a_mend_leads_to_the_right_round_or_names_the_keys_that_it_drops(hole_card, follows):
    random, seen = Random(7), Counter()
    for _round in range(70):
        boxes, (real, wrong) = random.randint(1, 4), random.sample("1078", 2)
        bets = "".join(f"{box} 10=" for box in range(1, boxes + 1))
        first, second = ("".join(random.choices("1234567890", k=boxes)) for _card in range(2))
        right, keyer = (
            Keyer(hole_card=hole_card).key(f"{bets} = {first}{up}{second}") for up in (real, wrong)
        )
        keys = played_out(random, right)
        if follows == "the screen":
            keys = [each for each in keys if not each[1]]
            answer_prompts(keyer)
        for _key in range(random.randint(0, len(keys))):
            if keyer.table.shown.result or keyer.press(keys[0][0]) == ["refused"] or keyer.keypad.line:
                keyer.keypad.press(ESCAPE)
                break
            keys.pop(0)

        warned = keyer.key(f".53 0 1 {real}").response.warning.startswith(WARNING)
        if follows == "the screen":
            answer_prompts(keyer)
        elif warned:
            keyer.press(".57")
        if "no longer fit" in keyer.screen.last_entry:
            continue
        seen[warned] += 1
        assert outcome(keyer.key("".join(key for key, _early in keys))) == outcome(right)
    assert min(seen[True], seen[False]) > 10
