"""The window's end of the camera's process, which it starts again if that crashes or hangs."""

import logging
import os
import traceback
from collections.abc import Callable, Iterator
from time import monotonic

from tablemgr.readers.camera.protocol import CameraMessage, CameraRequest, CameraStatus, CardShown, Trouble
from tablemgr.worker import ENDED, Inbox, Send, Worker, lower_priority

_log = logging.getLogger(__name__)
_TO_START, _TO_ANSWER = 60, 5  # seconds
_FIRST_PAUSE, _LONGEST_PAUSE = 1, 30


def _run_camera(inbox: Inbox, send: Send, request: CameraRequest, played: float) -> None:
    lower_priority()
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    os.environ["OPENCV_FFMPEG_LOGLEVEL"] = "-8"  # quiet
    try:
        from tablemgr.readers.camera.process import CameraProcess  # only this process may load OpenCV

        CameraProcess(inbox, send, request, played).run()
    except Exception:
        send(("crashed", traceback.format_exc()))


class CameraLink:
    def __init__(
        self, request: CameraRequest, clock: Callable[[], float] = monotonic, played: float = 0
    ) -> None:
        self.request, self._clock = request, clock
        self.played = played
        """Seconds into a video at which its last card came. A new process carries on from there."""
        self.trouble: Trouble | None = "starting"
        self._pause = _FIRST_PAUSE
        self._worker: Worker | None = None
        self._due = clock()
        """When the process must next have been heard from or, if there is none, be started."""

    def ask(self, request: CameraRequest) -> None:
        if request != self.request:
            if request.reopens(self.request):
                self.played = 0
            self.request = request
            if self._worker:
                self._worker.send(request)
                self._due = max(self._due, self._clock() + _TO_ANSWER)

    def poll(self) -> Iterator[CameraMessage]:
        """What has come since the last call, with a status only when it changes. It never waits."""
        for message in self._received():
            request = self.request
            if (
                isinstance(message, CardShown)
                and request.options.is_video
                and message.purpose == request.purpose
            ):
                self.played = message.seconds
            if not isinstance(message, CameraStatus):
                yield message
            elif message.trouble != self.trouble:
                self.trouble = message.trouble
                yield message

    def _received(self) -> Iterator[CameraMessage]:
        now = self._clock()
        if self._worker is None:
            if now >= self._due:
                self._worker, self._due = Worker(_run_camera, self.request, self.played), now + _TO_START
            return
        for message in self._worker.messages():
            if message == ENDED or message[0] == "crashed":
                _log.error("The camera's process %s", "\n".join(message))
                yield self._give_up("crashed")
                return
            # A device may take many seconds to open.
            is_open = message[0] not in (CameraStatus("starting"), CameraStatus("absent"))
            self._due = now + (_TO_ANSWER if is_open else _TO_START)
            if message[0] == CameraStatus():
                self._pause = _FIRST_PAUSE
            yield message[0]
        if now > self._due:
            _log.warning("The camera's process no longer answers")
            yield self._give_up("frozen")

    def _give_up(self, trouble: Trouble) -> CameraStatus:
        self.close()
        self._due, self._pause = self._clock() + self._pause, min(2 * self._pause, _LONGEST_PAUSE)
        return CameraStatus(trouble)

    def close(self) -> None:
        if self._worker:
            self._worker.close()
        self._worker, self._due = None, float("inf")
