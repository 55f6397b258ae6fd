"""Even money against a ten-value card. It is a button, so a round without it needs no extra key."""

from msgspec.structs import replace

from tablemgr.errors import Refusal
from tablemgr.games import commands as c
from tablemgr.games import dialogue as d
from tablemgr.games.blackjack.layout import Layout, Place
from tablemgr.games.blackjack.words import bettor_options, place_name
from tablemgr.games.commands import Script, Spot
from tablemgr.games.dialogue import Asking, Context, Dialogue
from tablemgr.games.prompt import ENTER, Prompt, PromptKey
from tablemgr.games.state import StandingBet
from tablemgr.games.taps import tapped_bettor
from tablemgr.games.words import spot_name
from tablemgr.i18n import _, pgettext

MENU_KEY = "1"
_BUTTON = "even-money"


def offered_beside(usual: Dialogue, state: Layout, context: Context) -> Dialogue:
    """The usual keys, with a button for even money on their first prompt."""
    prompt = next(usual)
    button = PromptKey(_BUTTON, _("Even money"), f". {MENU_KEY}")
    key = yield replace(prompt, actions=(*prompt.actions, button))
    if key == _BUTTON:
        return (yield from taking(state, context))
    touched = tapped_bettor(key)
    if touched and state.bets.get(touched) in state.unpaid_blackjacks():
        return d.play((yield from confirming(state, touched, context)))
    try:
        while True:
            key = yield usual.send(key)
    except StopIteration as end:
        action: d.Action = end.value
        return action


def confirming(state: Layout, place: Place, context: Context) -> Asking[c.EvenMoney]:
    prompt = Prompt(
        _("{place}: even money").format(place=place_name(state, *place, context.names)),
        hint=_("Enter takes it"),
        actions=(d.enter_button(pgettext("accept even money", "Take")),),
        about=place,
    )
    if (yield prompt) != ENTER:
        raise d.unexpected(prompt)
    return c.EvenMoney(*place)


def taking(state: Layout, context: Context) -> Dialogue:
    bet = yield from _ask_bet(_("Even money: which box?"), state.unpaid_blackjacks(), state, context)
    return d.play(c.EvenMoney(bet.box, bet.position))


def mending(state: Layout, script: Script, context: Context) -> Dialogue:
    """Takes back the bettor's even money, or gives it to one who had none."""
    bets = [bet for bet in state.bets.values() if state.hands[bet.box][0].blackjack]
    if not bets:
        raise Refusal(_("Even money is only for a blackjack"), "even_money")
    bet = yield from _ask_bet(_("Mend even money: which box?"), bets, state, context)
    command = c.EvenMoney(bet.box, bet.position)
    if command in script:
        return d.Mend(script.index(command), 1, ())
    dealt = [index for index, each in enumerate(script) if isinstance(each, c.Deal | c.DealTo)]
    opening_cards = 1 + sum(
        min(2, len(hands[0].split_from or hands[0].cards)) for hands in state.hands.values()
    )
    return d.Mend(dealt[opening_cards - 1] + 1, 0, (command,))


def _ask_bet(text: str, bets: list[StandingBet], state: Layout, context: Context) -> Asking[StandingBet]:
    """One of these bets: by its box and, where that is shared, its position; or by touch."""
    boxes = {bet.box: place_name(state, bet.box, bet.position, context.names) for bet in bets}
    shared = {box for box in boxes if len(state.bets_on(box)) > 1}
    options = [
        (str(box), spot_name(Spot(box)) if box in shared else name, box) for box, name in boxes.items()
    ]
    box, position = yield from d.choose_box(text, options)
    own = [bet for bet in bets if bet.box == box and position in (0, bet.position)]
    if not own:
        raise d.unexpected(Prompt(text))
    if position or box not in shared:
        return own[0]
    bettors = bettor_options(own, context.names)
    return (yield from d.choose(_("Box {box}: which bettor?").format(box=box), bettors))
