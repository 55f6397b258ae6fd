from pathlib import Path

import pytest

from tablemgr_setup import pins, wine


def test_a_step_is_repeated_only_if_it_failed_or_its_state_has_changed(tmp_path, monkeypatch):
    monkeypatch.setattr(wine, "FOLDER", tmp_path)
    done = []
    for state in ("a", "a", "b"):
        wine.once("step", lambda state=state: done.append(state), state)
    with pytest.raises(ZeroDivisionError):
        wine.once("step", lambda: 1 / 0, "c")
    wine.once("step", lambda: done.append("b again"), "b")
    assert done == ["a", "b", "b again"]


def test_the_pins_for_windows_are_its_own_and_name_each_package_once():
    names = [pin.partition("==")[0] for pin in pins.windows_pins("3.11.9")]
    assert "pywin32-ctypes" in names and "secretstorage" not in names
    assert len(names) == len(set(names))


def test_a_path_on_wine_s_drive_is_named_as_windows_names_it():
    assert wine.windows_path(wine.DRIVE / "my checkout" / "a.db") == r"C:\my checkout\a.db"
    assert wine.windows_path(Path("/srv/a.db")) == r"Z:\srv\a.db"
