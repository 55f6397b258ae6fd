"""What is chosen when a camera is set up."""

import re
from pathlib import Path
from typing import Annotated

import msgspec

from tablemgr import home, settings_file
from tablemgr.i18n import _
from tablemgr.readers.camera.packs import Pack
from tablemgr.records import Record

SMALLEST_SIDE = 0.15
_NAMED_DEVICES = Path("/dev/v4l/by-id")
_NUMBERED_DEVICES = 3

_Share = Annotated[float, msgspec.Meta(ge=0, le=1)]


def _within(value: float, least: float, most: float) -> float:
    return round(min(max(value, least), most), 4)


class CardSpot(Record, frozen=True):
    """The part of the picture in which cards are shown, in shares of the picture's width and height."""

    left: _Share = 0.1
    top: _Share = 0.1
    width: _Share = 0.8
    height: _Share = 0.8

    def moved(self, across: float = 0, down: float = 0) -> "CardSpot":
        """The spot moved as far as the picture allows, and no smaller than a spot may be."""
        width, height = max(self.width, SMALLEST_SIDE), max(self.height, SMALLEST_SIDE)
        left, top = _within(self.left + across, 0, 1 - width), _within(self.top + down, 0, 1 - height)
        return CardSpot(left, top, width, height)

    def stretched(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> "CardSpot":
        """The spot with each edge moved right or down by that much."""
        x = _within(self.left + left, 0, self.left + self.width - SMALLEST_SIDE)
        y = _within(self.top + top, 0, self.top + self.height - SMALLEST_SIDE)
        width = _within(self.left + self.width + right - x, SMALLEST_SIDE, 1 - x)
        return CardSpot(x, y, width, _within(self.top + self.height + bottom - y, SMALLEST_SIDE, 1 - y))


class CameraOptions(Record, frozen=True):
    device: str = "0"
    """A camera's number or its path under /dev, or else a video file."""
    pack: Pack = Pack.english
    spot: CardSpot = CardSpot()

    @property
    def is_video(self) -> bool:
        return not (self.device.isdecimal() or self.device.startswith("/dev/v"))


def _path() -> Path:
    return home.settings_folder() / "camera.json"


def load() -> CameraOptions:
    return settings_file.load(_path(), CameraOptions)


def save(options: CameraOptions) -> None:
    settings_file.save(_path(), options)


def devices(chosen: str) -> dict[str, str]:
    """The cameras to choose from, and their names. Linux's paths, unlike numbers, survive replugging."""
    found = [str(path) for path in sorted(_NAMED_DEVICES.glob("*-video-index0"))]
    return {each: _name(each) for each in (*(found or map(str, range(_NUMBERED_DEVICES))), chosen)}


def _name(device: str) -> str:
    if device.isdecimal():
        return _("Camera {number}").format(number=int(device) + 1)
    name = Path(device).name
    named = re.fullmatch(r"(?:usb-)?(.*)-video-index0", name)
    return named[1].replace("_", " ") if named else name
