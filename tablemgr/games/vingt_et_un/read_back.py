"""What is read back after an entry at vingt-et-un: shown by name, but spoken by seat.

A hand with a card face down has no total.
"""

from collections.abc import Iterator

from tablemgr.games import commands as c
from tablemgr.games.commands import DEALER, Script, Spot
from tablemgr.games.read_back import Phrase, card_phrase, stake_phrase, word_phrase
from tablemgr.games.view import Names
from tablemgr.games.vingt_et_un import outcomes
from tablemgr.games.vingt_et_un.round import VingtEtUnRound
from tablemgr.games.vingt_et_un.rules import CALLS
from tablemgr.games.vingt_et_un.words import hand_name, player_name, who
from tablemgr.i18n import _, pgettext


def read_back(
    commands: Script, before: VingtEtUnRound, after: VingtEtUnRound, names: Names
) -> Iterator[Phrase]:
    for command in commands:
        if phrase := _entry(command, before, after, names):
            yield phrase
    for spot, _hand in () if after.void else after.each_hand():
        call = _call(after, spot)
        if call and not (before.has_hand(spot) and call == _call(before, spot)):
            phrase = word_phrase(call, hand_name(after, spot, names))
            if after.variation.turned:
                yield word_phrase(call)
            elif spot == DEALER:
                spoken = pgettext("read-back, who holds the bank", "dealer {total}").format(total=call)
                yield Phrase(spoken, phrase.shown, phrase.about)
            else:
                yield phrase


def _entry(
    command: c.AnyCommand, before: VingtEtUnRound, after: VingtEtUnRound, names: Names
) -> Phrase | None:
    match command:
        case c.Stake():
            seat = after.seating.seat_of(command.bettor)
            call = _(CALLS[command.call]) if command.call else ""
            return stake_phrase(str(seat), who(after, seat, names), command.amount, call)
        case c.Double():
            return word_phrase(pgettext("read-back", "double"), who(after, DEALER.box, names))
        case c.Split():
            spot = command.at or before.turn
            return word_phrase(pgettext("read-back", "split"), who(after, spot.box, names) if spot else "")
        case c.Join():
            seat, word = command.seat, pgettext("read-back", "joins")
        case c.Leave():
            seat, word = before.seating.seat_of(command.bettor), pgettext("read-back", "leaves")
        case c.PassDeal():
            seat, word = after.seating.seat_of(command.bettor), pgettext("read-back", "deals")
        case _:
            return None
    return Phrase(f"{seat} {word}", word_phrase(word).shown, player_name(names, command.bettor, seat))


def _call(table: VingtEtUnRound, spot: Spot) -> str:
    """What a hand came to; nothing while it is in play."""
    hand, variation = table.hand(spot), table.variation
    if hand.dead:
        return pgettext("read-back", "dead hand")
    if variation.turned:
        return card_phrase(hand.cards[-1]).spoken if spot == DEALER and table.verdict else ""
    if hand.thrown:
        return _("Overdrawn") if hand.overdrawn else _("Thrown in")
    if hand.hidden:
        return pgettext("read-back", "stands") if hand.ended else ""
    if not variation.drawing:
        if len(hand.cards) < variation.cards:
            return ""
        if variation.play == "colours":
            return _(CALLS[outcomes.colours(hand.cards)])
        return str(outcomes.pips(hand.cards))
    if not (table.is_over(hand) or (table.complete and spot == DEALER)):
        return ""
    if hand.natural:
        return _("Natural")
    return _("{total}, over").format(total=hand.total) if hand.overdrawn else str(hand.total)
