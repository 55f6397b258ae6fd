"""The school in the window, by keypad and by touch."""

import pytest

from tablemgr.games.prompt import ENTER, UNDO
from tablemgr.odds import is_remembered
from tablemgr.training.progress.store import ProgressStore
from tablemgr_ui.felt import GREEN
from tablemgr_ui.reports.preview import ReportPreview
from tablemgr_ui.training.chips import Pile
from tablemgr_ui.training.exercise import practise_round
from tablemgr_ui.training.page import school_of
from tests.training.trainee import next_keys, sit
from tests.ui.driving import PATIENCE, click, keypad, open_screen, sign_in, tap, texts, top_dialog


@pytest.fixture
def page(window):
    return open_screen(window, "training")


def typist(window):
    return lambda key: keypad(window, {ENTER: "e", UNDO: "-"}.get(key, key))


def test_a_trainee_signs_in_and_drills_by_keypad_alone(window, records):
    window.pit.staff.add("Noemi", "trainee", "4444")
    window.session.lock()
    sign_in(window, "Noemi", "4444")
    page, live = window.content.pages.currentWidget(), records.with_name("records.db-wal")
    before, path = (records.read_bytes(), live.read_bytes()), page.pages.currentWidget().path
    assert path.banner.title == "Start here: The aim of the game"
    assert not page.pages.buttons["class"].isEnabled()
    keypad(window, "2 e 1e")
    sitting_console = page.sitting_console
    assert sitting_console.board.felt.cloth != GREEN
    assert "You answered: €1" in texts(sitting_console.instructor)
    sit(sitting_console.sitting, typist(window))
    assert "Right: 12 of 13." in texts(sitting_console.overlay)
    keypad(window, "e")
    assert (path.banner.title, path.topics[4].status) == ("Next: The aim of the game", "At pass level")
    keypad(window, "- 2")
    assert page.pages.currentWidget().accuracy.accessibleDescription() == "Paying a blackjack: right: 92%"
    keypad(window, "-")
    assert page.pages.name == "school"
    assert (records.read_bytes(), live.read_bytes()) == before


def test_the_computer_players_strategy_is_worked_out_before_any_drill_needs_it(window, page, qtbot):
    rules = school_of(window.session).room.rules
    qtbot.waitUntil(lambda: is_remembered(rules), timeout=PATIENCE)
    assert page.sitting_console is None


def test_a_payment_is_built_by_touch(page):
    tap(page.pages.currentWidget().path, "topic:buy-ins")
    tap(page.pages.currentWidget().path, "step:buy-ins:0")
    sitting_console = page.sitting_console
    tap(sitting_console.key_row, ENTER)
    *chips, _enter = next_keys(sitting_console.sitting)
    for key in chips:
        tap(sitting_console.overlay, key)
    piles = [shape for shape in sitting_console.overlay.parts[-1].shapes if isinstance(shape, Pile)]
    assert sum(pile.chip * pile.high for pile in piles) == sitting_console.sitting.step.task.question.answer
    tap(sitting_console.key_row, ENTER)
    assert [answer.right for answer in sitting_console.sitting.attempt.answers] == [True]


def test_an_audition_gives_a_result_sheet_and_shows_in_the_class(window, page, qtbot):
    members = open_screen(window, "training", "class")
    click(members.mark_button)
    keypad(window, "75e")
    open_screen(window, "training", "school")
    keypad(window, "* 42e")
    sit(page.sitting_console.sitting, typist(window))
    assert "Passed" in texts(page.sitting_console.overlay)
    keypad(window, "+")
    preview = top_dialog(window).findChild(ReportPreview)
    qtbot.waitUntil(lambda: preview.document is not None, timeout=PATIENCE)
    text = preview.pages.getAllText(0).text()
    assert all(
        words in text for words in ("Marta", "Passed", "75%", "42", "Earlier tries", "Settling a table")
    )
    top_dialog(window).finish()
    keypad(window, "e")
    (member,) = open_screen(window, "training", "class").members.records.rows
    assert (member.person.name, member.audition.seed, member.audition.finished) == ("Marta", 42, True)


def test_a_recorded_round_opens_in_one_step_and_leads_back(window):
    keypad(window, "1 25e e 1 9 0 e")
    session, main_view = window.session, window.content
    practise_round(session, main_view.table_page, next(session.pit.books.keyed_rounds(session.shift.id)))
    sitting_console = main_view.pages.currentWidget().sitting_console
    assert sitting_console.showing.prompt.text == "Box 1 · Player 1: Main bet"
    keypad(window, "37.5+ e")
    assert sitting_console.sitting.attempt.answers[0].right
    assert main_view.pages.name == "table"


def test_a_damaged_file_is_explained_and_can_be_set_aside(window, records):
    ProgressStore(records).path.write_text("not a database")
    home = open_screen(window, "training", "school")
    assert "progress is not being saved" in home.notice.text()
    click(open_screen(window, "training", "class").afresh_button)
    assert not open_screen(window, "training", "school").notice.text()
