"""The camera's process, on a made-up device and a made-up clock."""

from queue import SimpleQueue

import cv2
import numpy as np
import pytest

from tablemgr.readers.camera import process, sources
from tablemgr.readers.camera.options import CameraOptions, CardSpot
from tablemgr.readers.camera.protocol import CameraRequest, CameraStatus, CardShown, LivePicture
from tests.readers.camera.drawing import FRAMES_A_SECOND, Dealer, felt, lay, still

WHOLE = CameraRequest(CameraOptions(spot=CardSpot(0, 0, 1, 1)))
UNPLUGGED = None


class Over(Exception):
    pass


@pytest.fixture
def watch(monkeypatch):
    """Gives the troubles, with "ok" for none, and the cards, with "!" for a declined one."""

    def run(*frames, request=WHOLE, rate=FRAMES_A_SECOND):
        coming, sent, now = list(frames), [], [1.0]

        class Device:
            def __init__(self, number):
                assert number == 0

            def grab(self):
                if not coming:
                    raise Over
                now[0] += 1 / rate
                self.frame = coming.pop(0)
                return self.frame is not UNPLUGGED

            def retrieve(self):
                return True, self.frame

            set = release = lambda *_anything: None

        monkeypatch.setattr(cv2, "VideoCapture", Device)
        monkeypatch.setattr(sources, "monotonic", lambda: now[0])
        monkeypatch.setattr(process, "monotonic", lambda: 0)
        monkeypatch.setattr(process, "_BETWEEN_TRIES", 0)
        with pytest.raises(Over):
            process.CameraProcess(SimpleQueue(), sent.extend, request).run()
        run.pictures = [each for each in sent if isinstance(each, LivePicture)]
        return [
            each.trouble or "ok" if isinstance(each, CameraStatus) else each.card or "!"
            for each in sent
            if isinstance(each, CameraStatus | CardShown)
        ]

    return run


def noisy(picture, count):
    return [cv2.add(picture, np.full_like(picture, index % 2)) for index in range(count)]


def test_a_card_that_lies_there_while_it_is_replugged_is_not_read_twice(watch):
    dealer, lying = Dealer(), noisy(still("Kh", (320, 240)), 6)
    frames = [*dealer.pause(), *lying, UNPLUGGED, UNPLUGGED, *lying, *dealer.pause(), *dealer.plain("9d", 6)]
    assert watch(*frames) == ["ok", "Kh", "absent", "occupied", "ok", "9d"]


def test_cards_are_read_after_one_that_lay_there_at_the_start_is_slid_away(watch):
    dealer = Dealer()
    empty = [*dealer.pause()]
    frames = [frame for card in ("Kh", "7c", "9d", "10h") for frame in dealer.plain(card, 6)]
    assert watch(*frames[1:]) == ["occupied", "ok", *watch(*empty, *frames)[2:]]


def test_a_card_that_lay_there_at_the_start_is_not_taken_when_a_hand_uncovers_it(watch):
    _sliding_in, *frames = Dealer().covered("Kh")
    assert watch(*frames) == ["occupied", "ok", "!"]


def test_a_card_half_read_when_the_camera_goes_is_declined(watch):
    assert watch(*Dealer().pause(), *noisy(still("Kh", (320, 240)), 2), UNPLUGGED) == ["ok", "!", "absent"]


def test_a_frozen_picture_stays_frozen_until_it_changes(watch):
    dealer = Dealer()
    frames = [*dealer.pause(), *[felt()] * 8 * FRAMES_A_SECOND, *dealer.pause(), *dealer.plain("9d", 6)]
    assert watch(*frames) == ["ok", "frozen", "ok", "9d"]


def test_darkness_is_told_once_it_lasts_and_is_not_taken_for_freezing(watch):
    dealer, black = Dealer(), [np.zeros((60, 80, 3), np.uint8)]
    frames = [
        *black * 5,
        *dealer.pause(),
        *black * 6 * FRAMES_A_SECOND,
        *dealer.pause(),
        *dealer.plain("9d", 6),
    ]
    assert watch(*frames) == ["ok", "dark", "ok", "9d"]


def test_too_few_frames_are_told(watch):
    assert watch(*noisy(felt((80, 60)), 22), rate=4) == ["ok", "slow"]


def test_a_stall_in_which_a_card_could_pass_is_told(watch):
    frames = noisy(felt((80, 60)), 20)
    assert watch(*frames, *frames[-1:] * 3, *frames[:2]) == ["ok"]
    assert watch(*frames, *frames[-1:] * 12, *frames[:2]) == ["ok", "slow"]


def test_only_the_spot_is_watched_and_set_up_sees_the_whole(watch):
    table = felt((640, 240))
    shown = lay(lay(table, "9d", 160 + 120j, 170), "As", 480 + 120j, 170)
    request = CameraRequest(CameraOptions(spot=CardSpot(0.5, 0, 0.5, 1)), "set_up")
    assert watch(*noisy(table, 3), *noisy(shown, 5), request=request) == ["ok", "As"]
    last = watch.pictures[-1]
    assert (last.card, last.flaws) == ("As", ())
    assert cv2.imdecode(np.frombuffer(last.jpeg, np.uint8), cv2.IMREAD_COLOR).shape[:2] == (240, 640)


@pytest.mark.parametrize("content", [None, b"", b"not a video"])
def test_a_file_that_is_no_video_is_named(tmp_path, content):
    if content is not None:
        (tmp_path / "clip.avi").write_bytes(content)
    with pytest.raises(sources.NoPicture, match="no_video"):
        next(sources.frames_of(CameraOptions(str(tmp_path / "clip.avi"))))
