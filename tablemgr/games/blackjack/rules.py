"""Blackjack's settings, and the typed rules that they amount to."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property, lru_cache
from operator import itemgetter
from typing import Literal

import msgspec

from tablemgr.games.settings import YES_NO, Setting
from tablemgr.games.side_bet_kind import Cards, SideBetKind, Win
from tablemgr.games.side_bets import SIDE_BETS
from tablemgr.games.state import Terms
from tablemgr.i18n import N_, _
from tablemgr.money import Cents, Ratio, Rounding, read_amount, read_ratio
from tablemgr.records import Record

INSURANCE_PAYS = Ratio(2, 1)
_PEEKS_UNDER = {"none": (), "peek": (1, 10), "peek-ace": (1,)}
_EVEN_MONEY_AGAINST = {"none": (), "ace": (1,), "ace-or-ten": (1, 10)}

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
        {
            "none": N_("No hole card"),
            "peek": N_("Hole card, and the dealer peeks"),
            "peek-ace": N_("Hole card, peek under an ace only"),
        },
    ),
    Setting(
        "dealer_blackjack_takes",
        N_("With no peek, a dealer's blackjack takes"),
        "choice",
        "all",
        {"all": N_("Doubles and splits too"), "original": N_("Original bets only")},
        help=N_("This applies when the dealer's blackjack shows after the boxes have played."),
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
    Setting("max_hands", N_("Maximum hands on a box"), "number", "2", most=4),
    Setting("resplit_aces", N_("Split aces again"), "choice", "false", YES_NO),
    Setting(
        "surrender",
        N_("Surrender"),
        "choice",
        "false",
        YES_NO,
        help=N_("It comes after any insurance and peek, and is final whatever the dealer later turns."),
    ),
    Setting(
        "surrender_against",
        N_("Surrender against"),
        "choice",
        "any",
        {"any": N_("Any card"), "not-ace": N_("Any card but an ace")},
    ),
    Setting(
        "shuffler",
        N_("Cards come from"),
        "choice",
        "shoe",
        {"shoe": N_("A shoe"), "continuous": N_("A continuous shuffler")},
        help=N_("A continuous shuffler is full again at each round."),
    ),
    Setting(
        "double_for_less",
        N_("Double for less"),
        "choice",
        "false",
        YES_NO,
        help=N_("Each bettor adds from one chip up to their stake."),
    ),
    Setting(
        "hit_split_aces",
        N_("Draw to split aces"),
        "choice",
        "false",
        YES_NO,
        help=N_("Split aces hit and stand freely, but never double."),
    ),
    Setting(
        "even_money",
        N_("Even money"),
        "choice",
        "ace",
        {
            "ace": N_("Against an ace"),
            "ace-or-ten": N_("Against an ace or a ten"),
            "none": N_("No even money"),
        },
        help=N_("A blackjack may be paid 1:1 at once, before the dealer's second card is known."),
    ),
    Setting(
        "three_sevens",
        N_("Three 7s pay"),
        "ratio",
        "none",
        {"none": N_("No prize")},
        help=N_("A prize on each opening stake, unless the box was split. The hand also counts as 21."),
    ),
    Setting(
        "charlie",
        N_("Charlie"),
        "choice",
        "none",
        {"none": N_("No Charlie"), "5": N_("Five cards"), "6": N_("Six cards"), "7": N_("Seven cards")},
        help=N_("A hand that reaches so many cards without a bust wins even money at once."),
    ),
    Setting(
        "dealer_22",
        N_("A dealer's 22"),
        "choice",
        "bust",
        {"bust": N_("Is bust"), "push": N_("Pushes standing hands")},
        help=N_("Blackjacks and Charlies are paid either way."),
    ),
    Setting(
        "tip_bets",
        N_("Bets for the dealer"),
        "choice",
        "false",
        YES_NO,
        help=N_("If such a bet wins, its stake and winnings go to the tips."),
    ),
    *(setting for side in SIDE_BETS.values() for setting in side.settings),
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

    def result(self, held: Cards) -> float:
        """What a stake of 1 wins or loses with those cards, unrounded."""
        return float(self.price(win)) if (win := self.kind.win_with(held)) else -1.0

    def price_list(self) -> list[tuple[str, Ratio]]:
        """Each price, and the name of its win: the bet's own, where it has only one."""
        return [(_(win.title or self.kind.title), self.price(win)) for win in self.kind.wins]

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
    hole_card: Literal["none", "peek", "peek-ace"]
    dealer_hits_soft_17: bool
    double_on: Literal["9-11", "10-11", "any"]
    double_after_split: bool
    split_by: Literal["value", "rank"]
    max_hands: int
    resplit_aces: bool
    surrender: bool
    dealer_blackjack_takes: Literal["all", "original"] = "all"
    surrender_against: Literal["any", "not-ace"] = "any"
    shuffler: Literal["shoe", "continuous"] = "shoe"
    double_for_less: bool = False
    hit_split_aces: bool = False
    even_money: Literal["ace", "ace-or-ten", "none"] = "ace"
    three_sevens: Ratio | None = None
    charlie: int | None = None
    """How many cards make one."""
    dealer_22: Literal["bust", "push"] = "bust"
    tip_bets: bool = False
    side_bets: tuple[SideBetRules, ...] = ()

    @cached_property
    def offered(self) -> list[SideBetRules]:
        return [side for side in self.side_bets if side.prices]

    @cached_property
    def may_need_suits(self) -> bool:
        return any(side.kind.needs_suits for side in self.offered)

    def side_bet(self, name: str) -> SideBetRules:
        return self._by_name[name]

    @cached_property
    def _by_name(self) -> dict[str, SideBetRules]:
        return {side.name: side for side in self.side_bets}

    def blackjack_chance(self) -> Fraction:
        """The chance of a blackjack from a full shoe."""
        aces, tens, cards = 4 * self.decks, 16 * self.decks, 52 * self.decks
        return Fraction(2 * aces * tens, cards * (cards - 1))

    def payout(self, ratio: Ratio, stake: Cents) -> Cents:
        return ratio.of(stake, self.smallest_chip, self.rounding)

    def may_double_on(self, hard_total: int) -> bool:
        """Whether two cards of this total, with any ace counted as 1, may double."""
        return self.double_on == "any" or (9 if self.double_on == "9-11" else 10) <= hard_total <= 11

    def peeks_under(self, up_card_value: int) -> bool:
        return up_card_value in _PEEKS_UNDER[self.hole_card]

    def even_money_against(self, up_card_value: int) -> bool:
        return up_card_value in _EVEN_MONEY_AGAINST[self.even_money]

    def may_surrender_against(self, up_card_value: int) -> bool:
        return self.surrender and (self.surrender_against == "any" or up_card_value != 1)

    def dealer_pushes(self, total: int) -> bool:
        """Whether that total, which would be a bust, pushes every standing hand."""
        return total == 22 and self.dealer_22 == "push"

    def dealer_draws(self, total: int, soft: bool) -> bool:
        return total < 17 or (total == 17 and soft and self.dealer_hits_soft_17)


_VALUES = itemgetter(*(setting.name for setting in SETTINGS))


def rules_of(settings: Mapping[str, str]) -> Rules:
    """The typed rules that some settings amount to."""
    return _rules_of(_VALUES(settings))


@lru_cache(maxsize=64)
def _rules_of(texts: tuple[str, ...]) -> Rules:
    stated = {setting.name: text for setting, text in zip(SETTINGS, texts, strict=True)}
    typed = {
        "smallest_chip": read_amount(stated["smallest_chip"]),
        "blackjack_pays": read_ratio(stated["blackjack_pays"]),
        "three_sevens": None if stated["three_sevens"] == "none" else read_ratio(stated["three_sevens"]),
        "charlie": None if stated["charlie"] == "none" else int(stated["charlie"]),
        "side_bets": [_side_bet_rules(side, stated) for side in SIDE_BETS.values()],
    }
    return msgspec.convert(stated | typed, Rules, strict=False)


def _side_bet_rules(side: SideBetKind, stated: Mapping[str, str]) -> SideBetRules:
    prices = tuple(read_ratio(text) for text in stated[side.pays.name].split("/") if text != "none")
    holder_only = side.open_to is not None and stated[side.open_to.name] == "holder"
    return SideBetRules(side.name, prices, int(stated[side.cap.name]), holder_only)
