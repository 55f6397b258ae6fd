"""Stations of one house, and checks that they and their server agree."""

import time

from tablemgr.journal import chain, schema
from tablemgr.pit.gateway import Pit
from tablemgr.server.exchange import Exchange, sync
from tablemgr.server.joining import join
from tablemgr.store.books import Books
from tests.pit.helpers import PIN, chips_for


def sign_in(pit, name="Marta"):
    return pit.access.sign_in(next(each.id for each in pit.books.staff() if each.name == name), PIN)


def new_station(path, server, name="", clock=None):
    """An empty station that has joined, with Marta signed in."""
    pit = Pit.open(path, clock)
    join(pit, server, name)
    sign_in(pit)
    return pit


def give(pit, table_id, server):
    """Moves a table to the station, and gives its open shift, if it has one."""
    sync(pit, server)
    pit.station.move(table_id)
    sync(pit, server)
    return pit.shift_at(table_id)


def fetch(pit, server, shift_id):
    exchange = Exchange(pit.path, server)
    exchange.fetch(shift_id, pit.station.receive)
    exchange.close()


def close(shift):
    shift.float.count_closer(chips_for(shift.float.expected()))
    return shift.close()


def until(condition, each=lambda: None, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        each()
        time.sleep(0.02)


def written(books):
    """Without arrivals, which are each store's own, and without a station's copies."""
    own = chain.STORED.where(~schema.lists_entry(schema.copies))
    return [entry[1:] for entry in chain.everything(books.database, among=own)]


def assert_whole(server, *pits):
    """The server has each station's entries once and in order, nothing else, and every store verifies."""
    from tablemgr.review.verification import verify

    with Books.open(server) as books:
        arrived = written(books)
        assert sorted(arrived) == sorted({entry for pit in pits for entry in written(pit.books)})
        for each in (books, *(pit.books for pit in pits)):
            assert verify(each).finding is None
