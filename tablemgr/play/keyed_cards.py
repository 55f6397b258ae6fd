"""The cards that a round's script took from the shoe."""

from typing import NamedTuple

from tablemgr import cards
from tablemgr.cards import Card
from tablemgr.games import commands as c
from tablemgr.games.commands import Script

_TAKES_EXPOSED = c.Deal, c.DealTo, c.Burn


class KeyedCard(NamedTuple):
    card: Card
    round: int = 0
    shown_late: bool = False
    """It was dealt face down and turned over where it lay, so the camera need not have seen it then."""


def keyed_cards(script: Script, number: int = 0) -> list[KeyedCard]:
    """The cards of round `number` in the order keyed. An exposed card counts once, when it was exposed."""
    found: list[KeyedCard] = []
    exposed = None
    for command in script:
        for card, _origin in c.cards_of(command):
            if (
                exposed
                and isinstance(command, _TAKES_EXPOSED)
                and cards.value(card) in (0, cards.value(exposed))
            ):
                exposed = None
            else:
                found.append(KeyedCard(card, number, isinstance(command, c.Show)))
        if isinstance(command, c.Expose):
            exposed = command.card
    return found
