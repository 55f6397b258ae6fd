"""The keys for showing face-down cards."""

from collections.abc import Container, Sequence
from itertools import chain

from msgspec.structs import replace

from tablemgr import cards
from tablemgr.cards import FACE_DOWN, TEN_VALUE, Card
from tablemgr.errors import Refusal
from tablemgr.games import commands as c
from tablemgr.games import dialogue as d
from tablemgr.games.commands import DEALER, Script
from tablemgr.games.dialogue import Asking, Context, Dialogue
from tablemgr.games.prompt import ENTER, PLUS, SLASH, Prompt, PromptKey
from tablemgr.games.vingt_et_un.checks import against_throw
from tablemgr.games.vingt_et_un.layout import SeatLayout
from tablemgr.games.vingt_et_un.rules import ORDINARY
from tablemgr.games.vingt_et_un.view import show_tap
from tablemgr.games.vingt_et_un.words import hand_name, who
from tablemgr.games.words import card_list
from tablemgr.i18n import _


def face_down_boxes(table: SeatLayout) -> list[int]:
    """The boxes with a face-down card: first the one that the table waits for, then the dealer's."""
    first = [table.turn.box] if table.turn else table.to_show[:1]
    return [box for box in dict.fromkeys([*first, DEALER.box, *table.hands]) if table.face_down(box)]


def show_for_tap(table: SeatLayout, key: str, context: Context) -> Dialogue | None:
    """The show that touching a face-down card begins."""
    boxes = [box for box in table.hands if key == show_tap(box) and table.face_down(box)]
    return showing(table, context, boxes[0]) if boxes else None


def showing(table: SeatLayout, context: Context, box: int | None = None) -> Dialogue:
    boxes = face_down_boxes(table)
    if not boxes:
        raise Refusal(_("No card is face down"), "show")
    box = boxes[0] if box is None else box
    while True:
        prompt = _prompt(table, box, dict.fromkeys(table.face_down(box), FACE_DOWN), context)
        throws = _throws(table, box)
        actions = (*prompt.actions, PromptKey(PLUS, _("Another hand"), PLUS))
        if throws:
            if all(throw.overdrawn for throw in throws):
                label, hint = _("Overdrawn"), _("The face-down cards, then Enter; or / if overdrawn")
            else:
                label, hint = _("Throw in"), _("The face-down cards, then Enter; or / to throw them in")
            prompt, actions = replace(prompt, hint=hint), (*actions, PromptKey(SLASH, label, SLASH))
        key = yield replace(prompt, actions=actions)
        if key == SLASH and throws:
            return d.play((yield from _ask_throw(table, throws, context)))
        if key == PLUS and len(boxes) > 1:
            box = boxes[(boxes.index(box) + 1) % len(boxes)]
        elif key in (taps := {show_tap(one): one for one in boxes}):
            box = taps[key]
        else:
            return d.play((yield from _ask_show(table, box, table.face_down(box), context, key)))


def _throws(table: SeatLayout, box: int) -> list[c.ThrowIn]:
    """The ways in which that person may now give up a hand. In their turn, it is the hand in turn."""
    spots = [spot for spot, _hand in table.each_hand() if spot.box == box]
    if table.turn in spots:
        spots = [spot for spot in spots if spot == table.turn]
    throws = (c.ThrowIn(spot, overdrawn) for spot in spots for overdrawn in (True, False))
    return [throw for throw in throws if not any(against_throw(table, throw))]


def _ask_throw(table: SeatLayout, throws: list[c.ThrowIn], context: Context) -> Asking[c.ThrowIn]:
    spots = list(dict.fromkeys(throw.spot for throw in throws))
    hands = [(str(spot.hand), hand_name(table, spot, context.names), spot) for spot in spots]
    spot = spots[0] if len(spots) == 1 else (yield from d.choose(_("Which hand is thrown in?"), hands))
    options = [
        (SLASH, _("Overdrawn: pays one stake"), throw)
        if throw.overdrawn
        else (PLUS, _("Stood, but cannot beat the dealer"), throw)
        for throw in throws
        if throw.spot == spot
    ]
    if len(options) == 1:
        return options[0][2]
    text = _("{hand} throws the cards in").format(hand=hand_name(table, spot, context.names))
    return (yield from d.choose(text, options, _("− to go back")))


def _by_hand(table: SeatLayout, box: int, places: Container[int]) -> list[list[int]]:
    """The places hand by hand, as a recorder reads them. After a split, that is not the order dealt."""
    hands = ([place for place in hand.places if place in places] for hand in table.hands[box])
    return [hand for hand in hands if hand]


def _prompt(table: SeatLayout, box: int, turned: dict[int, Card], context: Context) -> Prompt:
    done = FACE_DOWN not in turned.values()
    hands = [card_list(turned[place] for place in places) for places in _by_hand(table, box, turned)]
    hint = _("The face-down cards, hand by hand, then Enter") if len(hands) > 1 else ""
    return Prompt(
        _("{name} shows").format(name=who(table, box, context.names)),
        "  |  ".join(hands),
        _("Enter") if done else hint or _("The face-down cards, as dealt, then Enter"),
        pad=tuple(replace(button, enabled=not done) for button in d.CARD_PAD),
        actions=(d.enter_button(_("Show")),),
        about=(table.seating.seat_of(table.bettor(box)), 1),
    )


def _ask_show(
    table: SeatLayout, box: int, places: Sequence[int], context: Context, key: str = ""
) -> Asking[c.Show]:
    turned = dict.fromkeys(places, FACE_DOWN)
    for place in chain(*_by_hand(table, box, places)):
        prompt = _prompt(table, box, turned, context)
        key = key or (yield prompt)
        if not d.is_card(key):
            raise d.unexpected(prompt)
        turned[place], key = (yield from d.finish_card(key, context)), ""
    for place in _ranks_wanted(table, box, turned):
        turned[place] = yield from d.finish_card(d.key_of(TEN_VALUE), context, rank=True)
    if (yield _prompt(table, box, turned, context)) != ENTER:
        raise Refusal(_("Those are all the face-down cards: press Enter"), "key")
    return c.Show(table.bettor(box), tuple(turned.values()))


def _ranks_wanted(table: SeatLayout, box: int, turned: dict[int, Card]) -> list[int]:
    """The ten-value cards that were split, or that still may be."""
    pairs = [decision.places for decision in table.decisions if decision.kind == "split"]
    if table.variation is ORDINARY and box != DEALER.box and table.phase not in ("showing", "complete"):
        pairs += [hand.places for hand in table.hands[box] if len(hand.places) <= 2 and not hand.ended]
    tens = {
        place
        for pair in pairs
        if all(cards.value(turned.get(one, table.pack.dealt[one])) == 10 for one in pair)
        for place in pair
    }
    lying = chain(*_by_hand(table, box, turned))
    return [place for place in lying if place in tens and turned[place] == TEN_VALUE]


def mend_show(table: SeatLayout, script: Script, context: Context) -> Dialogue:
    """Mends a show, or adds one that the settlement did not wait for, such as the dealer's natural."""
    options: list[tuple[str, tuple[int, int, list[int]]]] = []
    taken = dict.fromkeys(table.hands, 0)
    for index, command in enumerate(script):
        if isinstance(command, c.Show):
            box = table.box_of(command.bettor)
            shown = sorted(
                place for hand in table.hands[box] for place in hand.places if place in table.shown
            )
            places = shown[taken[box] : taken[box] + len(command.cards)]
            taken[box] += len(places)
            options.append(
                (f"{who(table, box, context.names)}:  {card_list(command.cards)}", (index, box, places))
            )
        elif isinstance(command, c.ThrowIn):
            box, label = command.spot.box, hand_name(table, command.spot, context.names)
            down = [
                place for place in table.hand(command.spot).places if table.pack.dealt[place] == FACE_DOWN
            ]
            if down:
                options.append((f"{label}:  {_('Thrown in')}", (index, box, down)))
    for box in face_down_boxes(table):
        label = _("{name}: not shown").format(name=who(table, box, context.names))
        options.append((label, (len(script), box, table.face_down(box))))
    index, box, places = yield from d.choose_from(_("Mend: whose show?"), options)
    show = yield from _ask_show(table, box, places, context)
    if index == len(script):
        return d.Mend(index, 0, (show,))
    return d.Mend(index, 1, (_keeping_read_cards(show, script[index]),))


def _keeping_read_cards(show: c.Show, old: c.AnyCommand) -> c.Show:
    """The mended show, in which a read card that was keyed again alike stays as it was read."""
    kept = [
        (card, origin) if origin.source != "keypad" and cards.could_be(keyed, card) else (keyed, c.KEYED)
        for keyed, (card, origin) in zip(show.cards, c.cards_of(old), strict=False)
    ]
    if all(origin == c.KEYED for _card, origin in kept):
        return show
    shown, origins = zip(*kept, strict=True)
    return replace(show, cards=shown, origins=origins)
