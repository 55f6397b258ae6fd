from tablemgr.games import game
from tablemgr_ui.settings.edge import findings
from tests.pit.helpers import terms
from tests.ui.driving import Key, click, fill, open_screen, press, sign_in, top_dialog


def choose(page, value):
    page.preset.set_value(value)
    page.preset.activated.emit(page.preset.currentIndex())


def test_a_preset_keeps_the_tables_limits_and_chip_and_says_that_it_must_be_checked(window):
    page = open_screen(window, "settings", "rules")
    fill(page.editor.maximum, "900")
    fill(page.editor.fields["smallest_chip"].field, "1")
    choose(page, ("blackjack", "france"))
    assert "must check" in page.note.text()
    click(page.save_button)
    assert window.session.terms == game("blackjack").terms(10_00, 900_00, {"smallest_chip": "1"}, "france")


def test_a_setting_that_cannot_apply_is_out_of_the_way(window):
    editor = open_screen(window, "settings", "rules").editor
    click(editor.group_buttons[3])
    assert editor.fields["surrender"].isVisible()
    assert not editor.fields["surrender_against"].isVisible()
    editor.fields["surrender"].field.set_value("true")
    assert editor.fields["surrender_against"].isVisible()


def test_a_side_bet_starts_at_the_usual_prices_and_a_wrong_one_is_shown(window):
    page = open_screen(window, "settings", "rules")
    editor = page.editor
    click(editor.group_buttons[-1])
    editor.side_bets.ticks["perfect-pairs"].click()
    panel = editor.side_bets.panels["perfect-pairs"]
    assert [field.text() for field in panel.prices] == ["6:1", "12:1", "25:1"]
    fill(panel.cap, "5")
    assert panel.cap_amount.text() == "= €50"
    fill(panel.prices[2], "30-1")
    click(editor.group_buttons[0])
    click(page.save_button)
    assert page.notice.text() == "Perfect Pairs, Perfect pair: “30-1” is not a ratio such as 3:2"
    assert panel.isVisible()
    assert window.focusWidget() is panel.prices[2]
    fill(panel.prices[2], "30")
    click(page.save_button)
    assert window.session.terms == terms(perfect_pairs_pays="6:1/12:1/30:1", perfect_pairs_cap="5")


def test_prices_that_favour_the_player_are_warned_of_beside_the_bet(window):
    page = open_screen(window, "settings", "rules")
    page.edge._show(findings(terms(), terms(bonus_pays="25:1")))
    assert page.editor.side_bets.panels["bonus"].edge.text() == "⚠ These prices favour the player by 23.47%"
    assert "The Bonus favours the player" in page.edge.text()


def test_a_houses_own_preset_passes_to_another_station(window, tmp_path):
    page = open_screen(window, "settings", "rules")
    choose(page, ("blackjack", "macau"))
    page.editor.fields["decks"].field.set_value("8")
    click(page.own_button)
    dialog = top_dialog(window)
    fill(dialog.name, "High limit")
    click(dialog.checked)
    click(dialog.keep_button)
    assert page.preset.currentText() == "Blackjack · ★ High limit"
    assert page.editor.fields["boxes"].field.accessibleDescription() == ""
    wanted = page.editor.terms()

    click(page.own_button)
    dialog = top_dialog(window)
    dialog.export_to(tmp_path / "passed.toml")
    click(dialog.remove_button)
    press(window, Key.Key_Return)
    assert page.preset.kept.by_file
    click(dialog.remove_button)
    click(top_dialog(window).accept_button)
    assert not list(page.preset.kept.folder.iterdir())
    dialog.reject()
    click(page.revert_button)

    click(page.own_button)
    dialog = top_dialog(window)
    dialog.import_from(tmp_path / "missing.toml")
    assert dialog.notice.text().startswith("missing.toml cannot be used as a preset")
    dialog.import_from(tmp_path / "passed.toml")
    assert window.session.terms == terms()
    click(page.save_button)
    assert window.session.terms == wanted
    assert (wanted.preset, wanted.settings["decks"], wanted.settings["max_hands"]) == ("own", "8", "4")
    assert page.preset.currentText() == "Blackjack · ★ High limit"


def test_a_dealer_cannot_change_the_houses_presets(window):
    window.pit.staff.add("Paolo", "dealer", "5555")
    click(window.content.lock_button)
    sign_in(window, "Paolo", "5555")
    assert not open_screen(window, "settings", "rules").own_button.isVisible()
