from tablemgr_ui.kit import TextField
from tests.ui.driving import click, fill, keypad, open_screen, top_dialog


def answer(window, button, name):
    click(button)
    fill(top_dialog(window).findChild(TextField), name)
    keypad(window, "e")


def test_a_manager_adds_renames_and_retires_a_table(window):
    page, first = open_screen(window, "settings", "tables"), window.session.table
    answer(window, page.add_button, "BJ 7")
    added = page.tables.current()
    assert (added.name, added.terms, window.session.table.id) == ("BJ 7", first.terms, first.id)
    assert page.notice.text() == "BJ 7 is added. To deal it, choose it under This station."
    answer(window, page.rename_button, "Salon")
    click(page.active_button)
    now = window.pit.books.table(added.id)
    assert (now.name, now.active, page.active_button.text()) == ("Salon", False, "Reactivate")


def test_a_name_in_use_and_retiring_a_table_in_play_are_refused(window):
    page, name = open_screen(window, "settings", "tables"), window.session.table.name
    click(page.active_button)
    assert page.notice.text() == f"{name} has a shift open: close it first"
    answer(window, page.add_button, name.lower())
    assert top_dialog(window).notice.text() == f"There is already a table called {name.lower()}"
    assert [table.active for table in window.pit.books.tables()] == [True]
