from tablemgr import backups
from tablemgr.store.books import Books
from tests.pit.helpers import OPENER
from tests.ui.driving import click, console, fill, keypad, open_screen

PATIENCE = 60_000


def close_shift(window):
    session = window.session
    session.shift.float.count_closer(OPENER)
    session.write(window, session.shift.close)


def backups_of(records):
    return sorted((records.parent / "backups").glob("*Z.db"))


def test_closing_a_shift_backs_up_while_the_next_is_dealt(qtbot, window, records):
    session = window.session
    close_shift(window)
    session.write(window, lambda: session.pit.open_shift(session.table.id))
    keypad(window, "125e")
    assert session.scheduler.busy
    assert console(window).showing.felt.boxes[0].bettors
    qtbot.waitUntil(lambda: not session.scheduler.busy, timeout=PATIENCE)
    (backup,) = backups_of(records)
    with Books.open(backup) as books:
        assert books.find_shift("1").closed_at
    assert not backups.is_due(session.pit.books, backups.load_plan(records))
    assert window.notice.text() == ""


def test_a_failure_is_shown_until_a_backup_works(qtbot, window, tmp_path):
    page = open_screen(window, "settings", "backups")
    fill(page.folder, "stick")
    click(page.save_button)
    assert "full path" in page.notice.text()
    fill(page.folder, f'"{tmp_path / "stick"}"')
    click(page.save_button)
    qtbot.waitUntil(window.notice.isVisible, timeout=PATIENCE)
    assert "The backup failed" in window.notice.text()
    assert "stick is not there" in window.notice.text()
    assert page.warning.text() == window.notice.text()
    (tmp_path / "stick").mkdir()
    click(page.now_button)
    qtbot.waitUntil(lambda: bool(page.list.records.rows), timeout=PATIENCE)
    assert page.list.records.rows[0].path.parent == tmp_path / "stick"
    assert not window.notice.isVisible()


def test_closing_the_window_straight_after_the_shift_still_backs_up(window, records):
    close_shift(window)
    window.close()
    window.session.scheduler.finish()
    assert backups_of(records)
