from math import sqrt

import pytest

from tablemgr.games import commands
from tablemgr.odds import odds_for
from tablemgr.reports import requests
from tests.pit.helpers import LOSE, OPENER, WIN, deal, new_pit, table_id, terms
from tests.reports.reading import as_json, pdf_pages


@pytest.fixture
def shift(tmp_path):
    with new_pit(tmp_path / "records.db") as pit:
        yield pit, pit.open_shift(table_id(pit), OPENER)


def play(shift, rounds):
    for cards in rounds:
        shift.table.play(commands.Shuffle())
        deal(shift, cards, {1: 100_00})


def test_each_round_counts_at_its_own_rules_edge(shift):
    pit, shift = shift
    play(shift, [WIN, LOSE])
    shift.set_terms(terms(blackjack_pays="6:5"))
    play(shift, [WIN])
    shift.set_terms(terms())
    play(shift, [LOSE])
    report = as_json(requests.ShiftReport(shift.id).document(pit.books))
    due = 300 * odds_for(terms()).house_edge + 100 * odds_for(terms(blackjack_pays="6:5")).house_edge
    assert report["summary"]["theoretical_win"] == report["odds"]["theoretical_win"] == f"{due:.2f}"
    assert (report["odds"]["luck_low"], report["odds"]["within_luck"]) == (None, None)


@pytest.mark.parametrize(("rounds", "within"), [([WIN, LOSE] * 18, True), ([WIN] * 36, False)])
def test_a_result_is_set_against_luck_from_each_side(shift, rounds, within):
    pit, shift = shift
    play(shift, rounds)
    player = pit.players.add("Mei")
    shift.name_bettor(shift.table.seated()[0][2], player.id)
    report = as_json(requests.ShiftReport(shift.id).document(pit.books))
    odds, (row,) = report["odds"], report["odds_by_player"]
    assert (odds["theoretical_win"], odds["within_luck"]) == ("23.80", within)
    assert float(odds["luck_high"]) == pytest.approx(23.80 + 1.96 * 100 * sqrt(36 * 1.22), rel=0.01)
    assert row == {"player": "Mei", "rounds": 36, **odds}
    own = as_json(requests.PlayerStatement(player.id).document(pit.books))["odds"]
    assert (own["theoretical_result"], own["within_luck"]) == ("-23.80", within)
    assert own["luck_low"] == "-" + odds["luck_high"]


def test_the_rule_card_has_the_edge_and_the_chart_for_its_rules():
    front, back = pdf_pages(requests.RuleCard(terms(bonus_pays="25:1")).without_books())
    assert "0.66%" in front
    for text in (
        "The Bonus favours the player",
        "10–11 Dh Dh Dh Dh Dh Dh Dh Dh H H",
        "8,8 P P P P P P P P H H",
    ):
        assert text in back


def test_a_rule_card_whose_front_is_full_has_its_settings_on_the_back():
    rules = terms(perfect_pairs_pays="6:1/12:1/25:1")
    front, back = pdf_pages(requests.RuleCard(rules).without_books())
    assert "Packs in the shoe" not in front
    assert "Packs in the shoe" in back and "Basic strategy for these rules" in back
