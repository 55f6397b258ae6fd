from contextlib import suppress

import pytest

from tablemgr.pit import upgrading
from tablemgr.pit.gateway import Pit
from tests.journal.flipping import FAULTS, damaged
from tests.journal.helpers import losing_the_log, resume
from tests.pit.helpers import WIN, deal
from tests.ui.driving import PATIENCE, sign_in, top_dialog

FILES = FAULTS | {f"seed {seed}": damaged(seed, FAULTS["flip-rules"]) for seed in range(10)}


@pytest.mark.parametrize("name", sorted(FILES))
def test_the_window_opens_or_says_why_not(qtbot, open_window, tmp_path, name):
    (path := tmp_path / "records.db").write_bytes(FILES[name])
    with suppress(Exception):  # they are an older release's, and the window's own upgrade starts a process
        upgrading.upgrade(path, lambda done, total: None)
    window = open_window(path)
    qtbot.waitUntil(lambda: window.failed or window.session is not None, timeout=PATIENCE)
    if window.failed:
        assert str(path) in window.content.text.text()
    else:
        assert top_dialog(window).title.text() == "Sign in"


def test_an_unforeseen_error_in_opening_says_what_to_do(open_window, records, monkeypatch):
    monkeypatch.setattr(Pit, "shift_at", lambda pit, table: {}["flipped"])
    window = open_window(records)
    assert window.failed and "run “tablemgr verify”" in window.content.text.text()


def test_a_lost_log_is_told_at_each_start_until_a_supervisor_answers(open_window, records):
    with losing_the_log(records) as pit:
        deal(resume(pit), WIN, {1: 20_00})
    for _start in range(2):
        window = open_window(records)
        sign_in(window)
        assert "were lost: the records' -wal file" in window.notice.text()
        window.close()
    sign_in(window := open_window(records))
    (loss,) = (row.id for row in window.pit.books.exceptions() if row.kind == "lost")
    window.session.write(window, lambda: window.pit.approvals.approve(loss))
    assert window.notice.text() == ""
    window.close()
    assert open_window(records).notice.text() == ""
