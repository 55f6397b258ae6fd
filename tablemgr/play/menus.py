"""The menu items that every game has: burn, new shoe, mend and void."""

from collections.abc import Callable
from functools import partial
from itertools import takewhile

from msgspec.structs import replace

from tablemgr import cards
from tablemgr.cards import Card
from tablemgr.errors import Refusal
from tablemgr.games import commands as c
from tablemgr.games import dialogue as d
from tablemgr.games.commands import DEALER, Spot
from tablemgr.games.dialogue import Asking, Context, Dialogue, Mend, MenuItem
from tablemgr.games.prompt import ENTER, PLUS, Prompt
from tablemgr.games.taps import tapped_card
from tablemgr.games.words import card_list
from tablemgr.i18n import _, labelled, pgettext
from tablemgr.money import figure
from tablemgr.play.keyed_round import KeyedRound, replay
from tablemgr.play.mending import is_due_card, rereading
from tablemgr.play.missing_suits import with_exact_cards
from tablemgr.play.requests import Intervene
from tablemgr.play.table import Table

BURN, MEND = "3", "5"
WRONG_CARD = (MEND, "3")
"""The menu's keys that lead to mending a card, which is where touching a card goes."""
LEFT_OUT, WRONG_DECISION = "4", "6"

_HAND_KEYS = (c.Deal, c.Stand, c.Acknowledge, c.Double, c.Split, c.Surrender, c.Decline, c.DoubleFor)


def common_items(table: Table, context: Context) -> list[MenuItem]:
    keyed = table.mendable
    voidable = keyed is not None and not keyed.step.result.void
    new_shoe, question, answer = table.game.shuffle_words(table.state)
    void = d.Request(Intervene((c.Void(),)))
    return [
        MenuItem(BURN, _("Burn a card"), partial(_burn, context)),
        MenuItem("4", new_shoe, lambda: d.confirm(question, answer, d.play(c.Shuffle()))),
        MenuItem(MEND, pgettext("verb", "Mend"), partial(_mend, table, context), keyed is not None),
        MenuItem("8", _("Void the round"), lambda: confirm_void(table.shown.number, void), voidable),
    ]


def confirm_void(number: int, value: d.T) -> Asking[d.T]:
    return d.confirm(_("Void round {number}?").format(number=number), _("Yes, return every stake"), value)


def _burn(context: Context) -> Dialogue:
    prompt = Prompt(
        _("Burn: which card?"),
        hint=_("Enter if nobody saw it"),
        pad=d.CARD_PAD,
        actions=(d.enter_button(_("Unseen")),),
    )
    key = yield prompt
    if key != ENTER and not d.is_card(key):
        raise d.unexpected(prompt)
    return d.play(c.Burn(cards.FACE_DOWN if key == ENTER else (yield from d.finish_card(key, context))))


def _mend(table: Table, context: Context) -> Dialogue:
    keyed = table.shown
    stakes = table.game.mends(keyed.state, keyed.script, context)
    if keyed is not table.keyed and any(isinstance(command, c.Start) for command in table.keyed.script):
        stakes = tuple(replace(item, dialogue=partial(_refuse_ambiguous_stake, table)) for item in stakes)
    items = [
        *stakes,
        MenuItem(WRONG_CARD[1], _("Wrong card"), partial(_wrong_card, keyed, context)),
        MenuItem(LEFT_OUT, _("A card or Enter was left out"), partial(_missed_key, keyed, context)),
        MenuItem("5", _("One key too many"), partial(_extra_key, keyed)),
        MenuItem(WRONG_DECISION, _("Wrong decision"), partial(_wrong_decision, keyed)),
    ]
    if reread := rereading(keyed.step):
        items.append(
            MenuItem("7", _("The Enters were for the dealer's real card"), partial(d.at_once, reread))
        )
    action = yield from d.menu(_("Mend round {number}").format(number=keyed.number), items)
    return (yield from with_exact_cards(action, keyed))


def _refuse_ambiguous_stake(table: Table) -> Dialogue:
    """Refuses a stake's mend before the new round's first card: it would rewrite the round already paid."""
    message = _("Round {new} has no card yet. To change its bets or mend round {old}, go back and undo Deal")
    raise Refusal(message.format(new=table.number, old=table.shown.number), "mend")


def _wrong_card(keyed: KeyedRound, context: Context) -> Dialogue:
    index = yield from _ask_entry(
        keyed, (c.Deal,), _("Which card is wrong?"), _key_label, context.confirms_touch
    )
    old = keyed.script[index]
    assert isinstance(old, c.Deal)
    held = (hand.cards for hand in keyed.step.result.hands if old.at and hand.box == old.at.box)
    if old.card == cards.FACE_DOWN and not any(cards.FACE_DOWN in each for each in held):
        raise Refusal(_("That card was dealt face down and then shown: go back, and mend the show"), "mend")
    text = _("In place of {card}: the right card").format(card=cards.label(old.card))
    card = yield from _ask_card(keyed, index, Prompt(text), context)
    assert card is not None
    return Mend(index, 1, (old if card == old.card else replace(old, card=card, origins=()),))


def _missed_key(keyed: KeyedRound, context: Context) -> Dialogue:
    index = yield from _ask_entry(
        keyed,
        _HAND_KEYS,
        _("Where does it belong?"),
        lambda key: _("Before {key}").format(key=_key_label(key)),
    )
    prompt = Prompt(_("The card that was left out, or Enter"), actions=(d.enter_button(_("Stand")),))
    card = yield from _ask_card(keyed, index, prompt, context)
    return Mend(index, 0, (c.Deal(card) if card else c.Stand(),), reroute=True)


def _extra_key(keyed: KeyedRound) -> Dialogue:
    index = yield from _ask_entry(keyed, _HAND_KEYS, _("Which key was too many?"), _key_label)
    # A stray card or Enter pushed every later key along; a stray decision did not.
    return Mend(index, 1, (), reroute=not isinstance(keyed.script[index], c.Decline | c.DoubleFor))


def _wrong_decision(keyed: KeyedRound) -> Dialogue:
    """Takes the box back to that point, to be keyed again. The other hands keep their cards."""
    state, decisions = keyed.game.open(keyed.opening), {}
    for index, command in enumerate(keyed.script):
        if command.at and not isinstance(command, c.Acknowledge) and not is_due_card(state):
            decisions[index] = card_list(state.result().hand(command.at).cards)
        state = state.apply(command)
    if not decisions:
        raise Refusal(_("No hand has had a decision in this round"), "mend")
    boxes = {index: at.box for index in decisions if (at := keyed.script[index].at)}
    options = [(box_key(box), keyed.game.spot_name(Spot(box)), box) for box in dict.fromkeys(boxes.values())]
    box = yield from d.choose(_("Whose decision?"), options)
    choices = [
        (labelled(decisions[i], _decision_label(keyed.script[i])), i) for i in decisions if boxes[i] == box
    ]
    index = choices[0][1] if len(choices) == 1 else (yield from d.choose_from(_("Which decision?"), choices))
    own = takewhile(lambda command: command.at is not None and command.at.box == box, keyed.script[index:])
    return Mend(index, len(list(own)), ())


def _decision_label(command: c.AnyCommand) -> str:
    labels: dict[type, str] = {c.Deal: _("Hit"), c.Stand: _("Stand")}
    return labels.get(type(command)) or _key_label(command)


def box_key(box: int) -> str:
    return str(box) if box < 10 else PLUS


def _ask_card(keyed: KeyedRound, index: int, prompt: Prompt, context: Context) -> Asking[Card | None]:
    """A card as it could have been keyed at that point of the script. None for the prompt's own action."""
    state = replay(keyed.opening, keyed.script[:index])
    down = (d.face_down_button(),) if keyed.game.may_be_face_down(state) else ()
    key = yield replace(prompt, pad=d.CARD_PAD, actions=(*prompt.actions, *down))
    if any(key == button.key for button in down):
        return cards.FACE_DOWN
    if any(key == button.key for button in prompt.actions):
        return None
    if not d.is_card(key):
        raise d.unexpected(prompt)
    rank, suit = keyed.game.card_detail(state)
    return (yield from d.finish_card(key, context, rank=rank, suit=suit))


def _key_label(command: c.AnyCommand) -> str:
    if isinstance(command, c.Deal):
        return _("Face down") if command.card == cards.FACE_DOWN else cards.label(command.card)
    if isinstance(command, c.Decline):
        return _("Position {position} declines").format(position=command.position)
    if isinstance(command, c.DoubleFor):
        text = _("Position {position} doubles for {amount}")
        return text.format(position=command.position, amount=figure(command.amount))
    labels: dict[type, str] = {c.Double: _("Double"), c.Split: _("Split"), c.Surrender: _("Surrender")}
    return labels.get(type(command), _("Enter"))


def _ask_entry(
    keyed: KeyedRound,
    kinds: tuple[type, ...],
    text: str,
    label: Callable[[c.AnyCommand], str],
    confirms_touch: bool = False,
) -> Asking[int]:
    """The index of one of the round's commands, by its box and then in the order keyed, or by touch."""
    boxes: dict[int, list[int]] = {}
    for index, command in enumerate(keyed.script):
        if command.at and isinstance(command, kinds):
            boxes.setdefault(command.at.box, []).append(index)
    hands, name = keyed.step.result.hands, keyed.game.spot_name
    options = [
        (
            box_key(box),
            f"{name(Spot(box))}:  {' | '.join(card_list(h.cards) for h in hands if h.box == box)}",
            box,
        )
        for box in sorted(boxes, key=lambda box: (box == DEALER.box, box))
    ]
    asking = d.choose(_("Mend: which hand?"), options)
    key = yield next(asking)
    if tap := tapped_card(key):
        index = _tapped_entry(keyed, *tap)
        if confirms_touch:
            yield from d.confirm(text, label(keyed.script[index]), None)
        return index
    box = d.answer(asking, key)
    return (yield from d.choose_from(text, [(label(keyed.script[index]), index) for index in boxes[box]]))


def _tapped_entry(keyed: KeyedRound, spot: Spot, position: int) -> int:
    """The index of the command that dealt the touched card, which may have moved in a split."""
    dealt: dict[int, list[list[int]]] = {}
    for index, command in enumerate(keyed.script):
        at = command.spot if isinstance(command, c.DealTo) else command.at
        if at is None:
            continue
        hands = dealt.setdefault(at.box, [[]])
        hands.extend([] for _hand in range(at.hand - len(hands)))
        if isinstance(command, c.Deal | c.DealTo):
            hands[at.hand - 1].append(index)
        elif isinstance(command, c.Split):
            hands[at.hand - 1 : at.hand] = [[entry] for entry in hands[at.hand - 1]]
    for entries in dealt.get(spot.box, [])[spot.hand - 1 : spot.hand]:
        if position < len(entries) and isinstance(keyed.script[entries[position]], c.Deal):
            return entries[position]
    raise Refusal(_("That card cannot be mended: undo back to it"), "mend")
