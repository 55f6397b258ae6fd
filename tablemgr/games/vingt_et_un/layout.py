"""What lies on the table at one moment, and whose turn that makes it.

A player's hands are on the box of their seat. The dealer's hand, and any cards turned for the whole table,
are on `DEALER`.
"""

from collections.abc import Iterator
from typing import Literal, TypeAlias

from msgspec import field

from tablemgr import cards
from tablemgr.cards import FACE_DOWN, Card
from tablemgr.games.commands import DEALER, Spot
from tablemgr.games.shoe import Shoe
from tablemgr.games.state import Opening, StandingBet
from tablemgr.games.vingt_et_un import outcomes
from tablemgr.games.vingt_et_un.pack import RoundPack
from tablemgr.games.vingt_et_un.rules import FRENCH, ORDINARY, Variation
from tablemgr.games.vingt_et_un.seating import Seating
from tablemgr.money import Cents
from tablemgr.records import Record

Phase: TypeAlias = Literal["seating", "staking", "dealing", "playing", "showing", "complete"]


class SeatHand(Record, frozen=True):
    start: int = 0
    """The imaginary ten."""
    cards: tuple[Card, ...] = ()
    places: tuple[int, ...] = ()
    """Each card's index in `RoundPack.dealt`."""
    split: bool = False
    ended: Literal["", "stood", "closed", "dead", "overdrawn", "thrown-in"] = ""
    acknowledged: bool = False

    @property
    def hidden(self) -> bool:
        return FACE_DOWN in self.cards

    @property
    def size(self) -> int:
        return len(self.cards) + bool(self.start)

    @property
    def total(self) -> int:
        """The hand's best total, or 0 while a card is face down."""
        return 0 if self.hidden else cards.count(self.cards, self.start)[0]

    @property
    def natural(self) -> bool:
        return self.size == 2 and not self.split and self.total == 21

    @property
    def overdrawn(self) -> bool:
        return self.total > 21 or self.ended == "overdrawn"

    @property
    def thrown(self) -> bool:
        """Whether it was given up, so that its face-down cards are never named."""
        return self.ended in ("overdrawn", "thrown-in")

    @property
    def unshown(self) -> bool:
        """Whether its result has still to wait for a show."""
        return self.hidden and not self.thrown

    @property
    def dead(self) -> bool:
        return self.ended == "dead"


class DrawOrSplit(Record, frozen=True):
    """A draw or a split, with the places of the cards that it was made on: a show must bear it out."""

    kind: Literal["draw", "split"]
    box: int
    places: tuple[int, ...]


class SeatLayout(Record, frozen=True):
    opening: Opening
    french: bool
    seating: Seating
    pack: RoundPack
    phase: Phase = "seating"
    turn: Spot | None = None
    hands: dict[int, tuple[SeatHand, ...]] = field(default_factory=dict)
    """In the order of play, so the dealer's is last."""
    before_stakes: tuple[int, ...] = ()
    """The boxes still due a card before the stakes, in order."""
    after_stakes: tuple[int, ...] = ()
    stakes: dict[int, StandingBet] = field(default_factory=dict)
    may_double: bool = False
    doubled: bool = False
    decisions: tuple[DrawOrSplit, ...] = ()
    shown: frozenset[int] = frozenset()
    """The places of cards that were dealt face down and have been turned."""
    started: bool = False
    exposed: int | None = None
    """The place of a card drawn in error."""
    void: bool = False
    by_hand: dict[Spot, Cents] = field(default_factory=dict)

    @property
    def shoe(self) -> Shoe:
        return self.pack.shoe

    @property
    def complete(self) -> bool:
        return self.phase == "complete"

    @property
    def variation(self) -> Variation:
        return FRENCH[self.seating.dealt] if self.french else ORDINARY

    @property
    def dealer(self) -> SeatHand:
        return self.hands[DEALER.box][0] if self.hands else SeatHand()

    def hand(self, spot: Spot) -> SeatHand:
        return self.hands[spot.box][spot.hand - 1]

    def has_hand(self, spot: Spot) -> bool:
        return 1 <= spot.hand <= len(self.hands.get(spot.box, ()))

    def each_hand(self) -> Iterator[tuple[Spot, SeatHand]]:
        for box, hands in self.hands.items():
            for number, hand in enumerate(hands, 1):
                yield Spot(box, number), hand

    def bettor(self, box: int) -> str:
        return self.seating.dealer if box == DEALER.box else self.seating.seats[box]

    def box_of(self, bettor: str) -> int:
        return DEALER.box if bettor == self.seating.dealer else self.seating.seat_of(bettor)

    def stake(self, seat: int) -> Cents:
        """The stake on each of the seat's hands, with the dealer's double."""
        return self.stakes[seat].amount * (2 if self.doubled else 1)

    @property
    def unstaked(self) -> list[int]:
        return [
            box
            for box, hands in self.hands.items()
            if box != DEALER.box and box not in self.stakes and not hands[0].dead
        ]

    def face_down(self, box: int) -> list[int]:
        """The places of a person's face-down cards that may yet be shown, in the order received."""
        places = (place for hand in self.hands.get(box, ()) if not hand.thrown for place in hand.places)
        return sorted(place for place in places if self.pack.dealt[place] == FACE_DOWN)

    @property
    def ended_by_natural(self) -> bool:
        """Whether the dealer's natural ends the round. Face-down cards are taken not to be one."""
        return self.dealer.natural and not self.variation.blind

    @property
    def dealer_is_opposed(self) -> bool:
        """Whether any hand is left to compare with the dealer's."""
        return any(
            not (hand.dead or hand.overdrawn or (hand.natural and not self.variation.blind))
            for spot, hand in self.each_hand()
            if spot != DEALER
        )

    @property
    def to_show(self) -> list[int]:
        """The boxes whose face-down cards the settlement needs."""
        return [
            box
            for box, hands in self.hands.items()
            if any(hand.unshown and not hand.dead for hand in hands)
            and (box != DEALER.box or self.dealer_is_opposed)
        ]

    @property
    def verdict(self) -> str:
        """What the cards turned for the whole table have decided, if anything."""
        judge = outcomes.clock if self.variation.play == "clock" else outcomes.company
        return judge(self.dealer.cards)

    def is_over(self, hand: SeatHand) -> bool:
        return bool(hand.ended) or (hand.total >= 21 and not self.variation.blind)

    def next_turn(self) -> tuple[Phase, Spot | None]:
        if self.void:
            return "complete", None
        if not self.hands:
            return "seating", None
        if self.before_stakes:
            return "dealing", Spot(self.before_stakes[0])
        if self.unstaked:
            return "staking", None
        if self.after_stakes:
            return "dealing", Spot(self.after_stakes[0])
        if self.variation.turned and not self.verdict:
            return "dealing", DEALER
        if self.variation.drawing and not self.ended_by_natural:
            for spot, hand in self.each_hand():
                if not self.is_over(hand) and (
                    spot != DEALER or self.variation.blind or self.dealer_is_opposed
                ):
                    return "playing", spot
        return "showing" if self.to_show else "complete", None
