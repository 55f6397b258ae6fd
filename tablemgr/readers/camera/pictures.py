"""Pictures: reading their files, and making them smaller."""

from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from tablemgr import saved_text
from tablemgr.errors import Unreadable
from tablemgr.i18n import _

Picture = NDArray[Any]  # rows of blue, green and red bytes, as OpenCV has them
Floats = NDArray[Any]

GRID = 32, 32  # the cells into which a picture of any shape is divided, to say roughly where things are


def read_picture(path: Path) -> Picture:
    """The picture in a file, in colour and turned as its EXIF says."""
    data = saved_text.read_bytes(path)
    try:
        picture = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR)
    except cv2.error:  # it is empty, or claims an impossible size
        picture = None
    if picture is None:
        message = _("{path} is not a whole picture in JPEG, PNG, WebP, BMP or TIFF format.")
        raise Unreadable(message.format(path=path))
    return picture


def with_longer_side(picture: Picture, side: float) -> Picture:
    factor = side / max(picture.shape[:2])
    size = max(1, round(picture.shape[1] * factor)), max(1, round(picture.shape[0] * factor))
    # Averaging is slow but for exact halves, and plain interpolation is as good for the rest.
    while picture.shape[1] >= 2 * size[0] and picture.shape[0] >= 2 * size[1]:
        picture = cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return cv2.resize(picture, size)
