import json

import pytest

from tablemgr import home
from tablemgr_ui.system import preferences, speech
from tablemgr_ui.system.sounds import speaker
from tests.ui.driving import PATIENCE, click, console, keypad, open_screen, texts


@pytest.fixture
def said(monkeypatch):
    words = []
    monkeypatch.setattr(speech.voice, "say", words.append)
    monkeypatch.setattr(speech.voice, "topics", ())
    return words


def test_the_read_back_is_shown_without_speech_and_moves_nothing(window, said):
    table = console(window)
    felt, links = table.board.geometry(), table.prompt_bar.parts[0].taps
    keypad(window, "3 25e")
    assert {"Box 3", "25"} <= set(texts(table.prompt_bar))
    keypad(window, "e 0 9 8 e 5")
    assert {"Box 3", "18"} <= set(texts(table.prompt_bar))
    assert (table.board.geometry(), table.prompt_bar.parts[0].taps, said) == (felt, links, [])
    keypad(window, "-")
    assert "Undone" in texts(table.prompt_bar)
    keypad(window, "5")
    assert "Undone" not in texts(table.prompt_bar)


@pytest.mark.parametrize(
    ("keys", "words"), [("3 20e", {"Box 3", "20"}), ("3 25e e 0 9 8 e 8", {"Dealer", "17"})]
)
def test_the_first_card_clears_a_figure_that_would_pass_for_a_total(window, keys, words):
    keypad(window, f"{keys} e")
    assert words <= set(texts(console(window).prompt_bar))
    keypad(window, "5")
    assert console(window).prompt_bar.read_back is None


def test_speech_is_chosen_in_settings_and_a_refusal_ends_it(window, said):
    card = open_screen(window, "settings", "station").speech
    assert not card.cards.isEnabled()
    card.speaks.click()
    card.cards.click()
    assert preferences.load().spoken_topics == ["basic", "card"]
    open_screen(window, "table")
    keypad(window, "3 25e e 0 9 8 e")
    assert said == ["3, 25", "10", "9", "8", "18"]
    turn = speaker.turn
    keypad(window, "+")
    assert speaker.turn > turn


def test_the_test_button_says_what_to_install(window, qtbot, monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(speech, "PROGRAM", "espeak-ng")
    speech.samples.cache_clear()
    card = open_screen(window, "settings", "station").speech
    click(card.test_button)
    qtbot.waitUntil(lambda: "apt-get install espeak-ng" in card.notice.text(), timeout=PATIENCE)


def test_a_station_from_before_speech_stays_silent():
    home.settings_folder().mkdir(parents=True, exist_ok=True)
    (home.settings_folder() / "station.json").write_text(json.dumps({"palette": "light", "sounds": False}))
    assert (preferences.load().palette, preferences.load().spoken_topics) == ("light", [])


def test_a_change_that_needed_approval_is_read_back_too(window, said):
    speech.voice.topics = ["basic"]
    keypad(window, "3 25e e 0 9 8 +")
    assert console(window).showing.refusal
    keypad(window, ".9")
    assert said == ["3, 25", "double"]


def test_a_mispay_is_asked_about_with_its_difference_and_no_earlier_total_beside_it(window):
    keypad(window, "3 25e e 0 9 0 e 8")
    bar = console(window).prompt_bar
    assert "17" in texts(bar)
    for keys in (".", "*", "3", "1", "10e"):
        keypad(window, keys)
        assert "17" not in texts(bar)
    assert "Difference: Pay 15. Has it been put right?" in texts(bar)


def test_a_buy_in_s_amount_can_be_checked_before_it_is_recorded(window):
    keypad(window, "3 25e . 6 4250e")
    assert "Whose buy-in of €4,250?" in texts(console(window).prompt_bar)
