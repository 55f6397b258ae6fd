"""Blackjack's settings, and the typed rules that they amount to."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property, lru_cache
from operator import itemgetter
from typing import Literal

import msgspec

from tablemgr.errors import Refusal
from tablemgr.games.settings import YES_NO, Setting
from tablemgr.games.side_bets import SIDE_BETS, SideBetKind, Win
from tablemgr.games.state import Terms
from tablemgr.i18n import N_, _
from tablemgr.money import Cents, Ratio, Rounding, read_amount, read_ratio
from tablemgr.records import Record

INSURANCE_PAYS = Ratio(2, 1)

SETTINGS = (
    Setting("decks", N_("Packs in the shoe"), "number", "6", most=8),
    Setting("boxes", N_("Boxes"), "number", "7", most=9),
    Setting("bettors_per_box", N_("Bettors on a box"), "number", "3", most=5),
    Setting(
        "maximum_applies_to",
        N_("The maximum applies to"),
        "choice",
        "box",
        {"box": N_("A box's main bets together"), "bettor": N_("Each bettor")},
    ),
    Setting("smallest_chip", N_("Smallest chip"), "amount", "0.50"),
    Setting(
        "rounding",
        N_("Odd winnings are rounded"),
        "choice",
        "up",
        {"up": N_("Up to a chip"), "down": N_("Down to a chip")},
    ),
    Setting("blackjack_pays", N_("Blackjack pays"), "ratio", "3:2"),
    Setting(
        "hole_card",
        N_("Hole card"),
        "choice",
        "none",
        {"none": N_("No hole card"), "peek": N_("Hole card, and the dealer peeks")},
    ),
    Setting("dealer_hits_soft_17", N_("Dealer draws on soft 17"), "choice", "false", YES_NO),
    Setting(
        "double_on",
        N_("Double on"),
        "choice",
        "9-11",
        {"9-11": N_("9, 10 or 11"), "10-11": N_("10 or 11"), "any": N_("Any two cards")},
    ),
    Setting("double_after_split", N_("Double after a split"), "choice", "true", YES_NO),
    Setting(
        "split_by",
        N_("A pair is"),
        "choice",
        "value",
        {"value": N_("Two cards of one value"), "rank": N_("Two cards of one rank")},
    ),
    Setting("max_hands", N_("Most hands on a box"), "number", "2", most=4),
    Setting("resplit_aces", N_("Split aces again"), "choice", "false", YES_NO),
    Setting("surrender", N_("Late surrender"), "choice", "false", YES_NO),
    *(setting for side in SIDE_BETS.values() for setting in (side.pays, side.cap, side.open_to) if setting),
)


class SideBetRules(Record, frozen=True):
    """What a table's settings say of one side bet."""

    name: str
    prices: tuple[Ratio, ...]
    """One for each of its wins; none where it is not offered."""
    times_minimum: int
    holder_only: bool

    @property
    def kind(self) -> SideBetKind:
        return SIDE_BETS[self.name]

    def price(self, win: Win) -> Ratio:
        return self.prices[self.kind.wins.index(win)]

    def cap(self, terms: Terms) -> Cents:
        return self.times_minimum * terms.minimum


class Rules(Record, frozen=True, cache_hash=True, dict=True):
    decks: int
    boxes: int
    bettors_per_box: int
    maximum_applies_to: Literal["box", "bettor"]
    smallest_chip: Cents
    rounding: Rounding
    blackjack_pays: Ratio
    hole_card: Literal["none", "peek"]
    dealer_hits_soft_17: bool
    double_on: Literal["9-11", "10-11", "any"]
    double_after_split: bool
    split_by: Literal["value", "rank"]
    max_hands: int
    resplit_aces: bool
    surrender: bool
    side_bets: tuple[SideBetRules, ...] = ()

    @cached_property
    def offered(self) -> list[SideBetRules]:
        return [side for side in self.side_bets if side.prices]

    def side_bet(self, name: str) -> SideBetRules:
        return self._by_name[name]

    @cached_property
    def _by_name(self) -> dict[str, SideBetRules]:
        return {side.name: side for side in self.side_bets}

    def blackjack_chance(self, dealt: int = 0) -> Fraction:
        """The chance of a blackjack from a full shoe, once `dealt` others have left it."""
        cards = 52 * self.decks - 2 * dealt
        return Fraction(2 * (4 * self.decks - dealt) * (16 * self.decks - dealt), cards * (cards - 1))

    def payout(self, ratio: Ratio, stake: Cents) -> Cents:
        return ratio.of(stake, self.smallest_chip, self.rounding)

    def may_double_on(self, hard_total: int) -> bool:
        """Whether two cards of this total, with any ace counted as 1, may double."""
        return self.double_on == "any" or (9 if self.double_on == "9-11" else 10) <= hard_total <= 11

    def dealer_draws(self, total: int, soft: bool) -> bool:
        return total < 17 or (total == 17 and soft and self.dealer_hits_soft_17)


_VALUES = itemgetter(*(setting.name for setting in SETTINGS))


def rules_of(settings: Mapping[str, str]) -> Rules:
    """The typed rules that some settings amount to. Refuses settings that contradict each other."""
    return _rules_of(_VALUES(settings))


@lru_cache(maxsize=64)
def _rules_of(texts: tuple[str, ...]) -> Rules:
    stated = {setting.name: text for setting, text in zip(SETTINGS, texts, strict=True)}
    typed = {
        "smallest_chip": read_amount(stated["smallest_chip"]),
        "blackjack_pays": read_ratio(stated["blackjack_pays"]),
        "side_bets": [_side_bet_rules(side, stated) for side in SIDE_BETS.values()],
    }
    rules = msgspec.convert(stated | typed, Rules, strict=False)
    if rules.surrender and rules.hole_card != "peek":
        raise Refusal(_("Surrender needs a hole card: the dealer must peek first"), "surrender")
    return rules


def _side_bet_rules(side: SideBetKind, stated: Mapping[str, str]) -> SideBetRules:
    prices = tuple(read_ratio(text) for text in stated[side.pays.name].split("/") if text != "none")
    holder_only = side.open_to is not None and stated[side.open_to.name] == "holder"
    return SideBetRules(side.name, prices, int(stated[side.cap.name]), holder_only)
