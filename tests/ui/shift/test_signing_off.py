from tests.pit.helpers import PIN, table_id
from tests.ui.driving import click, fill, open_screen, top_dialog
from tests.ui.shift.steps import cells, dialog_words, words_on


def test_a_carried_closer_is_amended_and_the_amendment_refused(house):
    window = house("Sergio", closed=True)
    pit = window.pit
    pit.open_shift(table_id(pit), continuing=True)
    window.session.reload()
    click(open_screen(window, "shift", "past").amend_button)
    assert "carried over as the opener of shift 2" in dialog_words(window)
    dialog = top_dialog(window)
    fill(dialog.value, "3650")
    fill(dialog.reason, "Found later")
    click(dialog.accept_button)
    assert "opener is €100 less" in words_on(open_screen(window, "shift", "current"))

    pit.access.sign_in(next(each.id for each in pit.books.staff() if each.name == "Marta"), PIN)
    window.session.reload()
    page = open_screen(window, "shift", "approvals")
    click(page.refuse_button)
    dialog = top_dialog(window)
    click(dialog.accept_button)
    assert top_dialog(window) is dialog
    fill(dialog.note, "No evidence")
    click(dialog.accept_button)
    assert cells(page.waiting) == []
    assert "opener is" not in words_on(open_screen(window, "shift", "current"))
    click(open_screen(window, "shift", "past").timeline_button)
    assert "Not approved" in [line[-1] for line in cells(top_dialog(window).findChild(type(page.waiting)))]


def test_a_supervisor_who_deals_gets_no_report_so_far(house):
    window = house("Sergio")
    window.session.shift.set_dealer(window.pit.access.user.id)
    assert not open_screen(window, "shift", "current").report_button.isVisible()
    assert "kept from whoever dealt" in words_on(open_screen(window, "reports"))


def test_the_first_other_signer_brings_an_offer_to_stop_signing_alone(window):
    page = open_screen(window, "settings", "staff")

    def add(name, role):
        click(page.add_button)
        dialog = top_dialog(window)
        dialog.role.set_value(role)
        for field, text in ((dialog.name, name), (dialog.pin.first, PIN), (dialog.pin.again, PIN)):
            fill(field, text)
        click(dialog.accept_button)

    add("Tom", "trainee")
    assert top_dialog(window) is None
    add("Dina", "dealer")
    assert window.pit.house.one_person
    click(top_dialog(window).accept_button)
    assert not window.pit.house.one_person
