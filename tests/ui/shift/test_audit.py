"""The count room, the Audit screen, and what an auditor is offered elsewhere."""

from PySide6.QtWidgets import QApplication, QLabel

from tablemgr_ui.kit import Button, Pages
from tests.pit.helpers import LOSE, OPENER, PIN, chips_for, deal, new_pit, table_id
from tests.ui.driving import Key, click, fill, keypad, open_screen, press, sign_in, top_dialog
from tests.ui.shift.steps import cells

WRITES = {
    "Approve", "Refuse to approve", "Amend", "Add the counted drop", "Count the drop box", "Open a shift",
    "Case…", "Give a ruling…", "Recover…", "Add a player", "Correct", "Erase", "Save", "Add a table",
    "Add someone", "New PIN", "Deactivate",
}  # fmt: skip


def closed_day(path):
    """Sergio signed the close. The buy-ins are 277, and a mispay has left 20 to recover."""
    with new_pit(path, one_person=False) as pit:
        supervisor = pit.staff.add("Sergio", "supervisor", PIN)
        dealer = pit.staff.add("Dina", "dealer", PIN)
        pit.staff.add("Aldo", "auditor", PIN)
        pit.players.add("Anna")
        shift = pit.open_shift(table_id(pit), OPENER, dealer.id)
        pit.access.sign_in(dealer.id, PIN)
        shift.float.buy_in(277_00)
        deal(shift, LOSE, {1: 20_00})
        pit.cases.mispay(shift, 1, shift.table.shown.result.wagers[0].key, 0)
        shift.float.count_closer(chips_for(pit.books.account(shift.id).expected))
        with pit.access.approved_by(supervisor.id, PIN):
            shift.close()
    return path


def change_to(window, name):
    window.session.lock()
    sign_in(window, name)


def on_show(window):
    return " ".join(label.text() for label in window.findChildren(QLabel) if label.isVisible())


def test_a_day_from_the_count_room_to_an_amendment_after_audit(open_window, tmp_path):
    window = open_window(closed_day(tmp_path / "day.db"))
    sign_in(window, "Sergio")
    page = open_screen(window, "shift", "count_room")
    assert not (page.drop_button.isEnabled() or page.tips_button.isEnabled())
    assert page.advice.text().startswith("You dealt in this shift or signed its close")

    change_to(window, "Marta")
    page = open_screen(window, "shift", "count_room")
    keypad(window, "e")
    assert "277" not in on_show(window) + str(cells(page.boxes))
    keypad(window, "e e 1e 1*2+1e 1e e e 7.50e e")
    assert page.notice.text().endswith("The drop is €277.50, and the recorded buy-ins are €277.")
    assert cells(page.boxes)[0][4:] == ["Counted", "Waiting", "Dina, Sergio"]
    keypad(window, "e 12e")
    assert cells(page.boxes) == []

    change_to(window, "Aldo")
    page = window.content.pages.currentWidget().pages.currentWidget()
    assert page.unfinished.text() == "This gaming day has not ended yet.\n1 exception awaits approval."
    click(page.sign_button)
    QApplication.processEvents()
    assert QApplication.activeWindow() is window
    keypad(window, "e")
    assert cells(page.days)[0][1] == "To sign off"
    keypad(window, "e")
    assert (cells(page.days)[0][1], page.sign_button.isEnabled()) == ("Signed off", False)

    change_to(window, "Marta")
    past = open_screen(window, "shift", "past")
    click(past.amend_button)
    assert "amendment after audit" in on_show(window)
    fill(top_dialog(window).value, "3000")
    fill(top_dialog(window).reason, "Recounted")
    keypad(window, "e")
    assert "Amended after audit" in cells(past.shifts)[0][7]
    page = open_screen(window, "shift", "audit")
    assert cells(page.days)[0][1] == "Amended after audit"
    assert "Closer: €3,273 → €3,000" in cells(page.changes)[0][2]
    assert "As signed off: +€0.50" in on_show(window)
    assert not page.sign_button.isVisible()


def test_an_only_supervisor_has_a_dealer_count_the_drop(open_window, tmp_path):
    window = open_window(closed_day(tmp_path / "day.db"))
    sign_in(window, "Marta")
    window.pit.staff.add("Ugo", "dealer", PIN)
    staff = {each.name: each.id for each in window.pit.books.staff()}
    window.pit.staff.change(staff["Sergio"], role="manager")
    change_to(window, "Sergio")
    window.pit.staff.change(staff["Marta"], active=False)
    page = open_screen(window, "shift", "count_room")
    assert "Give the keys to a dealer" in page.advice.text()
    keypad(window, "e e 1e e e e e e e e")
    assert "Counted drop: €200" in on_show(window) and "277" not in on_show(window)
    assert top_dialog(window).person.currentText() == "Ugo"
    keypad(window, f"{PIN}e")
    assert page.notice.text().endswith("the recorded buy-ins are €277. It waits under Approvals.")


def offered(window):
    """The buttons that can be pressed on any tab, or in a round's replay."""

    def here():
        return {each.text() for each in window.findChildren(Button) if each.isVisible() and each.isEnabled()}

    def within(pages):
        found = set()
        for name, tab in pages.buttons.items():
            if tab.isEnabled() and name not in ("training", "reports", "pit", "pin", "station", "rules"):
                inner = getattr(pages.open(name), "pages", None)
                found |= within(inner) if isinstance(inner, Pages) else here()
        return found

    found = within(window.content.pages)
    open_screen(window, "review").open_round(window.pit.books.find_shift("last").id, 1)
    QApplication.processEvents()
    return found | here()


def test_an_auditor_is_offered_nothing_that_a_manager_writes_with(open_window, tmp_path):
    window = open_window(closed_day(tmp_path / "day.db"))
    sign_in(window, "Aldo")
    assert not offered(window) & WRITES
    assert not open_screen(window, "settings", "rules").save_button.isVisible()
    open_screen(window, "settings", "staff")
    keypad(window, "e")
    press(window, Key.Key_Escape)
    assert (top_dialog(window), window.content.pages.name) == (None, "shift")
    change_to(window, "Marta")
    assert offered(window) >= WRITES


def test_a_one_person_house_has_neither_tab_and_enters_one_amount(window):
    shift = window.session.shift
    shift.float.count_closer(OPENER)
    shift.close()
    window.session.reload()
    tabs = open_screen(window, "shift").pages.buttons
    assert not (tabs["count_room"].isVisible() or tabs["audit"].isVisible())
    click(open_screen(window, "shift", "past").drop_button)
    keypad(window, "40e")
    assert window.pit.books.account(shift.id).counted_drop == 40_00
