"""What each stake wins or loses, and who deals next."""

from typing import TypeAlias

from msgspec.structs import replace

from tablemgr.games.commands import DEALER, Spot
from tablemgr.games.state import HandResult, Result, Wager
from tablemgr.games.vingt_et_un import outcomes
from tablemgr.games.vingt_et_un.layout import SeatHand, SeatLayout
from tablemgr.games.vingt_et_un.rules import FRENCH, TWENTY_ONE_PAYS, natural_pays
from tablemgr.games.vingt_et_un.seating import Seating

Outcome: TypeAlias = tuple[int, str] | None
"""How many stakes the player wins, and why. None while it is undecided."""

_VERDICTS = {"pair": -1, "self": -1, "company": 1, "clock-struck": -1, "clock-missed": 1}


def settle(table: SeatLayout) -> Result:
    drawing = table.variation.drawing
    hands = tuple(
        HandResult(*spot, hand.cards, total_of(table, hand), drawing and hand.natural)
        for spot, hand in table.each_hand()
    )
    wagers = tuple(_wager(table, spot, hand) for spot, hand in table.each_hand() if spot.box in table.stakes)
    present = {
        "dealer-natural": drawing and table.dealer.natural,
        "double": table.doubled,
        "natural": any(hand.natural and hand.box != DEALER.box for hand in hands),
        "split": any(hand.hand > 1 for hand in hands),
        "void": table.void,
    }
    features = tuple(feature for feature, found in present.items() if found)
    next_bank = next_seating(table).dealer if table.complete else ""
    return Result(hands, wagers, features, table.seating.dealer, next_bank)


def total_of(table: SeatLayout, hand: SeatHand) -> int:
    if table.variation.play == "difference":
        return outcomes.pips(hand.cards)
    return hand.total if table.variation.drawing else 0


def next_seating(table: SeatLayout) -> Seating:
    """The seating of the next round, with its dealer. A void round is dealt again."""
    seating = table.seating
    if table.void or not table.complete:
        return seating
    if table.french:
        if seating.dealt + 1 == len(FRENCH):
            return seating.passed_left()
    elif seating.dealt and not table.dealer.natural:
        for spot, hand in table.each_hand():
            if hand.natural and not hand.dead:
                return seating.passed_to(table.bettor(spot.box))
    return replace(seating, dealt=seating.dealt + 1)


def _wager(table: SeatLayout, spot: Spot, hand: SeatHand) -> Wager:
    bet, stake = table.stakes[spot.box], table.stake(spot.box)
    wager = Wager(*spot, 1, bet.bettor, "main", stake, bet.amount if spot.hand == 1 else 0)
    if table.void:
        return replace(wager, net=0, reason="void")
    if spot in table.by_hand:
        return replace(wager, net=table.by_hand[spot], reason="by-hand")
    outcome = _outcome(table, spot.box, hand)
    return replace(wager, net=outcome[0] * stake, reason=outcome[1]) if outcome else wager


def _outcome(table: SeatLayout, seat: int, hand: SeatHand) -> Outcome:
    if hand.dead:
        return 0, "dead"
    if table.variation.drawing:
        return _drawn(table, hand)
    if table.variation.turned:
        return (_VERDICTS[table.verdict], table.verdict) if table.verdict else None
    if seat in table.after_stakes:
        return None
    if table.variation.play == "colours":
        return (
            (1, "call-won") if outcomes.colours(hand.cards) == table.stakes[seat].call else (-1, "call-lost")
        )
    if DEALER.box in table.after_stakes:
        return None
    lead = outcomes.pips(hand.cards) - outcomes.pips(table.dealer.cards)
    return lead, "more-pips" if lead > 0 else "fewer-pips" if lead else "equal-pips"


def _drawn(table: SeatLayout, hand: SeatHand) -> Outcome:
    dealer, blind = table.dealer, table.variation.blind
    played_out = table.phase in ("showing", "complete")
    if hand.unshown or (blind and not played_out):
        return None
    if hand.overdrawn:
        return -1, "overdrawn-unshown" if hand.thrown else "overdrawn"
    if table.phase in ("dealing", "staking") or (blind and dealer.unshown):
        return None
    pays = natural_pays(table.opening.terms)
    if dealer.natural:
        return (0, "both-naturals") if hand.natural else (-pays, "dealer-natural")
    if hand.natural:
        return pays, "natural"
    if dealer.unshown or not played_out:
        return None
    if dealer.total == 21:
        return -TWENTY_ONE_PAYS, "dealer-21"
    if hand.total == 21:
        return TWENTY_ONE_PAYS, "twenty-one"
    if dealer.overdrawn:
        return 1, "dealer-overdrawn-unshown" if dealer.thrown or hand.thrown else "dealer-overdrawn"
    if hand.thrown:
        return -1, "thrown-in"
    if hand.total > dealer.total:
        return 1, "higher"
    return -1, "tie" if hand.total == dealer.total else "lower"
