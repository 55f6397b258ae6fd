"""Frames from a camera, or from a video file that stands in for one."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from math import ceil
from pathlib import Path
from time import monotonic, sleep
from typing import NamedTuple

import cv2

from tablemgr.readers.camera.options import CameraOptions
from tablemgr.readers.camera.pictures import Picture
from tablemgr.readers.camera.protocol import Trouble

_SIZE = 1280, 720
_USUAL_RATE = 30  # frames a second
_MOST_RATE = 20
"""Frames that come faster are passed over: reading them would only take the keys' processor time."""
_FROZEN_SECONDS = 3
_BLACK = 24


class CameraFrame(NamedTuple):
    picture: Picture
    seconds: float


class NoPicture(Exception):
    def __init__(self, trouble: Trouble) -> None:
        self.trouble = trouble


def is_black(picture: Picture) -> bool:
    return bool((picture[::16, ::16] > _BLACK).mean() < 0.01)


def frames_of(options: CameraOptions, played: float = 0) -> Iterator[CameraFrame]:
    """The frames as they come, a video's from `played` seconds on. It ends only by raising `NoPicture`."""
    return _video_frames(Path(options.device), played) if options.is_video else _camera_frames(options.device)


@contextmanager
def _released(capture: cv2.VideoCapture) -> Iterator[cv2.VideoCapture]:
    try:
        yield capture
    finally:
        capture.release()


def _camera_frames(device: str) -> Iterator[CameraFrame]:
    opened = cv2.VideoCapture(int(device)) if device.isdecimal() else cv2.VideoCapture(device, cv2.CAP_V4L2)
    with _released(opened) as capture:
        # Uncompressed, a USB 2 camera gives only ten frames a second at this size.
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, _SIZE[0])
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, _SIZE[1])
        capture.set(cv2.CAP_PROP_FPS, _USUAL_RATE)
        taken_at, changed_at, before = 0.0, 0.0, None
        while capture.grab():
            if (now := monotonic()) - taken_at < 1 / _MOST_RATE:
                continue
            taken_at = now
            is_whole, picture = capture.retrieve()
            sample = picture[::7, ::7].tobytes() if is_whole else before
            changed_at = changed_at or now
            # A working sensor has noise, unless it sees only black.
            if is_whole and (before not in (None, sample) or is_black(picture)):
                changed_at = now
                yield CameraFrame(picture, now)
            elif now - changed_at > _FROZEN_SECONDS:
                raise NoPicture("frozen")
            before = sample
    raise NoPicture("absent")


def _video_frames(path: Path, played: float) -> Iterator[CameraFrame]:
    """At the video's own pace, or slower on a busy computer, so that it always gives the same cards."""
    if not path.is_file():  # OpenCV would take it for an address
        raise NoPicture("no_video")
    one_thread = [cv2.CAP_PROP_N_THREADS, 1]
    with _released(cv2.VideoCapture(str(path.absolute()), cv2.CAP_FFMPEG, one_thread)) as capture:
        rate = capture.get(cv2.CAP_PROP_FPS)
        rate = rate if rate >= 1 else _USUAL_RATE
        every, due = ceil(rate / _MOST_RATE), monotonic()
        if first := round(played * rate):
            capture.set(cv2.CAP_PROP_POS_FRAMES, first)
        for number in count(first):
            is_whole, picture = capture.read()
            if not is_whole:
                raise NoPicture("video_ended" if number else "no_video")
            if number % every == 0:
                sleep(max(due - monotonic(), 0))
                due = max(due + every / rate, monotonic())
                yield CameraFrame(picture, number / rate)
