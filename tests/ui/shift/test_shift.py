from tablemgr.games import game
from tablemgr.reports.requests import ShiftReport, SlipReport
from tablemgr_ui.kit import Button, Tick
from tests.pit.helpers import OPENER, new_pit, table_id
from tests.ui.driving import (
    Key,
    click,
    console,
    fill,
    keypad,
    open_screen,
    press,
    sign_in,
    top_dialog,
    type_in,
)
from tests.ui.shift.steps import USUAL_OPENER, act, cells, dialog_words, words_on, write


def test_a_whole_shift_from_opener_to_closer(house, previews):
    window = house(closed=True)
    books = window.pit.books
    keypad(window, "e" + USUAL_OPENER)
    assert top_dialog(window) is None
    assert window.focusWidget() is console(window)
    shift = window.session.shift
    keypad(window, "1 25e e 090 e 8")  # 20 beats 17
    if not shift.table.between_rounds:
        keypad(window, "e")
    assert books.account(shift.id).game == -25_00

    act(window, "1 200+e")
    act(window, "2 7.5e")
    act(window, "3 e e 5e e e e e e e")
    sign_in(window, "Sergio")
    page = act(window, "4 e e e 2*2e e e e e e")
    sign_in(window, "Sergio")
    buy_in, _tip, fill_slip, credit = books.movements(shift.id)
    assert buy_in.bettor == shift.table.seated()[0][2]
    assert previews == [SlipReport(fill_slip.id), SlipReport(credit.id)]
    open_screen(window, "shift")
    assert [each.value.text() for each in page.figures.values()] == [
        "€3,550",
        "€500",
        "€100",
        "€200",
        "€7.50",
    ]

    # 3,550 + 500 − 100 − 200 − 25 = 3,725. The first count misses a 100.
    act(window, "0")
    assert "3,725" not in words_on(window)
    keypad(window, "e e 22e 35e e 100e e 100e e")
    assert "€100 short" not in words_on(window) and "3,725" not in words_on(window)
    keypad(window, "e e")
    assert "Close shift 2 · Closer €3,625" in dialog_words(window)
    sign_in(window, "Sergio")
    assert "€100 short" in dialog_words(window)
    keypad(window, "e e")
    assert "explain it, or count again" in top_dialog(window).notice.text()
    click(top_dialog(window).recount_button)
    assert top_dialog(window).total.value.text() == "€0.00"
    keypad(window, "e e 23e 35e e 100e e 100e e")
    assert "Balanced" not in dialog_words(window)
    keypad(window, "e")
    assert window.session.shift is shift
    keypad(window, "e")
    sign_in(window, "Sergio")
    assert "Balanced" in dialog_words(window)
    assert "Earlier counts, which stay in the record: €100 short" in dialog_words(window)
    keypad(window, "e e")

    assert window.session.shift is None
    assert window.focusWidget() is page.open_button
    assert [count.total for count in books.counts(shift.id)] == [3550_00, 3625_00, 3725_00]
    assert books.account(shift.id).variance == 0
    assert [row.kind for row in books.exceptions(waiting=True)] == ["opener", "recount"]


def test_a_mismatched_opener_never_blocks_and_is_signed_for_later(house):
    window = house(closed=True)
    keypad(window, "e  e e 19e 40e e 100e e 100e e")
    assert "€100 short" in dialog_words(window)
    assert "19 counted, 20 at the close" in dialog_words(window)
    keypad(window, "-  1 25e")
    assert len(window.session.shift.table.seated()) == 1
    badge = window.content.waiting
    assert badge.count == 1
    page = open_screen(window, "shift", "approvals")
    assert cells(page.waiting)[0][3:] == ["The opener is €3,450, but the last closer was €3,550", "Dina"]
    assert "never their own" in page.about.text()
    keypad(window, "e e")
    sign_in(window, "Sergio")
    assert (cells(page.waiting), badge.count, window.pit.access.user.name) == ([], 0, "Dina")


def test_a_one_person_house_is_told_that_it_approves_its_own_exceptions(window):
    keypad(window, "1 9000e .9")
    page = open_screen(window, "shift", "approvals")
    assert "answers their own" in page.about.text() and len(cells(page.waiting)) == 1
    keypad(window, "e e")
    assert cells(page.waiting) == []


def test_a_mismatched_opener_is_signed_for_on_the_spot(house):
    window = house(closed=True)
    keypad(window, "e  1e e e e e e e e e  e")
    sign_in(window, "Sergio")
    assert window.pit.books.waiting_count() == 0
    assert window.focusWidget() is console(window)


def test_the_last_closer_serves_as_the_opener(house):
    window = house(closed=True)
    keypad(window, "e")
    click(top_dialog(window).carry_button)
    (opener,) = window.pit.books.counts(window.session.shift.id)
    assert (opener.carried, opener.chips) == (True, OPENER)
    assert window.focusWidget() is console(window)


def test_an_opener_counted_late_allows_for_the_play(house):
    window = house(closed=True)
    keypad(window, "e")
    click(top_dialog(window).later_button)
    page = act(window, "1 100e")
    assert "has not been counted" in page.reminder.text()
    act(window, "9 e e 19e 40e e 100e e 100e e")
    open_screen(window, "shift")
    assert (page.figures["opener"].value.text(), page.reminder.text()) == ("€3,550", "")
    assert top_dialog(window) is None


def test_one_count_closes_a_shift_and_opens_the_next(house):
    window = house()
    first = window.session.shift
    keypad(window, "1 25e")
    act(window, "0 e e 19e 40e e 100e e 100e e")
    write(window, "<b>R&D took it")
    press(window, Key.Key_Tab)
    press(window, Key.Key_Space)
    press(window, Key.Key_Tab)
    press(window, Key.Key_Down)
    keypad(window, "e e")
    sign_in(window, "Sergio")
    keypad(window, "e e")
    books, second = window.pit.books, window.session.shift
    assert books.note(first.row.note) == "<b>R&D took it"
    assert books.account(second.id).opener == 3450_00
    assert books.person(second.row.dealer).name == "Dvořák"
    assert second.table.seated() == first.table.seated()
    assert window.focusWidget() is console(window)


def test_counting_by_touch_and_mending_a_slip_of_the_finger(window):
    act(window, "7 e e e e e e e e e")
    dialog = top_dialog(window)
    assert dialog.notice.text() == "Key how many there are of each chip"
    keys = {button.text(): button for button in dialog.findChildren(Button)}
    for label in ["Next", "Next", "1", "×", "2", "0", "+", "9", "⌫", "3", "Next"]:
        click(keys[label])
    assert dialog.total.value.text() == "€2,300.00"
    keypad(window, "4.5e")
    assert "€25 chips: “4.5” is not a number of chips" in dialog.notice.text()
    keypad(window, "40e - - 20")
    assert dialog.total.value.text() == "€3,000.00"
    click(dialog.accept_button)
    assert "€550 short" in dialog_words(window)


def test_the_expected_float_is_kept_from_whoever_counts(house):
    window = house("Sergio")
    page = act(window, "1 3000e")
    open_screen(window, "shift")
    assert page.reminder.text() == "The float is low: a fill is due."
    assert "€550" not in words_on(window)
    click(page.expected_button)
    assert "€550" in dialog_words(window)
    keypad(window, "e")
    click(page.buttons["7"])
    keypad(window, "e e 5e 2e e e e e e  e")
    assert cells(page.timeline.lines)[0][1:4] == ["Spot count", "", "Balanced"]
    act(window, "5")
    sign_in(window, "Sergio")
    assert not open_screen(window, "shift", "current").expected_button.isVisible()


def test_a_one_person_houses_dealer_gets_the_expected_float(window):
    page = act(window, "1 200e")
    open_screen(window, "shift")
    assert window.session.shift.row.dealer == window.pit.access.user.id
    assert page.expected_button.isVisible()
    click(page.expected_button)
    assert "€3,350" in dialog_words(window)


def test_a_voided_fill_keeps_its_number(house):
    window = house()
    page = act(window, "3 1e e e e e e e e e")
    sign_in(window, "Sergio")
    open_screen(window, "shift")
    click(page.timeline.void_button)
    keypad(window, "e")
    assert top_dialog(window).notice.text() == "Reason: This is needed"
    type_in(window, "=1+1")
    keypad(window, "e")
    sign_in(window, "Marta")
    (slip,) = window.pit.books.movements(window.session.shift.id)
    open_screen(window, "shift")
    voiding, voided = cells(page.timeline.lines)[:2]
    assert voiding[3:] == [f"Voided: Fill {slip.slip}, €1,000 · =1+1", "Dina, Marta"]
    assert voided[1:] == ["Fill", "€1,000.00", f"Void · Slip {slip.slip}", "Dina, Sergio"]
    assert page.figures["fills"].value.text() == "€0"


def test_raising_the_minimum_asks_who_keeps_the_old_one(house):
    window = house("Sergio")
    keypad(window, "1 10e 2 10e")
    act(window, "6 25e")
    assert top_dialog(window).title.text() == "Who keeps the minimum of €10?"
    assert len(top_dialog(window).findChildren(Tick)) == 2
    press(window, Key.Key_Space)
    keypad(window, "e")
    terms = window.session.terms
    assert (terms.minimum, list(terms.kept_minimums.values())) == (25_00, [10_00])


def test_a_dealer_change_in_mid_round_loses_nothing(house):
    window = house()
    keypad(window, "1 25e e 09")
    before = window.session.shift.table.state
    page = act(window, "0")
    assert page.notice.text() == "A round is in play: finish or void it first"
    keypad(window, "-")
    press(window, Key.Key_F4)
    sign_in(window, "Dvořák")
    assert window.pit.access.user.id == window.session.shift.row.dealer
    assert window.pit.access.user.name == "Dvořák"
    assert window.session.shift.table.state == before
    assert window.focusWidget() is console(window)


def test_the_counted_drop_and_an_amendment(house, previews):
    window = house("Sergio", closed=True)
    page = open_screen(window, "shift", "past")
    assert cells(page.shifts)[0][4:] == ["—", "€0.00", "Balanced", "Drop not yet counted"]
    click(page.drop_button)
    keypad(window, "eeee 2e eeee")
    assert cells(page.shifts)[0][4:] == ["€40.00", "+€40.00", "Balanced", ""]
    assert not page.drop_button.isEnabled()
    click(page.amend_button)
    dialog = top_dialog(window)
    assert dialog.now.value.text() == "€3,550"
    fill(dialog.value, "3545")
    fill(dialog.reason, "A foreign chip")
    keypad(window, "e")
    assert cells(page.shifts)[0][5:7] == ["+€35.00", "€5 short"]
    assert cells(page.shifts)[0][7].startswith("Amended on ")
    keypad(window, "e")
    assert previews == [ShiftReport(window.pit.books.find_shift("last").id)]
    click(page.timeline_button)
    latest = cells(window.focusWidget())[0]
    assert latest[3:] == ["Closer: €3,550 → €3,545 · A foreign chip", "Awaits approval"]


def test_a_table_banked_by_a_player_has_no_float(open_window, tmp_path):
    with new_pit(tmp_path / "records.db") as pit:
        pit.change_table(table_id(pit), terms=game("vingt-et-un").terms(1_00, 10_00))
    window = open_window(pit.path)
    sign_in(window)
    keypad(window, "e")
    page = act(window, "1 3")
    assert top_dialog(window) is None
    assert [key for key, button in page.buttons.items() if button.isVisible()] == ["5", "6", "8", "0"]
    assert "Opener" not in words_on(page)
    keypad(window, "0 e e")
    assert window.session.shift is None


def test_the_table_warns_of_a_fill_until_one_is_made(window):
    keypad(window, ". 6 3000e 0")
    assert window.content.fill_due.isVisible()
    act(window, "3 2e e e e e e e e e")
    assert not window.content.fill_due.isVisible()


def test_a_slip_keyed_by_the_supervisor_has_each_name_on_its_own_line(house, previews):
    window = house("Sergio")
    act(window, "3 2e e e e e e e e e")
    sign_in(window, "Dina")
    signatures = previews[0].document(window.pit.books).blocks[-1]
    assert signatures.lines[2:] == (("Dealer", "Dina"), ("Supervisor", "Sergio"))


def test_a_note_that_names_somebody_can_be_erased(window):
    page = act(window, "8")
    write(window, "王芳 asked for water")
    keypad(window, "e")
    assert cells(page.timeline.lines)[0][3] == "王芳 asked for water"
    open_screen(window, "shift")
    click(page.timeline.note_button)
    assert top_dialog(window).text.text() == "王芳 asked for water"
    press(window, Key.Key_Delete)
    keypad(window, "e")
    assert [line[3] for line in cells(page.timeline.lines)[:2]] == ["A note was erased", "Erased"]


def test_tab_reaches_every_button_of_every_page(house):
    window = house("Marta")
    act(window, "3 2e e e e e e e e e")
    sign_in(window, "Dina")
    for names in [("shift", name) for name in ("current", "past")] + [("players",), ("settings", "staff")]:
        open_screen(window, *names)
        reached = set()
        for _ in range(50):
            press(window, Key.Key_Tab)
            reached.add(window.focusWidget())
        usable = [each for each in window.findChildren(Button) if each.isVisible() and each.isEnabled()]
        assert [each.accessibleName() for each in usable if each not in reached] == []
