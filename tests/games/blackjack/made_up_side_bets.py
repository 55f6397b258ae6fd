"""Two made-up side bets: a pytest plugin for `with_made_up_side_bets.py`.

As a plugin, it puts them in the list before anything reads that, as real ones would be.
"""

from fractions import Fraction
from math import comb

from tablemgr import cards
from tablemgr.games.settings import Setting
from tablemgr.games.side_bets import SIDE_BETS, SideBetKind, Win


def all_red(held):
    return all(map(cards.is_red, held))


def all_hearts(held):
    return all(cards.suit(card) == "h" for card in held)


def three_from(in_pack, rules):
    return Fraction(comb(in_pack * rules.decks, 3), comb(52 * rules.decks, 3))


SIDE_BETS["reds"] = SideBetKind(
    name="reds",
    title="Reds",
    sign="♥",
    pays=Setting("reds_pays", "Reds pays", "ratio", "none", {"none": "No Reds"}, ratios=2),
    cap=Setting("reds_cap", "Reds cap", "number", "3"),
    wins=(
        Win(
            "reds-won",
            all_red,
            lambda rules: three_from(26, rules) - three_from(13, rules),
            "Three red cards pay {ratio}: {stake} pays {net}.",
        ),
        Win("reds-hearts", all_hearts, lambda rules: three_from(13, rules), "Hearts pay {ratio}: {net}."),
    ),
    loss="A card is black: {stake} is lost.",
    rule_card=("Reds pays {ratio}.",),
    search_label="Reds win",
    cards="box-and-upcard",
    needs_suits=True,
)
SIDE_BETS["bank"] = SideBetKind(
    name="bank",
    title="Bank",
    sign="♣",
    pays=Setting("bank_pays", "Bank pays", "ratio", "none", {"none": "No Bank"}),
    cap=Setting("bank_cap", "Bank cap", "number", "2"),
    wins=(Win("bank-won", cards.is_blackjack, lambda rules: rules.blackjack_chance(), "It pays {net}."),),
    loss="The dealer has no blackjack: {stake} is lost.",
    rule_card=("Bank pays {ratio}.",),
    search_label="Bank win",
    cards="dealer",
)
