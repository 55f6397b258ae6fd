"""What one blackjack round shows about its bettors. Every finding about a player is summed from these.

`observing` makes them.
"""

from collections.abc import Mapping
from typing import Literal, TypeAlias

from msgspec import field

from tablemgr.cards import Card, value
from tablemgr.games.state import Terms
from tablemgr.money import Cents
from tablemgr.records import Record

Counts: TypeAlias = tuple[int, ...]
"""Ten numbers of cards, by value: aces first, and ten-value cards last."""

Choice: TypeAlias = Literal[
    "stand", "hit", "double", "split", "surrender",
    "insure", "even-money", "wait",
    "follow-double", "decline-double", "double-for-less", "follow-split", "decline-split",
]  # fmt: skip
"""`wait` is to take neither insurance nor even money."""


class Decision(Record, frozen=True):
    """One choice, priced on one bettor's stake. Cards are values, with an ace as 1."""

    cards: tuple[int, ...]
    upcard: int
    made: Choice
    best: Choice
    """From a full shoe, less the hand and the upcard."""
    stake: Cents
    """What the choice was about: the opening stake, the insurance, or the stake that was not added."""
    cost: float
    """The expected loss beside `best`, in cents. Staying out of a losing double or split is below 0."""
    own: bool = True
    """False where a back bettor carries the holder's choice."""
    in_theory: float = 0.0
    """The part of the cost that the standard theoretical win holds already."""
    cost_in_shoe: float = 0.0
    """The cost, given every card seen since the shuffle. At 0 or below, a departure was right for them."""


class BetObservation(Record, frozen=True):
    """One bettor's main bet on one box. A person on several boxes has one for each."""

    bettor: str
    box: int
    holder: bool
    stake: Cents
    """The opening stake."""
    net: Cents
    """On every wager of theirs on the box, side bets and insurance included."""
    theoretical_win: float
    """The house's standard one on those wagers, in cents."""
    decisions: tuple[Decision, ...] = ()
    insurance_offered: bool = False
    insured: bool = False
    """They took insurance, or even money under an ace."""
    total: int = 0
    """Of the box's first hand, as it ended."""
    blackjack: bool = False
    side_stakes: dict[str, Cents] = field(default_factory=dict)


class RoundObservation(Record, frozen=True):
    terms: Terms
    shoe: int
    """The shoe's number at the round's first card."""
    decks: int
    seen_before: Counts
    """Since the shuffle, until the round's first card."""
    followable: bool
    """False with a continuous shuffler, after rounds not keyed, or with more cards than the shoe holds."""
    bets: tuple[BetObservation, ...]
    """Those that were played out: none in a void or unfinished round, or on a dead hand."""
    present: tuple[str, ...] = ()
    """Everyone with a bet, played out or not."""
    seen_at_insurance: Counts = ()
    """Since the shuffle, when insurance closed. Empty if it did not open."""
    dealer_total: int = 0
    dealer_blackjack: bool = False


def by_value(drawn: Mapping[Card, int]) -> Counts:
    counts = [0] * 11
    for card, number in drawn.items():
        counts[value(card)] += number
    return tuple(counts[1:])  # without those burned unseen


def is_possible(decks: int, seen: Counts) -> bool:
    """Whether a shoe could give those cards and have some left. If not, a shuffle went unrecorded."""
    return max(seen[:9]) <= 4 * decks and seen[9] <= 16 * decks and sum(seen) < 52 * decks
