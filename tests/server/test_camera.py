from datetime import UTC, datetime

from tablemgr.server.exchange import sync
from tablemgr.store.books import Books
from tablemgr.store.card_pictures import PictureStore, find
from tests.pit.helpers import table_id
from tests.review.trialling import jpeg
from tests.server.helpers import assert_whole, give


def test_a_camera_is_live_only_at_its_own_station_and_goes_back_without_the_server(first, spare, server):
    table = table_id(first)
    first.camera.make_live(table, 3000, 0)
    sync(first, server)
    give(spare, table, server)
    sync(first, server)
    assert (first.camera.is_live(table), spare.camera.is_live(table)) == (True, False)
    first.station.set_online(False)
    first.camera.put_on_trial(table)
    assert not first.camera.is_live(table)
    for pit in (first, spare):
        sync(pit, server)
    assert [row.event.live for row in spare.books.exceptions() if row.kind == "camera"] == [True, False]
    assert_whole(server, first, spare)


def test_others_are_told_which_station_has_a_picture(first, spare, server):
    picture, stream = PictureStore(first.path).keep(jpeg(), datetime.now(UTC)), first.station.stream
    assert find(first.books, picture, stream).jpeg
    with Books.open(server) as books:
        for each in (books, spare.books):
            assert find(each, picture, stream).absence == "The picture is not here: it is kept at Pit A."
