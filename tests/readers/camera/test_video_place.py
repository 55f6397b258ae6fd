import os

from tablemgr.readers.camera.video_place import VideoPlace


def test_a_new_recording_under_the_same_name_plays_from_its_start(tmp_path):
    (video := tmp_path / "deal.avi").touch()
    place = VideoPlace(tmp_path / "records.db")
    place.save(str(video), 4.5)
    assert place.load(str(video)) == 4.5
    os.utime(video, (1, 1))
    assert place.load(str(video)) == 0
