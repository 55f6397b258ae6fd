from itertools import combinations

import pytest
from PySide6.QtCore import QRectF, Qt

from tablemgr import i18n
from tablemgr.games import game
from tablemgr.games.side_bets import SIDE_BETS
from tablemgr_ui.sign import window as sign_window
from tablemgr_ui.sign.layout import lay_out
from tablemgr_ui.system import fonts
from tests.pit.helpers import terms
from tests.ui.driving import PATIENCE, click, console, keypad, open_screen, top_dialog


@pytest.fixture
def screens(monkeypatch, qapp):
    """The other screens. The test platform has only one, which stands in for a second."""
    others = [qapp.primaryScreen()]
    monkeypatch.setattr(sign_window, "other_screens", lambda _window: others)
    return others


def turn_on(window):
    card = open_screen(window, "settings", "station").sign
    card.shown.click()
    window.players_sign.place()
    return card


def test_with_no_second_screen_it_says_so_and_covers_nothing(window):
    assert window.players_sign is None
    card = turn_on(window)
    assert window.players_sign.board is None
    assert "no second screen" in card.notice.text()
    card.preview_button.click()
    assert top_dialog(window).title.text() == "Sign for the players"


def test_it_follows_the_table_in_the_houses_language(window, screens):
    turn_on(window)
    board = window.players_sign.board
    assert board.isVisible()
    assert board.windowFlags() & Qt.WindowType.WindowDoesNotAcceptFocus
    with i18n.using("it"):
        window.session.write(window, lambda: window.session.shift.set_terms(terms(25_00)))
    assert board.sign.limits[0] == ("Minimum", "€25")
    click(window.content.lock_button)
    assert board.isVisible()
    window.close()
    assert not board.isVisible()


def test_a_round_costs_the_sign_nothing(window, screens, monkeypatch):
    turn_on(window)
    open_screen(window, "table")
    asked = []
    monkeypatch.setattr(sign_window, "sign_of", asked.append)
    keypad(window, "1 40e e 0 9 0 e 8")
    assert console(window).showing.pays.by_wager
    assert not asked


def test_it_goes_at_once_with_its_screen_and_comes_back(window, screens, qapp, qtbot):
    card = turn_on(window)
    sign = window.players_sign
    board = sign.board
    screens[0].geometryChanged.emit(screens[0].geometry())
    assert not board.isVisible()
    qtbot.waitUntil(lambda: sign.board is not None, timeout=PATIENCE)
    card.shown.click()
    assert sign.board is None


@pytest.mark.parametrize("language", i18n.LANGUAGES)
@pytest.mark.parametrize("size", [(1366, 768), (768, 1366)])
def test_the_fullest_sign_fits_with_nothing_overlapping(language, size):
    every = {kind.pays.name: kind.usual_prices for kind in SIDE_BETS.values()}
    with i18n.using(language):
        sign = game("blackjack").sign(terms(1000_00, 250_000_00, charlie="5", surrender="true", **every))
    screen = QRectF(0, 0, *size)
    words = lay_out(sign, screen).words
    assert min(each.size for each in words) >= 16
    for each in words:
        needed = fonts.metrics(each.size, each.bold).boundingRect(each.rect, each.flags, each.text)
        assert screen.contains(needed)
        assert needed.width() <= each.rect.width() + 1
    for one, other in combinations(words, 2):
        assert not one.rect.adjusted(1, 1, -1, -1).intersects(other.rect)
