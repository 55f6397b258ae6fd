"""Bets for the dealer and prizes in the books, and a missed peek as the first release stored it."""

import pytest

from tablemgr import api
from tablemgr.games import game
from tablemgr.games.blackjack import settlement
from tablemgr.pit.rulings import Ruling
from tablemgr.play.keypad import Keypad
from tablemgr.reports.figures.player import player_figures
from tablemgr.reports.figures.shift import shift_figures
from tablemgr.reports.pages.common import letterhead
from tablemgr.reports.pages.rule_card import rule_card
from tablemgr.review import replay
from tablemgr.review.export import shift_in_notation
from tablemgr.store import casebook
from tests.pit.helpers import OPENER, chips_for, new_pit, terms
from tests.play.keying import keys_of
from tests.reports.reading import pdf_pages


def key(shift, text):
    keypad = Keypad(shift.table)
    for each in keys_of(text):
        if request := keypad.press(each).request:
            keypad.perform(request.action)


def opened(tmp_path, **settings):
    pit = new_pit(tmp_path / "house.db")
    return pit, pit.open_shift(pit.add_table("BJ 2", terms(**settings)).id, OPENER)


def test_a_tip_bet_is_in_the_float_and_the_tips_but_in_no_players_figures(tmp_path):
    pit, shift = opened(tmp_path, tip_bets="true", three_sevens="1:1")
    key(shift, "1 10= 1** 2= = 7 9 7 7= 0    1** 5= = 0 0 8 = 0")
    anna = pit.players.add("Anna")
    shift.name_bettor(shift.table.seated()[0][2], anna.id)
    shift.float.tip(1_00)
    shift.float.count_closer(chips_for(3550_00 - 20_00 - 2_00 + 10_00 + 5_00))
    shift.close()
    figures = shift_figures(pit.books, shift.id)
    assert (figures.account.variance, figures.account.tips, figures.tip_bets_won) == (0, 5_00, 4_00)
    wins = {kind: each.house_win for kind, each in figures.by_wager.items()}
    assert wins == {"main": 0, "three-sevens": -10_00, "tip-bet": 3_00}
    for own in (*figures.by_player.values(), player_figures(pit.books, anna.id, None, None).total):
        assert (own.result, own.wagered) == (10_00, 20_00)
    assert [each.actual for each in (figures.theory, *figures.theory_by_player.values())] == [-7_00, -10_00]

    history = casebook.history(pit.books, shift.id, 1)
    pit.cases.open_and_rule(history, "Misdeal", Ruling("void", "record"), "Stakes were returned", None)
    assert [pit.books.account(shift.id, amended=each).tips for each in (False, True)] == [5_00, 1_00]
    pit.close()


@pytest.mark.parametrize("counted_first", [False, True])
def test_a_ruling_on_a_tip_bet_leaves_a_counted_tip_box_as_it_was_found(tmp_path, counted_first):
    pit, shift = opened(tmp_path, tip_bets="true")
    key(shift, "1 10= 1** 2= = 0 9 0 = 0")
    shift.float.count_closer(chips_for(3550_00 - 12_00))
    shift.close()
    assert pit.books.account(shift.id).tips == 4_00

    def rule():
        history = casebook.history(pit.books, shift.id, 1)
        pit.cases.open_and_rule(history, "Misdeal", Ruling("void", "record"), "Stakes were returned")

    steps = [rule, lambda: pit.closed_shifts.count_tips(shift.id, 30_00)]
    for step in reversed(steps) if counted_first else steps:
        step()
    assert pit.books.account(shift.id).tips == 30_00
    pit.close()


def test_a_missed_peek_stored_by_the_first_release_keeps_its_result(tmp_path, monkeypatch):
    pit, shift = opened(tmp_path, hole_card="peek")
    with monkeypatch.context() as patch:
        patch.setattr(settlement, "_takes_original_only", lambda table: False)
        key(shift, "1 10= = 6 0 5 = + 9= 1 .9")
    key(shift, "= 6 0 5 = + 9= 1 .9")
    assert [keyed.result.bank_net for keyed in pit.books.keyed_rounds(shift.id)] == [20_00, 10_00]
    assert [replay.disagreement(keyed) for keyed in pit.books.keyed_rounds(shift.id)] == ["", ""]
    exported = api.settle(shift_in_notation(pit.books, shift.id))["rounds"]
    assert [each["house"] for each in exported] == ["20.00", "10.00"]
    old = replay.of_round(pit.books, shift.id, 1)
    assert "at that time took doubles" in old.lines()[0].sentence
    assert [mark.text for mark in old.felt(-1).boxes[0].bettors[0].marks] == ["Take 20"]
    pit.close()


def test_the_rule_card_states_each_rule_and_charts_the_hands_near_a_charlie(tmp_path):
    pit = new_pit(tmp_path / "house.db")
    rules = terms(charlie="5", dealer_blackjack_takes="original", hit_split_aces="true", even_money="none")
    card = repr(rule_card(letterhead(pit.house), rules).blocks)
    pit.close()
    for said in (
        "5 cards without a bust",
        "original bets only",
        "aces may draw",
        "no even money",
        "With 4 cards",
    ):
        assert said in card
    assert "takes doubles and splits too" not in card


def test_a_long_rule_card_begins_its_rules_on_the_first_page(tmp_path, monkeypatch):
    monkeypatch.setattr("tablemgr.reports.pages.rule_card.remembered_odds", lambda _terms: None)
    extras = {"tip_bets": "true", "surrender": "true", "dealer_blackjack_takes": "original"}
    rules = game("blackjack").terms(10_00, 500_00, extras | {"dealer_bust_pays": "2:1"}, "monte-carlo")
    with new_pit(tmp_path / "house.db") as pit:
        card = rule_card(letterhead(pit.house), rules, "BJ 1")
    for paper in ("a4", "letter"):
        assert "Perfect Pairs, up to €20" in pdf_pages(card, paper)[0]
