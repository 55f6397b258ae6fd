"""The disputed round: Carla splits aces on box 4, and her ace and king pays even money."""

from contextlib import contextmanager

from tablemgr.play.keypad import ANYWAY, Keypad
from tests.pit.helpers import Clock, chips_for, new_pit
from tests.play.keying import keys_of

SPLIT_ACES = "1 10= 4 20= =  0 1 9 8 1  =  / K= 5=  0"
"""Box 1 stands on 18 and loses 10 to the dealer's 19. Box 4 wins 20 with 21, and loses 20 with 16."""


@contextmanager
def quick_house(tmp_path_factory, clock=None, **settings):
    """For records that are made once, and copied for each test."""
    path = tmp_path_factory.mktemp("once") / "records.db"
    with new_pit(path, clock or Clock(), **settings) as pit:
        yield pit


def key(shift, text, anyway=False):
    keypad = Keypad(shift.table)
    for each in keys_of(text):
        if keypad.press(each).sound == "refused":
            assert anyway and keypad.press(ANYWAY).sound != "refused", (each, keypad.screen().refusal)


def split_aces(pit, shift):
    """Gives the wager that is disputed."""
    key(shift, SPLIT_ACES)
    wager = next(wager for wager in shift.table.shown.result.wagers if wager.box == 4)
    shift.name_bettor(wager.bettor, pit.players.named("Carla").id)
    return wager


def close(pit, shift, over=0):
    shift.float.count_closer(chips_for(pit.books.account(shift.id).expected + over))
    shift.close("Counted twice")
