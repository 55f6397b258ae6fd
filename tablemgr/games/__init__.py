"""The games' rules: pure, with no clock and no I/O but reading their presets."""

from functools import cache
from importlib import import_module
from typing import Any

from tablemgr.errors import Unreadable
from tablemgr.games.base import Game
from tablemgr.i18n import _
from tablemgr.money import quoted

# A game's name, and the module under this package whose GAME it is.
_MODULES = {"blackjack": "blackjack.game", "vingt-et-un": "vingt_et_un.game", "french": "vingt_et_un.french"}
GAME_NAMES = tuple(_MODULES)


@cache
def game(name: str) -> Game[Any]:
    if name not in _MODULES:
        raise Unreadable(
            _("There is no game called {name}: choose from {names}").format(
                name=quoted(name), names=", ".join(GAME_NAMES)
            )
        )
    found: Game[Any] = import_module(f"{__name__}.{_MODULES[name]}").GAME
    return found
