"""The school's cloth: chips, close-ups and text sizes."""

from itertools import combinations

import pytest
from PySide6.QtCore import QRect

from tablemgr import i18n
from tablemgr.games.prompt import ENTER
from tablemgr.money import show
from tablemgr.training.blackjack.chip_felt import StakeView
from tablemgr.training.progress.skills import SKILLS
from tablemgr.training.session import courses
from tablemgr.training.session.shoe_course import shoe
from tablemgr.training.session.sitting import Sitting
from tablemgr_ui.felt.canvas import Area
from tablemgr_ui.felt.pieces import CardFace
from tablemgr_ui.felt.shapes import Text
from tablemgr_ui.system.preferences import TEXT_SCALES
from tablemgr_ui.system.theme import theme
from tablemgr_ui.training.chips import Pile, tray
from tablemgr_ui.training.sitting_console import SittingConsole
from tablemgr_ui.training.stakes import draw_stakes
from tests.pit.helpers import PIN
from tests.training.trainee import ROOMS, next_keys
from tests.ui.driving import keypad, open_screen, sign_in, texts


def test_the_values_of_a_dong_trays_chips_fit_their_faces(qapp):
    chips = 500_000_00, 2_500_000_00, 100_000_000_00, 1_000_000_000_00
    drawn = tray(list(zip("1234", chips, strict=True)), Area(0, 0, 420, 180), 1)
    texts = [shape.value.text for shape in drawn.shapes if isinstance(shape, Pile)]
    assert texts == ["500,000", "2.50M", "100M", "1,000M"]


def console_of(qtbot, skill, classroom, seed=2):
    sitting = Sitting(courses.drill(classroom, SKILLS[skill], seed), chips=classroom.chips)
    qtbot.addWidget(console := SittingConsole(sitting))
    console.resize(1366, 716)
    console.show()
    console.press(ENTER)
    return console


def test_a_bet_is_drawn_and_described_in_the_houses_chips_and_its_hand_fills_the_cloth(qtbot):
    console = console_of(qtbot, "blackjack", classroom := ROOMS["american"])
    stake, shapes = console.sitting.step.task.question.about.stake, console.overlay.shapes()
    piles = [shape for shape in shapes if isinstance(shape, Pile)]
    assert sum(pile.chip * pile.high for pile in piles) == stake
    assert {pile.chip for pile in piles} <= set(classroom.chips)
    said = console.overlay.accessibleDescription()
    assert all(f"{pile.high} × {show(pile.chip)}" in said for pile in piles) and show(stake) not in said
    assert max(shape.area.h for shape in shapes if isinstance(shape, CardFace)) > console.overlay.height() / 3
    assert not console.board.felt.outlines


def test_a_stake_that_the_houses_chips_cannot_make_is_printed(qapp):
    shapes = draw_stakes([StakeView("Anna", (7_00,))], (5_00,), Area(0, 0, 300, 200), 80, 16)
    assert [shape.text for shape in shapes if isinstance(shape, Text)] == ["Anna", "€7"]


def test_larger_text_is_larger_everywhere_in_the_school(qtbot):
    console, sizes = console_of(qtbot, "insurance", ROOMS["saint-vincent"]), []
    for scale in (1, max(TEXT_SCALES)):
        theme.apply(scale=scale)
        shapes = (*console.instructor.shapes(), *console.overlay.parts[0].shapes)
        sizes.append([shape.size for shape in shapes if isinstance(shape, Text)])
    usual, larger = sizes
    assert min(larger) > min(usual) and max(larger) > max(usual) and larger[-1] > usual[-1]


@pytest.mark.parametrize("asked", ["spotting", "dealer"])
def test_no_words_lie_over_others_on_a_crowded_cloth(qtbot, asked):
    theme.apply(scale=max(TEXT_SCALES))
    if asked == "spotting":
        sitting = Sitting(courses.drill(ROOMS["saint-vincent"], SKILLS[asked], 5))
    else:
        sitting = Sitting(shoe(ROOMS["every rule"], 4))
    while not (sitting.step.item and sitting.step.item.skill == asked):
        for key in next_keys(sitting):
            sitting.press(key)
    qtbot.addWidget(console := SittingConsole(sitting))
    console.resize(1366, 708)
    console.show()
    with i18n.using("fr", "EUR", ""):
        for key in next_keys(sitting, wrong=True):
            console.press(key)
    lines = [shape for shape in console.overlay.shapes() if isinstance(shape, Text)]
    letters = [QRect(*line.area.inset(1, line.size // 3)) for line in lines]
    assert len(letters) > 4 and not any(one.intersects(other) for one, other in combinations(letters, 2))


def test_the_mend_menu_leaves_the_instructor_in_view(qtbot):
    console = console_of(qtbot, "keying", ROOMS["saint-vincent"], seed=1)
    while console.sitting.step.item.kind != "mend" or console.sitting.step.task.verdict:
        for key in next_keys(console.sitting):
            console.sitting.press(key)
    for key in ".53":
        console.press(key)
        assert console.menu.geometry().right() < console.board.x() + console.instructor.x()


def test_a_shoes_summary_waits_for_whoever_left_the_screen_or_locked_the_station(window):
    page = open_screen(window, "training")
    page.sit(lambda: Sitting(shoe(ROOMS["saint-vincent"], 3)))
    keypad(window, "e e 1e e")
    open_screen(window, "table")
    open_screen(window, "training")
    assert "Your shoe so far" in texts(page.sitting_console.overlay)
    keypad(window, "e")
    window.session.lock_idle()
    assert page.sitting_console.sitting.asks_to_stop
    window.pit.access.sign_in(window.session.idle_user, PIN)
    window.session.unlock_idle()
    keypad(window, "e 1e")
    window.session.lock()
    sign_in(window)
    page = open_screen(window, "training")
    assert "Right: 0 of 2." in texts(page.sitting_console.overlay)
    keypad(window, "+")
    assert page.sitting_console is None
