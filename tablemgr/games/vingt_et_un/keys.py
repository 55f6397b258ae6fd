"""What the keys mean at each point of a round."""

from functools import partial

from tablemgr.cards import FACE_DOWN
from tablemgr.games import commands as c
from tablemgr.games import dialogue as d
from tablemgr.games.commands import DEALER, Script, Spot
from tablemgr.games.dialogue import Context, Dialogue, MenuItem
from tablemgr.games.prompt import ENTER, PLUS, SLASH, Prompt, PromptKey
from tablemgr.games.vingt_et_un import checks, show_keys, stake_keys
from tablemgr.games.vingt_et_un.round import VingtEtUnRound
from tablemgr.games.vingt_et_un.rules import ORDINARY
from tablemgr.games.vingt_et_un.view import clock_call
from tablemgr.games.vingt_et_un.words import hand_name, total_text
from tablemgr.i18n import N_, _

HELP = (
    (
        N_("Between rounds"),
        (
            (N_("3  Enter"), N_("Seats a player in seat 3. Seat 10 is 0.")),
            ("3  /", N_("The same, and asks for their name")),
            ("3", N_("A taken seat: name, leave, or take the deal")),
            (N_("Enter"), N_("Starts the round")),
        ),
    ),
    (
        N_("Cards and hands"),
        (
            ("1 … 9   0", N_("Ace to 9, and any ten-value card")),
            ("/", N_("A card face down; at a decision, splits")),
            (N_("Enter"), N_("In the deal: all the rest face down")),
            (N_("Enter"), N_("Stands, or goes on from a hand that has ended")),
            ("+", N_("Shows: the face-down cards, then Enter")),
            ("+  /", N_("Overdrawn, with no card keyed")),
            ("/", N_("At the show: the hand is thrown in unshown")),
            (".  2", N_("The dealer shows, as for a natural")),
        ),
    ),
    (
        N_("Stakes, in turn"),
        (
            (N_("2  Enter"), N_("Stakes 2. Enter alone repeats the last stake.")),
            ("/", N_("Everyone stakes as before")),
            ("2  +", N_("Stakes 2 on sympathy, or on red")),
            ("2  /", N_("Stakes 2 on antipathy, or on black")),
            ("+", N_("After the last stake: the dealer doubles")),
        ),
    ),
)


def keys(state: VingtEtUnRound, context: Context) -> Dialogue:
    if spot := state.unacknowledged:
        return _acknowledging(state, spot, context)
    if state.turn:
        return (_dealing if state.phase == "dealing" else _playing)(state, state.turn, context)
    if state.phase == "showing":
        return show_keys.showing(state, context)
    return (stake_keys.staking if state.phase == "staking" else stake_keys.seating)(state, context)


def card_detail(state: VingtEtUnRound) -> tuple[bool, bool]:
    """Whether the next card needs its exact rank, and its suit.

    Rank is asked of every card that may be split or matched, to keep the rhythm.
    """
    variation, spot = state.variation, state.turn
    may_split = variation is ORDINARY and spot is not None and spot != DEALER and state.hand(spot).size < 2
    return variation.turned or may_split, variation.play == "colours"


def _card_or_action(
    state: VingtEtUnRound, prompt: Prompt, meanings: dict[str, Dialogue], context: Context
) -> Dialogue:
    key = yield prompt
    if d.is_card(key):
        rank, suit = card_detail(state)
        return d.play(c.Deal((yield from d.finish_card(key, context, rank=rank, suit=suit))))
    if dialogue := meanings.get(key) or show_keys.show_for_tap(state, key, context):
        return (yield from dialogue)
    raise d.unexpected(prompt)


def _plays(*commands: c.AnyCommand) -> Dialogue:
    return d.at_once(d.play(*commands))


def _dealing(state: VingtEtUnRound, spot: Spot, context: Context) -> Dialogue:
    variation = state.variation
    if variation.play == "clock":
        text = _("Call {call}: the card turned").format(call=clock_call(state))
    elif variation.play == "company":
        texts = _("The dealer's card"), _("The company's card"), _("Turn cards until one is paired")
        text = texts[min(len(state.dealer.cards), 2)]
    else:
        text = _("{hand}: next card").format(hand=hand_name(state, spot, context.names))
    if not variation.drawing:
        hint = _("The card, then its suit") if variation.play == "colours" else ""
        return _card_or_action(state, Prompt(text, hint=hint, pad=d.CARD_PAD), {}, context)
    due = state.before_stakes or state.after_stakes
    meanings = {
        ENTER: _plays(*[c.Deal(FACE_DOWN)] * len(due)),
        PLUS: _plays(c.Double()),
        SLASH: _plays(c.Deal(FACE_DOWN)),
    }
    prompt = Prompt(
        text,
        hint=_("+ if the dealer doubles; Enter deals them all face down")
        if state.may_double
        else _("Enter deals them all face down"),
        pad=d.CARD_PAD,
        actions=(d.enter_button(_("All down")), PromptKey(PLUS, _("Double"), PLUS), d.face_down_button()),
    )
    return _card_or_action(state, prompt, meanings, context)


def _playing(state: VingtEtUnRound, spot: Spot, context: Context) -> Dialogue:
    hand = state.hand(spot)
    if hand.size < 2:
        text = _("{hand}: next card")
    elif hand.hidden:
        text = _("{hand}: a card, or Enter to stand")
    else:
        text = _("{hand} has {total}: a card, or Enter to stand")
    hint = _("+ then / if overdrawn") if hand.size > 2 else _("+ shows a natural; + then / if overdrawn")
    face_down = checks.may_be_face_down(state, spot)
    prompt = Prompt(
        text.format(hand=hand_name(state, spot, context.names), total=total_text(hand)),
        hint=hint if hand.hidden and not state.variation.blind else "",
        pad=d.CARD_PAD,
        actions=(
            d.enter_button(_("Stand")),
            PromptKey(PLUS, _("Show"), PLUS),
            d.face_down_button() if face_down else PromptKey(SLASH, _("Split"), SLASH),
        ),
    )
    meanings = {
        ENTER: _plays(c.Stand()),
        PLUS: show_keys.showing(state, context),
        SLASH: _plays(c.Deal(FACE_DOWN) if face_down else c.Split()),
    }
    return _card_or_action(state, prompt, meanings, context)


def _acknowledging(state: VingtEtUnRound, spot: Spot, context: Context) -> Dialogue:
    hand = state.hand(spot)
    if hand.natural:
        text = _("{hand} has a natural")
    else:
        text = _("{hand} is overdrawn at {total}") if hand.overdrawn else _("{hand} ends on {total}")
    text = text.format(hand=hand_name(state, spot, context.names), total=hand.total)
    actions = d.enter_button(_("Next")), PromptKey(PLUS, _("Show"), PLUS), PromptKey(SLASH, _("Split"), SLASH)
    asking = d.acknowledge(text, actions)
    key = yield next(asking)
    if key == PLUS:
        return (yield from show_keys.showing(state, context))
    return d.answer(asking, key)


def menu(state: VingtEtUnRound, context: Context) -> tuple[MenuItem, ...]:
    showing = partial(show_keys.showing, state, context)
    return (
        MenuItem("1", _("Show a hand"), showing, bool(show_keys.face_down_boxes(state))),
        MenuItem("2", _("The dealer shows"), partial(showing, DEALER.box), state.dealer.unshown),
    )


def mends(state: VingtEtUnRound, script: Script, context: Context) -> tuple[MenuItem, ...]:
    return (
        MenuItem(
            "1",
            _("Wrong stake, call or double"),
            partial(stake_keys.mend_stake, state, script, context),
            bool(state.stakes),
        ),
        MenuItem(
            "2",
            _("Wrong or missing show"),
            partial(show_keys.mend_show, state, script, context),
            any(isinstance(one, c.Show | c.ThrowIn) for one in script)
            or bool(show_keys.face_down_boxes(state)),
        ),
    )
