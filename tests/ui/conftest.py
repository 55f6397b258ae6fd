import shutil

import pytest
from PySide6.QtCore import QEvent

from tablemgr_ui.shell.window import Window
from tablemgr_ui.system.theme import theme
from tests.pit.helpers import OPENER, new_pit, table_id
from tests.ui.driving import PATIENCE, sign_in


@pytest.fixture(autouse=True)
def usual_theme(qapp):
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)  # or the last test's window is restyled too
    theme.apply()


@pytest.fixture
def until(qtbot):
    return lambda condition: qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE)


@pytest.fixture
def open_window(qtbot):
    def open_at(path):
        window = Window(path)
        qtbot.addWidget(window)
        with qtbot.waitActive(window, timeout=PATIENCE):
            window.show()
            window.activateWindow()
        return window

    return open_at


@pytest.fixture(scope="session")
def first_records(tmp_path_factory):
    with new_pit(tmp_path_factory.mktemp("first") / "records.db") as pit:
        pit.open_shift(table_id(pit), OPENER)
        return pit.path


@pytest.fixture
def records(first_records, tmp_path):
    """A one-person house with a shift open."""
    return shutil.copy(first_records, tmp_path / "records.db")


@pytest.fixture
def window(open_window, records):
    """On those records, with Marta the manager signed in."""
    window = open_window(records)
    sign_in(window)
    return window
