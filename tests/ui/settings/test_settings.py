from tablemgr_ui.kit import Tick
from tablemgr_ui.settings.edge import sentences
from tablemgr_ui.system import preferences
from tablemgr_ui.system.sounds import speaker
from tablemgr_ui.system.theme import LIGHT, theme
from tests.pit.helpers import PIN, terms
from tests.ui.driving import Key, click, console, fill, keypad, open_screen, press, sign_in, texts, top_dialog


def test_a_changed_rule_reaches_the_felt(window):
    page = open_screen(window, "settings", "rules")
    fields = page.editor.fields
    assert fields["hole_card"].field.accessibleDescription() == "assumed"
    assert fields["blackjack_pays"].field.accessibleDescription() == ""
    fill(fields["blackjack_pays"].field, "6:5")
    page.editor.side_bets.ticks["bonus"].click()
    click(page.save_button)
    assert window.session.terms == terms(blackjack_pays="6:5", bonus_pays="none")
    assert page.notice.text().startswith("Saved")
    open_screen(window, "table")
    assert any("6 TO 5" in text for text in texts(console(window).board.felt))


def test_rules_that_cannot_be_are_refused_with_the_cause(window):
    page = open_screen(window, "settings", "rules")
    fill(page.editor.fields["blackjack_pays"].field, "1.5")
    click(page.save_button)
    assert page.notice.text() == "Blackjack pays: “1.5” is not a ratio such as 3:2"
    assert window.session.terms == terms()


def test_a_dealer_raises_the_minimum_with_a_supervisors_pin(window):
    window.pit.staff.add("Paolo", "dealer", "5555")
    keypad(window, "1 10e")
    click(window.content.lock_button)
    sign_in(window, "Paolo", "5555")
    page = open_screen(window, "settings", "rules")
    fill(page.editor.minimum, "25")
    click(page.save_button)
    question = top_dialog(window)
    question.findChild(Tick).click()
    keypad(window, "e -")
    assert top_dialog(window) is question
    assert window.session.terms.minimum == 10_00
    keypad(window, f"e {PIN} e")
    assert top_dialog(window) is None
    assert window.pit.access.user.name == "Paolo"
    assert (window.session.terms.minimum, list(window.session.terms.kept_minimums.values())) == (
        25_00,
        [10_00],
    )


def test_the_editor_says_what_a_change_does_to_the_edge():
    assert sentences(terms(), terms()) == (["The house edge is 0.66% against basic strategy."], [])
    changes, warnings = sentences(terms(), terms(bonus_pays="25:1"))
    assert "Bonus" in changes[1]
    assert warnings


def test_new_chips_are_used_for_the_next_cut(window):
    page = open_screen(window, "settings", "house")
    fill(page.chips, "0,50; 20")
    click(page.save_button)
    open_screen(window, "table")
    keypad(window, "1 40e e 0 9 0 e 8")
    assert console(window).showing.pays.by_wager[0].chips == "2×20"


def test_the_display_changes_at_once_and_is_remembered(window):
    page = open_screen(window, "settings", "station")
    for key in (Key.Key_Down, Key.Key_Tab, Key.Key_Down):
        press(window, key)
    page.sounds.click()
    assert (theme.palette, theme.scale, speaker.enabled) == (LIGHT, 1.15, False)
    assert preferences.load() == preferences.Preferences("light", 1.15, sounds=False)


def test_a_house_chooses_its_region_and_the_screens_follow(window):
    page = open_screen(window, "settings", "house")
    page.region.set_value("DE")
    assert page.example.text() == "Reports write 1.234,50\xa0€, and CSV files have “;” between cells."
    fill(page.zone, "europe/rome")
    click(page.save_button)
    assert (window.pit.house.region, window.pit.house.zone) == ("DE", "Europe/Rome")
    open_screen(window, "table")
    keypad(window, "1 12.50e")
    assert any("12,50" in text for text in texts(console(window).board.felt))
