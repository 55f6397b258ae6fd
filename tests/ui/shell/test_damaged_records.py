import pytest

from tablemgr.pit.gateway import Pit
from tests.journal.flipping import FAULTS, damaged
from tests.ui.driving import top_dialog

FILES = FAULTS | {f"seed {seed}": damaged(seed, FAULTS["flip-rules"]) for seed in range(10)}


@pytest.mark.parametrize("name", sorted(FILES))
def test_the_window_opens_or_says_why_not(open_window, tmp_path, name):
    (path := tmp_path / "records.db").write_bytes(FILES[name])
    window = open_window(path)
    if window.failed:
        assert str(path) in window.content.text.text()
    else:
        assert top_dialog(window).title.text() == "Sign in"


def test_an_unforeseen_error_in_opening_says_what_to_do(open_window, records, monkeypatch):
    monkeypatch.setattr(Pit, "shift_at", lambda pit, table: {}["flipped"])
    window = open_window(records)
    assert window.failed and "run “tablemgr verify”" in window.content.text.text()
