import shutil
from contextlib import closing, contextmanager

import pytest

from tablemgr.pit.gateway import Pit
from tablemgr.server.exchange import sync
from tablemgr.server.joining import join
from tests.pit.conftest import clock  # noqa: F401
from tests.pit.helpers import OPENER, PIN, WIN, Clock, deal, new_pit, table_id
from tests.postgres import STATION
from tests.server.helpers import new_station, sign_in
from tests.server.network import Network


@pytest.fixture(scope="session")
def joined_once(tmp_path_factory, postgres, set_up_database):
    """The stations' files, and the server's database as it was when each had joined. Tests take copies."""
    folder, with_spare = tmp_path_factory.mktemp("stations"), postgres.new_database(set_up_database)
    address = postgres.address(with_spare, STATION)
    with new_pit(folder / "first.db", Clock()) as pit:
        pit.staff.add("Dina", "dealer", PIN)
        deal(pit.open_shift(table_id(pit), OPENER), WIN, {1: 20_00})
        join(pit, address, "Pit A")
    alone = postgres.new_database(with_spare)
    new_station(folder / "spare.db", address, "Spare", Clock()).close()
    return folder, {"spare": with_spare, "first": alone}


@pytest.fixture
def server_template(request, set_up_database):
    for station in ("spare", "first"):
        if station in request.fixturenames:
            return request.getfixturevalue("joined_once")[1][station]
    return set_up_database


@contextmanager
def station_at(original, folder, server, clock):  # noqa: F811
    with Pit.open(folder / shutil.copy(original, folder), clock) as pit:
        sign_in(pit)
        sync(pit, server)
        yield pit


@pytest.fixture
def first(joined_once, tmp_path, server, clock):  # noqa: F811
    """A house that has joined the server with a shift open and a round played. Marta is signed in."""
    with station_at(joined_once[0] / "first.db", tmp_path, server, clock) as pit:
        yield pit


@pytest.fixture
def spare(joined_once, tmp_path, server, first, clock):  # noqa: F811
    with station_at(joined_once[0] / "spare.db", tmp_path, server, clock) as pit:
        yield pit


@pytest.fixture
def restored(postgres, server_database, first, spare):
    """The address of a copy of the server as it is now, as a restored backup would be."""
    return postgres.address(postgres.new_database(server_database), STATION)


@pytest.fixture
def network(postgres, server_database):
    """Its `address` is the server's, by way of a relay that can fail."""
    with closing(Network(postgres.port)) as relay:
        relay.address = postgres.address(server_database, STATION, relay.port)
        yield relay
