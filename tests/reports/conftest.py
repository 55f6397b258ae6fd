import pytest

from tests.pit.helpers import Clock, new_pit


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def pit(tmp_path, clock):
    with new_pit(tmp_path / "records.db", clock) as opened:
        yield opened
