"""People, hands and entries in words, and what the table waits for."""

import re

from tablemgr import cards
from tablemgr.games import commands as c
from tablemgr.games.commands import DEALER, AnyCommand, Spot
from tablemgr.games.view import Names
from tablemgr.games.vingt_et_un.layout import SeatHand, SeatLayout
from tablemgr.games.vingt_et_un.rules import CALLS, COUNTER, FRENCH, Variation
from tablemgr.games.words import IRREGULARITIES, Wording, card_list, command_text
from tablemgr.i18n import N_, _, ngettext, pgettext
from tablemgr.money import Cents, figure


def counters(amount: Cents) -> str:
    return ngettext("{count} counter", "{count} counters", amount // COUNTER).format(count=figure(amount))


def numbered(text: str, variation: Variation) -> str:
    """The text with a French round's number and title filled in."""
    return text.format(number=FRENCH.index(variation) + 1, title=_(variation.title))


def player_name(names: Names, bettor: str, seat: int) -> str:
    return names(bettor) or _("Player {seat}").format(seat=seat)


def seat_name(spot: Spot, *, several: bool = False) -> str:
    if spot == DEALER:
        return pgettext("who holds the bank", "Dealer")
    text = _("Seat {seat}, hand {hand}") if several or spot.hand > 1 else _("Seat {seat}")
    return text.format(seat=spot.box, hand=spot.hand)


class SeatsAndPack(Wording):
    irregularities = IRREGULARITIES | {
        "face-up": N_("Card found face up in the pack"),
        "dealer-overdrew": N_("Dealer draws after the hand has ended"),
        "no-cards": N_("A player gets no cards"),
        "one-card": N_("A player is passed over"),
        "shoe-ran-out": N_("The pack runs out early"),
        "outside-limits": N_("A stake outside the limits was accepted"),
    }
    limits = N_("Smallest stake, in counters"), N_("Largest stake, in counters")
    shuffled = N_("The pack is shuffled")
    face_up = N_("Face up in the pack: which card?")
    not_held = N_("Recorded though the pack could not hold it: {what}")
    spot_name = staticmethod(seat_name)


WORDING = SeatsAndPack()


def who(table: SeatLayout, box: int, names: Names | None = None) -> str:
    """The name of whoever plays a box. Without `names` it is the seat, unless the labels are names."""
    bettor = table.bettor(box)
    seat = table.seating.seat_of(bettor)
    if names:
        return player_name(names, bettor, seat)
    return bettor if table.opening.named else seat_name(Spot(seat))


def with_names(text: str, table: SeatLayout, names: Names) -> str:
    """The text with each seat that has someone in it, such as `Seat 2`, replaced by that person's name."""
    seats = table.seating.seats
    people = {seat_name(Spot(seat)): player_name(names, bettor, seat) for seat, bettor in seats.items()}
    if not people:
        return text
    return re.sub(rf"\b(?:{'|'.join(map(re.escape, people))})\b", lambda seat: people[seat[0]], text)


def hand_name(table: SeatLayout, spot: Spot, names: Names | None = None) -> str:
    name = who(table, spot.box, names)
    if len(table.hands[spot.box]) == 1:
        return name
    return _("{name}, hand {hand}").format(name=name, hand=spot.hand)


def total_text(hand: SeatHand) -> str:
    """The hand's total. A soft one is given both ways, as `7 / 17`."""
    total, soft = cards.count(hand.cards, hand.start)
    return f"{total - 10} / {total}" if soft and total < 21 and not hand.ended else str(total)


def waiting_for(table: SeatLayout) -> str:
    if table.phase in ("staking", "showing"):
        text = _("a stake from {names}") if table.phase == "staking" else _("a show from {names}")
        return text.format(names=", ".join(who(table, box) for box in table.unstaked or table.to_show))
    if table.turn is None:
        if table.complete:
            return _("the next round")
        return _("the first card") if not table.french or not table.seating.dealt else _("the stakes")
    if table.variation.turned:
        return _("the next card to be turned")
    name = hand_name(table, table.turn)
    if table.phase == "dealing" or table.hand(table.turn).size < 2:
        return _("a card for {hand}").format(hand=name)
    return _("a decision from {hand}").format(hand=name)


def describe(command: AnyCommand, before: SeatLayout, names: Names) -> str:
    match command:
        case c.Join():
            name = player_name(names, command.bettor, command.seat)
            return _("{name} takes seat {seat}").format(name=name, seat=command.seat)
        case c.Leave() | c.PassDeal() | c.Stake() | c.Show():
            return _of_person(command, who(before, before.box_of(command.bettor), names))
        case c.Start():
            return pgettext("who holds the bank", "{name} deals").format(name=who(before, DEALER.box, names))
        case c.Double():
            return _("{name} doubles the stakes").format(name=who(before, DEALER.box, names))
    spot = getattr(command, "spot", None) or command.at or before.turn
    if spot is None or not before.has_hand(spot):
        return command_text(command, wording=WORDING)
    name, hand = hand_name(before, spot, names), before.hand(spot)
    if isinstance(command, c.Deal) and before.variation.turned:
        return _("{card} is turned").format(card=cards.label(command.card))
    if isinstance(command, c.Stand) and not hand.hidden:
        return _("{hand} stands on {total}").format(hand=name, total=hand.total)
    return command_text(command, name, WORDING)


def _of_person(command: c.Leave | c.PassDeal | c.Stake | c.Show, name: str) -> str:
    if isinstance(command, c.Stake):
        text = _("{name} stakes {amount} on {call}") if command.call else _("{name} stakes {amount}")
        call = _(CALLS[command.call]) if command.call else ""
        return text.format(name=name, amount=figure(command.amount), call=call)
    if isinstance(command, c.Show):
        return _("{name} shows {cards}").format(name=name, cards=card_list(command.cards))
    text = _("{name} leaves") if isinstance(command, c.Leave) else _("{name} takes the deal")
    return text.format(name=name)
