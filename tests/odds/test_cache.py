import pytest

from tablemgr import home
from tablemgr.odds import Action, advice, cache, is_remembered, odds_for, remembered_odds
from tests.odds.house_rules import house_rules
from tests.pit.helpers import terms


def in_a_new_process(rules):
    cache._from_file.cache_clear()
    return remembered_odds(rules)


def test_an_analysis_is_read_back_whole_and_serves_any_limits_or_bonus(monkeypatch):
    in_a_new_process(terms())
    monkeypatch.setattr(cache, "analysed", lambda rules: pytest.fail("analysed again"))
    other = terms(50_00, bonus_pays="19:1")
    assert in_a_new_process(other) == odds_for(other)


def test_computer_players_are_advised_from_the_kept_analysis(monkeypatch):
    rules = house_rules(boxes="3")
    assert not is_remembered(rules)
    in_a_new_process(terms())
    assert is_remembered(rules)
    cache._from_file.cache_clear()
    cache._chart.cache_clear()
    monkeypatch.setattr(cache, "analysed", lambda rules: pytest.fail("analysed again"))
    assert advice(rules, ("5", "6"), "6", set(Action)) is Action.DOUBLE


@pytest.mark.parametrize("spoil", [lambda data: data[:200], lambda data: data.replace(b"1.22", b"1.32")])
def test_a_damaged_analysis_is_done_again(spoil):
    in_a_new_process(terms())
    (file,) = (home.cache_folder() / "odds").iterdir()
    whole = file.read_bytes()
    assert spoil(whole) != whole
    file.write_bytes(spoil(whole))
    assert in_a_new_process(terms()) == odds_for(terms())
    assert file.read_bytes() == whole


def test_nowhere_to_keep_it_is_no_error():
    home.cache_folder().write_text("a file in the folder's place")
    assert in_a_new_process(terms()) == odds_for(terms())
