from datetime import UTC, datetime, timedelta

from tests.ui.driving import PATIENCE, console, keypad, top_dialog


def test_the_table_says_that_the_clock_went_back_until_a_supervisor_approves(qtbot, window):
    badge, pit, said = window.content.clock, window.pit, []
    badge.noticed.connect(said.append)
    keypad(window, "1 25 e e 0 9")
    badge.refresh()
    assert not badge.isVisible()
    pit._journal.clock = lambda: datetime.now(UTC) - timedelta(hours=2)
    keypad(window, "0")
    qtbot.waitUntil(badge.isVisible, timeout=PATIENCE)
    assert top_dialog(window) is None and console(window).hasFocus()
    keypad(window, "e 8")
    badge.refresh()
    assert pit.books.account(window.session.shift.id).game == -25_00 and len(said) == 1
    pit.approvals.approve(pit.books.exceptions(waiting=True)[0].id)
    window.session.reload()
    assert not badge.isVisible()
