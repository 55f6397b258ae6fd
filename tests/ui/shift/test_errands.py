"""After an errand the keys are back at the table, and keys meant for the felt record no money."""

from operator import attrgetter

import pytest
from PySide6.QtWidgets import QAbstractItemView

from tablemgr_ui.shift import stray_keys
from tablemgr_ui.system.sounds import speaker
from tests.pit.helpers import PIN
from tests.ui.driving import Key, click, console, keypad, open_screen, press, top_dialog, type_in
from tests.ui.shift.steps import USUAL_OPENER, act, words_on


def assert_a_bet_reaches_the_felt(window):
    shift, books = window.session.shift, window.pit.books
    account = books.account(shift.id)
    keypad(window, "250e")
    assert (window.content.pages.name, top_dialog(window)) == ("table", None)
    assert shift.table.state.bets[2, 1].amount == 50_00
    assert books.account(shift.id) == account


def close_dialogs(window):
    while top_dialog(window):
        press(window, Key.Key_Escape)


@pytest.fixture
def later(monkeypatch):
    """Moves the clock past the time for which a screen counts as attended."""
    now = [stray_keys.monotonic()]
    monkeypatch.setattr(stray_keys, "monotonic", lambda: now[0])
    return lambda: now.insert(0, now[0] + stray_keys.ATTENDED_FOR + 1)


@pytest.mark.parametrize(
    "errand",
    [
        "1 100e",
        "2 5e",
        "2 -",
        f"3 {USUAL_OPENER} {PIN}e",
        f"4 {USUAL_OPENER} {PIN}e",
        f"5 {PIN}e",
        f"7 {USUAL_OPENER} {PIN}e e",
        "8 1e",
    ],
    ids=["buy-in", "tip", "cancelled", "fill", "credit", "dealer", "count", "note"],
)
def test_an_errand_on_the_shift_screen_ends_at_the_table(house, errand):
    window = house()
    act(window, errand)
    assert_a_bet_reaches_the_felt(window)


@pytest.mark.parametrize("key", "34560")
def test_so_does_one_that_is_given_up(house, key):
    window = house()
    act(window, key)
    close_dialogs(window)
    assert_a_bet_reaches_the_felt(window)


@pytest.mark.parametrize("key", [Key.Key_F1, Key.Key_F4, Key.Key_F8])
def test_so_does_one_begun_at_the_table(house, key):
    window = house()
    keypad(window, "1 10e e 0 9 0 e 9")
    press(window, key)
    press(window, Key.Key_Escape)
    assert_a_bet_reaches_the_felt(window)


def test_the_table_says_what_was_recorded(window, monkeypatch):
    said = []
    monkeypatch.setattr(
        console(window).prompt_bar, "show_prompt", lambda _prompt, text, *_: said.append(text)
    )
    act(window, "2 5e")
    assert said[-1] == "Tip of €5 recorded"


@pytest.mark.parametrize("screens", [("shift", "current"), ("shift", "approvals")])
def test_a_screen_left_up_refuses_the_tables_keys(window, later, monkeypatch, screens):
    keypad(window, "1 10e e 0 9 0 e 9 - 8")
    page, seal, sounds = open_screen(window, *screens), window.pit.books.seal(), []
    monkeypatch.setattr(speaker, "play", sounds.append)
    later()
    keypad(window, "250e 125e e")
    assert (window.pit.books.seal(), sounds) == (seal, ["refused"] * 9)
    assert "this is not the table" in words_on(page)
    keypad(window, "-")
    assert_a_bet_reaches_the_felt(window)


def test_a_touch_brings_its_keys_back(window, later):
    page = open_screen(window, "shift", "current")
    later()
    keypad(window, "2")
    click(page.title)
    keypad(window, "2 5e")
    assert window.pit.books.account(window.session.shift.id).tips == 5_00


def test_a_bet_keyed_at_a_replay_is_heard_to_miss(window, monkeypatch):
    keypad(window, "1 10e e 0 9 0 e 9")
    press(window, Key.Key_F8)
    seal, sounds = window.pit.books.seal(), []
    monkeypatch.setattr(speaker, "play", sounds.append)
    keypad(window, "250e")
    assert (window.pit.books.seal(), sounds[:3]) == (seal, ["refused"] * 3)


@pytest.mark.parametrize("screens", [("review",), ("shift", "past"), ("players",)])
def test_so_is_one_keyed_at_a_list(window, monkeypatch, screens):
    keypad(window, "1 10e e 0 9 0 e 9")
    page, sounds = open_screen(window, *screens), []
    next(each for each in page.findChildren(QAbstractItemView) if each.isVisible()).setFocus()
    monkeypatch.setattr(speaker, "play", sounds.append)
    keypad(window, "250")
    assert sounds == ["refused"] * 3


def test_voiding_a_wrong_tip_ends_at_the_table(window):
    act(window, "2 5e")
    click(open_screen(window, "shift", "current").timeline.void_button)
    type_in(window, "A bet")
    keypad(window, "e")
    assert window.pit.books.account(window.session.shift.id).tips == 0
    assert_a_bet_reaches_the_felt(window)


@pytest.mark.parametrize("button", ["timeline.details_button", "expected_button"])
def test_a_bet_after_a_look_at_something_is_no_tip(window, button):
    click(attrgetter(button)(open_screen(window, "shift", "current")))
    press(window, Key.Key_Escape)
    seal = window.pit.books.seal()
    keypad(window, "250e")
    assert (window.pit.books.seal(), top_dialog(window)) == (seal, None)
    press(window, Key.Key_Escape)
    assert_a_bet_reaches_the_felt(window)


@pytest.mark.parametrize("tab", ["rules", "tables", "staff"])
def test_settings_left_up_refuses_the_keypad(window, later, monkeypatch, tab):
    open_screen(window, "settings", tab)
    seal, sounds = window.pit.books.seal(), []
    monkeypatch.setattr(speaker, "play", sounds.append)
    later()
    keypad(window, "250e 125e")
    assert (window.pit.books.seal(), sounds) == (seal, ["refused"] * 8)
    keypad(window, "-")
    assert_a_bet_reaches_the_felt(window)


def test_typing_in_settings_is_never_refused(window, later):
    open_screen(window, "settings", "rules")
    field = window.focusWidget()
    field.selectAll()
    later()
    type_in(window, "2")
    keypad(window, "5")
    assert field.value() == 25_00


def test_a_bet_keyed_at_a_dialog_with_no_field_is_heard_to_miss(window, monkeypatch):
    click(open_screen(window, "shift", "current").timeline.details_button)
    sounds = []
    monkeypatch.setattr(speaker, "play", sounds.append)
    keypad(window, "250e")
    assert sounds == ["refused"] * 3
