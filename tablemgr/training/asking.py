"""The questions that can be asked about any moment of a round. The engine gives every answer."""

from collections.abc import Iterator, Sequence

from tablemgr import games
from tablemgr.errors import Refusal
from tablemgr.games import commands as c
from tablemgr.games.base import Round
from tablemgr.games.blackjack.decisions import total_text
from tablemgr.games.blackjack.game import GAME
from tablemgr.games.blackjack.round import BlackjackRound
from tablemgr.games.blackjack.words import hand_name, place_name
from tablemgr.games.commands import DEALER, AnyCommand, Spot
from tablemgr.games.state import Wager
from tablemgr.games.view import Names
from tablemgr.games.words import bettor_name, kind_name
from tablemgr.i18n import _
from tablemgr.money import show
from tablemgr.training import working
from tablemgr.training.forms import NO, YES, Amount, Settle, Total, yes_or_no
from tablemgr.training.question import Question
from tablemgr.training.veil import unveiled, veiled


def total(state: BlackjackRound, spot: Spot, names: Names) -> Question:
    hand = state.hand(spot)
    return Question(
        _("{hand}: call the total").format(hand=hand_name(state, spot)),
        Total(),
        str(hand.total) if state.is_over(spot.box, hand) else total_text(hand),
        tuple(working.total(hand)),
        veiled(state, names, spot),
        state,
        spot,
        revealed=veiled(state, names, spot, totals=True),
    )


def dealer_draws(state: BlackjackRound, names: Names) -> Question:
    return Question(
        _("Must the dealer draw?"),
        yes_or_no(_("Draws"), _("Stands")),
        YES if state.turn == DEALER else NO,
        (*working.total(state.dealer), working.dealers_rule(state.rules)),
        veiled(state, names, DEALER),
        state,
        revealed=veiled(state, names, DEALER, totals=True),
    )


def most_insurance(state: BlackjackRound, box: int, position: int, names: Names) -> Question:
    command, stake = c.Insure(box, position), state.bets[box, position].amount
    most = state.apply(command).insurance[box, position]
    return Question(
        _("What is the most insurance on {stake}?").format(stake=show(stake)),
        Amount(),
        most,
        tuple(working.half(stake, most, state.rules)),
        veiled(state, names, Spot(box), position),
        state,
        command,
        (_("{place} asks for full insurance.").format(place=place_name(state, box, position, names)),),
    )


def permission(state: BlackjackRound, command: AnyCommand, names: Names) -> Question:
    spot, position, section, request = _request(state, command, names)
    points = tuple(point.text for point in GAME.rule_points(state.opening.terms) if point.section == section)
    try:
        state.apply(command)
        answer, why = YES, (_("Nothing in this table's rules forbids it."), *points)
    except Refusal as refusal:
        answer, why = NO, points if refusal.rule == "order" else (f"{refusal}.",)
    return Question(
        _("{request} Is it allowed?").format(request=request),
        yes_or_no(_("Allow it"), _("Refuse it")),
        answer,
        why,
        veiled(state, names, spot, position),
        state,
        command,
        (request,),
        veiled(state, names, spot, position, totals=True),
    )


def _request(state: BlackjackRound, command: AnyCommand, names: Names) -> tuple[Spot, int, str, str]:
    """The hand and position, the section of the rule card that decides, and the request in words."""
    if isinstance(command, c.Bet | c.Bonus | c.Insure | c.EvenMoney):
        bet = state.bets.get((command.box, command.position))
        bettor = command.bettor if isinstance(command, c.Bet) else bet.bettor if bet else ""
        match command:
            case c.Bet() if bet:
                section, text = _("Bets"), _("{who} changes the bet on box {box} to {amount}.")
            case c.Bet():
                section, text = _("Bets"), _("{who} bets {amount} on box {box}.")
            case c.Bonus():
                section, text = _("Bonus"), _("{who} puts {amount} on box {box}'s Bonus.")
            case c.Insure():
                section, text = _("Play"), _("{who} insures box {box} for {amount}.")
            case _:
                section, text = _("Play"), _("{who} asks for even money on box {box}.")
        who, amount = bettor_name(names, bettor, command.position), getattr(command, "amount", 0) or 0
        return (
            Spot(command.box),
            command.position,
            section,
            text.format(who=who, box=command.box, amount=show(amount)),
        )
    spot = command.at or state.turn or DEALER
    requests: dict[type, tuple[str, str]] = {
        c.Double: (_("Doubling"), _("{hand} asks to double.")),
        c.Split: (_("Splitting"), _("{hand} asks to split.")),
        c.Surrender: (_("Play"), _("{hand} asks to surrender.")),
        c.Deal: (_("Splitting"), _("{hand} asks for another card.")),
    }
    section, text = requests[type(command)]
    return spot, 0, section, text.format(hand=hand_name(state, spot))


def why_paid(state: Round, wager: Wager) -> tuple[str, ...]:
    """The rule that decides a wager, and the sum where there is one to do."""
    terms, result = state.opening.terms, state.result()
    lines = [games.game(terms.game).explain(wager, result, terms)]
    if isinstance(state, BlackjackRound):
        ratios = {"blackjack": state.rules.blackjack_pays, "bonus-won": state.rules.bonus_pays}
        if ratio := ratios.get(wager.reason):
            lines += working.payout(wager.stake, ratio, wager.net or 0, state.rules)
    return tuple(lines)


def settling_order(wagers: Sequence[Wager]) -> list[Wager]:
    """From the dealer's right to left."""
    return sorted((w for w in wagers if w.net is not None), key=lambda w: (-w.box, w.position))


def settlement(state: Round, names: Names) -> Iterator[Question]:
    """One question for each wager that the rules decided."""
    game, result = games.game(state.opening.terms.game), state.result()
    wagers = settling_order(result.wagers)
    for index, wager in enumerate(wagers):
        if wager.reason in ("by-hand", "void"):
            continue
        several = wager.kind == "main" and any(h.box == wager.box and h.hand > 1 for h in result.hands)
        values = {
            "hand": game.spot_name(wager.spot, several=several),
            "who": game.bettor_name(names, wager.bettor, wager.box, wager.position),
            "kind": kind_name(wager.kind),
            "stake": game.amount(wager.stake),
        }
        if wager.kind == "main":
            text = _("{hand} · {who}: a bet of {stake}")
        else:
            text = _("{hand} · {who}: {kind} of {stake}")
        unseen = {
            "even-money": _("{who} took even money."),
            "surrender": _("{hand} surrendered."),
            "dead": _("{hand} was ruled dead."),
        }.get(wager.reason, "")
        yield Question(
            text.format(**values),
            Settle(wager.stake),
            wager.net or 0,
            why_paid(state, wager),
            veiled(state, names, wager.spot, wager.position, settled=wagers[:index]),
            state,
            wager,
            (
                _("The round is over. Pay, take or push, from the highest number down."),
                unseen.format(**values),
            ),
            veiled(state, names, wager.spot, wager.position, settled=wagers[: index + 1], totals=True),
        )


def payment(state: BlackjackRound, wager: Wager, text: str, names: Names) -> Question:
    """What one winning wager is paid."""
    return Question(
        text.format(stake=show(wager.stake)),
        Amount(),
        wager.net or 0,
        why_paid(state, wager)[1:],
        veiled(state, names, wager.spot, wager.position, totals=True),
        state,
        wager,
        revealed=unveiled(state, names, wager.spot, wager.position),
    )
