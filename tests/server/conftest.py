from contextlib import closing

import pytest

from tablemgr.server.joining import join
from tests.pit.conftest import clock, quick_pins  # noqa: F401
from tests.pit.helpers import OPENER, PIN, WIN, deal, new_pit, table_id
from tests.postgres import STATION
from tests.server.helpers import new_station
from tests.server.network import Network


@pytest.fixture
def first(tmp_path, server, clock):  # noqa: F811
    """A house that has joined the server with a shift open and a round played. Marta is signed in."""
    with new_pit(tmp_path / "first.db", clock) as pit:
        pit.staff.add("Dina", "dealer", PIN)
        deal(pit.open_shift(table_id(pit), OPENER), WIN, {1: 20_00})
        join(pit, server, "Pit A")
        yield pit


@pytest.fixture
def spare(tmp_path, server, first, clock):  # noqa: F811
    with new_station(tmp_path / "spare.db", server, "Spare", clock) as pit:
        yield pit


@pytest.fixture
def network(postgres, server_database):
    """Its `address` is the server's, by way of a relay that can fail."""
    with closing(Network(postgres.port)) as relay:
        relay.address = postgres.address(server_database, STATION, relay.port)
        yield relay
