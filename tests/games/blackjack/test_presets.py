import tomllib

import pytest

import tablemgr_resources
from tablemgr import i18n
from tablemgr.games import GAME_NAMES, game
from tablemgr.games.side_bets import SIDE_BETS
from tests.pit.helpers import terms

BLACKJACK = game("blackjack")
HOUSES = [name for name, preset in BLACKJACK.presets.items() if preset.seen]


@pytest.mark.parametrize("name", BLACKJACK.presets)
def test_a_preset_holds_only_real_settings_in_their_standard_spelling(name):
    preset = BLACKJACK.preset(name)
    assert BLACKJACK.terms(10_00, 500_00, preset.settings, name).settings == preset.settings
    assert set(preset.assumed) <= set(BLACKJACK.defaults)


def test_whatever_was_not_seen_is_assumed_and_the_house_is_told_to_check():
    assert len(HOUSES) == 9
    for name in HOUSES:
        preset = BLACKJACK.preset(name)
        stated = tomllib.loads(
            tablemgr_resources.path("rules", "blackjack", f"{name}.toml").read_text("utf-8")
        )
        assert set(preset.assumed) == set(BLACKJACK.defaults) - set(stated["seen"])
        assert "must check" in preset.caution
        assert "Source" in preset.caution
    assert "dealer_21_pays" in BLACKJACK.preset("sanremo").assumed
    assert "dealer_21_pays" not in BLACKJACK.preset("france").assumed


def test_each_setting_is_in_one_group_or_belongs_to_a_side_bet():
    grouped = [name for group in BLACKJACK.setting_groups for name in group.names]
    of_bets = [setting.name for kind in SIDE_BETS.values() for setting in kind.settings]
    assert sorted(grouped + of_bets) == sorted(BLACKJACK.defaults)


def said(sign):
    return {
        (section.title, section.cap): [f"{line.text} {line.price}".strip() for line in section.lines]
        for section in sign.sections
    }


def test_the_sign_gives_the_limits_the_prices_and_each_cap():
    sign = BLACKJACK.sign(
        terms(25_00, perfect_pairs_pays="5:1/10:1/30:1", over_13_pays="1:1", over_13_cap="4", charlie="6")
    )
    assert sign.limits == (("Minimum", "€25"), ("Maximum for a box", "€500"))
    sections = said(sign)
    assert sections["The table pays", ""] == ["Blackjack 3:2", "Insurance 2:1", "6 cards without a bust 1:1"]
    assert sections["Perfect Pairs", "up to €50"] == [
        "Mixed pair 5:1",
        "Coloured pair 10:1",
        "Perfect pair 30:1",
    ]
    assert sections["Side bet", "up to €50"] == ["Bonus on a blackjack 18:1"]
    assert sections["Side bet", "up to €100"] == ["Over 13 1:1"]


def test_the_sign_gives_the_main_rules():
    assert said(BLACKJACK.sign(BLACKJACK.terms(10_00, 500_00, preset="macau")))["Rules of the table", ""] == [
        "6 packs, continuous shuffler",
        "Dealer stands on 17",
        "Dealer's blackjack takes original bets only",
        "Double on any two cards",
        "Split up to 4 hands",
        "One card to each split ace",
        "Surrender, but not against an ace",
    ]


@pytest.mark.parametrize("name", GAME_NAMES)
def test_every_game_has_a_sign_in_the_language_in_use(name):
    with i18n.using("it"):
        sign = game(name).sign(game(name).terms(1_00, 10_00))
    assert sign.limits[0][0] == "Minimo"
    assert sign.sections
