"""When a stake, a card or a split is allowed. Each `against_` yields every rule that stands in the way."""

from collections.abc import Iterator

from tablemgr import cards
from tablemgr.cards import FACE_DOWN, TEN_VALUE, Card
from tablemgr.errors import Refusal
from tablemgr.games.commands import DEALER, Spot, Stake, ThrowIn
from tablemgr.games.vingt_et_un.layout import SeatLayout
from tablemgr.games.vingt_et_un.rules import COUNTER, MAX_HANDS, ORDINARY
from tablemgr.games.vingt_et_un.words import counters, hand_name, who
from tablemgr.i18n import _
from tablemgr.money import MAX_AMOUNT, Cents, figure, quoted


def require_whole(amount: Cents, rule: str) -> None:
    if amount % COUNTER:
        raise Refusal(_("{amount} is not a whole number of counters").format(amount=figure(amount)), rule)


def against_stake(table: SeatLayout, stake: Stake) -> Iterator[Refusal]:
    terms, variation, box = table.opening.terms, table.variation, table.box_of(stake.bettor)
    if box == DEALER.box:
        yield Refusal(_("{name} deals, and so does not stake").format(name=who(table, box)), "dealer")
    if box not in table.unstaked:
        yield Refusal(_("{name} has already staked").format(name=who(table, box)), "staked")
    if not 0 < stake.amount <= MAX_AMOUNT:
        yield Refusal(_("A stake is above 0"), "amount")
    require_whole(stake.amount, "amount")
    if stake.call and not variation.calls:
        message = _("There is no call in this round, so {call} does not belong")
        yield Refusal(message.format(call=quoted(stake.call)), "call")
    if variation.calls and stake.call not in variation.calls:
        message = _("{round} needs a call with each stake: {first} or {second}")
        first, second = variation.calls
        yield Refusal(message.format(round=_(variation.title), first=first, second=second), "call")
    if stake.amount < (minimum := terms.minimum_for(stake.bettor)):
        message = _("A stake is at least {minimum}, the agreed minimum")
        yield Refusal(message.format(minimum=counters(minimum)), "minimum", waivable=True)
    if stake.amount > terms.maximum:
        message = _("A stake is at most {maximum}, the agreed maximum")
        yield Refusal(message.format(maximum=counters(terms.maximum)), "maximum", waivable=True)


def _rank_decides(table: SeatLayout) -> bool:
    """Whether it matters which ten-value card is turned next, in Self and Company or the Clock."""
    turned = table.dealer.cards
    if table.variation.play == "clock":
        return len(turned) >= 9
    if table.variation.play != "company":
        return False
    return len(turned) < 2 or any(cards.value(card) == 10 for card in turned[:2])


def may_be_face_down(table: SeatLayout, spot: Spot) -> bool:
    return table.variation.drawing and (table.variation.blind or table.hand(spot).size < 2)


def against_card(table: SeatLayout, spot: Spot, card: Card) -> Iterator[Refusal]:
    variation = table.variation
    values = {"round": _(variation.title), "card": cards.label(card)}
    if card == FACE_DOWN:
        if not variation.drawing:
            yield Refusal(_("The cards of {round} are dealt face up").format(**values), "face_down")
        if not may_be_face_down(table, spot):
            yield Refusal(_("A drawn card is dealt face up"), "face_down", waivable=True)
    elif variation.play == "colours" and not cards.suit(card):
        yield Refusal(_("Colour decides {round}, so the {card} needs its suit").format(**values), "suit")
    elif cards.rank(card) == TEN_VALUE and _rank_decides(table):
        yield Refusal(_("Rank decides {round}: say which ten-value card it is").format(**values), "rank")


def against_throw(table: SeatLayout, throw: ThrowIn) -> Iterator[Refusal]:
    spot, variation = throw.spot, table.variation
    hand, name = table.hand(spot), hand_name(table, spot)
    if not variation.drawing:
        yield Refusal(_("No hand is thrown in during {round}").format(round=_(variation.title)), "throw")
    if hand.thrown or hand.dead or (table.is_over(hand) and not hand.hidden):
        yield Refusal(_("{hand} has already ended").format(hand=name), "throw")
    if table.phase != "showing":
        if variation.blind or not throw.overdrawn:
            yield Refusal(_("That is known only at the show, once every hand has been played"), "throw")
        if table.phase != "playing" or hand.size < 2 or not (hand.ended or spot == table.turn):
            yield Refusal(_("{hand} has not drawn yet, and cannot be overdrawn").format(hand=name), "throw")
    if throw.overdrawn and table.ended_by_natural:
        yield Refusal(_("Nobody draws against the dealer's natural"), "throw")
    if spot == DEALER and not throw.overdrawn:
        yield Refusal(_("The dealer shows, unless overdrawn"), "throw")


def against_pair(first: Card, second: Card) -> Iterator[Refusal]:
    ranks = cards.rank(first), cards.rank(second)
    if TEN_VALUE in ranks and cards.value(first) == cards.value(second):
        message = _(
            "Only two cards of the same rank may split, and the rank of a ten-value card is not given"
        )
        yield Refusal(message, "split_by", waivable=True)
    elif ranks[0] != ranks[1]:
        message = _("Only two cards of the same rank may split, and {first} and {second} differ")
        yield Refusal(
            message.format(first=cards.label(first), second=cards.label(second)), "split_by", waivable=True
        )


def against_split(table: SeatLayout, spot: Spot) -> Iterator[Refusal]:
    hand = table.hand(spot)
    if spot == DEALER:
        yield Refusal(_("The dealer never splits"), "dealer")
    if table.variation is not ORDINARY:
        yield Refusal(_("There is no splitting in {round}").format(round=_(table.variation.title)), "split")
    if len(hand.cards) != 2:
        yield Refusal(_("Only a hand of two cards may split"), "two_cards")
    if not hand.hidden:
        yield from against_pair(*hand.cards)
    if len(table.hands[spot.box]) >= MAX_HANDS:
        message = _("A player plays at most {count} hands")
        yield Refusal(message.format(count=MAX_HANDS), "max_hands", waivable=True)
