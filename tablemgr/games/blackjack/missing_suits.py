"""Asks for the ranks and suits that a side bet needs, when a mend adds it after its cards were keyed."""

from msgspec.structs import replace

from tablemgr.cards import Card, is_exact, label
from tablemgr.games import commands as c
from tablemgr.games import dialogue as d
from tablemgr.games.base import with_waivers
from tablemgr.games.blackjack.round import BlackjackRound
from tablemgr.games.blackjack.words import hand_name
from tablemgr.games.commands import Script
from tablemgr.games.dialogue import Asking, Mend
from tablemgr.games.state import Opening


def with_exact_cards(mend: Mend, opening: Opening, script: Script) -> Asking[Mend]:
    table = BlackjackRound.open(opening)
    for command in script[: mend.index]:
        table = table.apply(command)
    for command in mend.commands:
        # A stake over its cap is refused when the mend is made, and may then be recorded anyway.
        table = table.apply(with_waivers(table, command)[0])
    exact: list[tuple[int, Card]] = []
    for index, command in enumerate(script[mend.index :], mend.index):
        if isinstance(command, c.Deal | c.DealTo) and not is_exact(command.card):
            spot = command.spot if isinstance(command, c.DealTo) else table.turn
            if spot and table.suit_needed_by(spot):
                whose = f"{hand_name(table, spot)}, {label(command.card)}"
                card = yield from d.complete_card(command.card, rank=True, suit=True, whose=whose)
                exact.append((index, card))
                command = replace(command, card=card)
        table = table.apply(command)
    return replace(mend, exact_cards=tuple(exact))
