"""What a side bet's definition consists of. The definitions are in `side_bets`."""

from collections.abc import Callable
from functools import cached_property
from typing import Literal, TypeAlias

from tablemgr.cards import Card, is_blackjack
from tablemgr.games.settings import Setting
from tablemgr.games.side_bet_chances import Chance
from tablemgr.i18n import N_
from tablemgr.records import Record

Cards: TypeAlias = tuple[Card, ...]


class Win(Record, frozen=True):
    """One way in which a side bet wins, at a price of its own."""

    reason: str
    """The stored `Wager.reason`, which no other win has."""
    usual_price: str
    fits: Callable[[Cards], bool]
    chance: Chance
    """From a full shoe, that this is the win that is paid."""
    title: str = ""
    """A catalogue key, where the bet has several wins: `Mixed pair`."""


class SideBetKind(Record, frozen=True, dict=True):
    """A side bet's definition. Its texts are catalogue keys, in which `{bet}` is its title."""

    name: str
    """The stored `Wager.kind`, and its word in the notation."""
    title: str
    sign: str
    """What stands for it on the felt in any language, in at most four characters."""
    wins: tuple[Win, ...]
    """Only the last that fits is paid."""
    rule_card: tuple[str, ...]
    """What it pays `{ratio}` on; then any points that are assumed, which follow its limits."""
    won: str = N_("{cards}: {win}. {bet} pays {ratio}: {stake} pays {net}.")
    """The explanation of a win. It may cite the deciding `{cards}`, and their `{total}` or `{hard_total}`."""
    loss: str = N_("{cards}: no winning hand. {bet} loses: {stake} is lost.")
    cards: Literal["box", "box-and-upcard", "dealer"] = "box"
    """What `Win.fits` is given: the box's first two, those and the dealer's first, or the dealer's hand."""
    needs_suits: bool = False
    """Those cards must be keyed with their exact rank and suit."""
    open_to: Setting | None = None
    """`any` bettor on the box, or its `holder`. Without this setting it is open to any."""

    @cached_property
    def pays(self) -> Setting:
        """A ratio for each of `wins`, or `none` where it is not offered."""
        name, none = f"{self.name.replace('-', '_')}_pays", {"none": N_("No {bet}")}
        return Setting(name, N_("{bet} pays"), "ratio", "none", none, ratios=len(self.wins), bet=self.title)

    @cached_property
    def cap(self) -> Setting:
        name = f"{self.name.replace('-', '_')}_cap"
        return Setting(name, N_("{bet} cap, times the minimum"), "number", "2", bet=self.title)

    @property
    def settings(self) -> tuple[Setting, ...]:
        return (self.pays, self.cap, self.open_to) if self.open_to else (self.pays, self.cap)

    @property
    def usual_prices(self) -> str:
        """A value for `pays`."""
        return "/".join(win.usual_price for win in self.wins)

    @property
    def on_blackjack(self) -> bool:
        """Whether it wins just when its box has a blackjack, and so goes with the main bet."""
        return self.cards == "box" and [win.fits for win in self.wins] == [is_blackjack]

    @cached_property
    def lost(self) -> str:
        """The stored `Wager.reason` when it loses."""
        return f"{self.name}-lost"

    @property
    def feature(self) -> str:
        """What `Result.features` holds when it wins."""
        return f"{self.name}-win"

    def win_with(self, held: Cards) -> Win | None:
        """The win that those cards are paid for, if any."""
        return next((win for win in reversed(self.wins) if win.fits(held)), None)

    def win_for(self, reason: str) -> Win | None:
        return next((win for win in self.wins if win.reason == reason), None)
