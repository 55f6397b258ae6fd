"""The player's advantage in a shoe that is partly dealt, as a share of the stake.

A shoe is a row of ten numbers: how many cards of each value are left, aces first.
"""

from functools import lru_cache

import numpy as np

from tablemgr.cards import Card
from tablemgr.games.blackjack.rules import Rules
from tablemgr.odds import hands, odds_of
from tablemgr.odds.cache import remembered_analysis
from tablemgr.odds.edges import as_played
from tablemgr.odds.hands import Floats, Ints
from tablemgr.odds.removal import slopes

_RANKS = tuple(map(Card, ("A", *map(str, range(2, 11)))))
_FULL = hands.next_card(hands.full_shoe(1))


def of_main_bet(rules: Rules, shoes: Ints) -> Floats:
    """The exact figure for a full shoe, moved in proportion to each card's excess."""
    advantage: Floats = hands.next_card(shoes) @ main_tags(rules)
    return advantage - odds_of(rules, remembered_analysis).house_edge


def main_tags(rules: Rules) -> Floats:
    """The best count for these rules: what each card is worth to the player while it is in the shoe."""
    return slopes(as_played(rules))


def countable(rules: Rules) -> list[str]:
    """The side bets on offer that the values of a box's two cards decide."""
    return [side.name for side in rules.offered if side.kind.cards == "box" and not side.kind.needs_suits]


def of_side_bet(rules: Rules, name: str, shoes: Ints) -> Floats:
    """Exact, and 0 where the bet is not offered."""
    if name not in countable(rules):
        return np.zeros(len(shoes))
    returns, cards = _returns(rules, name), shoes.sum(axis=1)
    deals = np.einsum("sa,ab,sb->s", shoes, returns, shoes) - shoes @ returns.diagonal()
    advantage: Floats = deals / np.maximum(cards * (cards - 1), 1) - 1
    return advantage


def side_tags(rules: Rules, name: str) -> Floats:
    by_card: Floats = 2 * _returns(rules, name) @ _FULL
    return by_card - by_card @ _FULL


@lru_cache(maxsize=16)
def _returns(rules: Rules, name: str) -> Floats:
    """What comes back from a stake of 1, by the box's two cards."""
    side = rules.side_bet(name)
    return np.array([[1 + side.result((one, other)) for other in _RANKS] for one in _RANKS])
