from datetime import timedelta
from unittest.mock import patch

import pytest
from msgspec.structs import replace

from tablemgr.games.dialogue import NameBettor
from tablemgr.reports.requests import PlayerStatement
from tablemgr_ui.kit import Button
from tablemgr_ui.system.sounds import speaker
from tablemgr_ui.table.naming import NameDialog
from tests.pit.helpers import OPENER, PIN, WIN, deal, terms
from tests.ui.driving import Key, Modifier, click, fill, keypad, open_screen, press, sign_in, top_dialog
from tests.ui.shift.steps import act, cells, dialog_words, words_on, write

NAMES = ["<b>R&D", "=1+1", "Dvořák", "Иван", "王芳"]


def test_staff_names_stay_literal_and_a_newcomer_can_take_the_table(window):
    page = open_screen(window, "settings", "staff")
    for name in NAMES:
        click(page.add_button)
        write(window, name)
        keypad(window, "e 4821e 4821e")
        assert page.people.current().name == name
    assert sorted(line[0] for line in cells(page.people)) == sorted([*NAMES, "Marta"])
    act(window, "5")
    sign_in(window, "<b>R&D", "4821")
    assert "<b>R&D deals" in words_on(open_screen(window, "shift", "current"))


def test_a_role_a_new_pin_and_a_leaver(house):
    window = house("Marta")
    page = open_screen(window, "settings", "staff")
    press(window, Key.Key_Down)
    keypad(window, "e")
    press(window, Key.Key_Tab)
    press(window, Key.Key_Down)
    keypad(window, "e")
    assert cells(page.people)[1][:3] == ["Dvořák", "Supervisor", "Active"]
    click(page.pin_button)
    keypad(window, "7531e 7532e")
    assert top_dialog(window).notice.text() == "The same again: The two PINs differ"
    keypad(window, "7531e")
    assert window.pit.access.identify(page.people.current().id, "7531").name == "Dvořák"
    click(page.active_button)
    keypad(window, "e")
    assert cells(page.people)[-1][:3] == ["Dvořák", "Supervisor", "Deactivated"]
    click(page.active_button)
    assert cells(page.people)[1][2] == "Active"


@pytest.mark.parametrize(
    ("name", "refusal"), [("Marta", "at least one manager"), ("Dina", "is dealing at BJ 1")]
)
def test_who_cannot_be_deactivated(house, name, refusal):
    window = house("Marta")
    page = open_screen(window, "settings", "staff")
    while page.people.current().name != name:
        press(window, Key.Key_Down)
    click(page.active_button)
    keypad(window, "e")
    assert refusal in top_dialog(window).notice.text()


def test_ones_own_pin_needs_the_present_one(house):
    window = house()
    page = open_screen(window, "settings", "pin")
    assert "tablemgr recover-pin" in words_on(page)
    keypad(window, "0000e 4821e 4821e")
    assert "PIN" in page.notice.text()
    assert "has been changed" not in page.notice.text()
    keypad(window, PIN + "e")
    assert page.notice.text() == "Your PIN has been changed."
    press(window, Key.Key_L, Modifier.ControlModifier)
    sign_in(window, "Dina", "4821")
    assert window.pit.access.user.name == "Dina"


def test_players_are_added_and_found_in_any_alphabet(window):
    page = open_screen(window, "players")
    for name in NAMES:
        click(page.add_button)
        write(window, name)
        keypad(window, "e")
        assert page.details.name.text() == name
    assert sorted(line[0] for line in cells(page.players)) == sorted(NAMES)
    for typed, found in [("dvo", "Dvořák"), ("ив", "Иван"), ("王", "王芳"), ("<b", "<b>R&D")]:
        fill(page.search, "")
        write(window, typed)
        assert [line[:2] for line in cells(page.players)] == [[found, ""]]


def test_a_player_is_corrected_and_erased_with_the_books_intact(window, previews):
    pit, shift = window.pit, window.session.shift
    deal(shift, WIN, {1: 25_00})
    player = pit.players.add("Иван")
    shift.name_bettor("box1", player.id)
    act(window, "1 200+e")
    page = open_screen(window, "players")
    shown = {name: figure.value.text() for name, figure in page.details.figures.items()}
    assert (shown["rounds"], shown["buy_ins"], shown["result"]) == ("1", "€200.00", "+€25.00")
    keypad(window, "e")
    assert previews == [PlayerStatement(player.id)]
    click(page.correct_button)
    write(window, "<b>R&D")
    keypad(window, "e")
    assert shift.name_of("box1") == "<b>R&D"
    account = pit.books.account(shift.id)
    click(page.erase_button)
    keypad(window, "e")
    assert "Erase <b>R&D?" in dialog_words(window)
    press(window, Key.Key_Space)
    keypad(window, "e")
    assert (cells(page.players), pit.books.account(shift.id)) == ([], account)
    assert "R&D" not in str(cells(open_screen(window, "shift", "current").timeline.lines))


def test_a_dealer_sees_no_figures_of_players_or_past_shifts(house):
    window = house()
    window.pit.players.add("Anna")
    page = open_screen(window, "players")
    assert "Rounds" not in words_on(page)
    assert not page.statement_button.isEnabled()
    assert not open_screen(window, "shift").pages.buttons["past"].isEnabled()


def test_the_sign_in_says_how_to_recover_a_pin(open_window, records):
    window = open_window(records)
    click(next(each for each in top_dialog(window).findChildren(Button) if each.text() == "Forgotten PIN?"))
    assert f'tablemgr recover-pin --database "{records}"' in dialog_words(window)
    keypad(window, "e")
    sign_in(window)
    assert window.pit.access.user.name == "Marta"


@pytest.mark.parametrize(("name", "shown"), [("Dina", "Dina"), ("Marta", "Marta for Dina")])
def test_the_top_bar_names_whoever_is_signed_in_at_another_dealers_table(house, name, shown):
    assert house(name).content.table_page.facts[-1] == shown


def test_a_one_person_house_with_more_staff_is_told_so(window):
    page = open_screen(window, "settings", "staff")
    assert page.notice.text() == ""
    window.pit.staff.add("Dina", "dealer", PIN)
    page.refresh()
    assert "set as a one-person house" in page.notice.text()


def test_a_lone_station_tells_only_a_supervisor_of_an_excluded_player(house, monkeypatch):
    window = house("Sergio")
    pit, shift = window.pit, window.session.shift
    pit.players.add("Anna Conti")
    pit.players.add("Conti A.", "007")
    page = open_screen(window, "players")
    assert (page.view.count(), page.waiting.isVisible()) == (2, False)
    click(page.mark_button)
    press(window, Key.Key_Down)
    fill(top_dialog(window).reason, "Asked for it")
    keypad(window, "e")
    assert "Excluded" in page.details.mark.text()
    click(page.merge_button)
    keypad(window, "e")
    assert top_dialog(window).notice.text() == "Pick the player to keep"
    press(window, Key.Key_Down)
    keypad(window, "e")
    assert [line[:3] for line in cells(page.players)] == [["Conti A.", "007", "Excluded"]]
    assert page.details.about.text().splitlines()[0] == "Merged with: Anna Conti"

    press(window, Key.Key_L, Modifier.ControlModifier)
    sign_in(window, "Dina")
    open_screen(window, "table")
    keypad(window, "1 20e")
    played = []
    monkeypatch.setattr(speaker, "play", played.append)
    NameDialog(window, window.session, shift, NameBettor(shift.table.seated()[0][2], 1, 1)).open()
    write(window, "anna")
    assert "Excluded" not in dialog_words(window) + str(cells(top_dialog(window).matches))
    keypad(window, "e")
    window.content.attention.refresh()
    assert (window.content.attention.count, played, top_dialog(window)) == (1, [], None)
    page = open_screen(window, "players")
    assert cells(page.players)[0][2:4] == ["", "Now at BJ 1"]
    assert cells(page.waiting.list) == [["", "", "", "A message, which a supervisor's PIN opens"]]
    click(page.waiting.open_button)
    sign_in(window, "Sergio")
    assert "Conti A. · Excluded" in dialog_words(window)
    assert (pit.access.user.name, page.waiting.isVisible()) == ("Dina", False)


def test_a_large_unnamed_buy_in_waits_for_its_check_with_no_dialog(window):
    settings = open_screen(window, "settings", "house")
    fill(settings.identity_threshold, "2000")
    click(settings.save_button)
    act(window, "1 12000e")
    window.content.attention.refresh()
    assert (window.content.attention.count, top_dialog(window)) == (1, None)
    page = open_screen(window, "players")
    assert cells(page.waiting.list)[0][1:] == [
        "BJ 1",
        "Unnamed bettor",
        "Identity to check · Cash in €12,000",
    ]
    click(page.waiting.open_button)
    keypad(window, "e")
    assert top_dialog(window).notice.text() == "Reference: This is needed"
    write(window, "Desk 12")
    keypad(window, "e")
    window.content.attention.refresh()
    assert (window.content.attention.count, page.waiting.isVisible()) == (0, False)
    page.view.set_value("cash")
    click(page.references_button)
    references = top_dialog(window).list
    assert cells(references)[0][1:] == ["Unnamed bettor", "Marta", "Desk 12"]
    keypad(window, "e")
    press(window, Key.Key_Delete)
    keypad(window, "e")
    assert cells(references)[0][3] == "Erased"


def test_with_the_largest_text_columns_give_way_and_no_card_or_status_is_cut_short(window):
    pit = window.pit
    player = pit.players.add("Anna", "4010 0022 3344 5566")
    pit.players.mark(player.id, "excluded", "At her own request")
    shift = pit.open_shift(pit.set_books_only(pit.add_table("Roulette 1", terms()).id, "roulette").id, OPENER)
    rating = pit.ratings.begin(shift.id, player.id, 25_00)
    later = pit.ratings.now() + timedelta(minutes=30)
    with patch.object(type(pit.ratings), "now", return_value=later):
        pit.ratings.end(rating.id)
    window.station.prefer(replace(window.station.preferences, text_scale=1.3))
    page = open_screen(window, "players")
    listed = page.players
    listed.refit()
    assert listed.isColumnHidden(4), "the visits give way"
    for column in (1, 2):
        assert listed.columnWidth(column) >= listed.sizeHintForColumn(column) > 0
    assert page.details.rated.text() == "Rated: 0 h 30 min, average bet €25"


def test_beside_a_supervisor_the_dealer_at_the_table_is_offered_as_the_second_to_sign(house):
    window = house("Sergio")
    dvorak = next(one for one in window.pit.books.staff() if one.name == "Dvořák")
    with window.pit.access.approved_by(dvorak.id, PIN):
        window.session.shift.set_dealer(dvorak.id)
    window.session.write(window, lambda: window.session.shift.float.fill({100_00: 1}))
    assert top_dialog(window).person.currentText() == "Dvořák"
