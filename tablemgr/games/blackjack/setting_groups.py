"""How blackjack's settings are sorted for whoever edits them, and when each has no effect."""

from collections.abc import Mapping

from tablemgr.games.settings import SettingGroup
from tablemgr.games.side_bets import SIDE_BETS
from tablemgr.i18n import N_

GROUPS = (
    SettingGroup(
        N_("Limits and boxes"),
        ("smallest_chip", "boxes", "bettors_per_box", "maximum_applies_to", "tip_bets"),
    ),
    SettingGroup(
        N_("Cards and dealer"),
        ("decks", "shuffler", "dealer_hits_soft_17", "dealer_22", "hole_card", "dealer_blackjack_takes"),
    ),
    SettingGroup(
        N_("Doubles and splits"),
        (
            "double_on", "double_for_less", "max_hands", "split_by", "double_after_split", "hit_split_aces",
            "resplit_aces",
        ),
    ),
    SettingGroup(
        N_("Payouts and surrender"),
        (
            "blackjack_pays", "rounding", "even_money", "three_sevens", "charlie", "surrender",
            "surrender_against",
        ),
    ),
)  # fmt: skip
RARE = (
    "dealer_blackjack_takes", "surrender_against", "shuffler", "double_for_less", "hit_split_aces",
    "even_money", "three_sevens", "charlie", "dealer_22", "tip_bets",
)  # fmt: skip


def idle_settings(settings: Mapping[str, str]) -> set[str]:
    idle = set()
    if settings["bettors_per_box"] == "1":
        idle |= {"maximum_applies_to", *(side.open_to.name for side in SIDE_BETS.values() if side.open_to)}
    if settings["hole_card"] == "peek":
        idle.add("dealer_blackjack_takes")
    if settings["max_hands"] == "1":
        idle |= {"split_by", "double_after_split", "hit_split_aces"}
    if settings["max_hands"] in ("1", "2"):
        idle.add("resplit_aces")
    if settings["surrender"] == "false":
        idle.add("surrender_against")
    return idle
