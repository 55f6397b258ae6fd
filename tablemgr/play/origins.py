"""Marks the cards of an entry with where they came from."""

from collections.abc import Iterable
from operator import eq
from typing import Any, TypeVar

from msgspec.structs import replace

from tablemgr import cards
from tablemgr.cards import Card
from tablemgr.games import commands as c
from tablemgr.games.commands import AnyCommand, Origin
from tablemgr.games.dialogue import Request
from tablemgr.games.read_keys import card_read

T = TypeVar("T")


def with_origins(action: T, line: Iterable[str]) -> T:
    """The action that a line of keys gave, with the origin of each card that was read."""
    read = [found for key in line if (found := card_read(key))]
    marked: T = _marked(action, read) if read else action
    return marked


def _marked(action: Any, read: list[tuple[Card, Origin]]) -> Any:
    if isinstance(action, Request):
        return replace(action, what=_marked(action.what, read))
    if hasattr(action, "action"):  # a remedy that has still to be approved
        return replace(action, action=_marked(action.action, read))
    return replace(action, commands=tuple(_marked_command(each, read) for each in action.commands))


def _marked_command(command: AnyCommand, read: list[tuple[Card, Origin]]) -> AnyCommand:
    """Pairs them by the cards themselves, as a show stores its cards in another order than it asks."""
    named = dict(enumerate(card for card, _origin in c.cards_of(command)))
    origins: dict[int, Origin] = {}
    # A card that came without its suit or rank may have been given them since.
    for fits in (eq, cards.could_be):
        for card, origin in read:
            place = next((at for at in named if at not in origins and fits(card, named[at])), None)
            if place is not None and origin not in origins.values():
                origins[place] = origin
    return replace(command, origins=tuple(origins.get(at, c.KEYED) for at in named)) if origins else command
