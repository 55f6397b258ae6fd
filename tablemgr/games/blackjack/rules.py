"""Blackjack's settings, and the typed rules that they amount to."""

from collections.abc import Mapping
from functools import lru_cache
from operator import itemgetter
from typing import Literal

import msgspec

from tablemgr.errors import Refusal
from tablemgr.games.settings import YES_NO, Setting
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
    Setting("bonus_pays", N_("Bonus pays"), "ratio", "none", {"none": N_("No Bonus")}),
    Setting("bonus_cap", N_("Bonus cap, times the minimum"), "number", "2"),
    Setting(
        "bonus_for",
        N_("The Bonus is open to"),
        "choice",
        "any",
        {"any": N_("Any bettor on the box"), "holder": N_("The box's holder only")},
    ),
)


class Rules(Record, frozen=True):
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
    bonus_pays: Ratio | None
    bonus_cap: int
    bonus_for: Literal["any", "holder"]

    def payout(self, ratio: Ratio, stake: Cents) -> Cents:
        return ratio.of(stake, self.smallest_chip, self.rounding)

    def may_double_on(self, hard_total: int) -> bool:
        """Whether two cards qualify, with any ace counted as 1."""
        return self.double_on == "any" or (9 if self.double_on == "9-11" else 10) <= hard_total <= 11

    def dealer_draws(self, total: int, soft: bool) -> bool:
        return total < 17 or (total == 17 and soft and self.dealer_hits_soft_17)


_VALUES = itemgetter(*(setting.name for setting in SETTINGS))


def rules_of(settings: Mapping[str, str]) -> Rules:
    """Refuses settings that contradict each other."""
    return _rules_of(_VALUES(settings))


@lru_cache(maxsize=64)
def _rules_of(texts: tuple[str, ...]) -> Rules:
    values: dict[str, object] = {}
    for setting, text in zip(SETTINGS, texts, strict=True):
        if setting.kind == "ratio":
            values[setting.name] = None if text == "none" else read_ratio(text)
        else:
            values[setting.name] = read_amount(text) if setting.kind == "amount" else text
    rules = msgspec.convert(values, Rules, strict=False)
    if rules.surrender and rules.hole_card != "peek":
        raise Refusal(_("Surrender needs a hole card: the dealer must peek first"), "surrender")
    return rules
