"""Disputes, worked through the window."""

import shutil
from datetime import UTC, datetime, timedelta

import pytest
from PySide6.QtWidgets import QApplication, QLabel

from tablemgr import i18n, notation
from tablemgr.store import casebook
from tablemgr_ui.kit import Choice
from tests.notation.helpers import read_rounds
from tests.pit.helpers import OPENER, PIN, Clock, table_id
from tests.reports.reading import pdf_pages
from tests.review.rounds import key, quick_house, split_aces
from tests.ui.driving import (
    PATIENCE,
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


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    """Dina is dealing. Twenty minutes ago Carla split aces on box 4, between two other rounds."""
    clock = Clock(datetime.now(UTC) - timedelta(minutes=40))
    with quick_house(tmp_path_factory, clock, one_person=False) as pit:
        pit.access.sign_in(pit.staff.add("Dina", "dealer", PIN).id, PIN)
        shift = pit.open_shift(table_id(pit), OPENER)
        key(shift, "1 10= 4 20= = 0 0 9 0 0 = = 0")
        clock.advance(minutes=20)
        split_aces(pit, shift)
        clock.advance(minutes=19)
        key(shift, "= 0 0 9 0 0 = = 0")
        return pit.path


@pytest.fixture
def window(open_window, evening, tmp_path):
    window = open_window(shutil.copy(evening, tmp_path / "records.db"))
    sign_in(window, "Dina")
    return window


def write(window, text):
    """Into one field after another."""
    for index, part in enumerate(text.split("\t")):
        if index:
            press(window, Key.Key_Tab)
        type_in(window, part)


def words(widget):
    QApplication.processEvents()
    return "\n".join(label.text() for label in widget.findChildren(QLabel) if not label.isHidden())


def history(window, number):
    session = window.content.session
    return casebook.history(session.pit.books, session.shift.id, number)


def find_the_round(window):
    page = open_screen(window, "review")
    assert page.finder.table.currentText() == "BJ 1"
    write(window, "20\t4")
    keypad(window, "e")
    assert [found.number for found in page.finder.results.records.rows] == [2]
    keypad(window, "e")
    return page


def test_short_paid_on_box_4_about_twenty_minutes_ago(window, qtbot):
    press(window, Key.Key_F9)
    view = find_the_round(window).round
    assert "Split ace and king is 21, not blackjack: €20 pays €20, not €30." in words(view.wagers)
    press(window, Key.Key_Up)
    press(window, Key.Key_Up)
    assert view.felt.view.centre[0].cards == ("9",)
    click(view.rule_button)
    write(window, "Short-paid on a blackjack\t\tA split hand pays even money")
    keypad(window, f"e {PIN} e")
    assert top_dialog(window) is None and "Case 1: The result stands" in words(view.wagers)
    click(view.evidence_button)
    qtbot.waitUntil(lambda: view.preview.document is not None, timeout=PATIENCE)
    text = " ".join(" ".join(pdf_pages(view.preview.document)).split())
    assert "Short-paid on a blackjack" in text and "Ruled by Manager" in text and "Dina" not in text
    copy = top_dialog(window).findChild(Choice)
    assert copy.currentText() == "Player’s copy: Box 4 · Carla"
    copy.setCurrentIndex(0)
    qtbot.waitUntil(lambda: view.preview.document is not None, timeout=PATIENCE)
    assert "Ruled by Marta" in " ".join(pdf_pages(view.preview.document))
    for _step in range(3):
        press(window, Key.Key_Escape)
    keypad(window, "e 0")
    assert window.content.session.shift.table.state.started


@pytest.mark.parametrize(
    ("region", "hint", "shown"), [("IT", "dd/mm/yyyy", "03/04/2026"), ("US", "yyyy-mm-dd", "2026-04-03")]
)
def test_the_search_shows_how_it_read_a_day(window, region, hint, shown):
    i18n.use("en", "EUR", region)
    day = open_screen(window, "review").finder.day
    fill(day, "3/4/2026")
    day.setFocus()
    keypad(window, "e")
    assert (day.placeholderText(), day.text()) == (hint, shown)


def test_a_what_if_becomes_a_correction(window):
    page = find_the_round(window)
    click(page.round.what_if_button)
    keypad(window, "3 4 4 0")
    assert "+€40" in words(page.what_if)
    click(page.what_if.rule_button)
    assert "No chips move" in top_dialog(window).effect.text()
    write(window, "The last card was a ten\t\tSurveillance agrees")
    keypad(window, f"e {PIN} e")
    assert page.what_if is None and "as corrected" in words(page.round.wagers)
    assert history(window, 2).result.bank_net == -30_00


def test_a_short_payment_is_ruled_on_and_repaid(window):
    view = find_the_round(window).round
    click(view.case_button)
    write(window, "I only got 15")
    keypad(window, "e")
    click(view.rule_button)
    dialog = top_dialog(window)
    dialog.kind.set_value(("corrected", "payment"))
    fill(dialog.amount, "15")
    assert "Pay €5 to Box 4 · Carla now." in dialog.effect.text()
    fill(dialog.reason, "Three chips, not four")
    keypad(window, f"e {PIN} e")
    assert [(each.kind, each.amount) for each in history(window, 2).movements] == [
        ("mispay", -5_00),
        ("repayment", 5_00),
    ]


def test_the_last_round_is_one_key_away_and_one_key_back(window):
    keypad(window, "e 0")
    press(window, Key.Key_F8)
    assert window.content.pages.currentWidget().round.title.text() == "BJ 1 · Round 3"
    press(window, Key.Key_F8)
    assert window.focusWidget() is console(window)


def test_a_remedy_takes_a_pin_and_the_round_plays_on(window):
    keypad(window, "e 0  . + 5 4")
    assert "A box gets no cards" in words(top_dialog(window))
    keypad(window, f"{PIN} e  9 0 e 0")
    assert [line.action for line in console(window).showing.pays.by_wager] == ["Push", "Pay 10"]


def test_a_bet_outside_the_limits_is_signed_for_once(window):
    keypad(window, f"e 0  . + 8 4 600 e {PIN} e")
    books = window.content.session.pit.books
    assert {"mend", "remedy"} <= {row.kind for row in books.exceptions(window.content.session.shift.id)}
    assert [row for row in books.exceptions(waiting=True) if row.round] == []


def test_managements_ruling_keeps_who_and_why(window):
    keypad(window, ". + 0 4 4 1 30 e")
    write(window, "A goodwill gesture")
    keypad(window, f"e {PIN} e")
    found, books = history(window, 3), window.content.session.pit.books
    assert (found.result.bank_net, books.note(found.activity[0].event.note)) == (-40_00, "A goodwill gesture")


def test_a_mispay_is_keyed_at_the_table_and_recovered_later(window):
    keypad(window, ". * 4 1 25 e 2")
    assert "was due €20, and was paid €25" in console(window).prompt_bar.message
    press(window, Key.Key_F8)
    view = window.content.pages.currentWidget().round
    assert "Box 4 · Carla owes €5" in words(view.wagers)
    assert "Mispaid: €25 was paid." in words(view.wagers)
    view.wagers.make_good.emit(history(window, 3).movements[0].bettor)
    keypad(window, f"e {PIN} e")
    assert history(window, 3).owed() == {}


def test_an_exported_round_opens_without_touching_the_books(window, qtbot, tmp_path):
    page, books = find_the_round(window), window.content.session.pit.books
    page.round.export(tmp_path / "round.txt")
    assert read_rounds(notation.load(tmp_path / "round.txt"))[0].state.result().bank_net == 10_00
    seal = books.seal()
    page.open_file(tmp_path / "round.txt")
    qtbot.waitUntil(lambda: page.round.replay.history is None, timeout=PATIENCE)
    assert "not blackjack" in words(page.round.wagers) and not page.round.rule_button.isVisible()
    assert books.seal() == seal


def test_a_file_that_is_still_being_read_gives_way_to_whatever_is_opened_next(window, qtbot, tmp_path):
    page = find_the_round(window)
    for name in ("first.txt", "second.txt"):
        page.round.export(tmp_path / name)
    page.go_back()
    page.open_file(tmp_path / "first.txt")
    first = page._reading
    page.open_file(tmp_path / "second.txt")
    assert page.progress.isVisible() and first._over
    qtbot.waitUntil(lambda: "second.txt" in page.round.subtitle.text(), timeout=PATIENCE)
    page.go_back()
    assert not page.progress.isVisible()
    page.open_file(tmp_path / "first.txt")
    page.stop_button.click()
    assert (page._reading, page.progress.isVisible(), page.notice.text()) == (None, False, "")


def test_the_records_are_verified_in_the_app(window, qtbot):
    panel = open_screen(window, "review", "verify")
    keypad(window, "e")
    qtbot.waitUntil(lambda: bool(panel.verdict.text()), timeout=PATIENCE)
    assert "The records are sound" in panel.verdict.text()


def test_minus_and_plus_turn_the_rounds(window, qtbot):
    view = find_the_round(window).round
    assert view.timeline.hasFocus()
    numbers = []
    for sign in "--++":
        qtbot.keyClick(view.timeline, sign)
        numbers.append(view.replay.original.number)
    assert numbers == [1, 1, 2, 3]


def test_the_timeline_says_who_keyed_only_where_that_changes(window):
    press(window, Key.Key_F8)
    view = open_screen(window, "review").round
    click(view.rule_button)
    write(window, "Short-paid\t\tIt was paid rightly")
    keypad(window, f"e {PIN} e")
    model = view.timeline.records
    entries = [model.index(row, 1).data() for row in range(model.rowCount())]
    assert len(entries) > 10
    assert [entry.partition("\n")[2] for entry in entries if "\n" in entry] == ["Keyed by: Dina"]
