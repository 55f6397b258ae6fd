import pytest
from PySide6.QtGui import QRegion
from PySide6.QtWidgets import QApplication

from tablemgr.games.view import PayList
from tablemgr_ui.felt import Board
from tablemgr_ui.felt.pieces import CardFace
from tablemgr_ui.felt.shapes import new_pixmap, text_at
from tests.ui import views
from tests.ui.driving import console, keypad, texts
from tests.ui.felt.reading import assert_legible

SMALL, LARGE = (1346, 538), (3784, 1515)


@pytest.fixture
def board(qtbot):
    board = Board()
    qtbot.addWidget(board)

    def show(view, size=SMALL):
        board.resize(*size)
        board.show()
        board.show_views(view, PayList(), "Box 4, hand 1 stands on 20")
        return board

    return show


@pytest.mark.parametrize("size", [SMALL, LARGE])
@pytest.mark.parametrize(
    ("view", "least"),
    [
        (views.crowded(7, 3, 2), 11),
        (views.crowded(7, 3, 4), 9),
        (views.long_hand(), 11),
        (views.parlour(), 12),
        (views.crowded(9, 5, 4), 7),
    ],
)
def test_a_crowded_felt_shows_every_card_and_result(board, view, least, size):
    felt = board(view, size).felt
    assert_legible(felt, least)
    hands = [*view.centre, *(hand for box in view.boxes for hand in box.hands)]
    drawn = [shape.card for shape in felt.shapes() if isinstance(shape, CardFace)]
    assert drawn == [card for hand in hands for card in hand.cards]
    assert texts(felt).count("Pay 117.50") == sum(
        bool(one.marks) for box in view.boxes for one in box.bettors
    )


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


@pytest.mark.parametrize("ratio", [1, 2])
@pytest.mark.parametrize("name", ["<b>Bianchi</b> & Co", "שרה כהן", "王芳"])
def test_long_words_stay_plain_text_and_on_their_line(qapp, name, ratio):
    text = text_at(4, 20, f"{name} has 18: a card, or Enter", 23, True, "#ffffff")
    with new_pixmap(700, 40, ratio) as (painted, painter):
        text.paint(painter, ratio)
    with new_pixmap(700, 40, ratio) as (drawn, painter):
        text.draw(painter)
    one, other = (QRegion(picture.mask()).boundingRect().getCoords() for picture in (painted, drawn))
    assert one == pytest.approx(other, abs=ratio)
