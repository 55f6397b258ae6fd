import shutil

import pytest

from tests.pit.helpers import OPENER, WIN, deal, new_pit, table_id


@pytest.fixture(scope="session")
def original(tmp_path_factory):
    path = tmp_path_factory.mktemp("original") / "records.db"
    with new_pit(path) as pit:
        shift = pit.open_shift(table_id(pit), OPENER)
        deal(shift, WIN, {1: 20_00})
        deal(shift, "K 9")
    return path


@pytest.fixture
def path(original, tmp_path):
    """Records with one round settled and another in play."""
    return shutil.copy(original, tmp_path / "records.db")
