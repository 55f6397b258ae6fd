"""Everything that can be said to a round, in any game. A game refuses the commands that it has no use for.

A `bettor` is an opaque label: in live play an id that the pit can put a name to, in the notation the name.
"""

from typing import Literal, NamedTuple, TypeAlias

from tablemgr.cards import Card
from tablemgr.money import Cents
from tablemgr.records import Record


class Spot(NamedTuple):
    """A hand on the table. Boxes (or seats) and their hands count from 1."""

    box: int
    hand: int = 1


DEALER = Spot(0)

Source: TypeAlias = Literal["keypad", "serial", "wedge", "camera"]


class Origin(Record, frozen=True):
    """Where one card of an entry came from."""

    source: Source = "keypad"
    picture: str = ""
    """The id of the camera's picture. A keyed card has one if the camera declined it."""
    id: str = ""
    """Tells one reading from another of the same card, across undo, mending and a restart."""


KEYED = Origin()


class Command(Record, frozen=True, kw_only=True, tag_field="do"):
    at: Spot | None = None
    """The hand that it went to. Left out, the rules route it; the record always has it filled in."""
    waive: tuple[str, ...] = ()
    """Rules that the dealer let pass, by their `Refusal.rule`."""
    cause: str = ""
    """The irregularity that it remedies: a key of `words.irregularities`."""
    origins: tuple[Origin, ...] = ()
    """One for each of its cards, or none at all if they were simply keyed."""


# Any game


class Start(Command, frozen=True, tag="start"):
    """No more bets."""


class Deal(Command, frozen=True, tag="card"):
    card: Card


class Stand(Command, frozen=True, tag="stand"):
    pass


class Acknowledge(Command, frozen=True, tag="acknowledge"):
    """The Enter after a hand that ended by itself. It keeps the keyer in step and decides nothing."""


class Double(Command, frozen=True, tag="double"):
    pass


class Split(Command, frozen=True, tag="split"):
    pass


class Shuffle(Command, frozen=True, tag="shuffle"):
    """A full shoe again, less the cards of an open round."""


class Burn(Command, frozen=True, tag="burn"):
    card: Card
    """Face down if nobody saw it."""


class Void(Command, frozen=True, tag="void"):
    """The round does not count, and every stake is returned."""


# Blackjack


class Bet(Command, frozen=True, tag="bet"):
    """Places or changes a main bet. An amount of 0 empties the position."""

    box: int
    position: int
    bettor: str
    amount: Cents


class SideBet(Command, frozen=True, tag="bonus"):
    """Places, changes or removes a side bet or a bet for the dealer. It is stored under the Bonus's name."""

    box: int
    position: int
    amount: Cents
    kind: str = "bonus"


class Insure(Command, frozen=True, tag="insure"):
    box: int
    position: int
    amount: Cents | None = None
    """None is the most allowed; 0 takes back insurance or even money."""


class EvenMoney(Command, frozen=True, tag="even-money"):
    box: int
    position: int


class CloseInsurance(Command, frozen=True, tag="close-insurance"):
    pass


class Peek(Command, frozen=True, tag="peek"):
    card: Card | None = None
    """The hole card, if it makes a blackjack."""


class Decline(Command, frozen=True, tag="decline"):
    """A back bettor stays out of the double or split just made."""

    position: int


class DoubleFor(Command, frozen=True, tag="double-for"):
    """What one bettor adds to the double just made, where that may be less than their stake."""

    position: int
    amount: Cents


class Surrender(Command, frozen=True, tag="surrender"):
    pass


# The round games


class Join(Command, frozen=True, tag="join"):
    bettor: str
    seat: int


class Leave(Command, frozen=True, tag="leave"):
    bettor: str


class PassDeal(Command, frozen=True, tag="pass-deal"):
    """The company agrees who deals."""

    bettor: str


class Stake(Command, frozen=True, tag="stake"):
    bettor: str
    amount: Cents
    call: str = ""


class Show(Command, frozen=True, tag="show"):
    bettor: str
    cards: tuple[Card, ...]


class ThrowIn(Command, frozen=True, tag="throw-in"):
    """A hand is given up unshown: as overdrawn, or at the show as one that cannot beat the dealer's."""

    spot: Spot
    overdrawn: bool = False


# Remedies for a misdeal. With Burn, Shuffle, Void and `waive`, they can record whatever a table did.


class Remedy(Command, frozen=True):
    """A departure from the order of play, which needs a supervisor."""


class DealTo(Remedy, frozen=True, tag="deal-to"):
    spot: Spot
    card: Card


class Defer(Remedy, frozen=True, tag="defer"):
    """The hand was passed over in the deal, and gets that card after everyone else."""

    spot: Spot


class Expose(Remedy, frozen=True, tag="expose"):
    """A card drawn in error and seen. It is the next card, and is burned if nobody takes it."""

    card: Card


class CloseHand(Remedy, frozen=True, tag="close-hand"):
    """The hand takes no more cards, and counts as it is."""

    spot: Spot


class KillHand(Remedy, frozen=True, tag="kill-hand"):
    """The hand is dead, and its stakes are returned."""

    spot: Spot


class SettleByHand(Remedy, frozen=True, tag="settle-by-hand"):
    """Management's result for one wager, in place of the rules'."""

    spot: Spot
    bettor: str
    kind: str
    net: Cents


AnyCommand: TypeAlias = (
    Start | Deal | Stand | Acknowledge | Double | Split | Shuffle | Burn | Void
    | Bet | SideBet | Insure | EvenMoney | CloseInsurance | Peek | Decline | DoubleFor | Surrender
    | Join | Leave | PassDeal | Stake | Show | ThrowIn
    | DealTo | Defer | Expose | CloseHand | KillHand | SettleByHand
)  # fmt: skip
Script: TypeAlias = tuple[AnyCommand, ...]


def cards_of(command: AnyCommand) -> list[tuple[Card, Origin]]:
    """The cards that a command names, and where each came from."""
    card: Card | None = getattr(command, "card", None)
    named = command.cards if isinstance(command, Show) else (card,) if card else ()
    return list(zip(named, command.origins or (KEYED,) * len(named), strict=True))
