import pytest

from tests.pit.helpers import OPENER, PIN, new_pit, table_id
from tests.ui.driving import sign_in


@pytest.fixture(autouse=True)
def previews(monkeypatch):
    """The requests sent to the preview, which has its own tests and starts a process for each."""
    requests = []
    monkeypatch.setattr(
        "tablemgr_ui.reports.preview.show_report",
        lambda _over, _path, request, **_how: requests.append(request),
    )
    return requests


@pytest.fixture
def house(open_window, tmp_path):
    """Opens a house where nobody signs alone. Its one shift is open, or closed on the usual opener."""

    def open_as(name="Dina", *, closed=False):
        with new_pit(tmp_path / "crew.db", one_person=False) as pit:
            dealer = pit.staff.add("Dina", "dealer", PIN)
            pit.staff.add("Dvořák", "dealer", PIN)
            pit.staff.add("Sergio", "supervisor", PIN)
            shift = pit.open_shift(table_id(pit), OPENER, dealer.id)
            if closed:
                shift.float.count_closer(OPENER)
                with pit.access.approved_by(dealer.id, PIN):
                    shift.close()
        window = open_window(pit.path)
        sign_in(window, name)
        return window

    return open_as
