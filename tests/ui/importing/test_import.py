from tablemgr.importing import preview
from tests.importing.lists import held
from tests.ui.driving import PATIENCE, click, keypad, open_screen, top_dialog


def test_a_manager_previews_a_list_corrects_it_and_imports_it(window, qtbot, tmp_path, monkeypatch):
    page, path = open_screen(window, "players"), tmp_path / "list.csv"
    pit = page._session.pit
    pit.players.erase(pit.players.add("Gone").id)
    path.write_text("Name,Card\nAnna,007\nLuca,007\n")
    assert page.import_button.isVisible()
    page.import_button.preview(path)
    dialog = top_dialog(window)
    qtbot.waitUntil(lambda: dialog.found is not None, timeout=PATIENCE)
    assert (dialog.summary.text(), dialog.accept_button.isEnabled()) == ("Wrong: 1 · New: 1", False)
    assert dialog.notice.label.text().startswith("Line 3: The number 007 is also given to Anna")
    assert [dialog.rows.records.index(0, at).data() for at in range(4)] == ["3", "Wrong", "Luca", "007"]

    def at_once(_parent, function, *arguments, done, failed):
        assert function is preview.of_file
        done(function(*arguments))

    monkeypatch.setattr("tablemgr_ui.importing.dialog.Job", at_once)
    path.write_text("Name,Card\nAnna,007\nLuca,008\n")
    click(dialog.again_button)
    assert "has been erased" in dialog.advice.text()
    assert not dialog.accept_button.isEnabled()
    pit.players.add("Anna", "007")
    dialog.none_erased.setChecked(True)
    click(dialog.accept_button)
    assert dialog.summary.text() == "New: 1 · Already known: 1"
    dialog.none_erased.setChecked(True)
    click(dialog.accept_button)
    assert held(pit.books) == [("Anna", "007"), ("Luca", "008")]
    assert [player.name for player in page.players.records.rows] == ["Anna", "Luca"]
    assert page.notice.label.text() == "The list is imported. New: 1 · Already known: 1."

    page = open_screen(window, "settings", "staff")
    path.write_text("Name\nEva\n")
    page.import_button.preview(path)
    click(top_dialog(window).accept_button)
    assert [page.people.records.index(row, 2).data() for row in range(2)] == ["No PIN yet", "Active"]
    assert "New PIN" in page.notice.label.text()
    assert not pit.staff.one_person_outgrown()
    click(page.pin_button)
    keypad(window, "2468e 2468e")
    assert top_dialog(window).title.text() == "Turn off “one-person house”?"
    click(top_dialog(window).accept_button)
    assert not pit.house.one_person
