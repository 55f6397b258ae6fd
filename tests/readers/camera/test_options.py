import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablemgr import home
from tablemgr.readers.camera import options
from tablemgr.readers.camera.options import SMALLEST_SIDE, CameraOptions, CardSpot
from tablemgr.readers.camera.packs import Pack
from tablemgr.settings_file import UnreadableSettings

shifts = st.floats(-2, 2)


@given(st.lists(st.tuples(shifts, shifts) | st.tuples(shifts, shifts, shifts, shifts), max_size=8))
def test_no_drag_takes_the_spot_out_of_the_picture_or_makes_it_vanish(drags):
    spot = CardSpot()
    for drag in drags:
        spot = spot.moved(*drag) if len(drag) == 2 else spot.stretched(*drag)
        for start, length in ((spot.left, spot.width), (spot.top, spot.height)):
            assert start >= 0 and SMALLEST_SIDE <= length <= 1.00001 - start


def test_an_edge_moves_alone():
    assert CardSpot(0.2, 0.2, 0.5, 0.5).stretched(left=0.1, bottom=0.2) == CardSpot(0.3, 0.2, 0.4, 0.7)


def test_the_choices_are_kept_and_a_wrong_one_is_named():
    options.save(chosen := CameraOptions("1", Pack.german, CardSpot(0, 0, 0.5, 0.5)))
    assert options.load() == chosen
    (home.settings_folder() / "camera.json").write_text('{"pack": "tarot"}')
    with pytest.raises(UnreadableSettings, match="“pack” has a value"):
        options.load()


def test_cameras_are_listed_by_name_where_the_system_has_names(tmp_path, monkeypatch):
    monkeypatch.setattr(options, "_NAMED_DEVICES", tmp_path)
    assert list(options.devices("/films/a_b.avi").values()) == ["Camera 1", "Camera 2", "Camera 3", "a_b.avi"]
    for index in (0, 1):
        (tmp_path / f"usb-Acme_Webcam_C1-video-index{index}").touch()
    assert list(options.devices("0").values()) == ["Acme Webcam C1", "Camera 1"]
