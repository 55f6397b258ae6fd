"""What light and a cheap camera do to a scene."""

import cv2
import numpy as np

from tablemgr.readers.camera.pictures import Picture

from .artwork import pixel, polygon
from .chance import Chance


def smeared(picture: Picture, motion: complex) -> Picture:
    """The picture of something that moved this far while the shutter was open."""
    if abs(motion) < 1.5:
        return picture
    reach = int(abs(motion) / 2) + 1
    kernel, middle = np.zeros((2 * reach + 1,) * 2, np.float32), complex(reach, reach)
    cv2.line(kernel, pixel(middle - motion / 2), pixel(middle + motion / 2), (1,))
    return cv2.filter2D(picture, -1, kernel / kernel.sum())


def lit(picture: Picture, chance: Chance) -> Picture:
    """The scene under uneven, tinted light, perhaps with a shadow's edge or a haze of glare."""
    side = picture.shape[0]
    level = chance.uniform(0.7, 1.35) if chance.happens(0.8) else chance.size(0.2, 0.8)
    tint = np.exp(chance.arrays.normal(0, chance.choice((0.03, 0.07, 0.15)), 3))
    gains = (level * tint * chance.arrays.uniform(0.85, 1.15, (3, 3, 1)) * 128).clip(0, 255)
    light = cv2.resize(gains.astype(np.uint8), (side, side))
    if chance.happens(0.2):
        corners = [chance.point(side * 3, side * 3) - complex(side, side) for _ in range(3)]
        polygon(light, corners, tuple(gains[1, 1] * chance.uniform(0.35, 0.8)))
        light = cv2.blur(light, (chance.randint(2, 14),) * 2)
    picture = cv2.multiply(picture, light, scale=1 / 128)
    if chance.happens(0.3):
        curve = (np.arange(256) / 255) ** chance.size(0.6, 1.7) * 255
        picture = cv2.LUT(picture, curve.astype(np.uint8))
    if chance.happens(0.35):
        haze = chance.arrays.uniform(0, chance.uniform(0.1, 0.55), (3, 3, 1)).repeat(3, axis=2) * 255
        cover = cv2.resize(haze.astype(np.uint8), (side, side))
        picture = cv2.add(picture, cv2.multiply(255 - picture, cover, scale=min(1, level) / 255))
    return picture


def recorded(picture: Picture, chance: Chance, softest: float) -> Picture:
    """The scene as a camera gives it. `softest` is the widest blur, as a Gaussian's sigma."""
    if chance.happens(0.65):
        picture = cv2.GaussianBlur(picture, (0, 0), chance.uniform(0.3, max(0.5, softest)))
    if chance.happens(0.25):  # the eye forgives coarse colour, so cameras keep little of it
        planes = cv2.cvtColor(picture, cv2.COLOR_BGR2YCrCb)
        planes[..., 1:] = cv2.GaussianBlur(planes, (0, 0), max(0.8, 1.5 * softest))[..., 1:]
        picture = cv2.cvtColor(planes, cv2.COLOR_YCrCb2BGR)
    if chance.happens(0.3):
        amount = chance.uniform(0.3, 1.4)
        picture = cv2.addWeighted(picture, 1 + amount, cv2.GaussianBlur(picture, (5, 5), 0), -amount, 0)
    if chance.happens(0.4):
        grey = cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
        saturation = 0 if chance.happens(0.2) else chance.uniform(0.45, 1.35)
        picture = cv2.addWeighted(picture, saturation, grey, 1 - saturation, 0)
    if chance.happens(0.6):
        picture = noisy(picture, chance, chance.size(1, 2 + picture.max() / 30))
    if chance.happens(0.6):
        _, jpeg = cv2.imencode(".jpg", picture, (cv2.IMWRITE_JPEG_QUALITY, chance.randint(35, 95)))
        picture = np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
    return picture


def noisy(picture: Picture, chance: Chance, sigma: float) -> Picture:
    noise = np.frombuffer(chance.arrays.bytes(picture.size), np.uint8).reshape(picture.shape)
    return cv2.addWeighted(picture, 1, noise, sigma / 74, -127.5 * sigma / 74)
