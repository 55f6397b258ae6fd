"""Where each card of an entry came from."""

import msgspec

from tablemgr.games import commands as c
from tablemgr.games.commands import KEYED, Origin
from tests.games.vingt_et_un.test_keys import HIDDEN, RoundKeyer
from tests.play.keying import Keyer

CAMERA, SERIAL = Origin("camera", "p1"), Origin("serial")


def dealt(table):
    return [each for command in table.shown.script for each in c.cards_of(command)]


def test_a_keyed_card_is_stored_as_it_always_was():
    assert msgspec.json.encode(c.Deal("7", at=c.Spot(1))) == b'{"do":"card","card":"7","at":[1,1]}'


def test_a_read_card_is_stored_with_its_source_and_picture():
    stored = msgspec.json.encode(c.Deal("7s", origins=(CAMERA,)))
    assert stored == b'{"do":"card","card":"7s","origins":[{"source":"camera","picture":"p1"}]}'


def test_a_mended_card_is_a_keyed_one_and_the_others_keep_their_source():
    keyer = Keyer().key("1 10= =")
    for card, origin in ("7s", CAMERA), ("9d", SERIAL), ("2h", CAMERA):
        keyer.table.play(c.Deal(card, origins=(origin,)))
    keyer.key(". 5 3 1 1 8")
    assert dealt(keyer.resumed()) == [("8", KEYED), ("9d", SERIAL), ("2h", CAMERA)]
    keyer.key("-")
    assert dealt(keyer.resumed()) == [("7s", CAMERA), ("9d", SERIAL), ("2h", CAMERA)]


def test_mending_one_card_of_a_show_leaves_the_other_as_it_was_read():
    keyer = RoundKeyer().key(HIDDEN)
    keyer.table.play(c.Show(keyer.table.state.bettor(2), ("Kh", "5s"), origins=(CAMERA, SERIAL)))
    keyer.key(". 5 2 1 0 6 =")
    assert dealt(keyer.table)[-2:] == [("Kh", CAMERA), ("6", KEYED)]
