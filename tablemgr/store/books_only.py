"""The games of books-only tables, where no card is keyed. Each is stored as `PREFIX` and its name."""

from tablemgr import games
from tablemgr.i18n import N_, _
from tablemgr.store import checks

PREFIX = "books:"
USUAL = {"roulette": N_("Roulette"), "baccarat": N_("Baccarat"), "blackjack": N_("Blackjack")}


def stored_game(name: str) -> str:
    """How a game is stored, from a key of `USUAL` or the house's own name for it."""
    name = checks.name(name)
    return PREFIX + (name.casefold() if name.casefold() in USUAL else name)


def game_name(stored: str) -> str:
    """Any shift's game as programs are given it, such as `roulette`."""
    return stored.removeprefix(PREFIX)


def game_title(stored: str) -> str:
    """Any shift's game as people are shown it, whether it is keyed or not."""
    name = game_name(stored)
    if name == stored:
        return _(games.game(name).title)
    return _(USUAL[name]) if name in USUAL else name
