"""The setting, the fixed figures, and what sets each kind of round apart."""

from typing import Literal

from tablemgr.games.settings import Setting
from tablemgr.games.state import Terms
from tablemgr.i18n import N_
from tablemgr.money import Cents
from tablemgr.records import Record

COUNTER: Cents = 100
SEATS = 10
MAX_HANDS = 4
TWENTY_ONE_PAYS = 2

SETTINGS = (
    Setting(
        "natural_pays", N_("A natural pays"), "choice", "2", {"2": N_("Two stakes"), "3": N_("Three stakes")}
    ),
)

CALLS = {"sympathy": N_("Sympathy"), "antipathy": N_("Antipathy"), "red": N_("Red"), "black": N_("Black")}


def natural_pays(terms: Terms) -> int:
    return int(terms.settings["natural_pays"])


class Variation(Record, frozen=True):
    """A kind of round. `title` and `line`, its rule in brief, are catalogue keys."""

    title: str
    line: str
    play: Literal["drawing", "colours", "company", "difference", "clock"]
    cards: int = 0
    """How many each player is dealt."""
    calls: tuple[str, ...] = ()
    start: int = 0
    """What each hand counts before it has a card."""
    blind: bool = False

    @property
    def drawing(self) -> bool:
        return self.play == "drawing"

    @property
    def turned(self) -> bool:
        """The dealer turns cards for the whole table until one decides."""
        return not self.cards


ORDINARY = Variation(
    N_("Ordinary"), N_("A natural pays {pays} stakes, 21 pays 2, and ties pay the dealer"), "drawing", 2
)
FRENCH = (
    ORDINARY,
    Variation(
        N_("Imaginary Tens"),
        N_("Everyone holds an imaginary ten and gets one card: an ace is a natural"),
        "drawing",
        1,
        start=10,
    ),
    Variation(
        N_("Blind"), N_("Draw or stand without looking: all is settled at the show"), "drawing", 2, blind=True
    ),
    Variation(
        N_("Sympathy and Antipathy"),
        N_("Two cards of one colour are sympathy; one of each, antipathy"),
        "colours",
        2,
        ("sympathy", "antipathy"),
    ),
    Variation(
        N_("Rouge-et-noir"), N_("Call the colour of most of your three cards"), "colours", 3, ("red", "black")
    ),
    Variation(
        N_("Self and Company"),
        N_("A card for each side: the first to be paired wins, and a pair at once is the dealer's"),
        "company",
    ),
    Variation(
        N_("Paying the difference"),
        N_("The lower two cards pay the higher a stake for each pip: an ace is 1"),
        "difference",
        2,
    ),
    Variation(
        N_("Clock"),
        N_("The dealer turns cards, calling ace to king, and wins if one is the card called"),
        "clock",
    ),
)
