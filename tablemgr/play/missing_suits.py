"""Asks for the ranks and suits that a mend needs, so that it need not drop the cards keyed without them.

A mend may add a side bet after its cards were keyed, or move a card to a hand that has one.
"""

from msgspec.structs import replace

from tablemgr.cards import label
from tablemgr.errors import Refusal
from tablemgr.games import dialogue as d
from tablemgr.games.base import with_waivers
from tablemgr.games.dialogue import Action, Dialogue, Mend
from tablemgr.play.keyed_round import KeyedRound, replay
from tablemgr.play.mending import CardLackingSuit, Reread, mended


def with_exact_cards(action: Action, keyed: KeyedRound) -> Dialogue:
    while isinstance(action, Mend) and not isinstance(action, Reread):
        if (lacking := _first_lacking(action, keyed)) is None:
            break
        whose = f"{keyed.game.spot_name(lacking.spot)}, {label(lacking.card)}"
        card = yield from d.complete_card(lacking.card, rank=True, suit=True, whose=whose)
        action = replace(action, exact_cards=(*action.exact_cards, (lacking.later, card)))
    return action


def _first_lacking(mend: Mend, keyed: KeyedRound) -> CardLackingSuit | None:
    try:
        state, commands = replay(keyed.opening, keyed.script[: mend.index]), []
        for command in mend.commands:
            # A stake over its cap is refused when the mend is made, and may then be recorded anyway.
            waived, state = with_waivers(state, command)
            commands.append(waived)
        trial = replace(mend, commands=tuple(commands))
        return mended(keyed.opening, keyed.script, trial, keyed.step.held).lacks_suit
    except Refusal:
        return None
