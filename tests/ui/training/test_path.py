"""The path in the window: with no house, and then in one."""

from datetime import UTC, datetime

from PySide6.QtCore import Qt

from tablemgr.games.prompt import ENTER
from tablemgr.training.progress.assignments import Assignment
from tablemgr.training.session.lone import LoneLearner
from tablemgr_ui.kit import Button, Label
from tablemgr_ui.system.preferences import TEXT_SCALES
from tablemgr_ui.system.theme import theme
from tablemgr_ui.training.page import school_of
from tests.training.trainee import sit
from tests.ui.driving import click, keypad, open_screen, press, tap, top_dialog


def test_a_novice_learns_with_no_house(open_window, tmp_path):
    window = open_window(tmp_path / "records.db")
    click(window.content.currentWidget().place_buttons["school"])
    school = window.content.currentWidget().page
    path = school.pages.currentWidget().path
    keypad(window, "e")
    sit(school.sitting_console.sitting, school.sitting_console.press)
    tap(school.sitting_console.key_row, ENTER)
    keypad(window, "e")
    sitting = school.sitting_console.sitting
    assert (sitting.course.title, sitting.step.place, sitting.standard) == (
        "Who wins?",
        "Untimed · 1 of 10",
        None,
    )
    press(window, Qt.Key.Key_F3)
    paused_at = sitting.elapsed
    assert "The Bonus is at most €20." in [label.text() for label in top_dialog(window).findChildren(Label)]
    assert sitting.elapsed == paused_at
    keypad(window, "-")
    press(window, Qt.Key.Key_F1)
    keys = [label.text() for label in top_dialog(window).findChildren(Label)]
    assert "Calls a push" in keys and "Doubles; splits" not in keys
    paused_at = sitting.elapsed
    assert sitting.elapsed == paused_at
    keypad(window, "e -")
    assert (path.banner.title, path.topics[0].is_next) == ("Next: Who wins? · Untimed", True)
    assert "Read it again" in path.topics[0].steps[0]
    keypad(window, ". 2 6 6 e e")
    assert school.sitting_console.sitting.step.place == "Level 1 · 1 of 4"
    sizes = []
    for _size in TEXT_SCALES:
        click(next(button for button in window.findChildren(Button) if button.text() == "Text size"))
        sizes.append(theme.text_scale)
    assert sizes == [1.15, 1.3, 1] and school.sitting_console.hasFocus()
    assert not window.database.exists()


def test_progress_from_before_the_house_is_claimed_and_set_work_comes_first(window, records):
    lone = LoneLearner(records)
    sit(lone.begin(lone.path().next))
    home = open_screen(window, "training", "school")
    assert home.offer.isVisible() and home.coming.name == "aim"
    click(home.claim_button)
    keypad(window, "e")
    assert not home.offer.isVisible() and home.coming.name == "aim:0"
    school, manager = school_of(window.session), window.pit.access.user
    school.store.assign(Assignment("insurance:1", manager.id, datetime.now(UTC)), manager)
    school.store.set_paper(manager.id, 77, manager)
    home.refresh()
    assert home.coming.name == "insurance" and "Level 1" in home.path.banner.text
    open_screen(window, "training", "rounds")
    assert window.content.pages.currentWidget().rules_button.isHidden()
    open_screen(window, "training", "school")
    keypad(window, "* e")
    assert window.content.pages.currentWidget().sitting_console.sitting.attempt.seed == 77
