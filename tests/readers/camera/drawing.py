"""Pictures and videos of cards. They share no code and no typeface with the training's scenes."""

import cmath
import math
import random
from functools import cache, lru_cache
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

import tablemgr_resources
from tablemgr.cards import SUIT_SIGNS, is_red, rank, suit, value
from tablemgr.readers.camera.packs import LETTERS, Pack

FRAMES_A_SECOND = 15
BACK = "back"
_WIDTH, _LENGTH = 200, 280
_FELT = (62, 108, 28)
_SKINS = ((160, 185, 230), (110, 145, 200), (60, 85, 130))
_PIP_PLACES = [(x, y) for y in (60, 220, 113, 167) for x in (70, 130)] + [(100, 86), (100, 194)]


@cache
def _font(size):
    return ImageFont.truetype(tablemgr_resources.path("fonts", "DejaVuSans.ttf"), size)


@cache
def face(card, pack=Pack.english):
    """A card's face, or `BACK`, with its outline as a fourth channel."""
    image = Image.new("RGBA", (_WIDTH, _LENGTH))
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((0, 0, _WIDTH - 1, _LENGTH - 1), 12, "#f4f2ec")
    if card == BACK:
        pen.rectangle((12, 12, _WIDTH - 13, _LENGTH - 13), "#23408e")
        for x in range(20, _WIDTH - 24, 14):
            for y in range(20, _LENGTH - 24, 14):
                pen.ellipse((x, y, x + 7, y + 7), outline="#f4f2ec")
        return cv2.cvtColor(np.asarray(image), cv2.COLOR_RGBA2BGRA)
    ink, sign = "#c81e28" if is_red(card) else "#18181c", SUIT_SIGNS[suit(card)]
    letter = {meaning: letter for letter, meaning in LETTERS[pack].items()}[rank(card)]
    if rank(card) in "JQK":
        pen.rectangle((46, 36, 154, 244), "#e6be3c", "#23408e", 2)
        for y in range(50, 220, 34):
            pen.polygon(((52, y), (148, y + 10), (100, y + 34)), ink, "#23408e", 3)
    else:
        for place in _PIP_PLACES[: value(card) // 2 * 2] + [(100, 140)] * (value(card) % 2):
            pen.text(place, sign, ink, _font(48), anchor="mm")
    for _corner in range(2):
        pen = ImageDraw.Draw(image)
        for x, digit in zip((15, 31) if letter == "10" else (23,), letter, strict=True):
            font = _font(32 if letter in ("10", "J", "Q") else 36)
            pen.text((x, 41), digit, ink, font, anchor="mb", stroke_width=0.5)
        pen.text((23, 70), sign, ink, _font(34), anchor="ms")
        image = image.rotate(180)
    return cv2.cvtColor(np.asarray(image), cv2.COLOR_RGBA2BGRA)


def felt(size=(320, 240)):
    """Green felt with a marked spot."""
    width, height = size
    picture = np.full((height, width, 3), _FELT, np.uint8)
    cv2.rectangle(
        picture, (width // 10, height // 20), (width * 9 // 10, height * 19 // 20), (70, 190, 215), 2
    )
    return picture


def _cover(picture, over, outline):
    weight = outline.astype(np.float32) / 255
    return cv2.blendLinear(over, picture, weight, 1 - weight)


@lru_cache(4)
def _sized(card, pack, length):
    factor = length / _LENGTH
    return cv2.resize(face(card, pack), None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA)


def lay(picture, card, centre, length, degrees=0, pack=Pack.english):
    """The picture with a card on it. Points are x + yj, in pixels."""
    side = _sized(card, pack, length)
    middle = complex(side.shape[1], side.shape[0]) / 2
    matrix = cv2.getRotationMatrix2D((middle.real, middle.imag), degrees, 1)
    matrix[:, 2] += (centre - middle).real, (centre - middle).imag
    laid = cv2.warpAffine(side, matrix, picture.shape[1::-1])
    return _cover(picture, cv2.cvtColor(laid, cv2.COLOR_BGRA2BGR), laid[..., 3])


def lay_hand(picture, tip, finger, towards=1j, skin=_SKINS[0]):
    """The picture with fingers of that width, which reach `tip` from an arm that lies `towards` a side."""
    picture = picture.copy()

    def stroke(start, end, width, colour):
        ends = [tip + towards * finger * point for point in (start, end)]
        cv2.line(picture, *((round(z.real), round(z.imag)) for z in ends), colour, round(finger * width))

    for across in (-1.5, -0.5, 0.5, 1.5):
        start = complex(0.3 + abs(across) / 2, across)
        stroke(start, start + 4, 1.1, [level * 0.7 for level in skin])
        stroke(start, start + 4, 0.85, skin)
    stroke(5.5, 30, 4.2, skin)
    return picture


def still(card, size=(640, 480), share=0.5, degrees=20, pack=Pack.english):
    """One card on felt, its length that share of the picture's longer side."""
    return lay(felt(size), card, complex(*size) / 2, share * max(size), degrees, pack)


def smeared(picture, motion):
    reach = int(abs(motion) / 2)
    if not reach:
        return picture
    kernel = np.zeros((2 * reach + 3,) * 2, np.float32)
    ends = [complex(reach + 1, reach + 1) + sign * motion / 2 for sign in (-1, 1)]
    cv2.line(kernel, *((round(z.real), round(z.imag)) for z in ends), 1)
    return cv2.filter2D(picture, -1, kernel / kernel.sum())


class Moment(NamedTuple):
    """What is over the spot in one frame. Places are from its middle, in lengths of the card."""

    card: str | None = None
    at: complex = 0j
    hand: complex | None = None
    finger: float = 0.17
    motion: complex = 0j


class Dealer:
    """Makes the frames of each way to show a card. Each ends with an empty spot."""

    def __init__(self, seed=1, size=(320, 240), pack=Pack.english):
        self._chance, self._size, self._pack = random.Random(seed), size, pack
        self._felt = felt(size)
        self._noise = np.random.default_rng(seed).normal(128, 3, (7, *self._felt.shape)).astype(np.uint8)

    def pause(self, frames=4):
        return self._frames([Moment()] * frames, empty=0)

    def bare_hand(self):
        return self._frames([Moment(hand=complex(reach, 0.1)) for reach in (0.5, -0.1, -0.6, -0.6, 0.2)])

    def plain(self, card, frames=4):
        """Slid in, left for some frames, and slid out."""
        return self._shown(card, [Moment(card)] * frames)

    def held(self, card):
        """Kept moving a little, under the fingertips."""
        places = [complex(self._chance.gauss(0, 0.02), self._chance.gauss(0, 0.02)) for _ in range(5)]
        return self._shown(card, [Moment(card, at, at + 0.25, motion=at / 2) for at in places])

    def lingering(self, card):
        return self.plain(card, 3 * FRAMES_A_SECOND)

    def covered(self, card, frames=6):
        """Shown, hidden whole by the hand, and shown again."""
        hidden = [Moment(card, hand=-2.2 + 0j, finger=0.32)] * frames
        return self._shown(card, [Moment(card)] * 4 + hidden + [Moment(card)] * 4)

    def turned_over(self, card):
        return self._shown(
            card, [Moment(card)] * 4, [Moment(BACK, 0.4, 0.6), Moment(BACK), Moment(BACK, hand=0.2)]
        )

    def hurried(self, card):
        """Swept across without a stop, too blurred to read."""
        return self._frames([Moment(card, at, at + 0.3, motion=0.2 + 0j) for at in (0.45, 0.1, -0.25)])

    def _shown(self, card, moments, coming=None):
        coming = coming or [Moment(card, 0.5, 0.75, motion=0.15 + 0j)]
        return self._frames([*coming, *moments, Moment(card, 0.45, 0.65, motion=0.12 + 0j)])

    def _frames(self, moments, empty=3):
        chance = self._chance
        length, degrees = min(self._size) * chance.uniform(0.6, 0.75), chance.uniform(0, 360)
        middle = complex(*self._size) / 2 + complex(chance.gauss(0, 0.03), chance.gauss(0, 0.02)) * length
        arm, skin = cmath.rect(1, chance.uniform(0, math.tau)), chance.choice(_SKINS)
        for moment in [*moments, *[Moment()] * empty]:
            picture = self._felt
            if moment.card:
                picture = lay(
                    picture, moment.card, middle + moment.at * arm * length, length, degrees, self._pack
                )
            if moment.hand is not None:
                picture = lay_hand(
                    picture, middle + moment.hand * arm * length, moment.finger * length, arm, skin
                )
            picture = cv2.GaussianBlur(smeared(picture, moment.motion * arm * length), (3, 3), 0.6)
            yield cv2.addWeighted(picture, chance.uniform(0.93, 1), chance.choice(self._noise), 1, -128)


def write_video(path, cards, size=(320, 240), pack=Pack.english):
    """Writes an .avi of an empty spot and then each card in turn. None is a card too hurried to read."""
    dealer = Dealer(size=size, pack=pack)
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), FRAMES_A_SECOND, size)
    for frames in [
        dealer.pause(),
        *(dealer.plain(card, 6) if card else dealer.hurried("8c") for card in cards),
    ]:
        for frame in frames:
            video.write(frame)
    video.release()
    return path
