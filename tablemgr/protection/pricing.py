"""Prices one decision against the best play for the house's rules, on each stake that it binds."""

from collections.abc import Iterator

from tablemgr.cards import value
from tablemgr.games.blackjack import decisions
from tablemgr.games.blackjack.layout import Hand, Layout
from tablemgr.games.blackjack.rules import INSURANCE_PAYS
from tablemgr.games.commands import Spot
from tablemgr.games.state import StandingBet
from tablemgr.money import Cents
from tablemgr.odds import Action, Odds
from tablemgr.odds.worth import Part, worths
from tablemgr.protection.observations import Choice, Decision, by_value

_INSURANCE_RETURNS = 1 + INSURANCE_PAYS.pays / INSURANCE_PAYS.to


def play(table: Layout, spot: Spot, made: Action) -> Iterator[tuple[int, Decision]]:
    """The holder's choice, by the position of each bettor on the hand. Nothing if the rules forbade it."""
    hand = table.hand(spot)
    allowed = _allowed(table, spot.box, hand)
    if made not in allowed:
        return
    cards, upcard = _values(hand), table.up_card_value
    part: Part = "whole" if not hand.split else "first" if spot.hand == 1 else "split off"
    worth = worths(table.rules).of(cards, upcard, part, _room(table, spot.box))
    best = max(allowed, key=lambda action: (worth[action], action == made))
    seen = () if best == made else by_value(table.shoe.drawn)
    holder = min(hand.stakes)
    for position, stake in hand.stakes.items():
        cost = stake * (worth[best] - worth[made])
        own = position == holder
        yield position, Decision(cards, upcard, made.value, best.value, stake, cost, own, seen=seen)


def staying_out(table: Layout, spot: Spot, made: Action, position: int, withheld: Cents) -> Decision:
    """A stake that one bettor did not add to a double or a split. The table is as it was before that."""
    hand = table.hand(spot)
    cards, upcard = _values(hand), table.up_card_value
    cost = withheld * worths(table.rules).of_added_stake(made, cards, upcard, _room(table, spot.box))
    seen = by_value(table.shoe.drawn)
    if made == Action.SPLIT:
        return Decision(cards, upcard, "decline-split", "follow-split", withheld, cost, seen=seen)
    choice: Choice = "decline-double" if withheld == hand.stakes[position] else "double-for-less"
    return Decision(cards, upcard, choice, "follow-double", withheld, cost, seen=seen)


def insurance(table: Layout, bet: StandingBet, odds: Odds) -> Decision:
    """What a bettor did about insurance and even money. The table is as it was when the offer ended."""
    rules, place, hand = table.rules, (bet.box, bet.position), table.hands[bet.box][0]
    cards, upcard = _values(hand), table.up_card_value
    wanted = 11 - upcard
    makers = (16 if wanted == 10 else 4) * rules.decks - cards.count(wanted)
    blackjack = makers / (52 * rules.decks - len(cards) - 1)
    even_money = 0.0
    if offered := hand.blackjack and rules.even_money_against(upcard):
        even_money = bet.amount * (1 - (1 - blackjack) * rules.blackjack_pays.pays / rules.blackjack_pays.to)
    # Where a blackjack pays little, even money is the best play, which the house edge leaves out.
    best: Choice = "even-money" if even_money > 0 else "wait"
    cost = in_theory = max(even_money, 0.0)
    made: Choice = "wait"
    stake = bet.amount
    if offered and place in table.even_money:
        made, cost = "even-money", cost - even_money
    elif place in table.insurance:
        made, stake = "insure", table.insurance[place]
        cost += stake * (1 - blackjack * _INSURANCE_RETURNS)
        in_theory += stake * float(odds.insurance_edge)
    seen = () if best == made else by_value(table.shoe.drawn)
    return Decision(cards, upcard, made, best, stake, cost, in_theory=in_theory, seen=seen)


def _values(hand: Hand) -> tuple[int, ...]:
    return tuple(map(value, hand.cards))


def _room(table: Layout, box: int) -> int:
    return table.rules.max_hands - len(table.hands[box])


def _allowed(table: Layout, box: int, hand: Hand) -> list[Action]:
    against = {Action.HIT: decisions.against_hit(table, hand)}
    if len(hand.cards) == 2:
        against[Action.DOUBLE] = decisions.against_double(table, hand)
        if table.rules.surrender:
            against[Action.SURRENDER] = decisions.against_surrender(table, hand)
        if value(hand.cards[0]) == value(hand.cards[1]):
            against[Action.SPLIT] = decisions.against_split(table, box, hand)
    return [Action.STAND, *(action for action, breaches in against.items() if next(breaches, None) is None)]
