import pytest

from tablemgr import games
from tablemgr.review.export import shift_in_notation
from tablemgr_ui.kit import Label
from tablemgr_ui.review.round_view import RoundView
from tablemgr_ui.shift.current import CurrentShift
from tests.notation.helpers import read_rounds
from tests.pit.helpers import new_pit, table_id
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
    tap,
    texts,
    top_dialog,
    type_in,
)

# Each round's title, its keys, and what Anna and Bruno win.
FRENCH_DEAL = (
    ("Ordinary", "e e 2e 1e e  e e e  00e 98e 09e", (2, -1)),
    ("Imaginary Tens", "e / e  +1e e e  7e 8e", (4, -1)),
    ("Blind", "e / e  9e e /e  06e 23e 066e", (-2, 1)),
    ("Sympathy and Antipathy", "e + /  43 42 21 24", (2, -1)),
    ("Rouge-et-noir", "e + /  53 31 34 41 44 52", (-2, 1)),
    ("Self and Company", "e /  02 7 2 7", (2, 1)),
    ("Paying the difference", "e /  1 0 0 0 6 8", (-6, 6)),
    ("Clock", "e /  9 5 3", (-2, -1)),
)


@pytest.fixture
def records(tmp_path):
    with new_pit(tmp_path / "records.db") as pit:
        pit.change_table(table_id(pit), terms=games.game("french").terms(1_00, 5_00))
        pit.open_shift(table_id(pit))
        return pit.path


def seat(window, *names):
    for number, name in enumerate(names, 1):
        keypad(window, f"{number}/" if number > 1 else "1e 1/")
        type_in(window, name)
        keypad(window, "e")


def test_a_whole_french_deal_on_the_keypad(window):
    seat(window, "Dora", "Anna", "Bruno")
    for number, (title, keys, _nets) in enumerate(FRENCH_DEAL, 1):
        for key in keys:
            keypad(window, key)
            assert not console(window).showing.refusal, title
            if not console(window).showing.pays.settled:
                assert any(f"{number} of 8: {title}" in text for text in texts(console(window).board.felt))
    assert "The deal passes to Anna" in console(window).showing.felt.banner
    written = read_rounds(shift_in_notation(window.pit.books, window.session.shift.id))
    assert [each.state.result().nets() for each in written] == [
        {"Anna": 100 * anna, "Bruno": 100 * bruno, "Dora": -100 * (anna + bruno)}
        for _title, _keys, (anna, bruno) in FRENCH_DEAL
    ]

    window.session.reload()  # the rounds that are out of undo's reach now come from the records
    assert [box.score for box in console(window).showing.felt.boxes[:3]] == [-3_00, -2_00, 5_00]

    press(window, Key.Key_F8)
    review = window.findChild(RoundView)
    assert "Anna pays Dora 2" in [label.text() for label in review.wagers.findChildren(Label)]
    assert review.subtitle.text().endswith("keyed by Marta")

    open_screen(window, "shift")
    page = window.findChild(CurrentShift)
    assert page.buttons["8"].x() == page.buttons["5"].x()
    assert page.buttons["5"].accessibleName() == "Change staff"
    click(page.score_button)
    score = top_dialog(window)
    fill(score.value, "0.50")
    assert not score.payments.isColumnHidden(1)
    model = score.payments.model()
    rows = [[model.index(row, column).data() for column in range(2)] for row in range(model.rowCount())]
    assert rows == [["Anna pays Bruno 2", "€1.00"], ["Dora pays Bruno 3", "€1.50"]]


def test_a_round_by_touch_resumes_in_the_middle(window, open_window, records):
    for number in (1, 2):
        tap(console(window).board.felt, f"bettor:{number}:1")
        tap(console(window).key_row, "enter")
    for key in ("enter", "enter", "3", "enter", "enter", "5"):
        tap(console(window).key_row, key)
    window.close()
    window = open_window(records)
    sign_in(window)
    tap(console(window).board.felt, "show:2")
    for key in ("K", "9", "enter"):
        tap(console(window).key_row, key)
    assert [(line.place, line.action) for line in console(window).showing.pays.by_wager] == [
        ("Seat 2", "Player 2 pays Player 1 3")
    ]


def test_a_table_is_set_to_another_game_between_shifts(window):
    window.session.write(window, window.session.shift.close)
    rules = open_screen(window, "settings", "rules")
    rules.preset.set_value(("vingt-et-un", "traditional"))
    rules.preset.activated.emit(rules.preset.currentIndex())
    assert "The rule card marks" in rules.note.text()
    assert (rules.editor.minimum.text(), rules.editor.maximum.text()) == ("1", "5")
    fill(rules.editor.maximum, "10")
    click(rules.save_button)
    click(open_screen(window, "table").open_button)
    if dialog := top_dialog(window):
        dialog.accept()
    assert console(window).showing.facts[:2] == ("Vingt-et-un", "1 – 10 counters")
    assert [link.label for link in console(window).prompt_bar.links if link.key == "F4"] == ["Change staff"]


def test_practice_plays_on_by_itself_and_records_nothing(window, qtbot):
    seal = window.pit.books.seal()
    page = open_screen(window, "training", "rounds")
    keypad(window, "e")
    qtbot.waitUntil(lambda: page.console.showing.prompt.text.startswith("Your stake"), timeout=PATIENCE)
    keypad(window, "3")
    while page.practice.table.number == 1:
        keypad(window, "e")
    assert page.console.showing.pays.settled
    assert "You" in texts(page.console.board.felt)
    assert window.pit.books.seal() == seal
