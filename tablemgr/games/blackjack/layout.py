"""What lies on a blackjack table at one moment, and whose turn that makes it."""

from collections.abc import Iterator
from typing import Literal, TypeAlias

from msgspec import field

from tablemgr import cards
from tablemgr.cards import Card, is_blackjack
from tablemgr.games.blackjack.rules import Rules
from tablemgr.games.commands import DEALER, Spot
from tablemgr.games.shoe import Shoe
from tablemgr.games.side_bet_kind import SideBetKind
from tablemgr.games.side_bets import SIDE_BETS
from tablemgr.games.state import Opening, StandingBet
from tablemgr.money import Cents
from tablemgr.records import Record

Phase: TypeAlias = Literal["betting", "dealing", "insurance", "peek", "playing", "dealer", "complete"]
Place: TypeAlias = tuple[int, int]  # box and position
_DECIDED = "stood", "surrendered"


class Hand(Record, frozen=True):
    stakes: dict[int, Cents] = field(default_factory=dict)
    """By position. The lowest holds the box."""
    cards: tuple[Card, ...] = ()
    total: int = 0
    soft: bool = False
    split: bool = False
    doubled: int = 0
    """How many cards it held when it doubled."""
    ace_stays_one: bool = False
    ended: Literal["", "stood", "surrendered", "closed", "dead"] = ""
    acknowledged: bool = False
    split_from: tuple[Card, ...] = ()
    """On a split hand, the box's first two cards."""
    charlie: bool = False

    @property
    def blackjack(self) -> bool:
        return self.total == 21 and len(self.cards) == 2 and not self.split

    @property
    def bust(self) -> bool:
        return self.total > 21

    @property
    def split_ace(self) -> bool:
        return self.split and cards.value(self.cards[0]) == 1

    @property
    def three_sevens(self) -> bool:
        return self.total == 21 and not self.split and all(cards.value(card) == 7 for card in self.cards)

    @property
    def may_decide(self) -> bool:
        """Whether, in its turn, it has a choice, and is not just due its second card or its doubling card."""
        return len(self.cards) >= 2 and not self.doubled

    @property
    def has_played(self) -> bool:
        """Whether it has had a decision, or a card beyond the deal."""
        return len(self.cards) > 2 or self.split or bool(self.doubled) or self.ended in _DECIDED

    @property
    def stands_against_dealer(self) -> bool:
        return not (self.bust or self.blackjack or self.charlie or self.ended in ("surrendered", "dead"))

    def count(self, held: tuple[Card, ...]) -> tuple[int, bool]:
        if self.ace_stays_one:
            return cards.count(held[2:], start=sum(map(cards.value, held[:2])))
        return cards.count(held)


class Layout(Record, frozen=True):
    opening: Opening
    rules: Rules
    shoe: Shoe
    bets: dict[Place, StandingBet]
    """In order of box and position."""
    phase: Phase = "betting"
    turn: Spot | None = None
    queue: tuple[int, ...] = ()
    """The boxes still due a card in the deal, in order; 0 is the dealer."""
    hands: dict[int, tuple[Hand, ...]] = field(default_factory=dict)
    dealer: Hand = Hand()
    started: bool = False
    insurance: dict[Place, Cents] = field(default_factory=dict)
    even_money: frozenset[Place] = frozenset()
    insurance_closed: bool = False
    peeked: bool = False
    decision: Literal["", "double", "split"] = ""
    """The double or split just made, which bettors may still decline, or follow for less."""
    exposed: Card | None = None
    void: bool = False
    by_hand: dict[tuple[int, int, str, str], Cents] = field(default_factory=dict)

    def hand(self, spot: Spot) -> Hand:
        return self.dealer if spot == DEALER else self.hands[spot.box][spot.hand - 1]

    def has_hand(self, spot: Spot) -> bool:
        return spot == DEALER or 1 <= spot.hand <= len(self.hands.get(spot.box, ()))

    def each_hand(self) -> Iterator[tuple[Spot, Hand]]:
        for box, hands in self.hands.items():
            for number, hand in enumerate(hands, 1):
                yield Spot(box, number), hand

    def bets_on(self, box: int) -> list[StandingBet]:
        return [bet for bet in self.bets.values() if bet.box == box]

    @property
    def up_card_value(self) -> int:
        return cards.value(self.dealer.cards[0]) if self.dealer.cards else 0

    @property
    def dealer_blackjack(self) -> bool | None:
        """Whether the dealer has a blackjack; None while that is not known."""
        if len(self.dealer.cards) >= 2:
            return is_blackjack(self.dealer.cards[:2])
        if self.peeked or self.dealer.ended or self.up_card_value not in (0, 1, 10):
            return False
        return None

    @property
    def ended_by_peek(self) -> bool:
        return self.peeked and bool(self.dealer_blackjack)

    @property
    def even_money_against_ten(self) -> bool:
        """Whether even money is open under a ten-value card: from the deal until anything is played."""
        return (
            self.rules.even_money_against(10)
            and self.up_card_value == 10
            and len(self.dealer.cards) == 1
            and not (self.queue or self.peeked or self.void or self.dealer.ended)
            and not any(hand.has_played for _spot, hand in self.each_hand())
        )

    @property
    def offers_even_money(self) -> bool:
        """Whether somebody may take even money now, against a ten-value card."""
        return self.even_money_against_ten and bool(self.unpaid_blackjacks())

    def unpaid_blackjacks(self) -> list[StandingBet]:
        """The bets on a blackjack that have not taken even money."""
        return [
            bet
            for place, bet in self.bets.items()
            if self.hands[bet.box][0].blackjack and place not in self.even_money and not self.is_dead(bet.box)
        ]

    def is_over(self, box: int, hand: Hand) -> bool:
        if hand.ended or hand.total >= 21 or hand.charlie:
            return True
        if hand.doubled:
            return len(hand.cards) > hand.doubled
        if hand.split_ace and len(hand.cards) >= 2 and not self.rules.hit_split_aces:
            pair_of_aces = len(hand.cards) == 2 and cards.value(hand.cards[1]) == 1
            return not (
                pair_of_aces and self.rules.resplit_aces and len(self.hands[box]) < self.rules.max_hands
            )
        return False

    def next_turn(self) -> tuple[Phase, Spot | None]:
        if self.void:
            return "complete", None
        if not self.hands:
            return "betting", None
        if self.queue:
            return "dealing", Spot(self.queue[0])
        if self.up_card_value == 1 and not self.insurance_closed:
            return "insurance", None
        if self.rules.peeks_under(self.up_card_value) and self.dealer_blackjack is None:
            return "peek", None
        if self.ended_by_peek:
            return "complete", None
        for box, hands in self.hands.items():
            for number, hand in enumerate(hands, 1):
                if not self.is_over(box, hand):
                    return "playing", Spot(box, number)
        return ("dealer", DEALER) if self._dealer_takes_card() else ("complete", None)

    def _dealer_takes_card(self) -> bool:
        dealer = self.dealer
        if dealer.ended:
            return False
        standing = (hand.stands_against_dealer for hands in self.hands.values() for hand in hands)
        if any(standing) or any(side.cards == "dealer" for _box, side in self._side_bets()):
            return len(dealer.cards) < 2 or self.rules.dealer_draws(dealer.total, dealer.soft)
        if len(dealer.cards) >= 2:
            return False
        return self.rules.hole_card != "none" or (
            self.dealer_blackjack is None and self._waits_for_second_card()
        )

    def _side_bets(self) -> Iterator[tuple[int, SideBetKind]]:
        return ((bet.box, SIDE_BETS[kind]) for bet in self.bets.values() for kind in bet.side_bets)

    def suit_needed_by(self, spot: Spot) -> SideBetKind | None:
        """A side bet that goes by the exact rank and suit of that hand's next card.

        This never depends on the cards so far, so that a dealer knows each card's keys without looking.
        """
        if not self.rules.may_need_suits:
            return None
        hand = self.hand(spot)
        if spot == DEALER:
            uses = ["dealer"] if hand.cards else ["dealer", "box-and-upcard"]
        else:
            uses = ["box", "box-and-upcard"] if len(hand.cards) < 2 and not hand.split else []
        placed = (side for box, side in self._side_bets() if spot.box in (box, DEALER.box))
        return next((side for side in placed if side.needs_suits and side.cards in uses), None)

    def _waits_for_second_card(self) -> bool:
        """Whether insurance, or a blackjack not yet paid, waits for the dealer's second card."""
        return any(not self.is_dead(box) for box, _position in self.insurance) or bool(
            self.unpaid_blackjacks()
        )

    def is_dead(self, box: int) -> bool:
        return all(hand.ended == "dead" for hand in self.hands[box])

    def cards_out(self) -> list[Card]:
        held = [card for _spot, hand in self.each_hand() for card in hand.cards]
        return [*held, *self.dealer.cards, *([self.exposed] if self.exposed else [])]
