"""The shapes that cards are composed from, and the few ways of putting ink down."""

import string
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from tablemgr.readers.camera.pictures import Picture

from .chance import Colour

Shapes = dict[str, Picture]  # by name, the ink's cover from 0 to 255, with no margin


class Artwork(NamedTuple):
    letterings: list[Shapes]
    pips: list[Shapes]
    courts: list[Picture]


def trimmed(shape: Picture) -> Picture:
    x, y, width, height = cv2.boundingRect((shape > 40).astype(np.uint8))
    return np.ascontiguousarray(shape[y : y + height, x : x + width])


def text_shapes(font: ImageFont.FreeTypeFont, texts: Mapping[str, str]) -> Shapes:
    shapes = {}
    for name, text in texts.items():
        image = Image.new("L", (200, 200))
        ImageDraw.Draw(image).text((100, 100), text, 255, font, anchor="mm")
        shapes[name] = trimmed(np.asarray(image))
    return shapes


def lettering(font: ImageFont.FreeTypeFont) -> Shapes:
    return text_shapes(font, {sign: sign for sign in string.ascii_letters + string.digits})


def resized(picture: Picture, width: float, height: float) -> Picture:
    size = max(1, round(width)), max(1, round(height))
    while picture.shape[0] > 1.8 * size[1] and picture.shape[1] > 1.4 * size[0]:
        picture = cv2.resize(picture, (max(1, picture.shape[1] // 2), picture.shape[0] // 2))
    return cv2.resize(picture, size)


def blend(under: Picture, over: Picture, cover: Picture) -> Picture:
    weight = cover.astype(np.float32) * np.float32(1 / 255)
    return cv2.blendLinear(over, under, weight, 1 - weight)


def filled(height: int, width: int, colour: Colour) -> Picture:
    return cv2.rectangle(np.empty((height, width, 3), np.uint8), (0, 0), (width, height), colour, -1)


def stamp(picture: Picture, shape: Picture, centre: complex, colour: Colour) -> None:
    """Prints the part of the shape that falls on the picture."""
    left, top = round(centre.real - shape.shape[1] / 2), round(centre.imag - shape.shape[0] / 2)
    shape = shape[max(0, -top) :, max(0, -left) :]
    area = picture[max(0, top) :, max(0, left) :][: shape.shape[0], : shape.shape[1]]
    if area.size:
        height, width = area.shape[:2]
        area[:] = blend(area, filled(height, width, colour), shape[:height, :width])


def pixel(point: complex) -> tuple[int, int]:
    return round(point.real), round(point.imag)


def polygon(picture: Picture, corners: Iterable[complex], colour: Colour) -> None:
    cv2.fillPoly(picture, [np.array([pixel(corner) for corner in corners], np.int32)], colour, cv2.LINE_AA)
