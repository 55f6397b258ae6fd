"""Measures of light and blur, from which set-up gives its advice."""

from typing import Literal, NamedTuple, TypeAlias

import cv2
import numpy as np

from tablemgr.readers.camera.networks import INDEX_IN_CROP, upright_crop
from tablemgr.readers.camera.pictures import Picture
from tablemgr.readers.camera.recognition import View

Flaw: TypeAlias = Literal["dark", "glare", "small", "blurred"]

_DARKEST_PAPER, _FAINTEST_INK, _FEWEST_PIXELS, _MOST_BLUR = 70, 0.35, 22, 0.11


class PictureQuality(NamedTuple):
    """All but the light are measured on the card's clearest index, and are None without one."""

    light: float
    """The card's paper or else the brightest part, from 0 to 255."""
    contrast: float | None = None
    """The share of the paper's light that the ink takes away. Glare lowers it."""
    index_pixels: float | None = None
    blur: float | None = None
    """The width of an edge, as a share of the index's height."""

    def flaws(self) -> list[Flaw]:
        is_small = self.index_pixels is not None and self.index_pixels < _FEWEST_PIXELS
        found: dict[Flaw, bool] = {
            "dark": self.light < (_DARKEST_PAPER if self.contrast is not None else _DARKEST_PAPER / 3),
            "glare": self.contrast is not None and self.contrast < _FAINTEST_INK,
            "small": is_small,
            "blurred": self.blur is not None and self.blur > _MOST_BLUR and not is_small,
        }
        return [flaw for flaw, is_there in found.items() if is_there]


def measure_quality(picture: Picture, view: View) -> PictureQuality:
    """`view` is what the recogniser saw in this picture."""
    if not view.indices:
        return PictureQuality(float(np.percentile(picture[::4, ::4].max(axis=2), 98)))
    pose = view.indices[0].pose
    # Red ink is as dark as black in the green channel.
    green = upright_crop(picture, pose)[6:-6, 12:-12, 1].astype(np.float32)
    ink, paper = np.percentile(green, (2, 90)).tolist()
    # Movement blurs one way only, so the softer direction counts.
    steepest = min(
        float(np.percentile(np.abs(cv2.Sobel(green, -1, across, 1 - across, ksize=1)), 98)) / 2
        for across in (0, 1)
    )
    blur = (paper - ink) / max(steepest, 1) / INDEX_IN_CROP
    return PictureQuality(paper, 1 - ink / max(paper, 1), abs(pose.up), blur)
