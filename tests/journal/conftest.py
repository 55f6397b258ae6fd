import shutil
from pathlib import Path

import pytest

from tablemgr.pit.gateway import Pit
from tablemgr.server.joining import join
from tests.journal.helpers import OnFile, OnServer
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


@pytest.fixture(scope="session")
def joined(original, tmp_path_factory, postgres, set_up_database):
    """The same records' file once it has joined a server, and that server's database."""
    path, name = (
        shutil.copy(original, tmp_path_factory.mktemp("joined")),
        postgres.new_database(set_up_database),
    )
    with Pit.open(Path(path)) as pit:
        join(pit, postgres.address(name))
    return path, name


@pytest.fixture(params=["sqlite", "postgresql"])
def store(request, tmp_path):
    """Those records in each database."""
    if request.param == "sqlite":
        yield OnFile(request.getfixturevalue("path"))
        return
    postgres, (path, template) = map(request.getfixturevalue, ("postgres", "joined"))
    name = postgres.new_database(template)
    yield OnServer(shutil.copy(path, tmp_path / "records.db"), postgres, name)
    postgres.sql("postgres", f"DROP DATABASE {name} WITH (FORCE)")
