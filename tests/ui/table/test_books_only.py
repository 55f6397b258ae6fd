"""A pit boss runs two books-only tables from one station."""

from tablemgr.overview.tables import read_overview
from tablemgr.store import ratings
from tablemgr_ui.pit.wording import caption, description
from tablemgr_ui.sign.board import SignBoard, sign_of
from tablemgr_ui.system.theme import DARK, theme
from tests.pit.helpers import OPENER, terms
from tests.ui.driving import Key, click, console, fill, keypad, open_screen, press, top_dialog, type_in
from tests.ui.shift.conftest import previews  # noqa: F401
from tests.ui.shift.steps import USUAL_OPENER, cells, dialog_words


def test_a_house_that_never_chose_it_sees_nothing_of_it(window):
    page = window.content.table_page
    assert (page.switcher, page.desk) == (None, None)
    assert "F6" not in [link.key for link in console(window).prompt_bar.links]
    assert open_screen(window, "settings", "tables").keeping_button.isHidden()


def test_from_choosing_the_game_to_mending_a_rating_after_the_close(window):
    pit, session, page = window.pit, window.session, window.content.table_page
    pit.open_shift(pit.set_books_only(pit.add_table("RO 1", terms()).id, "roulette").id, OPENER)
    dice = pit.add_table("Dice", terms())
    tables = open_screen(window, "settings", "tables")
    tables.tables.selectRow(1)
    click(tables.keeping_button)
    dialog = top_dialog(window)
    dialog.game.setCurrentIndex(dialog.game.count() - 1)
    fill(dialog.name, "Craps")
    keypad(window, "e")
    assert cells(tables.tables)[1][:3] == ["Dice", "Craps, books only", "—"]

    open_screen(window, "table")
    press(window, Key.Key_F6)
    assert session.table.id == dice.id
    keypad(window, "e")
    assert top_dialog(window).later_button.isHidden()
    keypad(window, USUAL_OPENER + "6")
    type_in(window, "Anna")
    keypad(window, "e 25e 1 200+e")
    assert page.desk.notice.text() == "Buy-in of €200 recorded · Anna"
    shift = session.shift
    assert [player.name for player in pit.books.players_of(shift.id).values()] == ["Anna"]
    assert not SignBoard(sign_of(session)).grab().isNull()
    assert sign_of(session).title == "Craps"

    keypad(window, "+ 7")
    assert page.desk.title.text() == "RO 1 · Roulette"
    assert "First choose" in page.desk.notice.text()
    assert page.switcher.buttons[dice.id].text() == "Dice\nCraps · 1 rated"
    overview = read_overview(pit.books, pit.access.user.id, {})
    tile = description(caption(overview.tables[1], overview, 0))
    assert tile == "Dice · Craps · Marta · 1 rated · Result — · Drop 200 · Float — · ● Live"

    keypad(window, "- 0" + USUAL_OPENER)
    assert "Dice · Close shift" in dialog_words(window)
    assert "Still playing: Anna" in dialog_words(window)
    assert "short" not in dialog_words(window)
    click(top_dialog(window).accept_button)

    past = open_screen(window, "shift", "past")
    assert cells(past.shifts)[0][4:7] == ["€200.00", "+€200.00", "—"]
    click(past.ratings_button)
    keypad(window, "e 40e")
    (rating,) = ratings.of_shift(pit.books, shift.id)
    assert (rating.average_bet, rating.ended_by_close) == (40_00, True)
    assert [row.kind for row in pit.books.exceptions(shift.id)] == ["rating"]


def test_how_a_shift_is_kept_can_be_chosen_in_the_largest_text_without_scrolling(window, qtbot):
    pit = window.pit
    pit.set_books_only(pit.add_table("RO 1", terms()).id, "roulette")
    window.session.move_to(pit.add_table("BJ 2", terms()).id)
    theme.apply(DARK, 1.3)
    keypad(window, "e")
    qtbot.wait(1)
    keeping = top_dialog(window).keeping
    assert keeping.visibleRegion().boundingRect() == keeping.rect()
