"""A round's payouts in words, as the lines of the pay list."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace

from tablemgr import games
from tablemgr.games.commands import Spot
from tablemgr.games.state import Result, Terms
from tablemgr.games.view import Names, PayLine, Stage
from tablemgr.games.words import kind_name, paid_or_taken, tone_of, wager_kinds
from tablemgr.i18n import Display, _, display, pgettext
from tablemgr.money import Cents, cut_text, figure
from tablemgr.play.payouts import Move, Payout
from tablemgr.play.who_pays import Parties

_KIND_ORDER = {kind: index for index, kind in enumerate(wager_kinds())}


def action_text(stage: Stage, move: Move) -> str:
    if stage == "waiting":
        return pgettext("a wager not yet to be paid", "Waits")
    return paid_or_taken(move.amount) if stage == "done" else move.text


def shown_moves(payout: Payout) -> tuple[Move, ...]:
    return (Move("settle", 0),) if payout.stage == "waiting" else payout.moves


def pay_lines(
    payouts: Iterable[Payout],
    result: Result,
    terms: Terms,
    names: Names,
    chips: tuple[Cents, ...],
    bank: str = "",
    reader: str = "",
) -> tuple[PayLine, ...]:
    """A line for each movement of chips: highest box first, its hands in order, then its side bets.

    `bank` is the name of the player who is the bank, if one is. The bettor `reader` is spoken to as “you”.
    """
    game = games.game(terms.game)
    reasons: dict[tuple[object, ...], str] = {}
    places: dict[int, str] = {}
    hands, style = {(hand.box, hand.hand) for hand in result.hands}, display()
    in_play = {wager.key for wager in result.wagers if wager.net is None}

    def reason(payout: Payout) -> str:
        wager = payout.wager
        if payout.stage == "waiting":
            text = _why_it_waits(payout)
        elif wager.key in in_play:  # its old reason would be told of cards that the hand no longer holds
            text = _("In play again")
        elif wager.net is not None and (wager.box, wager.hand) in hands:
            text = game.reason(wager, result, terms)
        else:
            text = _("No longer in the round")
        if wager.kind == "main" or kind_name(wager.kind) in text:
            return text
        return _("{name}: {total}").format(name=kind_name(wager.kind), total=text)

    lines: list[PayLine] = []
    for payout in sorted(payouts, key=_order):
        wager = payout.wager
        alike = (
            wager.box,
            wager.hand,
            wager.kind,
            wager.reason,
            wager.key in in_play,
            payout.stage,
            not payout.net,
            not payout.listed,
        )
        if alike not in reasons:
            reasons[alike] = reason(payout)
        if wager.box not in places:
            places[wager.box] = game.spot_name(Spot(wager.box))
        who = game.bettor_name(names, wager.bettor, wager.box, wager.position)
        if wager.to_tips:
            who = _("Tips")
        own = _lines(payout, who, reasons[alike], places[wager.box], chips, style)
        if bank:
            parties = Parties(
                who, bank, "player" if reader == wager.bettor else "bank" if reader == result.bank else ""
            )
            own = tuple(_as_sentence(line, payout, parties) for line in own)
        lines += own
    return tuple(lines)


def _as_sentence(line: PayLine, payout: Payout, parties: Parties) -> PayLine:
    action = parties.sentence(line.stage, Move(line.verb, line.amount))
    return replace(
        line, action=action, whole_stake=False, if_moved=parties.if_moved(payout), is_sentence=True
    )


def _order(payout: Payout) -> tuple[int, int, int, int]:
    wager = payout.wager
    return -wager.box, _KIND_ORDER[wager.kind], wager.hand, wager.position


def _why_it_waits(payout: Payout) -> str:
    if payout.listed:
        return _("Undone, so move no chips yet")
    if payout.wager.net is None:
        return _("Waits for the dealer's card")
    if payout.net != payout.wager.net:
        return _("Blackjack, paid in its turn")
    return _("The round is in play again")


@lru_cache(maxsize=1024)
def _lines(
    payout: Payout, who: str, reason: str, place: str, chips: tuple[Cents, ...], _style: Display
) -> tuple[PayLine, ...]:
    wager, stage = payout.wager, payout.stage

    def line(move: Move) -> PayLine:
        detail = [cut_text(move.amount, chips)] if move.amount > 0 and chips else []
        if move.amount and move.verb != "settle" and (payout.earlier or 0) * payout.net > 0:
            detail.append(_("{amount} in all").format(amount=figure(abs(payout.net))))
        return PayLine(
            wager.box,
            who,
            action_text(stage, move),
            tone_of(move.amount),
            reason,
            " · ".join(filter(None, detail)),
            stage,
            place,
            wager.hand,
            wager.position,
            wager.kind,
            move.amount,
            stage != "changed" and move.verb == "settle" and move.amount in (0, -wager.stake),
            move.verb,
            payout.if_moved,
        )

    return tuple(map(line, shown_moves(payout)))
