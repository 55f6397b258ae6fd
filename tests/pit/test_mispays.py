"""A wager with a mispay on it cannot change until the mispay is taken back."""

import pytest

from tablemgr.errors import Refusal
from tablemgr.games import commands as c
from tablemgr.play.keypad import Keypad
from tablemgr.play.remedies import REMEDY_EXTRAS, Mispaid
from tablemgr.review.verification import verify
from tablemgr.store.casebook import history
from tests.play.keying import keys_of

BUST = "1 10= 2 10= = 0 0 7 6 9 9 ="
"""Box 1 is bust, and box 2 has yet to play."""
NOT_TAKEN, TAKEN_BACK = ".* 1 3 2", ".* 1 4"


@pytest.fixture
def press(pit, shift):
    """Keys a line as the table's screen would, and gives the first refusal."""
    keypad = Keypad(shift.table, extras=REMEDY_EXTRAS)

    def press(text):
        for key in keys_of(text):
            response = keypad.press(key)
            if response.sound == "refused":
                return keypad.screen().refusal
            if isinstance(asked := response.request, Mispaid):
                pit.cases.mispay(shift, asked.round, asked.wager.key, asked.paid, asked.put_right)
        return ""

    return press


@pytest.mark.parametrize("rest", ["", "= 0"], ids=["in play", "settled"])
@pytest.mark.parametrize("change", ["----", ".53 1 3 5", ".51 1 20=", ".51 1 0= 2", ".56 1", ".8+"])
def test_the_change_is_refused_until_the_mispay_is_taken_back(pit, shift, press, rest, change):
    assert not press(f"{BUST} {rest} {NOT_TAKEN}")
    assert press(change).startswith("Box 1 has a mispay. Take it back first: . * 1")
    assert history(pit.books, shift.id, 1).result.wagers[0].net == -10_00
    assert not press(f"{TAKEN_BACK} {change}")
    assert (history(pit.books, shift.id, 1).mispays, pit.books.account(shift.id).outside) == ([], 0)
    assert verify(pit.books).finding is None


def test_neither_a_redo_nor_a_remedy_changes_it(shift, press):
    assert not press(f"{BUST} .51 1 20= - {NOT_TAKEN}")
    assert "has a mispay" in press("*")
    with pytest.raises(Refusal, match="has a mispay"):
        shift.table.intervene(c.KillHand(c.Spot(1)))


def test_the_other_wagers_can_still_change(pit, shift, press):
    assert not press(f"{BUST} {NOT_TAKEN} = 0 .51 2 50= -- 8")
    assert pit.books.account(shift.id).game == 0
    assert list(history(pit.books, shift.id, 1).owed().values()) == [-10_00]


def test_the_chips_that_put_it_right_are_taken_back_with_it(pit, shift, press):
    assert not press(f"{BUST} .* 1 3 1 {TAKEN_BACK}")
    assert (history(pit.books, shift.id, 1).movements, pit.books.account(shift.id).outside) == ([], 0)
    with pytest.raises(Refusal, match="no mispay on record"):
        press(TAKEN_BACK)
