import pytest

from tablemgr import backups
from tablemgr.store.books import Books
from tests.pit.helpers import OPENER
from tests.ui.driving import PATIENCE, click, console, fill, keypad, open_screen, sign_in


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
    # The file can be listed before the backup has reported, so both are awaited.
    qtbot.waitUntil(lambda: page.now_button.isEnabled() and bool(page.list.records.rows), timeout=PATIENCE)
    assert page.list.records.rows[0].path.parent == tmp_path / "stick"
    assert not window.notice.isVisible()


def test_closing_the_window_straight_after_the_shift_still_backs_up(window, records):
    close_shift(window)
    window.close()
    window.session.scheduler.finish()
    assert backups_of(records)


@pytest.mark.parametrize(("spoilt", "while_open"), [('{"keep": 25,}', False), ('{"keep": 0}', True)])
def test_nothing_is_rotated_or_overwritten_while_the_plan_is_unusable(
    qtbot, open_window, records, spoilt, while_open
):
    first = backups.back_up(records, backups.BackupPlan()).copied.path
    for serial in range(2, 26):
        first.with_name(first.name.replace("-00001-", f"-{serial:05}-")).touch()
    file = records.with_name("records.backups.json")
    file.write_text('{"keep": 3}' if while_open else spoilt)
    sign_in(window := open_window(records))
    file.write_text(spoilt)
    close_shift(window)
    qtbot.waitUntil(lambda: not window.session.scheduler.busy, timeout=PATIENCE)
    assert (len(backups_of(records)), file.read_text()) == (26, spoilt)
    assert "No old backup is deleted" in window.notice.text()

    page = open_screen(window, "settings", "backups")
    click(page.save_button)
    assert "Give a whole number" in page.notice.text()
    fill(page.keep, "25")
    click(page.save_button)
    qtbot.waitUntil(lambda: not window.session.scheduler.busy, timeout=PATIENCE)
    assert (len(backups_of(records)), window.notice.text()) == (25, "")
    assert file.with_name("records.backups.json.old").read_text() == spoilt


def test_an_edit_made_while_the_window_is_open_is_followed_and_kept(qtbot, window, records):
    records.with_name("records.backups.json").write_text('{"keep": 40}')
    close_shift(window)
    qtbot.waitUntil(lambda: not window.session.scheduler.busy, timeout=PATIENCE)
    plan = backups.load_plan(records)
    assert (plan.keep, plan.covered) == (40, 1)


def test_the_warning_goes_once_the_plan_is_mended(window, records):
    (file := records.with_name("records.backups.json")).write_text('{"keep": 25,}')
    window.session.scheduler.back_up_if_due()
    assert "cannot be used" in open_screen(window, "settings", "backups").warning.text()
    open_screen(window, "table")
    file.write_text('{"keep": 25}')
    assert (open_screen(window, "settings", "backups").warning.text(), window.notice.text()) == ("", "")
