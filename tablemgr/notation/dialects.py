"""Which dialect each game is written in."""

from importlib import import_module

from tablemgr.notation.dialect import Dialect

FORMAT = 1

# A game's name, and the module in this package whose DIALECT it is written in.
_MODULES = {"blackjack": "blackjack", "vingt-et-un": "vingt_et_un", "french": "vingt_et_un"}


def dialect_for(game: str) -> Dialect:
    dialect: Dialect = import_module(f"{__package__}.{_MODULES[game]}").DIALECT()
    return dialect
