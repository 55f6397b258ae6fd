from PySide6.QtCore import QEvent, QPoint, QRect
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from tablemgr.journal.errors import DiskFull
from tablemgr.journal.writer import Journal
from tablemgr_ui.kit import Button
from tablemgr_ui.kit.keyboard import TouchKeyboard
from tablemgr_ui.system.sounds import speaker
from tests.ui.driving import Key, Modifier, click, console, keypad, press, tap, texts, top_dialog, type_in


def paid(window):
    return [(line.box, line.action) for line in console(window).showing.pays.by_wager]


def cards(window, box):
    return [" ".join(hand.cards) for hand in console(window).showing.felt.boxes[box - 1].hands]


def test_a_round_on_the_keypad_with_no_paint_between_keys(window):
    keypad(window, "1 25e 3 10e e  1 0 9 0 8  e e  0")
    assert paid(window) == [(3, "Take 10"), (1, "Paid 37.50")]
    assert {"Paid 37.50", "25 + 10 + 2×1 + 0.50"} <= set(texts(console(window).board.pay_panel))
    assert {"✓ Paid 37.50", "Take 10", "Dealer 19"} <= set(texts(console(window).board.felt))
    assert window.pit.books.account(window.session.shift.id).game == -27_50
    assert "Round 2  ·  Marta" in window.content.facts.text


def test_a_round_by_touch_leaves_the_keyboard_at_the_table(window):
    table = console(window)
    tap(table.board.felt, table.showing.felt.boxes[1].tap)
    for key in ("2", "0", "enter", "enter", "K", "7", "Q", "enter"):
        tap(table.key_row, key)
    click(window.content.pages.buttons["table"])
    press(window, Key.Key_Tab)
    keypad(window, "0")
    assert paid(window) == [(2, "Pay 20")]
    assert min(min(area.w, area.h) for part in table.key_row.parts for area, _ in part.taps) >= 44


def test_a_held_key_is_one_card(window):
    keypad(window, "1 10e e 5")
    QApplication.sendEvent(
        console(window), QKeyEvent(QEvent.Type.KeyPress, Key.Key_5, Modifier.KeypadModifier, "5", True)
    )
    assert console(window).showing.felt.centre[0].cards == ()


def test_undo_and_redo_have_buttons(window):
    keypad(window, "1 10e e 5")
    tap(console(window).key_row, "undo")
    assert cards(window, 1) == [""]
    tap(console(window).key_row, "redo")
    assert cards(window, 1) == ["5"]


def test_a_refusal_is_seen_and_heard_and_can_be_recorded_anyway(window):
    keypad(window, "1 10e 1*50e")
    table = console(window)
    assert "Bonus is at most €20, twice the table minimum" in texts(table.prompt_bar)
    assert speaker.asked[0] == "refused"
    tap(table.prompt_bar, table.showing.offer.key)
    assert table.showing.felt.boxes[0].bettors[0].side_bets[0].amount == "50"
    assert len(window.pit.books.exceptions(window.session.shift.id)) == 1


def test_the_menu_records_a_buy_in_and_rounds_not_keyed(window):
    table, shift = console(window), window.session.shift
    keypad(window, "1 10e .")
    assert table.menu.isVisible()
    tap(table.menu, "6")
    keypad(window, "200e 1")
    assert "Buy-in of €200 recorded" in texts(table.prompt_bar)
    keypad(window, ".0 3e")
    assert not table.menu.isVisible()
    assert (window.pit.books.account(shift.id).buy_ins, window.pit.books.shift(shift.id).not_keyed) == (
        200_00,
        3,
    )


def test_f9_flags_the_round_and_play_goes_on(window):
    keypad(window, "1 10e e 5")
    press(window, Key.Key_F9)
    keypad(window, "6 7")
    assert [row.round for row in window.pit.books.exceptions(window.session.shift.id)] == [1]
    assert cards(window, 1) == ["5 7"]


def test_f1_shows_the_keys_and_deals_nothing(window):
    keypad(window, "1 10e e")
    press(window, Key.Key_F1)
    assert top_dialog(window).title.text() == "The keys"
    keypad(window, "5 e 7")
    assert cards(window, 1) == ["7"]


def test_a_bettor_is_named_with_completion(window):
    window.pit.players.add("Dvořák")
    keypad(window, "1 10e 1/")
    type_in(window, "dv")
    press(window, Key.Key_Down)
    keypad(window, "e 2 10e 2/")
    type_in(window, "<b>R&D")
    keypad(window, "e")
    assert {"Dvořák", "<b>R&D"} <= set(texts(console(window).board.felt))
    assert len(window.pit.books.players()) == 2


def test_a_bettor_is_named_by_touch_in_mid_round(window):
    keypad(window, "1 10e e 5")
    table = console(window)
    tap(table.board.felt, table.showing.felt.boxes[0].bettors[0].tap)
    top_dialog(window).name.keyboard_action.trigger()
    for label in ("ABC", "Z", "abc", "o", "àé@", "ë"):
        QApplication.processEvents()
        buttons = TouchKeyboard.of(window).findChildren(Button)
        click(next(button for button in buttons if button.text() == label and button.isVisible()))
    click(top_dialog(window).accept_button)
    keypad(window, "6 7")
    assert "Zoë" in texts(table.board.felt)
    assert cards(window, 1) == ["5 7"]


def test_a_key_that_was_not_saved_is_not_shown(window, monkeypatch):
    def full(*_, **__):
        raise DiskFull(window.database)

    keypad(window, "1 10e e")
    with monkeypatch.context() as disk:
        disk.setattr(Journal, "append", full)
        keypad(window, "5")
        assert cards(window, 1) == [""]
        assert "is full, so nothing was saved" in console(window).prompt_bar.message
        keypad(window, ".-")
        assert window.content.saved.text() == "✗ Not saved"
    keypad(window, "5")
    assert cards(window, 1) == ["5"]
    assert window.content.saved.text() == "✓ Saved"


def test_a_short_menu_leaves_the_dealer_s_total_whole_and_a_long_one_the_pay_list(window):
    table = console(window)
    keypad(window, "1 25e 3 25e 5 25e e 0 0 0 6 9 9 9 e e e 0 0 . * 3 1 10e")
    felt = table.board.felt
    total = next(one.area for one in felt.shapes() if getattr(one, "text", "").endswith("26"))
    assert table.menu.isVisible()
    assert not table.menu.geometry().intersects(QRect(*total).translated(felt.mapTo(table, QPoint())))
    press(window, Key.Key_Escape)
    keypad(window, ". e")
    assert table.menu.geometry().right() < table.board.pay_panel.mapTo(table, QPoint()).x()


def test_the_last_entry_does_not_call_a_split_box_finished_after_its_first_hand(window):
    keypad(window, "1 25e e 8 6 8 / 6 0 e")
    assert console(window).showing.last_entry == "Box 1, hand 1 is finished"
