from itertools import combinations

import pytest
from PySide6.QtCore import QRect
from PySide6.QtWidgets import QApplication

from tablemgr.games.view import PayList
from tablemgr_ui.felt import Board
from tablemgr_ui.felt.pieces import CardFace
from tablemgr_ui.felt.shapes import Text
from tests.ui import views
from tests.ui.driving import console, keypad, texts

SMALL, LARGE = (1346, 538), (3784, 1515)


@pytest.fixture
def board(qtbot):
    board = Board()
    qtbot.addWidget(board)

    def show(view, pays=None, size=SMALL):
        board.resize(*size)
        board.show()
        board.show_views(view, pays or PayList(), "Box 4, hand 1 stands on 20")
        return board

    return show


def assert_legible(canvas, least):
    """Nothing is cut short, too small, off the edge, or under anything else."""
    words = [shape for shape in canvas.shapes() if isinstance(shape, Text) and shape.text not in ("", "×2")]
    assert not [one.text for one in words if "…" in one.text or one.size < least]
    assert all(canvas.rect().contains(QRect(*shape.area)) for shape in canvas.shapes())
    inked = [(one, QRect(*one.area.inset(1, one.area.h // 4))) for one in words if one.text != "?"]
    cards = [QRect(*shape.area) for shape in canvas.shapes() if isinstance(shape, CardFace)]
    assert not [(a.text, b.text) for (a, at), (b, other) in combinations(inked, 2) if at.intersects(other)]
    assert not [one.text for one, at in inked if any(at.intersects(card) for card in cards)]


@pytest.mark.parametrize("size", [SMALL, LARGE])
@pytest.mark.parametrize(
    ("view", "pays", "least"),
    [
        (views.crowded(7, 3, 2), views.pays(7, 3, 4), 11),
        (views.crowded(7, 3, 4), views.pays(7, 3, 6), 9),
        (views.long_hand(), views.pays(7, 3, 3), 12),
        (views.parlour(), views.pays(10, 1, 1), 12),
        (views.crowded(9, 5, 4), views.pays(9, 5, 6), 8),
    ],
)
def test_a_crowded_felt_shows_every_card_and_result(board, view, pays, least, size):
    felt = board(view, pays, size).felt
    assert_legible(felt, least)
    hands = [*view.centre, *(hand for box in view.boxes for hand in box.hands)]
    drawn = [shape.card for shape in felt.shapes() if isinstance(shape, CardFace)]
    assert drawn == [card for hand in hands for card in hand.cards]
    assert texts(felt).count("Pay 117.50") == sum(
        bool(one.result) for box in view.boxes for one in box.bettors
    )


@pytest.mark.parametrize(("bettors", "wagers", "rows"), [(1, 1, 7), (1, 3, 21), (2, 1, 14), (3, 4, 21)])
def test_a_settled_pay_list_has_every_reason_and_cut(board, bettors, wagers, rows):
    panel = board(views.crowded(), views.pays(7, bettors, wagers)).pay_panel
    assert_legible(panel, 10)
    shown = texts(panel)
    assert shown.count("Blackjack, 3:2") == shown.count("100 + 10 + 5 + 2.50") == shown.count("Pay 117.50")
    assert shown.count("18 beats 17") == shown.count("Take 25")
    assert shown.count("Pay 117.50") + shown.count("Take 25") == rows


def test_forty_five_bettors_are_all_listed(board):
    panel = board(views.crowded(9, 5, 4), views.pays(9, 5, 6)).pay_panel
    assert_legible(panel, 11)
    assert texts(panel).count("Pay 117.50") + texts(panel).count("Take 25") == 45


def test_in_play_the_fresh_wagers_come_first(board):
    shown = texts(board(views.crowded(7, 1), views.pays(7, 3, 2, settled=False, fresh_box=3)).pay_panel)
    assert [text[:5] for text in shown if " · " in text] == ["Box 3"] * 6 + ["Box 7"] * 5
    assert "and 31 decided earlier" in shown


def test_in_play_a_crowded_table_lists_only_the_fresh_wagers(board):
    shown = texts(board(views.crowded(), views.pays(7, 3, 2, settled=False, fresh_box=3)).pay_panel)
    assert [text[:5] for text in shown if " · " in text] == ["Box 3"] * 6
    assert "and 36 decided earlier" in shown


def test_painting_only_what_changed_leaves_no_trace(window):
    for keys in (
        "1 25e 2 10e 2+15e 2*5e",
        ".",
        "-e",
        "8 1 6 8 0",
        "/e 3 9 e",
        "0 e",
        "--",
        "0 e e 0 5 e",
        "e 5",
    ):
        for key in keys:
            keypad(window, key)
            QApplication.processEvents()
        patched = window.screen().grabWindow(window.winId()).toImage()
        whole = window.grab().toImage()
        assert patched.convertToFormat(whole.format()) == whole, keys
    assert console(window).keys.table.number == 2
