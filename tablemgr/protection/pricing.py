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
from tablemgr.odds.hands import full_shoe
from tablemgr.odds.worth import Held, Part, richness, worths
from tablemgr.protection.observations import Choice, Counts, Decision, by_value, is_possible

_INSURANCE_RETURNS = 1 + float(INSURANCE_PAYS)


def play(table: Layout, spot: Spot, made: Action) -> Iterator[tuple[int, Decision]]:
    """The holder's choice, by the position of each bettor on the hand. Nothing if the rules forbade it."""
    hand = table.hand(spot)
    allowed = _allowed(table, spot.box, hand)
    if made not in allowed:
        return
    held, tables = _held(table, spot), worths(table.rules)
    worth = tables.of(held)
    best = max(allowed, key=lambda action: (worth[action], action == made))
    loss = in_shoe = worth[best] - worth[made]
    if loss and (rich := _richness(table, held)):
        in_shoe += rich * (tables.by_richness(held, best) - tables.by_richness(held, made))
    holder = min(hand.stakes)
    for position, stake in hand.stakes.items():
        decision = Decision(
            held.cards,
            held.upcard,
            made.value,
            best.value,
            stake,
            stake * loss,
            own=position == holder,
            cost_in_shoe=stake * in_shoe,
        )
        yield position, decision


def staying_out(table: Layout, spot: Spot, made: Action, position: int, withheld: Cents) -> Decision:
    """A stake that one bettor did not add to a double or a split. The table is as it was before that."""
    # Neither stake of a hand that was split off is an original bet, so each is worth half of the whole.
    held, tables = _held(table, spot)._replace(part="split off"), worths(table.rules)
    cost = in_shoe = withheld * tables.of(held)[made] / 2
    if rich := _richness(table, held):
        in_shoe += withheld * rich * tables.by_richness(held, made) / 2
    choices: tuple[Choice, Choice] = "decline-split", "follow-split"
    if made == Action.DOUBLE:
        declined = withheld == table.hand(spot).stakes[position]
        choices = "decline-double" if declined else "double-for-less", "follow-double"
    return Decision(held.cards, held.upcard, *choices, withheld, cost, cost_in_shoe=in_shoe)


def insurance(table: Layout, bet: StandingBet, odds: Odds) -> Decision:
    """What a bettor did about insurance and even money. The table is as it was when the offer ended."""
    rules, place, hand = table.rules, (bet.box, bet.position), table.hands[bet.box][0]
    cards, upcard = _values(hand), table.up_card_value
    even_money = hand.blackjack and rules.even_money_against(upcard)
    insured = table.insurance.get(place, 0)
    made: Choice = "even-money" if place in table.even_money else "insure" if insured else "wait"

    def gains(seen: Counts) -> dict[Choice, float]:
        """What each choice gains over waiting."""
        makers = full_shoe(rules.decks)[10 - upcard] - seen[10 - upcard]
        blackjack = min(max(float(makers) / max(52 * rules.decks - sum(seen), 1), 0), 1)
        paid = (1 - blackjack) * float(rules.blackjack_pays)
        taken = bet.amount * (1 - paid) if even_money else 0
        return {"wait": 0, "insure": insured * (blackjack * _INSURANCE_RETURNS - 1), "even-money": taken}

    gain = gains(_in_hand(cards, upcard))
    # Where a blackjack pays little, even money is the best play, which the house edge leaves out.
    best: Choice = "even-money" if gain["even-money"] > 0 else "wait"
    in_shoe = gain if best == made else gains(_seen(table, cards))
    return Decision(
        cards,
        upcard,
        made,
        best,
        insured or bet.amount,
        gain[best] - gain[made],
        in_theory=gain[best] + insured * float(odds.insurance_edge),
        cost_in_shoe=in_shoe[best] - in_shoe[made],
    )


def _values(hand: Hand) -> tuple[int, ...]:
    return tuple(map(value, hand.cards))


def _held(table: Layout, spot: Spot) -> Held:
    hand = table.hand(spot)
    part: Part = "whole" if not hand.split else "first" if spot.hand == 1 else "split off"
    return Held(_values(hand), table.up_card_value, part, table.rules.max_hands - len(table.hands[spot.box]))


def _in_hand(cards: tuple[int, ...], upcard: int) -> Counts:
    return tuple(map((*cards, upcard).count, range(1, 11)))


def _seen(table: Layout, cards: tuple[int, ...]) -> Counts:
    """Every card since the shuffle; or, where that record cannot be true, just the hand and the upcard."""
    seen = by_value(table.shoe.drawn)
    return seen if is_possible(table.rules.decks, seen) else _in_hand(cards, table.up_card_value)


def _richness(table: Layout, held: Held) -> float:
    """From the cards seen, less the hand and the upcard, which a worth allows for already."""
    seen = list(_seen(table, held.cards))
    for card in (*held.cards, held.upcard):
        seen[card - 1] -= 1
    return richness(table.rules.decks, seen)


def _allowed(table: Layout, box: int, hand: Hand) -> list[Action]:
    against = {Action.HIT: decisions.against_hit(table, hand)}
    if len(hand.cards) == 2:
        against[Action.DOUBLE] = decisions.against_double(table, hand)
        if table.rules.surrender:
            against[Action.SURRENDER] = decisions.against_surrender(table, hand)
        if value(hand.cards[0]) == value(hand.cards[1]):
            against[Action.SPLIT] = decisions.against_split(table, box, hand)
    return [Action.STAND, *(action for action, breaches in against.items() if next(breaches, None) is None)]
