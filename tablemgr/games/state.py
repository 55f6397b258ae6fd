"""What a round starts from and what it comes to, in any game. These records are stored."""

from collections.abc import Mapping
from functools import cached_property

from msgspec import field
from msgspec.structs import astuple, replace

from tablemgr import games
from tablemgr.cards import Card
from tablemgr.games.commands import Spot
from tablemgr.games.shoe import Shoe
from tablemgr.games.side_bet_kind import Win
from tablemgr.games.side_bets import BONUS, SIDE_BETS
from tablemgr.money import Cents
from tablemgr.records import Record

NEVER_AT_RISK = ("void", "dead")
"""The reasons of stakes that were returned unplayed. They are not wagered, and earn no theoretical win."""
TIP_BET = "tip-bet"
"""The kind of a bet for the dealer. It is in the house's result, and in no player's."""
THREE_SEVENS = "three-sevens"
"""The kind of the prize for three 7s, which is listed as a wager with no stake of its own."""


class Terms(Record, frozen=True):
    """The game, rules and limits in force. Make them with `Game.terms`, which checks them."""

    game: str
    preset: str
    stated: dict[str, str] = field(name="settings")
    """The settings as stored, which lack any that were added since. Read `settings` instead."""
    minimum: Cents
    maximum: Cents
    kept_minimums: dict[str, Cents] = field(default_factory=dict)
    """Bettors who were seated when the minimum rose, and the minimum that each keeps."""

    @property
    def settings(self) -> dict[str, str]:
        return games.game(self.game).defaults | self.stated

    def __eq__(self, other: object) -> bool:
        """A setting that is left out equals one that is stated at its default."""
        return self is other or (isinstance(other, Terms) and self._in_full() == other._in_full())

    def __ne__(self, other: object) -> bool:
        return not self == other

    def _in_full(self) -> tuple[object, ...]:
        return astuple(replace(self, stated=self.settings))

    def minimum_for(self, bettor: str) -> Cents:
        return min(self.kept_minimums.get(bettor, self.minimum), self.minimum)


class StandingBet(Record, frozen=True, cache_hash=True, dict=True):
    box: int
    position: int
    bettor: str
    amount: Cents
    bonus: Cents = 0
    call: str = ""
    waived: tuple[str, ...] = ()
    other_side_bets: tuple[tuple[str, Cents], ...] = ()
    """Stored apart from `bonus`, which came first. Read both through `side_bets`."""
    tip: Cents = 0
    """Bet for the dealer."""

    @cached_property
    def side_bets(self) -> Mapping[str, Cents]:
        """The stake on each side bet that has one, by kind."""
        return dict(((BONUS.name, self.bonus), *self.other_side_bets) if self.bonus else self.other_side_bets)

    @cached_property
    def beside(self) -> Mapping[str, Cents]:
        """Each stake beside the main bet, by kind: the side bets, and any bet for the dealer."""
        return {**self.side_bets, TIP_BET: self.tip} if self.tip else self.side_bets

    def with_side_bets(self, stakes: dict[str, Cents]) -> "StandingBet":
        others = ((kind, stakes[kind]) for kind in SIDE_BETS if stakes.get(kind) and kind != BONUS.name)
        return replace(self, bonus=stakes.get(BONUS.name, 0), other_side_bets=tuple(others))


class AwayBettor(Record, frozen=True):
    """Someone at the table with no bet, who is sitting out or has bought in and is waiting to bet."""

    bettor: str
    places: tuple[StandingBet, ...] = ()
    """The places kept for them, each with the stakes that they last had there."""
    bought: Cents = 0
    """Their buy-ins. In a stored entry, only those of earlier shifts."""

    @property
    def sitting_out(self) -> bool:
        return any(bet.amount for bet in self.places)


class Opening(Record, frozen=True):
    """All that a round needs from earlier ones, so that it replays alone."""

    terms: Terms
    shoe: Shoe
    bets: tuple[StandingBet, ...] = ()
    """Carried over. They are checked against the limits when dealing starts."""
    seats: dict[int, str] = field(default_factory=dict)
    """Where the bank is a player: who sits where, clockwise."""
    dealer: str = ""
    dealt: int = 0
    """How many rounds that dealer has dealt since taking the deal."""
    named: bool = False
    """The bettors' labels are their names, as in the notation, so a refusal may use them."""


class Wager(Record, frozen=True, cache_hash=True):
    box: int
    hand: int
    position: int
    bettor: str
    kind: str
    """One of `words.wager_kinds`."""
    stake: Cents
    opening_stake: Cents
    """The stake without what a double or a split added: 0 on a hand that was split off."""
    net: Cents | None = None
    """What the bettor won or lost, stake not included. None until it is decided."""
    reason: str = ""
    """A stable code, which `Game.reason` puts into words."""
    decided_by: tuple[Card, ...] = ()
    """The cards that decided a side bet, which a split may since have parted. The Bonus stores none."""

    @property
    def spot(self) -> Spot:
        return Spot(self.box, self.hand)

    @property
    def key(self) -> tuple[int, int, str, str]:
        """What identifies the wager within its round."""
        return self.box, self.hand, self.bettor, self.kind

    @property
    def to_tips(self) -> Cents:
        """The stake and winnings of a bet for the dealer that has won."""
        return self.stake + self.net if self.kind == TIP_BET and self.net and self.net > 0 else 0

    @property
    def side_win(self) -> Win | None:
        """How it won, if it is a side bet that the cards made a winner."""
        return SIDE_BETS[self.kind].win_for(self.reason) if self.kind in SIDE_BETS else None


class HandResult(Record, frozen=True):
    box: int
    hand: int
    cards: tuple[Card, ...]
    total: int
    """0 where it is not known, or counts for nothing."""
    natural: bool = False
    """A blackjack, or a round game's natural."""


class Result(Record, frozen=True):
    """A round's hands and wagers: once it is complete, the settlement as it was shown."""

    hands: tuple[HandResult, ...]
    """The house dealer's is on box 0."""
    wagers: tuple[Wager, ...]
    features: tuple[str, ...] = ()
    """What a search may ask for: `split`, `double`, `blackjack`, `bonus-win`, `insurance`, `void`…"""
    bank: str = ""
    """The bettor who took the other side of every wager. Empty when the house did."""
    next_bank: str = ""

    def hand(self, spot: Spot) -> HandResult:
        return next(hand for hand in self.hands if (hand.box, hand.hand) == spot)

    def was_split(self, box: int) -> bool:
        return any(hand.box == box and hand.hand > 1 for hand in self.hands)

    @property
    def void(self) -> bool:
        return "void" in self.features

    @property
    def bank_net(self) -> Cents:
        return -sum(wager.net or 0 for wager in self.wagers)

    @property
    def tips(self) -> Cents:
        return sum(wager.to_tips for wager in self.wagers)

    @property
    def players_wagers(self) -> list[Wager]:
        """Those that count in a player's result."""
        return [wager for wager in self.wagers if wager.kind != TIP_BET]

    def nets(self) -> dict[str, Cents]:
        """What each person won or lost on the wagers decided so far, a player's bank included."""
        nets: dict[str, Cents] = {}
        for wager in self.players_wagers:
            if wager.net is not None:
                nets[wager.bettor] = nets.get(wager.bettor, 0) + wager.net
        if self.bank and nets:
            nets[self.bank] = self.bank_net
        return nets
