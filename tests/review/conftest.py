import shutil

import pytest

from tablemgr.pit.gateway import Pit
from tests.journal.helpers import resume
from tests.pit.conftest import clock, crew
from tests.pit.helpers import OPENER, table_id
from tests.review.rounds import quick_house

__all__ = ["clock", "crew"]


@pytest.fixture(scope="session")
def shift_just_opened(tmp_path_factory):
    with quick_house(tmp_path_factory) as pit:
        pit.open_shift(table_id(pit), OPENER)
        return pit.path


@pytest.fixture
def pit(shift_just_opened, tmp_path, clock):
    with Pit.open(shutil.copy(shift_just_opened, tmp_path / "records.db"), clock) as pit:
        resume(pit)
        yield pit


@pytest.fixture
def shift(pit):
    return pit.shift_at(table_id(pit))
