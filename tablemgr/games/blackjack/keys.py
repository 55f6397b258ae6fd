"""What the keys mean at each point of a blackjack round."""

from functools import partial

from msgspec.structs import replace

from tablemgr.errors import Refusal
from tablemgr.games import commands as c
from tablemgr.games import dialogue as d
from tablemgr.games.blackjack import betting, even_money_keys
from tablemgr.games.blackjack.decisions import total_text
from tablemgr.games.blackjack.round import BlackjackRound
from tablemgr.games.blackjack.stake_keys import bet_line, place_of, placing_bets, stake_at
from tablemgr.games.blackjack.words import bettor_options, hand_name, place_name
from tablemgr.games.commands import DEALER, Script, Spot
from tablemgr.games.dialogue import Asking, Context, Dialogue, MenuItem
from tablemgr.games.prompt import DOT, ENTER, PLUS, SLASH, STAR, Prompt, PromptKey
from tablemgr.games.state import StandingBet
from tablemgr.games.taps import tapped_bettor
from tablemgr.i18n import _
from tablemgr.money import show


def keys(state: BlackjackRound, context: Context) -> Dialogue:
    usual = _usual_keys(state, context)
    return even_money_keys.offered_beside(usual, state, context) if state.offers_even_money else usual


def _usual_keys(state: BlackjackRound, context: Context) -> Dialogue:
    if spot := state.unacknowledged:
        return _acknowledging(state, spot)
    if state.turn:
        return _playing(state, state.turn, context)
    if state.phase == "insurance":
        return _insuring(state, context)
    return _peeking(context) if state.phase == "peek" else placing_bets(state, context)


def card_detail(state: BlackjackRound) -> tuple[bool, bool]:
    """Whether the next card's exact rank, and its suit, can decide a split or a side bet."""
    if (spot := state.turn) is None:
        return False, False
    suit = state.suit_needed_by(spot) is not None
    by_rank = state.rules.split_by == "rank" and state.rules.max_hands > 1
    return suit or (by_rank and spot != DEALER and len(state.hand(spot).cards) < 2), suit


# Insurance and the peek


def _insuring(state: BlackjackRound, context: Context) -> Dialogue:
    prompt = Prompt(
        _("Insurance, or Enter to close it"),
        hint=_("Box, then Enter for the most allowed"),
        pad=d.DIGIT_PAD,
        actions=(d.enter_button(_("Close")),),
    )
    key = yield prompt
    if key == ENTER:
        return d.play(c.CloseInsurance())
    return d.play((yield from _insurance_line(state, place_of(key, prompt), context)))


def _insurance_line(
    state: BlackjackRound, place: tuple[int, int], context: Context
) -> Asking[c.Insure | c.EvenMoney]:
    box, position = place
    bets = state.bets_on(box)
    if not bets:
        raise Refusal(_("Box {box} has no bet").format(box=box), "bet")
    if not position and len(bets) > 1:
        question = _("Box {box}: which bettor?").format(box=box)
        bet = yield from d.choose(question, bettor_options(bets, context.names))
    else:
        bet = betting.bet_at(state, box, position or bets[0].position)
    where = place_name(state, box, bet.position, context.names)
    most = show(betting.most_insurance(bet.amount, state.rules))
    even_money = (PromptKey(STAR, _("Even money"), STAR),) if state.rules.even_money != "none" else ()
    prompt = Prompt(
        _("{place}: insurance").format(place=where),
        hint=_("Enter for {most}, or key less; 0 removes it").format(most=most),
        actions=(d.enter_button(_("Insure")), *even_money),
        about=(box, bet.position),
    )
    typed, key = yield from d.ask_digits(prompt, (ENTER, STAR))
    if key == ENTER:
        return c.Insure(box, bet.position, d.amount_of(typed) if typed else None)
    if typed:
        raise Refusal(_("End the amount with Enter"), "key")
    betting.check_even_money(state, c.EvenMoney(box, bet.position))
    return (yield from even_money_keys.confirming(state, (box, bet.position), context))


def _peeking(context: Context) -> Dialogue:
    prompt = Prompt(
        _("Dealer peeks"),
        hint=_("Enter for no blackjack; + and the card for a blackjack"),
        actions=(d.enter_button(_("No blackjack")), PromptKey(PLUS, _("Blackjack"), PLUS)),
    )
    key = yield prompt
    if key not in (ENTER, PLUS):
        raise d.unexpected(prompt)
    return d.play(c.Peek(None if key == ENTER else (yield from d.ask_card(_("The hole card"), context))))


# Hands


def _decisions(enter: str) -> tuple[PromptKey, ...]:
    return d.enter_button(enter), PromptKey(PLUS, _("Double"), PLUS), PromptKey(SLASH, _("Split"), SLASH)


def _acknowledging(state: BlackjackRound, spot: Spot) -> Dialogue:
    hand = state.hand(spot)
    if hand.ended == "surrendered":
        text = _("{hand} has surrendered")
    elif hand.charlie:
        text = _("{hand} has a Charlie")
    elif hand.three_sevens and state.rules.three_sevens:
        text = _("{hand} has three 7s")
    elif hand.blackjack:
        text = _("{hand} has blackjack")
    else:
        text = _("{hand} is bust with {total}") if hand.bust else _("{hand} ends on {total}")
    text = text.format(hand=hand_name(state, spot), total=hand.total)
    return d.acknowledge(text, _decisions(_("Next")))


def _playing(state: BlackjackRound, spot: Spot, context: Context) -> Dialogue:
    hand = state.hand(spot)
    if hand.doubled:
        text = _("{hand}: the doubling card")
    elif state.phase == "playing" and hand.may_decide:
        text = _("{hand} has {total}: a card, or Enter to stand")
    elif spot == DEALER and len(hand.cards) == 1 and state.rules.hole_card != "none":
        text = _("{hand}: turn the hole card")
    else:
        text = _("{hand}: next card")
    prompt = Prompt(
        text.format(hand=hand_name(state, spot), total=total_text(hand)),
        pad=d.CARD_PAD,
        actions=_decisions(_("Stand")),
    )
    if side := state.suit_needed_by(spot):
        prompt = replace(prompt, hint=_("With its suit, for {bet}").format(bet=_(side.title)))
    if for_less := state.decision == "double" and state.rules.double_for_less:
        less = PromptKey(SLASH, _("For less"), SLASH)
        actions = tuple(less if button.key == SLASH else button for button in prompt.actions)
        prompt = replace(prompt, hint=_("/ first for one who doubles for less"), actions=actions)
    decliners = _decliners(state, spot)
    if decliners:
        declines = PromptKey(DOT, _("Declines"), DOT)
        hint = (
            _("/ for one who doubles for less; . for one who declines")
            if for_less
            else _(". and a position for one who declines")
        )
        prompt = replace(prompt, hint=hint, actions=(*prompt.actions, declines))
    key = yield prompt
    if d.is_card(key):
        rank, suit = card_detail(state)
        return d.play(c.Deal((yield from d.finish_card(key, context, rank=rank, suit=suit))))
    if for_less and key == SLASH:
        return (yield from _doubling_for_less(state, spot, context))
    if decliners and key == DOT:
        bet = yield from d.choose(_("Who declines?"), bettor_options(decliners, context.names))
        return d.play(c.Decline(bet.position))
    if decliners and (place := tapped_bettor(key)) and place[0] == spot.box:
        return d.play(c.Decline(place[1]))
    decisions: dict[str, c.AnyCommand] = {ENTER: c.Stand(), PLUS: c.Double(), SLASH: c.Split()}
    if key not in decisions:
        raise d.unexpected(prompt)
    return d.play(decisions[key])


def _doubling_for_less(state: BlackjackRound, spot: Spot, context: Context) -> Dialogue:
    bets = state.bets_on(spot.box)
    bet = bets[0]
    if len(bets) > 1:
        own = (bet for bet in bets if bet.position in state.hand(spot).stakes)
        bet = yield from d.choose(_("Who doubles for less?"), bettor_options(own, context.names))
    prompt = Prompt(
        _("{place}: the amount added").format(place=place_name(state, bet.box, bet.position, context.names)),
        hint=_("Up to {most}, then Enter").format(most=show(bet.amount)),
        actions=(d.enter_button(_("Set")),),
        about=(bet.box, bet.position),
    )
    typed, _key = yield from d.ask_digits(prompt)
    return d.play(c.DoubleFor(bet.position, d.amount_of(typed)))


def _decliners(state: BlackjackRound, spot: Spot) -> list[StandingBet]:
    """The back bets that may stay out of the double or split just made."""
    behind = state.bets_on(spot.box)[1:] if state.decision else []
    return [bet for bet in behind if bet.position in state.hand(spot).stakes]


def menu(state: BlackjackRound, context: Context) -> tuple[MenuItem, ...]:
    deciding = state.phase == "playing" and not state.unacknowledged
    first = MenuItem("1", _("Peek"), partial(_peeking, context), state.phase == "peek")
    if state.offers_even_money:
        taking = partial(even_money_keys.taking, state, context)
        first = MenuItem(even_money_keys.MENU_KEY, _("Even money"), taking)
    return (
        first,
        MenuItem("2", _("Surrender"), partial(d.at_once, d.play(c.Surrender())), deciding),
    )


# Mends


def mends(state: BlackjackRound, script: Script, context: Context) -> tuple[MenuItem, ...]:
    if state.up_card_value == 10 and state.rules.even_money_against(10):
        mending = partial(even_money_keys.mending, state, script, context)
        second = MenuItem("2", _("Wrong even money"), mending, not state.queue)
    else:
        mending = partial(_mend_insurance, state, script, context)
        second = MenuItem("2", _("Wrong insurance"), mending, state.insurance_closed)
    return MenuItem("1", _("Wrong stake or missed box"), partial(_mend_stake, state, script, context)), second


def _ask_place() -> Asking[tuple[int, int]]:
    prompt = Prompt(_("Mend: which box?"), pad=d.DIGIT_PAD)
    return place_of((yield prompt), prompt)


def _index_of(script: Script, kind: type) -> int:
    return next(index for index, command in enumerate(script) if isinstance(command, kind))


def _mend_stake(state: BlackjackRound, script: Script, context: Context) -> Dialogue:
    command = yield from bet_line(state, (yield from _ask_place()), context)
    if isinstance(command, d.Request):
        return command
    positions = [bet.position for bet in state.bets_on(command.box)]
    reroute = False
    if isinstance(command, c.Bet) and not positions and command.amount:
        reroute = yield from d.choose(
            _("Were box {box}'s cards keyed?").format(box=command.box),
            [("1", _("Yes: they went to other boxes"), True), ("2", _("No: ask me for them"), False)],
        )
    elif isinstance(command, c.Bet) and not command.amount and positions == [command.position]:
        reroute = yield from d.choose(
            _("Where do box {box}'s cards belong?").format(box=command.box),
            [("1", _("To the hands after it"), True), ("2", _("Nowhere: they were not dealt"), False)],
        )
    return stake_mend(state, script, command, reroute)


def stake_mend(
    state: BlackjackRound, script: Script, command: c.Bet | c.SideBet, reroute: bool = False
) -> d.Mend:
    old = stake_at(
        state, (command.box, command.position), "main" if isinstance(command, c.Bet) else command.kind
    )
    if old == command.amount:
        raise Refusal(_("That changes nothing"), "mend")
    return d.Mend(
        _index_of(script, c.Start), 0, (command,), reroute, (replace(command, amount=old),) if old else ()
    )


def _mend_insurance(state: BlackjackRound, script: Script, context: Context) -> Dialogue:
    command = yield from _insurance_line(state, (yield from _ask_place()), context)
    place = command.box, command.position
    commands: Script = (command,)
    if (place in state.insurance or place in state.even_money) and command != c.Insure(*place, 0):
        commands = (c.Insure(*place, 0), command)
    return d.Mend(_index_of(script, c.CloseInsurance), 0, commands)
