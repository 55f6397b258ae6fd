import shutil
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from tablemgr.errors import Refusal
from tablemgr.store.card_pictures import PictureStore, camera_folder, find
from tablemgr.store.trial_log import Coverage, TrialLog
from tests.review.trialling import jpeg

NOW = datetime.now(UTC)


def test_a_picture_lasts_its_days_and_is_then_deleted(pit):
    pit.set_house(replace(pit.house, picture_days=7))
    store = PictureStore(pit.path)
    kept, expired = (store.keep(jpeg(), NOW - timedelta(days=days)) for days in (7, 8))
    (store.folder / "notes").mkdir()
    store.delete_expired(7, NOW)
    assert find(pit.books, kept).jpeg == jpeg()
    assert find(pit.books, expired) == (b"", "The picture has expired: pictures are kept for 7 days.")
    assert len(list(store.folder.rglob("*.jpg"))) == 1
    assert (store.folder / "notes").exists()


@pytest.mark.parametrize("days", [0, 731])
def test_the_days_are_checked(pit, days):
    with pytest.raises(Refusal, match="1 to 730 days"):
        pit.set_house(replace(pit.house, picture_days=days))


def test_a_picture_that_is_cut_short_or_was_never_there_is_said_to_be_gone(pit):
    store = PictureStore(pit.path)
    picture = store.keep(jpeg(), NOW)
    next(store.folder.rglob("*.jpg")).write_bytes(jpeg()[:100])
    for each in (picture, picture + "X", "no picture's id"):
        assert (
            find(pit.books, each, pit.station.stream).absence == "The picture is no longer on this computer."
        )


def test_pictures_leave_room_for_the_records(pit, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _path: SimpleNamespace(free=400_000_000))
    assert PictureStore(pit.path).keep(jpeg(), NOW) == ""
    assert not list(camera_folder(pit.path).rglob("*.jpg"))


def test_a_folder_that_cannot_be_written_raises_nothing(pit):
    camera_folder(pit.path).touch()
    assert PictureStore(pit.path).keep(jpeg(), NOW) == ""
    assert not TrialLog(pit.path).add("shift", Coverage(1, True))
    assert find(pit.books, "").absence == "No picture could be saved."
