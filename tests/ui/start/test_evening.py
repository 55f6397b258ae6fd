from tablemgr_ui.kit import Label
from tablemgr_ui.system import language
from tests.pit.helpers import new_pit
from tests.ui import faults, tour
from tests.ui.driving import Key, click, keypad, open_screen, press, sign_in, texts, top_dialog, type_in

COMPANY = ("Dora", "Anna", "Bruno", "Carla", "Enzo", "Jean-Baptiste", "<b>Mei")


def opened_evening(window):
    click(window.content.currentWidget().place_buttons["evening"])
    return window.content.currentWidget().page


def test_seven_friends_play_and_the_evening_outlasts_the_window_and_a_new_house(open_window, tmp_path):
    window = open_window(tmp_path / "records.db")
    page = opened_evening(window)
    for name in (*COMPANY, "dora"):
        type_in(window, name)
        keypad(window, "e")
    assert "already at the table" in page.seating.notice.text()
    page.seating.name.clear()
    keypad(window, "e  e e 2e / e  +/ +/ +/ e +/ +/ e 09e 08e")
    tour.settle()
    felt = texts(page.console.board.felt)
    assert [felt.count(text) for text in ("Dora", "Dealer", "<b>Mei", "+5", "Wins 5")] == [1] * 5
    assert "Dora pays Enzo 1" in texts(page.console.board.pay_panel)
    assert not list(faults.found(window, faults.clipped))

    keypad(window, "8e")
    type_in(window, "Omar")
    keypad(window, "e")
    press(window, Key.Key_F5)
    top_dialog(window).findChild(type(page.seating.terms)).game.set_value("french")
    top_dialog(window).accept()
    window.close()

    new_pit(window.database).close()
    window = open_window(window.database)
    sign_in(window)
    open_screen(window, "training", "evening")
    console = window.focusWidget()
    assert console.showing.facts[0] == "French Vingt-et-un"
    assert console.evening.seated == [*COMPANY, "Omar"]
    new_button = window.findChild(type(page)).new_button
    assert new_button.isVisible()
    press(window, Key.Key_F3)
    assert top_dialog(window).scores.records.rows[0] == ("Dora", 5_00)
    assert top_dialog(window).payments.isColumnHidden(1)
    press(window, Key.Key_Escape)
    open_screen(window, "training", "school")
    assert not new_button.isVisible()


def test_in_mid_round_a_refusal_the_score_and_a_new_evening_say_what_they_mean(open_window, tmp_path):
    window = open_window(tmp_path / "records.db")
    page = opened_evening(window)
    assert not page.seating.replaces.isVisible()
    for name in COMPANY[:3]:
        type_in(window, name)
        keypad(window, "e")
    keypad(window, "e  e e 9e")
    assert any("Record anyway" in text for text in texts(page.console.prompt_bar))
    press(window, Key.Key_F5)
    said = " ".join(texts(page.console.prompt_bar))
    assert "A round is in play" in said and "Record anyway" not in said
    press(window, Key.Key_F3)
    notes = [label.text() for label in top_dialog(window).findChildren(Label)]
    assert "The round in play is not counted yet." in notes
    press(window, Key.Key_Escape)
    click(page.new_button)
    assert page.seating.replaces.isVisible()


def test_a_host_comes_back_to_the_language_chosen_on_the_first_screen(open_window, tmp_path):
    window = open_window(tmp_path / "records.db")
    click(window.content.currentWidget().languages["fr"])
    window.close()
    language.use("en")  # as a new process does
    assert opened_evening(open_window(window.database)).new_button.text() == "Nouvelle soirée"
