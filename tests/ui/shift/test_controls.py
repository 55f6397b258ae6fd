"""Voids, approvals and the idle lock, in the window."""

from msgspec.structs import replace

from tablemgr.overview.tables import read_overview
from tablemgr.reports.requests import ShiftReport
from tablemgr_ui.pit.wording import caption
from tablemgr_ui.shell.idle_lock import UnlockPrompt
from tests.pit.helpers import LOSE, OPENER, WIN, chips_for, deal, new_pit, table_id
from tests.ui.driving import (
    PATIENCE,
    Key,
    click,
    console,
    keypad,
    open_screen,
    press,
    sign_in,
    texts,
    top_dialog,
)
from tests.ui.shift.steps import USUAL_OPENER, act, cells, dialog_words


def test_a_void_is_explained_by_keypad_and_approved_with_its_amount_and_replay(house, previews):
    window = house()
    shift = window.session.shift
    deal(shift, LOSE, {1: 500_00})
    keypad(window, ".8+")
    assert "Bettors had lost €500" in dialog_words(window)
    keypad(window, "e")
    assert top_dialog(window).notice.text() == "Give a reason"
    keypad(window, "+e")
    assert shift.table.shown.result.void and window.focusWidget() is console(window)

    act(window, "6 20e e e")
    assert "BJ 1 · Minimum: €10 → €20" in dialog_words(window)
    while top_dialog(window):
        press(window, Key.Key_Escape)
    page = open_screen(window, "shift", "approvals")
    assert "Bettors had lost €500 · The cards were misdealt" in cells(page.waiting)[0][3]
    click(page.approve_button)
    answer = top_dialog(window)
    click(answer.replay_button)
    assert "BJ 1 · Round 1" in dialog_words(window)
    press(window, Key.Key_Escape)
    click(answer.accept_button)
    assert "Void round · BJ 1, shift 1 · Round 1" in dialog_words(window)
    assert "€500" in dialog_words(window)
    sign_in(window, "Sergio")

    act(window, f"0 {USUAL_OPENER} e e")
    sign_in(window, "Sergio")
    assert previews == [ShiftReport(shift.id)]


def leave_alone(window):
    window.idle_lock.check()
    window.idle_lock.used_at -= 61
    window.idle_lock.check()


def test_the_idle_lock_spares_a_round_loses_nothing_and_leaves_the_pit_on_show(house, qtbot):
    window = house("Marta")
    pit, session = window.pit, window.session
    assert window.idle_lock is None
    session.write(window, lambda: pit.set_house(replace(pit.house, idle_lock=1)))

    page = open_screen(window, "pit")
    qtbot.waitUntil(lambda: "3,550" in texts(page.grid), timeout=PATIENCE)
    leave_alone(window)
    assert (pit.access.user, top_dialog(window), page.isVisible()) == (None, None, True)
    assert "3,550" not in texts(page.grid)
    press(window, Key.Key_A)
    sign_in(window, "Marta")
    assert "3,550" in texts(page.grid) and page.isAncestorOf(window.focusWidget())

    open_screen(window, "table")
    deal(session.shift, "K", {1: 25_00})
    leave_alone(window)
    assert top_dialog(window) is None
    deal(session.shift, "9 Q s 8")
    keypad(window, "2 5")
    leave_alone(window)
    assert isinstance(top_dialog(window), UnlockPrompt) and pit.access.user is None
    session.reload()  # as when another station's entries arrive
    sign_in(window, "Marta")
    keypad(window, "0e")
    assert session.shift.table.state.bets[2, 1].amount == 50_00

    act(window, "0 e e 20e")
    counting = top_dialog(window)
    leave_alone(window)
    sign_in(window, "Marta")
    assert top_dialog(window) is counting and counting.total.value.text() == "€2,000.00"
    leave_alone(window)
    sign_in(window, "Dina")
    assert top_dialog(window) is None and not window.content.pages.buttons["pit"].isEnabled()


def test_a_closed_tables_tile_shows_its_win_by_count(tmp_path):
    with new_pit(tmp_path / "records.db") as pit:
        shift = pit.open_shift(table_id(pit), OPENER)
        deal(shift, WIN, {1: 25_00})
        shift.float.count_closer(chips_for(3547_50))
        shift.close()
        overview = read_overview(pit.books, "", {})
    assert caption(overview.tables[0], overview, 0).result == "−€2.50"
