import pytest
from PySide6.QtCore import QByteArray, QTimeZone

from tablemgr.store.books import Books
from tests.ui import faults, tour
from tests.ui.driving import Key, click, fill, keypad, press, top_dialog, type_in
from tests.ui.shift.steps import act, dialog_words


def test_the_sample_table_suggests_a_whole_round_and_keeps_nothing(open_window, tmp_path):
    window = open_window(tmp_path / "records.db")
    keypad(window, "e")
    page = window.content.currentWidget()
    assert "Press Enter to start dealing" in page.suggestion.text()
    for _ in range(40):
        if not page.console.showing.pays.settled:
            keypad(window, page.console.key_row.suggested.replace("enter", "e"))
    assert page.console.showing.pays.settled
    click(page.leave_button)
    assert window.content.name == "welcome"
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["school", "evening"])
def test_a_place_opens_with_no_house_and_leads_back_to_the_first_screen(open_window, tmp_path, name):
    window = open_window(tmp_path / "records.db")
    click(window.content.currentWidget().place_buttons[name])
    assert window.content.name == name
    press(window, Key.Key_F10)
    assert window.content.name == "welcome"
    assert not window.database.exists()


def opened_form(window):
    press(window, Key.Key_Tab)
    keypad(window, "e")
    return window.content.currentWidget()


def test_the_form_sets_up_a_house_by_keyboard_alone(open_window, tmp_path):
    window = open_window(tmp_path / "new" / "records.db")
    opened_form(window)
    for text in ("Casino", "chf", "1, 5, 25, 100", "BJ 2", "5", "200", "", "", "Marta", "4821", "4821"):
        type_in(window, text)
        press(window, Key.Key_Tab)
    keypad(window, "e")
    assert window.content.title.text() == "BJ 2"
    assert window.focusWidget() is window.content.table_page.open_button
    with Books.open(window.database) as books:
        house, terms = books.house(), books.tables()[0].terms
    assert (house.currency, house.chips) == ("CHF", (1_00, 5_00, 25_00, 100_00))
    assert (terms.minimum, terms.maximum, terms.settings["smallest_chip"]) == (5_00, 200_00, "1.00")


def test_the_example_follows_the_chips_and_the_rounding(open_window, tmp_path):
    form = opened_form(open_window(tmp_path / "records.db"))
    fill(form.chips, "5 25")
    assert (
        form.example.text()
        == "A blackjack on €15 comes to €22.50. With €5 as the smallest chip, it is paid €25."
    )
    form.rules["rounding"].field.set_value("down")
    assert form.example.text().endswith("it is paid €20.")


def test_a_mistake_in_the_form_is_named_and_the_rest_is_kept(open_window, tmp_path):
    window = open_window(tmp_path / "records.db")
    form = opened_form(window)
    for field, text in (
        (form.house, "Casino"),
        (form.manager, "Marta"),
        (form.pin, "12"),
        (form.pin_again, "13"),
    ):
        fill(field, text)
    click(form.send_button)
    assert form.notice.text() == "The PIN again: It is not the same as the first"
    fill(form.pin_again, "12")
    click(form.send_button)
    assert "4 to 12 digits" in form.notice.text()
    fill(form.pin, "4821")
    fill(form.pin_again, "4821")
    click(form.send_button)
    assert window.pit.house.name == "Casino"


def test_a_dong_house_counts_a_float_of_billions_and_deals(open_window, tmp_path):
    window = open_window(tmp_path / "records.db")
    opened_form(window)
    chips = "25000 100000 500000 1000000 5000000 25000000 100000000 1000000000"
    for text in ("Casino", "vnd", chips, "BJ 1", "500000", "200000000", "", "", "Lan", "4821", "4821"):
        type_in(window, text)
        press(window, Key.Key_Tab)
    keypad(window, "e")
    keypad(window, "e 60e 200e 200e 200e 200e 200e 200e 201e")
    assert top_dialog(window).total.value.text() == "₫86,325,025,000"
    keypad(window, "e")
    keypad(window, "1 150025000e e 190 e")
    account = window.pit.books.account(window.session.shift.id)
    assert (account.opener, account.game) == (86_325_025_000_00, -225_050_000_00)
    assert window.pit.house.large_payout == 50_000_000_00
    act(window, "0 59e e e e e e e e e")
    tour.settle()
    assert "₫27,099,975,000 short" in dialog_words(window)
    assert not list(faults.found(window, faults.clipped))


@pytest.mark.parametrize(("system", "zone"), [(b"Europe/Rome", "Europe/Rome"), (b"", "UTC")])
def test_a_new_house_takes_the_zone_that_qt_finds_for_the_country(
    open_window, tmp_path, monkeypatch, system, zone
):
    monkeypatch.setattr("tzlocal.get_localzone_name", lambda: "Europe/Berlin")  # as on Italian Windows
    monkeypatch.setattr(QTimeZone, "systemTimeZoneId", lambda: QByteArray(system))
    window = open_window(tmp_path / "records.db")
    form = opened_form(window)
    for field in (form.house, form.manager, form.pin, form.pin_again):
        fill(field, "4821")
    click(form.send_button)
    assert window.pit.house.zone == zone
