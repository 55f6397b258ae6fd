"""A round as one player may be given it: their own wagers, cases and payments, and nobody else's name."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from tablemgr.i18n import _
from tablemgr.store import events
from tablemgr.store.books import Books
from tablemgr.store.casebook import RoundHistory
from tablemgr.store.checks import folded

_WORD = re.compile(r"[^\W_]+")
# Shorter words in a name, such as initials and “de”, are common words too.
_SHORTEST_NAME = 3


def own_bettors(books: Books, history: RoundHistory, bettor: str) -> frozenset[str]:
    """The bettor, and any other in the round who is the same player."""
    players = books.players_behind([bettor, *history.places()])
    player = players.get(bettor)
    return frozenset({bettor, *(each for each, other in players.items() if other == player)})


def usual_reader(history: RoundHistory, box: int) -> str:
    """The bettor who raised the latest case, or else holds the box searched for. Empty if neither."""
    places = history.places()
    claimants = [case.bettor for case in reversed(history.cases) if case.bettor in places]
    holders = sorted((each for each in places if box and places[each][0] == box), key=places.__getitem__)
    return [*claimants, *holders, ""][0]


def own_history(history: RoundHistory, own: frozenset[str]) -> RoundHistory:
    """The history without the staff's notes, or other bettors' chips. Every ruling stays."""
    notes = events.Noted, events.CaseUpdated
    return replace(
        history,
        movements=[each for each in history.movements if each.bettor in own],
        activity=[entry for entry in history.activity if not isinstance(entry.event, notes)],
    )


def name_remover(books: Books, history: RoundHistory, bettor: str) -> Callable[[str], str]:
    """A function that takes the names of the staff, and of the shift's other players, out of typed text."""
    player = books.player_behind(bettor)
    others = [each for each in books.players_of(history.shift.id).values() if each != player]
    names = [*books.staff_names().values(), *(f"{each.name} {each.card}" for each in others)]
    words = {word for name in names for word in _WORD.findall(folded(name))}
    words -= set(_WORD.findall(folded(player.label if player else "")))
    # Scripts with no capitals have short names, and may put no space around them.
    uncased = {word for word in words if word.isalpha() and word == word.upper()}

    def is_name(word: str) -> bool:
        word = folded(word)
        return (word in words and len(word) >= _SHORTEST_NAME) or any(name in word for name in uncased)

    def without_names(text: str) -> str:
        gap = _("[name]")
        text = _WORD.sub(lambda found: gap if is_name(found[0]) else found[0], text)
        return re.sub(f"(?<={re.escape(gap)}) {re.escape(gap)}", "", text)

    return without_names
