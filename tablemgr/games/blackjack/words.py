"""Blackjack's entries, and what the table waits for, in words."""

from collections.abc import Iterable

from tablemgr.cards import label
from tablemgr.games import commands as c
from tablemgr.games.blackjack.betting import most_insurance
from tablemgr.games.blackjack.layout import Layout
from tablemgr.games.commands import DEALER, AnyCommand, Spot
from tablemgr.games.state import StandingBet
from tablemgr.games.view import Names
from tablemgr.games.words import bettor_name, command_text, kind_name, spot_name
from tablemgr.i18n import _
from tablemgr.money import show


def hand_name(table: Layout, spot: Spot) -> str:
    return spot_name(spot, several=len(table.hands.get(spot.box, ())) > 1)


def place_name(table: Layout, box: int, position: int, names: Names, newcomer: str = "") -> str:
    bet = table.bets.get((box, position))
    who = bettor_name(names, newcomer or (bet.bettor if bet else ""), position)
    return _("Box {box} · {who}").format(box=box, who=who)


def bettor_options(bets: Iterable[StandingBet], names: Names) -> list[tuple[str, str, StandingBet]]:
    """Bets on one box as the answers to a question, each keyed by its position."""
    return [(str(bet.position), bettor_name(names, bet.bettor, bet.position), bet) for bet in bets]


def waiting_for(table: Layout) -> str:
    if table.turn is None:
        return {
            "betting": _("the first card") if table.bets else _("a bet"),
            "insurance": _("insurance to be closed"),
            "peek": _("the dealer to peek"),
            "complete": _("the next round"),
        }[table.phase]
    if table.turn == DEALER:
        return _("the dealer's card")
    hand = table.hand(table.turn)
    if len(table.hands[table.turn.box]) > 1:
        where = _("box {box}, hand {hand}").format(box=table.turn.box, hand=table.turn.hand)
    else:
        where = _("box {box}").format(box=table.turn.box)
    if table.phase == "dealing" or not hand.may_decide:
        return _("a card for {where}").format(where=where)
    return _("a decision on {where}").format(where=where)


def describe(command: AnyCommand, before: Layout, names: Names) -> str:
    spot = command.at or before.turn
    if isinstance(command, c.Bet | c.SideBet | c.Insure | c.EvenMoney):
        return _stake_text(command, before, names)
    if isinstance(command, c.Shuffle) and before.rules.shuffler == "continuous":
        return _("New cards in the shuffler")
    if spot is None:
        return command_text(command)
    values = {"hand": hand_name(before, spot), "total": before.hand(spot).total}
    match command:
        case c.Deal():
            return _("{hand} gets {card}").format(card=label(command.card), **values)
        case c.Stand():
            return _("{hand} stands on {total}").format(**values)
        case c.DoubleFor():
            place = place_name(before, spot.box, command.position, names)
            return _("{place} doubles for {amount}").format(place=place, amount=show(command.amount))
        case c.Decline():
            return _("{place} declines").format(place=place_name(before, spot.box, command.position, names))
        case c.Acknowledge() | c.Double() | c.Split() | c.Surrender():
            return command_text(command, hand_name(before, spot))
    return command_text(command)


def _stake_text(command: c.Bet | c.SideBet | c.Insure | c.EvenMoney, before: Layout, names: Names) -> str:
    newcomer = command.bettor if isinstance(command, c.Bet) and command.amount else ""
    place = place_name(before, command.box, command.position, names, newcomer)
    if isinstance(command, c.EvenMoney):
        return _("{place} takes even money").format(place=place)
    amount = command.amount
    if amount is None:
        amount = most_insurance(before.bets[command.box, command.position].amount, before.rules)
    if isinstance(command, c.Bet):
        text = _("{place} bets {amount}") if amount else _("{place}: bet removed")
    elif isinstance(command, c.SideBet):
        text = _("{place}: {bet} of {amount}") if amount else _("{place}: {bet} removed")
        return text.format(place=place, bet=kind_name(command.kind), amount=show(amount))
    else:
        text = _("{place} insures for {amount}") if amount else _("{place}: insurance removed")
    return text.format(place=place, amount=show(amount))
