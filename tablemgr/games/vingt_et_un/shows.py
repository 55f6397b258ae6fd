"""Turning face-down cards, and what they may prove impossible."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from msgspec.structs import replace

from tablemgr import cards
from tablemgr.cards import FACE_DOWN
from tablemgr.errors import Refusal
from tablemgr.games.commands import DEALER, Show
from tablemgr.games.flow import CONTRADICTION
from tablemgr.games.shoe import SHOE_RULE
from tablemgr.games.vingt_et_un.checks import against_pair
from tablemgr.games.vingt_et_un.layout import SeatLayout
from tablemgr.games.vingt_et_un.words import who
from tablemgr.games.words import card_list
from tablemgr.i18n import _, ngettext

L = TypeVar("L", bound=SeatLayout)


def show(table: L, command: Show) -> L:
    box = table.box_of(command.bettor)
    places = _places(table, box, command)
    waived = CONTRADICTION in command.waive
    pack = table.pack
    try:
        for place, card in zip(places, command.cards, strict=True):
            pack = pack.turn(place, card, (SHOE_RULE,) if waived else ())
    except Refusal as refusal:
        raise _contradiction(str(refusal)) from refusal
    turned = (replace(hand, cards=tuple(pack.dealt[p] for p in hand.places)) for hand in table.hands[box])
    # The Enter that ends a show also ends a hand that it proves finished.
    hands = tuple(replace(hand, acknowledged=hand.acknowledged or table.is_over(hand)) for hand in turned)
    table = replace(table, pack=pack, hands={**table.hands, box: hands}, shown=table.shown.union(places))
    if not waived and (cause := next(_impossible(table, box, places), "")):
        raise _contradiction(cause)
    return table


def _places(table: SeatLayout, box: int, command: Show) -> list[int]:
    places, name = table.face_down(box), who(table, box)
    if not places:
        raise Refusal(_("{name} has no face-down card to show").format(name=name), "show")
    if len(places) != len(command.cards):
        message = ngettext(
            "{name} has {count} face-down card to show, not {given}",
            "{name} has {count} face-down cards to show, not {given}",
            len(places),
        )
        raise Refusal(message.format(name=name, count=len(places), given=len(command.cards)), "show")
    if FACE_DOWN in command.cards:
        raise Refusal(_("A show names every card"), "show")
    return places


def _contradiction(cause: str) -> Refusal:
    message = _("The show contradicts the play. {cause}").format(cause=cause)
    return Refusal(message, CONTRADICTION, waivable=True)


def _impossible(table: SeatLayout, box: int, places: Sequence[int]) -> Iterator[str]:
    if table.variation.blind:
        return
    for decision in table.decisions:
        if set(decision.places).isdisjoint(places):
            continue
        held = [table.pack.dealt[place] for place in decision.places]
        if FACE_DOWN in held:  # the other half of the split was thrown in
            continue
        if decision.kind == "split":
            yield from map(str, against_pair(*held))
        elif (total := cards.count(held, table.variation.start)[0]) >= 21:
            message = (
                _("{name} drew to {cards}, which was already 21")
                if total == 21
                else _("{name} drew to {cards}, which was already overdrawn at {total}")
            )
            drawn_to = card_list(held)
            if table.variation.start:
                drawn_to = _("the imaginary ten and {cards}").format(cards=drawn_to)
            yield message.format(name=who(table, box), cards=drawn_to, total=total)
    if box == DEALER.box and table.dealer.natural and table.decisions:
        first = table.decisions[0]
        message = (
            _("The dealer's natural would have ended the round before {name} drew")
            if first.kind == "draw"
            else _("The dealer's natural would have ended the round before {name} split")
        )
        yield message.format(name=who(table, first.box))
