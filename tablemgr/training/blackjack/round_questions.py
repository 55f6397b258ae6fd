"""The questions that can be asked about any moment of a round. The engine gives every answer."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from tablemgr import games
from tablemgr.errors import Refusal
from tablemgr.games import commands as c
from tablemgr.games.base import Round
from tablemgr.games.blackjack.decisions import total_text
from tablemgr.games.blackjack.reasons import paid_on, price
from tablemgr.games.blackjack.round import BlackjackRound
from tablemgr.games.blackjack.words import hand_name, place_name
from tablemgr.games.commands import DEALER, AnyCommand, Spot
from tablemgr.games.state import THREE_SEVENS, Wager
from tablemgr.games.view import Names
from tablemgr.games.words import kind_name
from tablemgr.i18n import _
from tablemgr.money import show
from tablemgr.training.blackjack import explanations, player_requests
from tablemgr.training.blackjack.masked_view import masked
from tablemgr.training.session.forms import NO, YES, Amount, Settle, Total, yes_or_no
from tablemgr.training.session.question import Question


def total(state: BlackjackRound, spot: Spot, names: Names) -> Question:
    hand = state.hand(spot)
    return Question(
        _("{hand}: call the total").format(hand=hand_name(state, spot)),
        Total(),
        str(hand.total) if state.is_over(spot.box, hand) else total_text(hand),
        tuple(explanations.total(hand)),
        masked(state, names, spot),
        state,
        spot,
        revealed=masked(state, names, spot, totals=True),
    )


def dealer_draws(state: BlackjackRound, names: Names) -> Question:
    return Question(
        _("Must the dealer draw?"),
        yes_or_no(_("Draws"), _("Stands")),
        YES if state.turn == DEALER else NO,
        (*explanations.total(state.dealer), explanations.dealers_rule(state.rules)),
        masked(state, names, DEALER),
        state,
        revealed=masked(state, names, DEALER, totals=True),
    )


def most_insurance(state: BlackjackRound, box: int, position: int, names: Names) -> Question:
    command, stake = c.Insure(box, position), state.bets[box, position].amount
    most = state.apply(command).insurance[box, position]
    felt = partial(masked, state, names, Spot(box), position)
    return Question(
        _("What is the maximum insurance on this bet?"),
        Amount(),
        most,
        (explanations.counted(stake), *explanations.half(stake, most, state.rules)),
        felt(),
        state,
        command,
        (_("{place} asks for full insurance.").format(place=place_name(state, box, position, names)),),
        felt(counted=True),
    )


def permission(state: BlackjackRound, command: AnyCommand, names: Names) -> Question:
    spot, position, request = player_requests.request(state, command, names)
    offered = player_requests.put_down(state, command, names)
    felt = partial(masked, state, names, spot, 0 if offered else position, offered=offered)
    try:
        state.apply(command)
        answer, why = YES, player_requests.why_allowed(state, command, spot)
    except Refusal as refusal:
        answer, why = NO, player_requests.why_refused(state, command, refusal, spot)
    return Question(
        _("{request} Is it allowed?").format(request=request),
        yes_or_no(_("Allow it"), _("Refuse it")),
        answer,
        why,
        felt(),
        state,
        command,
        revealed=felt(totals=True, counted=True),
    )


def why_paid(state: Round, wager: Wager) -> tuple[str, ...]:
    """The rule that decides a wager, and the sum where there is one to do."""
    terms, result = state.opening.terms, state.result()
    lines = [games.game(terms.game).explain(wager, result, terms)]
    if isinstance(state, BlackjackRound) and (ratio := price(wager, state.rules)):
        lines += explanations.payout(paid_on(wager, result), ratio, wager.net or 0, state.rules)
    return tuple(lines)


def settling_order(wagers: Sequence[Wager]) -> list[Wager]:
    """From the dealer's right to left."""
    return sorted((w for w in wagers if w.net is not None), key=lambda w: (-w.box, w.position))


def settlement(
    state: Round, names: Names, done: Sequence[Wager] = (), now: Sequence[Wager] = ()
) -> Iterator[Question]:
    """One question for each wager that the rules decided and that is not `done`, or for those due `now`."""
    game, result = games.game(state.opening.terms.game), state.result()
    due = [wager for wager in settling_order(now or result.wagers) if wager not in done]
    wagers = [*done, *due]
    lead = (
        _("This wager is decided already, so settle it now.")
        if now
        else _("The round is over. Pay, take or push, from the highest number down.")
    )
    for index, wager in enumerate(due, len(done)):
        if wager.reason in ("by-hand", "void"):
            continue
        several = wager.kind == "main" and any(h.box == wager.box and h.hand > 1 for h in result.hands)
        values = {
            "hand": game.spot_name(wager.spot, several=several),
            "who": game.bettor_name(names, wager.bettor, wager.box, wager.position),
            "kind": kind_name(wager.kind),
            "stake": game.amount(wager.stake),
        }
        if wager.kind == THREE_SEVENS:
            text = _("{hand} · {who}: the prize for three 7s")
        elif isinstance(state, BlackjackRound):  # its stakes are chips, to be read
            text = _("{hand} · {who}: {kind}")
        elif wager.kind == "main":
            text = _("{hand} · {who}: a bet of {stake}")
        else:
            text = _("{hand} · {who}: {kind} of {stake}")
        unseen = {
            "even-money": _("{who} took even money."),
            "surrender": _("{hand} surrendered."),
            "dead": _("{hand} was ruled dead."),
        }.get(wager.reason, "")
        felt = partial(
            masked, state, names, wager.spot, wager.position, kinds=(wager.kind,), settled=wagers[:index]
        )
        yield Question(
            text.format(**values),
            Settle(wager.stake),
            wager.net or 0,
            why_paid(state, wager),
            felt(),
            state,
            wager,
            tuple(filter(None, (lead, unseen.format(**values)))),
            felt(due=(wager,), totals=True, counted=True),
        )


def payment(state: BlackjackRound, wagers: Sequence[Wager], text: str, names: Names) -> Question:
    """What one bettor's winning wagers are paid in all. The felt then shows that figure, and its parts."""
    last, nets = wagers[-1], [wager.net or 0 for wager in wagers]
    kinds = [wager.kind for wager in wagers]
    felt = partial(masked, state, names, last.spot, last.position, kinds=kinds, totals=True)
    working, revealed = why_paid(state, last)[1:], felt(due=wagers, counted=True)
    if len(wagers) > 1:
        in_all = _("{amount} in all").format(amount=show(sum(nets)))
        first = _("The blackjack pays {amount}.").format(amount=show(nets[0]))
        working, revealed = (first, *working, explanations.addition(nets)), replace(revealed, banner=in_all)
        return Question(text, Amount(), sum(nets), working, felt(), state, revealed=revealed)
    working = explanations.counted(last.stake), *working
    return Question(text, Amount(), sum(nets), working, felt(), state, last, revealed=revealed)
