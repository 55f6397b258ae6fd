"""The camera's own process: it watches the spot, and tells the window what it sees and what is wrong."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from queue import Empty
from time import monotonic

import cv2

from tablemgr.cards import Card
from tablemgr.readers.camera.options import CardSpot
from tablemgr.readers.camera.packs import Pack
from tablemgr.readers.camera.pictures import Picture, with_longer_side
from tablemgr.readers.camera.protocol import (
    CameraMessage,
    CameraRequest,
    CameraStatus,
    CardShown,
    LivePicture,
    Trouble,
)
from tablemgr.readers.camera.quality import measure_quality
from tablemgr.readers.camera.recognition import Recogniser
from tablemgr.readers.camera.sources import CameraFrame, NoPicture, frames_of, is_black
from tablemgr.readers.camera.watcher import Seen, Unread, Watcher
from tablemgr.worker import Inbox, Send

_BETWEEN_STATUSES, _BETWEEN_TRIES = 0.5, 1.0  # seconds
_BETWEEN_LIVE_PICTURES, _LIVE_PICTURE_SIDE = 0.09, 640
_DARK_SECONDS = 2.0
_FEWEST_FRAMES, _IN_SECONDS, _LONGEST_GAP = 18, 3.0, 0.6
_SLOW_FOR = 10.0  # seconds, so that the warning can be read and does not flicker
_JPEG_QUALITY = 70


def _jpeg(picture: Picture) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY])[1].tobytes()


def _cut_out(picture: Picture, spot: CardSpot) -> Picture:
    (height, width), spot = picture.shape[:2], spot.moved()
    left, top = int(spot.left * width), int(spot.top * height)
    return picture[top : top + round(spot.height * height), left : left + round(spot.width * width)]


@cache
def _recogniser(pack: Pack) -> Recogniser:
    return Recogniser(pack)


class SpotWatch:
    """Turns an unbroken run of frames into messages, for one request."""

    def __init__(self, request: CameraRequest, tell: Callable[[CameraMessage], object]) -> None:
        self._request, self._tell = request, tell
        self._watcher = Watcher(_recogniser(request.options.pack))
        self._was_empty = False
        self._lay_there: set[Card] = set()  # before the spot first seemed empty, perhaps under a hand
        self._dark_since: float | None = None
        self._times: deque[float] = deque(maxlen=_FEWEST_FRAMES)
        self._pictured_at = self._slow_at = float("-inf")
        self._seconds = 0.0

    def see(self, frame: CameraFrame) -> Trouble | None:
        spot, self._seconds = _cut_out(frame.picture, self._request.options.spot), frame.seconds
        trouble = self._darkness(frame) or self._read(spot, frame.seconds)
        if self._request.purpose != "table" and frame.seconds - self._pictured_at >= _BETWEEN_LIVE_PICTURES:
            self._pictured_at = frame.seconds
            self._tell(self._live_picture(frame.picture, spot))
        return trouble

    def finish(self) -> None:
        """Declines any card that was still being read. The spot must then be seen empty again."""
        self._pass_on(self._watcher.finish())
        self._watcher, self._was_empty = Watcher(_recogniser(self._request.options.pack)), False
        self._times.clear()

    def _darkness(self, frame: CameraFrame) -> Trouble | None:
        """A sleeve may cover the lens for a moment, and a camera's first frames are often black."""
        if not is_black(frame.picture):
            self._dark_since = None
            return None
        if self._dark_since is None:
            self._dark_since = frame.seconds
        if frame.seconds - self._dark_since < _DARK_SECONDS:
            return None if self._times else "starting"
        self.finish()
        return "dark"

    def _read(self, spot: Picture, seconds: float) -> Trouble | None:
        self._pass_on(self._watcher.see(spot, seconds))
        if not self._was_empty and self._watcher.view:
            self._lay_there |= self._watcher.view.cards
        if not self._was_empty and self._watcher.is_armed:
            if self._times:  # it took the card's blurred leaving for the empty spot, so it starts afresh
                self._watcher = Watcher(_recogniser(self._request.options.pack))
                self._watcher.see(spot, seconds)
            self._was_empty = True
        times = self._times
        times.append(seconds)
        # Only with the list full, as the networks take longer over their first frames.
        if len(times) == _FEWEST_FRAMES and (
            seconds - times[0] > _IN_SECONDS or seconds - times[-2] > _LONGEST_GAP
        ):
            self._slow_at = seconds
        if not self._was_empty:
            return "occupied"
        return "slow" if seconds - self._slow_at < _SLOW_FOR else None

    def _pass_on(self, found: Seen | Unread | None) -> None:
        if found and self._was_empty:
            card = found.card if isinstance(found, Seen) and found.card not in self._lay_there else None
            self._lay_there.clear()
            self._tell(CardShown(card, _jpeg(found.picture), self._request.purpose, self._seconds))

    def _live_picture(self, picture: Picture, spot: Picture) -> LivePicture:
        jpeg = _jpeg(with_longer_side(picture, _LIVE_PICTURE_SIDE))
        if (view := self._watcher.view) is None:
            return LivePicture(jpeg)
        return LivePicture(
            jpeg, not self._watcher.is_armed, view.card, (*measure_quality(spot, view).flaws(),)
        )


class CameraProcess:
    def __init__(self, inbox: Inbox, send: Send, request: CameraRequest, played: float = 0) -> None:
        self._inbox, self._send, self._request, self._played = inbox, send, request, played
        self._status: tuple[Trouble | None, float] = "starting", 0.0

    def run(self) -> None:
        """Runs until the process is ended."""
        cv2.setNumThreads(1)
        cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)  # or each try fills the terminal
        while True:
            try:
                self._watch(frames_of(self._request.options, self._played))
            except NoPicture as lost:
                self._wait(lost.trouble)

    def _watch(self, frames: Iterator[CameraFrame]) -> None:
        """Returns when another source is wanted, or a video from its start."""
        watch = SpotWatch(self._request, self._tell)
        try:
            for frame in frames:
                self._report(watch.see(frame))
                before = self._request
                if self._take_request():
                    if self._request.reopens(before):
                        return
                    watch.finish()
                    watch = SpotWatch(self._request, self._tell)
        finally:
            watch.finish()

    def _wait(self, trouble: Trouble) -> None:
        """Waits until the next try. Only set-up plays a video again: a table would get its cards twice."""
        if trouble == "video_ended" and self._request.purpose == "set_up":
            return
        self._report(trouble)
        while not self._take_request(_BETWEEN_TRIES) and trouble == "video_ended":
            self._report(trouble)

    def _take_request(self, seconds: float = 0) -> bool:
        before = self._request
        with suppress(Empty):
            while True:
                match self._inbox.get(timeout=seconds):
                    case (CameraRequest() as request,):
                        if request.reopens(self._request):
                            self._played = 0
                        self._request, seconds = request, 0
        return self._request is not before

    def _report(self, trouble: Trouble | None) -> None:
        if trouble != self._status[0] or monotonic() - self._status[1] >= _BETWEEN_STATUSES:
            self._status = trouble, monotonic()
            self._tell(CameraStatus(trouble))

    def _tell(self, message: CameraMessage) -> None:
        self._send((message,))
