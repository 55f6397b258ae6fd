"""Blackjack's side bets. Each is defined here, and the rest of the product loops over `SIDE_BETS`."""

from collections.abc import Callable
from fractions import Fraction
from typing import TYPE_CHECKING, Literal

from tablemgr.cards import Card, is_blackjack
from tablemgr.games.settings import Setting
from tablemgr.i18n import N_
from tablemgr.records import Record

if TYPE_CHECKING:
    from tablemgr.games.blackjack.rules import Rules


class Win(Record, frozen=True):
    """One way in which a side bet wins, at a price of its own."""

    reason: str
    """The stored `Wager.reason`."""
    fits: Callable[[tuple[Card, ...]], bool]
    chance: Callable[["Rules"], Fraction]
    """From a full shoe, that this is the win that is paid."""
    explanation: str


class SideBetKind(Record, frozen=True):
    """A side bet's definition. Its texts are catalogue keys."""

    name: str
    """The stored `Wager.kind`, and its word in the notation."""
    title: str
    sign: str
    pays: Setting
    """A ratio for each of `wins`, or `none` where it is not offered."""
    cap: Setting
    wins: tuple[Win, ...]
    """Only the last that fits is paid."""
    loss: str
    """The explanation when none fits."""
    rule_card: tuple[str, ...]
    """What it pays on; then any points that are assumed, which follow its limits."""
    search_label: str
    cards: Literal["box", "box-and-upcard", "dealer"] = "box"
    """What `Win.fits` is given: the box's first two, those and the dealer's first, or the dealer's hand."""
    needs_suits: bool = False
    """Those cards must be keyed with their exact rank and suit."""
    open_to: Setting | None = None
    """`any` bettor on the box, or its `holder`. Without this setting it is open to any."""

    @property
    def on_blackjack(self) -> bool:
        """Whether it wins just when its box has a blackjack, and so goes with the main bet."""
        return self.cards == "box" and [win.fits for win in self.wins] == [is_blackjack]

    @property
    def lost(self) -> str:
        """The stored `Wager.reason` when it loses."""
        return f"{self.name}-lost"

    @property
    def feature(self) -> str:
        """What `Result.features` holds when it wins."""
        return f"{self.name}-win"

    def win_for(self, reason: str) -> Win | None:
        return next((win for win in self.wins if win.reason == reason), None)


BONUS = SideBetKind(
    name="bonus",
    title=N_("Bonus"),
    sign="★",
    pays=Setting("bonus_pays", N_("Bonus pays"), "ratio", "none", {"none": N_("No Bonus")}),
    cap=Setting("bonus_cap", N_("Bonus cap, times the minimum"), "number", "2"),
    open_to=Setting(
        "bonus_for",
        N_("The Bonus is open to"),
        "choice",
        "any",
        {"any": N_("Any bettor on the box"), "holder": N_("The box's holder only")},
    ),
    wins=(
        Win(
            "bonus-won",
            is_blackjack,
            lambda rules: rules.blackjack_chance(),
            N_("The first two cards are a blackjack, so the Bonus pays {ratio}: {stake} pays {net}."),
        ),
    ),
    loss=N_("The box's first two cards are not a blackjack: the Bonus of {stake} is lost."),
    rule_card=(
        N_(
            "The Bonus pays {ratio} when the box's first two cards are a blackjack."
            " It needs a main bet there."
        ),
        N_("It wins whatever the dealer holds."),
    ),
    search_label=N_("Bonus win"),
)

SIDE_BETS = {side.name: side for side in (BONUS,)}
