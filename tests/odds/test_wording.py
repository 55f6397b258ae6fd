from tablemgr import i18n
from tablemgr.odds import odds_of, wording
from tests.odds.house_rules import house_rules


def odds(**changes):
    return odds_of(house_rules(**changes))


def test_a_change_is_told_by_what_it_does_to_the_edges():
    assert wording.changes(odds(), odds(dealer_hits_soft_17="true")) == [
        "This change moves the house edge from 0.66% to 0.88%."
    ]
    assert wording.changes(odds(), odds(bonus_pays="19:1")) == [
        "This change leaves the house edge at 0.66%.",
        "It moves the edge on the Bonus from 9.77% to 5.02%.",
    ]
    assert wording.changes(odds(bonus_pays="none"), odds())[1] == "The edge on the Bonus is 9.77%."


def test_only_a_bet_that_favours_the_player_is_warned_of():
    assert wording.warnings(odds()) == wording.warnings(odds(bonus_pays="none")) == []
    rules, bonus = wording.warnings(odds(blackjack_pays="2:1", bonus_pays="21:1"))
    assert "These rules favour the player" in rules and "1.60%" in rules
    assert "The Bonus favours the player" in bonus and "4.48%" in bonus


def test_percentages_are_in_the_local_style():
    with i18n.using(language="it"):
        assert wording.percent(-0.00661) == "−0,66%"
    with i18n.using(language="fr"):
        assert wording.percent(0.00661).split() == ["0,66", "%"]
