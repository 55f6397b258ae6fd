"""The painted table: larger text, near touches, menus clear of the cards, and screen readers."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QAccessible

from tablemgr_ui.felt.canvas import Area, Part
from tablemgr_ui.felt.pieces import CardFace
from tablemgr_ui.felt.shapes import Text
from tablemgr_ui.system.theme import SMALL_TEXT, TOUCH, theme
from tablemgr_ui.table.naming import NameDialog
from tests.ui.driving import Key, console, keypad, press, tap, top_dialog
from tests.ui.tour import settle, troubled

BOX_2_BUST = "1 25e 2 10e 2+15e e 8 0 6 8 6 e 0"


def choose_text_size(window, scale):
    window.station.prefer(replace(window.station.preferences, text_scale=scale))
    settle()


def area_of(canvas, key):
    return next(area for part in canvas.parts for area, tap in part.taps if tap == key)


def test_larger_text_reaches_the_felt_the_pay_list_the_prompt_and_the_keys(window):
    keypad(window, BOX_2_BUST)
    table = console(window)
    words = [(table.board.felt, "25"), (table.board.pay_panel, "Take 15"), (table.key_row, "7")]
    words.append((table.prompt_bar, table.showing.prompt.text))

    def sizes():
        return [
            next(one.size for one in canvas.shapes() if isinstance(one, Text) and one.text == text)
            for canvas, text in words
        ]

    usual = sizes()
    choose_text_size(window, 1.3)
    assert min(large / small for large, small in zip(sizes(), usual, strict=True)) >= 1.2
    choose_text_size(window, 1.0)
    assert sizes() == usual


def test_a_near_touch_goes_to_the_nearest_small_target(window):
    felt = console(window).board.felt
    first, second = Area(100, 100, 120, 20), Area(100, 120, 120, 20)
    felt.parts = [Part([], [(Area(100, 0, 120, 400), "box"), (first, "bettor:2:1"), (second, "bettor:2:2")])]
    assert second.h < TOUCH
    x = first.x + 20
    assert felt.tap_at(x, first.y - 4)[1] == felt.tap_at(x, first.bottom - 1)[1] == "bettor:2:1"
    assert felt.tap_at(x, second.y)[1] == felt.tap_at(x, second.bottom + 4)[1] == "bettor:2:2"
    assert felt.tap_at(x, second.bottom + TOUCH)[1] == "box"


def test_what_a_small_target_does_can_be_done_with_large_ones(window):
    table = console(window)

    def touch(*keys):
        for key in keys:
            canvas = table.menu if table.menu.isVisible() else table.key_row
            assert min(area_of(canvas, key)[2:]) >= TOUCH
            tap(canvas, key)

    touch("2", "1", "0", "enter", "2", "+", "1", "5", "enter")
    assert [bettor.stake for bettor in table.showing.felt.boxes[1].bettors] == ["10", "15"]
    touch("enter", "8", "6", "9", "menu", "5", "3", "2", "2", "7")
    assert table.showing.felt.boxes[1].hands[0].caption == "15"
    touch("menu", "/", "2")
    while table.menu.isVisible():
        touch("2")
    assert isinstance(top_dialog(window), NameDialog)


@pytest.mark.parametrize("scale", [1.0, 1.3])
@pytest.mark.parametrize("keys", ["/.", ".5", ".53", ".534"])
def test_a_question_leaves_every_card_in_sight(window, scale, keys):
    choose_text_size(window, scale)
    keypad(window, "".join(f"{box} 10e" for box in range(1, 8)) + "1+10e 1++10e e 8234567 6 8999999" + keys)
    table = console(window)
    felt = table.board.felt
    menu = table.menu.geometry().translated(-felt.mapTo(table, felt.rect().topLeft()))
    assert table.menu.isVisible() and table.board.geometry().contains(table.menu.geometry())
    assert not [
        one for one in felt.shapes() if isinstance(one, CardFace) and menu.intersects(QRect(*one.area))
    ]


@pytest.mark.parametrize("scale", [1.0, 1.3])
def test_no_menu_hides_what_is_due_at_a_full_table(window, scale):
    choose_text_size(window, scale)
    bets = "".join(f"{box} 10e {box}+10e" for box in range(1, 8))
    keypad(window, bets + "e 0000000 6 9999999 eeeeeee 0 0")
    table = console(window)
    panel = table.board.pay_panel
    due = [
        QRect(*one.area).translated(panel.mapTo(table, QPoint()))
        for one in panel.shapes()
        if isinstance(one, Text) and one.text == "Pay 10"
    ]
    assert len(due) == 14
    for keys in (".", ".6 200e", ".5", ".53", ".*", ".*3", ".+", ".e"):
        keypad(window, keys)
        assert table.menu.isVisible() and table.board.geometry().contains(table.menu.geometry()), keys
        assert not any(map(table.menu.geometry().intersects, due)), keys
        press(window, Key.Key_Escape)


def test_a_crowded_top_bar_drops_details_and_keeps_the_rest_readable(window):
    choose_text_size(window, 1.3)
    keypad(window, ".6 200e 0")
    facts = window.content.facts
    with troubled(window):
        settle()
        lines = facts.shapes()
        assert min(line.size for line in lines) >= theme.px(SMALL_TEXT)
        shown = " · ".join(line.text for line in lines)
    assert "Bonus" in facts.text and "Bonus" not in shown
    assert shown.startswith("€10 – €500") and shown.endswith("Waits: Newcomer with €200 · Marta")
    facts.show_facts(("€10 – €500", "Round 1", "Waits: " + "Newcomer, " * 20, "Marta"))
    assert [line.text for line in facts.shapes()] == ["€10 – €500 · Round 1 · Marta"]


def heard(canvas):
    whole = QAccessible.queryAccessibleInterface(canvas)
    items = (whole.child(index) for index in range(whole.childCount()))
    return {item.text(QAccessible.Text.Name): item for item in items if not item.state().invisible}


def test_a_screen_reader_is_given_boxes_pay_lines_keys_and_menus(window, monkeypatch):
    keypad(window, BOX_2_BUST)
    table = console(window)
    window.painted_controls.refresh()
    assert not heard(table.key_row), "nothing is made unless a reader is running"

    monkeypatch.setattr(QAccessible, "isActive", lambda: True)
    before = window.grab().toImage()
    window.painted_controls.refresh()
    assert window.grab().toImage() == before
    felt = list(heard(table.board.felt))
    assert felt.index("2") < felt.index("Bettor 2, 15, Take 15") < felt.index("Bust 26")
    assert any(
        line.startswith("Box 2, Bust") and "Bettor 2, Take 15" in line
        for line in heard(table.board.pay_panel)
    )
    more = heard(table.key_row)["More, ."]
    assert more.role() == QAccessible.Role.Button
    more.object().click()
    window.painted_controls.refresh()
    assert "5, Mend" in heard(table.menu) and "More, ." not in heard(table.key_row)
