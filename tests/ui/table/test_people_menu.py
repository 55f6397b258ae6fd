import pytest

from tablemgr.store.text.timeline import timeline
from tablemgr_ui.kit import Dialog
from tablemgr_ui.system.sounds import speaker
from tablemgr_ui.table.people import ShiftKeypad
from tests.ui.driving import Key, console, keypad, press, tap, texts, top_dialog, type_in

ROUND = "e 0 0 9 0 0 e e 9"  # two boxes win


def seats(window):
    shift = window.session.shift
    return {
        place: (shift.name_of(bet.bettor), bet.amount // 100) for place, bet in shift.table.state.bets.items()
    }


def name(window, keys, text):
    keypad(window, keys)
    type_in(window, text)
    keypad(window, "e")


def standing(window):
    movements = window.pit.books.movements(window.session.shift.id)
    return [(each.kind, each.amount // 100) for each in movements if not each.voided_at]


@pytest.fixture
def rossi(window):
    keypad(window, "1 10e 3 25e 3*5e")
    name(window, "3/", "Rossi")


@pytest.mark.parametrize(
    ("keys", "place", "stake"),
    [("3 40e", (3, 1), 40), ("/36", (3, 1), 40), (".e2 1 +", (3, 1), 25), (".e2 1 1 15e", (1, 2), 15)],
)
def test_someone_who_sits_out_is_shown_and_comes_back_with_the_name(window, rossi, keys, place, stake):
    keypad(window, ".e1 3")
    assert list(seats(window)) == [(1, 1)]
    assert {"Sits out", "Rossi"} <= set(texts(console(window).board.felt))
    keypad(window, f"e 0 9 0 e 9 {keys}")
    assert seats(window)[place] == ("Rossi", stake)
    assert "Sits out" not in texts(console(window).board.felt)


def test_someone_new_can_take_a_kept_place(window, rossi):
    keypad(window, ".e1 3  3 40e")
    assert "Rossi now bets on box 3" in console(window).prompt_bar.message
    keypad(window, "- 3/2 40e")
    assert seats(window)[3, 1] == (None, 40)
    keypad(window, ".e2 1 +")
    assert seats(window)[3, 2] == ("Rossi", 25)


def test_a_move_takes_the_side_bet_and_is_one_undo(window, rossi):
    before = seats(window)
    keypad(window, ".e3 3 5")
    assert seats(window) == {(1, 1): (None, 10), (5, 1): ("Rossi", 25)}
    assert window.session.shift.table.state.bets[5, 1].bonus == 5_00
    keypad(window, "-")
    assert seats(window) == before


def test_a_full_box_is_not_offered_for_a_move(window, rossi):
    keypad(window, "1+10e 1++10e .e3 3")
    assert [choice.key for choice in console(window).keys.screen().prompt.choices] == [*"24567"]


def test_a_name_given_later_covers_the_buy_in_the_move_and_the_second_box(window):
    keypad(window, ".6 200e 0")
    assert "Waits: Newcomer with €200" in window.content.facts.text
    keypad(window, f"2 10e .e4 2 4 20e {ROUND} .e3 4 6 {ROUND}")
    name(window, "6/", "Bruna")
    assert seats(window) == {(2, 1): ("Bruna", 10), (6, 1): ("Bruna", 20)}
    assert [player.name for player in window.pit.books.players_of(window.session.shift.id).values()] == [
        "Bruna"
    ]
    (buy_in,) = window.pit.books.movements(window.session.shift.id)
    assert window.session.shift.name_of(buy_in.bettor) == "Bruna"


def test_two_newcomers_are_not_guessed_between(window):
    keypad(window, ".6 200e 0 .6 50e 0 .6 70e 5  5 10e 1 10e")
    assert "one of those waiting" in console(window).prompt_bar.message
    keypad(window, "- 1/2 10e 2 10e")
    shift = window.session.shift
    bought = {each.bettor: each.amount // 100 for each in window.pit.books.movements(shift.id)}
    assert {box: bought[bettor] for box, _, bettor in shift.table.seated()} == {1: 50, 2: 200, 5: 70}


def test_someone_waiting_does_not_hide_that_the_holder_has_changed(window):
    keypad(window, "3 10e 3+20e 3 0e .6 200e 0  3 40e")
    assert "ahead of Bettor 2" in console(window).prompt_bar.message


def test_chips_by_touch_alone_leave_the_float_as_it_was(window, rossi):
    table, shift = console(window), window.session.shift
    expected = shift.float.expected()
    for choices, amount in (("5", "5"), ("73", "300"), ("83", "310")):
        tap(table.key_row, "menu")
        for key in ("enter", *choices):
            tap(table.menu, key)
        for key in (*amount, "enter"):
            tap(table.key_row, key)
    assert standing(window) == [("tip", 5), ("colour-up", 300), ("left", 310)]
    assert (list(seats(window)), shift.float.expected(), shift.people.away()) == ([(1, 1)], expected, ())
    last = timeline(window.pit.books, shift.id)[-1]
    assert (last.title, last.detail, last.amount) == ("Left with", "Rossi", 310_00)


def test_undoing_a_leaving_takes_back_its_chips(window, rossi):
    keypad(window, ".e8 3 310e -")
    assert (seats(window)[3, 1], standing(window)) == (("Rossi", 25), [])


def test_the_last_entries_are_taken_back_in_turn(window, rossi):
    keypad(window, ".e5 50e .e8 3 0e .e9")
    assert console(window).showing.prompt.text == "Take back “Left with · €0 · Rossi”?"
    keypad(window, "+")
    assert "Sits out" in texts(console(window).board.felt)
    keypad(window, ".e9+")
    assert standing(window) == []


def test_a_tip_in_mid_round_leaves_the_keys_at_the_hand(window):
    keypad(window, "1 10e e 0 9 .e5 5e 0 e 9")
    assert (standing(window), window.session.shift.table.number) == ([("tip", 5)], 2)


def players(window):
    return [player.label for player in window.pit.books.players()]


def test_naming_takes_the_only_match_unless_a_new_name_is_picked(window):
    window.pit.players.add("Sig. Bianchi")
    name(window, "1 10e 1/", "Bia")
    assert (seats(window)[1, 1][0], players(window)) == ("Sig. Bianchi", ["Sig. Bianchi"])
    keypad(window, "2 10e 2/")
    type_in(window, "Bia")
    press(window, Key.Key_Up)
    keypad(window, "e")
    assert seats(window)[2, 1][0] == "Bia"
    name(window, "3 10e 3/", "Bi")
    assert (len(players(window)), top_dialog(window).name.text()) == (2, "Bi")


@pytest.mark.parametrize("slip", ["10e", "12.5e", "*5e", "10e 4100e e 578903e"])
def test_a_slipped_slash_makes_no_player_and_minus_leaves(window, slip):
    window.pit.players.add("Neri", "10045")
    keypad(window, f"3 25e 3/{slip} -")
    assert (Dialog.all_open(window), players(window), seats(window)) == ([], ["Neri"], {(3, 1): (None, 25)})


def test_hyphens_and_new_card_numbers_can_be_typed(window):
    name(window, "1 10e 1/", "Jean-Luc")
    keypad(window, "2 10e 2/ 40100e 3 10e 3/ 77e +e")
    assert [who for who, _stake in seats(window).values()] == ["Jean-Luc", "40100", "77"]


@pytest.fixture
def sounds(monkeypatch):
    played = []
    monkeypatch.setattr(speaker, "play", played.append)
    return played


@pytest.mark.parametrize("slip", ["5 25e", "3 15", "1 3"], ids=["tip", "move", "sit out"])
def test_a_slip_into_the_menu_is_heard_as_it_opens_and_as_it_records(window, rossi, sounds, slip):
    keypad(window, f".e {slip}")
    assert (sounds[1], sounds[-1], sounds.count("people")) == ("people", "people", 2)
    assert console(window).prompt_bar.message


@pytest.mark.parametrize("entry", [".e5 50e", ".6 50e 3", ".e7 3 50e"])
def test_an_undo_says_that_it_has_not_taken_back_a_movement(window, rossi, sounds, entry):
    bar = console(window).prompt_bar
    keypad(window, f"e 0 9 {entry} -")
    assert (sounds[-1], "€50" in bar.message) == ("warning", True)
    keypad(window, "* .e9+")
    assert (standing(window), console(window).showing.prompt.text) == ([], "Dealer: next card")
    keypad(window, "-")
    assert (sounds[-1], bar.message) == ("undone", "")


def test_an_undo_of_a_later_key_gives_no_such_warning(window, rossi, sounds):
    keypad(window, ".e5 50e 2 10e -")
    assert (sounds[-1], console(window).prompt_bar.message) == ("undone", "")


def test_a_leaving_is_redone_with_its_chips(window, rossi):
    keypad(window, ".e8 3 310e - * - *")
    assert (standing(window), window.session.shift.people.away()) == ([("left", 310)], ())


def test_a_redo_after_a_restart_says_that_the_leaving_is_not_recorded(window, rossi):
    keypad(window, ".e8 3 310e -")
    restarted = ShiftKeypad(window.session.shift, window.pit.house, ())
    response = restarted.press("*")
    assert (response.sound, standing(window)) == ("warning", [])
    assert "€310" in response.warning and "Rossi" in response.warning


def test_a_redone_sitting_out_needs_no_warning(window, rossi):
    keypad(window, ".e1 3 -")
    assert console(window).keys.press("*").sound == "accepted"


def test_a_touch_on_the_felt_says_who_moves_and_where(window, rossi):
    keypad(window, "3+15e .e3")
    for place in ("bettor:3:2", "bettor:5:1"):
        tap(console(window).board.felt, place)
    assert seats(window) == {(1, 1): (None, 10), (3, 1): ("Rossi", 25), (5, 1): (None, 15)}
