import pytest

from tablemgr.cards import read_card
from tablemgr.errors import Refusal
from tablemgr.games.shoe import Shoe


def after(text, decks=1):
    shoe = Shoe(decks)
    for word in text.split():
        shoe = shoe.draw(read_card(word))
    return shoe


@pytest.mark.parametrize(
    ("drawn", "card"),
    [
        ("5h", "5h"),
        ("5 5c 5 5", "5d"),
        ("X " * 13 + "K Q J", "10"),
        ("K " * 4 + "Q " * 4 + "J " * 4 + "T " * 4, "X"),
        ("Xh Xh Kh Qh", "Jh"),
        ("? " * 52, "2"),
    ],
)
def test_a_card_that_the_pack_cannot_hold_is_refused(drawn, card):
    shoe = after(drawn)
    with pytest.raises(Refusal, match="last shuffle"):
        shoe.draw(read_card(card))
    assert after(f"{drawn} {card}", decks=2).left == 103 - len(drawn.split())


def test_a_shuffle_leaves_out_the_cards_on_the_table():
    shoe = after("5h 6h").shuffled([read_card("6h")])
    assert (shoe.number, shoe.drawn) == (2, {"6h": 1})
