"""What passes between the window and the camera's process. None of it needs OpenCV or NumPy to read."""

from typing import Literal, TypeAlias

from tablemgr.cards import Card
from tablemgr.readers.camera.options import CameraOptions
from tablemgr.records import Record

Purpose: TypeAlias = Literal["table", "set_up", "pack_check"]
Trouble: TypeAlias = Literal[
    "starting",
    "absent",
    "frozen",
    "dark",
    "slow",
    "occupied",  # a card lay on the spot when it began to look, and may have been counted already
    "crashed",
    "no_video",
    "video_ended",
]


class CameraRequest(Record, frozen=True):
    options: CameraOptions
    purpose: Purpose = "table"

    def reopens(self, before: "CameraRequest") -> bool:
        """Whether it wants another source, or the same video from its start."""
        rewinds = self.options.is_video and before.purpose != self.purpose
        return rewinds or before.options.device != self.options.device


class CameraStatus(Record, frozen=True):
    """Sent on any change, and often enough besides to show that the process is alive."""

    trouble: Trouble | None = None


class CardShown(Record, frozen=True):
    card: Card | None
    """None if it was declined."""
    jpeg: bytes
    purpose: Purpose
    seconds: float = 0.0
    """The frame's time, which in a video is counted from its start."""


class LivePicture(Record, frozen=True):
    """The whole frame, during set-up."""

    jpeg: bytes
    has_card: bool = False
    card: Card | None = None
    flaws: tuple[str, ...] = ()


CameraMessage: TypeAlias = CameraStatus | CardShown | LivePicture
