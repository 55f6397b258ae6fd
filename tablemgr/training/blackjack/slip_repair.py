"""The one instruction for putting a slip right, which the panel, the prompt and the felt all give."""

from msgspec.structs import replace

from tablemgr import cards
from tablemgr.games import commands as c
from tablemgr.games.blackjack.round import BlackjackRound
from tablemgr.games.blackjack.words import hand_name
from tablemgr.games.commands import DEALER, Script, Spot
from tablemgr.games.prompt import DOT, UNDO
from tablemgr.games.view import FeltView, HandView
from tablemgr.i18n import _
from tablemgr.play.menus import WRONG_CARD, box_key
from tablemgr.records import Record
from tablemgr.training.blackjack import cues


class Repair(Record, frozen=True):
    instruction: str
    keys: tuple[str, ...]
    spot: Spot | None
    """The hand that is wrong."""


def by_undo(keyed: Script) -> Repair:
    last = keyed[-1] if keyed else None
    box = getattr(last, "box", None)
    return Repair(_("Undo the last entry: press −"), (UNDO,), Spot(box) if box else last.at if last else None)


def wrong_card(keyed: Script, script: Script) -> int | None:
    """The index of the first wrong card, if nothing but cards is wrong."""
    if len(keyed) > len(script) or any(type(a) is not type(b) for a, b in zip(keyed, script, strict=False)):
        return None
    for index, (made, right) in enumerate(zip(keyed, script, strict=False)):
        if (
            isinstance(made, c.Deal)
            and isinstance(right, c.Deal)
            and cards.value(made.card) != cards.value(right.card)
        ):
            return index
    return None


def by_mend(keyed: Script, index: int, right: c.Deal, before: BlackjackRound, suits: bool) -> Repair:
    """Mends the card at `index`, which was dealt in the state `before`."""
    spot = before.turn or DEALER
    number = sum(
        isinstance(one, c.Deal) and bool(one.at and one.at.box == spot.box) for one in keyed[: index + 1]
    )
    keys = (DOT, *WRONG_CARD, box_key(spot.box), str(number), *cues.keys_for(right, before, suits))
    text = _("{hand}: mend the wrong card. Touch it, or press {keys}")
    return Repair(
        text.format(hand=hand_name(before, spot), keys="\N{NO-BREAK SPACE}".join(keys[:3])), keys, spot
    )


def lit_at(felt: FeltView, spot: Spot | None) -> FeltView:
    """The felt with that hand lit, and no place marked for a next card."""

    def hands(views: tuple[HandView, ...], box: int) -> tuple[HandView, ...]:
        return tuple(
            replace(
                view,
                takes_card=False,
                tone="active" if spot == Spot(box, n) else "plain" if view.tone == "active" else view.tone,
            )
            for n, view in enumerate(views, 1)
        )

    boxes = tuple(
        replace(box, active=spot is not None and spot.box == box.number, hands=hands(box.hands, box.number))
        for box in felt.boxes
    )
    return replace(felt, boxes=boxes, centre=hands(felt.centre, DEALER.box))
