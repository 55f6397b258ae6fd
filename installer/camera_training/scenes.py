"""A scene, built up from the table: cards, and the things that cover them."""

import cmath
import math
from typing import NamedTuple

import cv2
import numpy as np

from tablemgr.readers.camera.networks import Pose
from tablemgr.readers.camera.pictures import Floats, Picture

from .artwork import Artwork, blend, filled, pixel, polygon, resized, stamp
from .chance import Chance, Colour
from .faces import PrintedIndex, Side

_SKINS = ((165, 190, 235), (125, 160, 215), (85, 120, 175), (50, 70, 110))
_FELTS = ((60, 110, 25), (45, 60, 25), (130, 75, 25), (45, 35, 130), (30, 30, 30))


class IndexInScene(NamedTuple):
    letter: str
    suit: str
    pose: Pose
    letter_hidden: float  # the share of its ink
    suit_hidden: float


class Placing(NamedTuple):
    """Takes a point z of a card, measured from `anchor`, to `at + turn * z + slant * conjugate(z)`."""

    anchor: complex
    at: complex
    turn: complex
    slant: complex

    def of(self, points: Floats) -> Floats:
        moved = points - self.anchor
        return np.asarray(self.at + self.turn * moved + self.slant * moved.conjugate())

    def matrix(self, shrunk: int) -> Floats:
        """The affine matrix for a picture of the card that is `shrunk` times smaller."""
        origin, across, down = self.of(np.array([0, shrunk, shrunk * 1j]) + (shrunk - 1) * (0.5 + 0.5j))
        columns = np.array([across - origin, down - origin, origin])
        return np.array([columns.real, columns.imag])


class Scene:
    def __init__(self, table: Picture) -> None:
        self.picture = table
        self.printed: Picture = np.zeros(table.shape[:2], np.uint8)
        self._size = table.shape[1], table.shape[0]
        self._indices: list[tuple[PrintedIndex, Floats]] = []  # each with how far its points are hidden

    def lay(self, side: Side, placing: Placing) -> None:
        level = min(2, max(0, math.floor(-math.log2(abs(placing.turn)) + 0.3)))
        card = cv2.warpAffine(side.sizes[level], placing.matrix(2**level), self._size)
        outline = cv2.extractChannel(card, 3)
        self._shade(outline)
        self.cover(cv2.cvtColor(card, cv2.COLOR_BGRA2BGR), outline)
        printed = cv2.warpAffine(side.printed, placing.matrix(8), self._size)
        self.printed = cv2.max(self.printed, cv2.min(printed, outline))
        for index in side.indices:
            points = placing.of(index.points)
            x, y = points.real, points.imag
            outside = (x < 0) | (y < 0) | (x > self._size[0] - 1) | (y > self._size[1] - 1)
            if not outside.all():
                self._indices.append((index._replace(points=points), outside))

    def cover(self, over: Picture, outline: Picture) -> None:
        self.picture = blend(self.picture, over, outline)
        self.printed = cv2.subtract(self.printed, outline)
        for index, hidden in self._indices:
            rows = index.points.imag.round().astype(int).clip(0, self._size[1] - 1)
            columns = index.points.real.round().astype(int).clip(0, self._size[0] - 1)
            hidden |= outline[rows, columns] > 170

    def lay_hand(self, tip: complex, towards: complex, finger: float, skin: Colour, fingers: int) -> None:
        """Fingers `finger` pixels wide, the first ending at `tip`, with the arm away `towards` a side."""
        outline = np.zeros_like(self.printed)
        hand = filled(self._size[1], self._size[0], skin)
        crease = tuple(value * 0.72 for value in skin)
        for number in range(fingers):
            end = tip + towards * finger * complex(0.5 + 0.2 * (number - 1) ** 2, number * 1.05)
            line = pixel(end), pixel(end + towards * finger * 4.5)
            cv2.line(outline, *line, (255,), max(1, round(finger)), cv2.LINE_AA)
            cv2.line(hand, *line, crease, round(finger) + 2)
            cv2.line(hand, *line, skin, max(1, round(finger * 0.75)))
            cv2.circle(hand, line[0], round(finger * 0.3), tuple(value * 1.12 for value in skin), -1)
        palm = tip + towards * finger * complex(6, 1.5)
        cv2.line(outline, pixel(palm), pixel(palm + towards * finger * 30), (255,), round(finger * 4.4))
        self._shade(outline)
        self.cover(cv2.blur(hand, (3, 3)), outline)

    def indices(self) -> list[IndexInScene]:
        found = []
        for index, hidden in self._indices:
            top, foot = index.points[:2].tolist()
            shares = hidden[2:].reshape(2, -1).mean(axis=1).tolist()
            found.append(IndexInScene(index.letter, index.suit, Pose((top + foot) / 2, top - foot), *shares))
        return found

    def _shade(self, outline: Picture) -> None:
        shadow = cv2.cvtColor(255 - cv2.blur(outline, (5, 5)) // 4, cv2.COLOR_GRAY2BGR)
        self.picture = cv2.multiply(self.picture, shadow, scale=1 / 255)


def skin(chance: Chance) -> Colour:
    return chance.near(chance.choice(_SKINS), 14)


def slant(chance: Chance, turn: complex, most: float) -> complex:
    """What a camera that is not overhead adds to a turn. At 0.25, one way is 0.6 of the other."""
    return turn * chance.direction() * most * math.pow(chance.random(), 1.6)


def felt(chance: Chance, side: int) -> Picture:
    return _grained(filled(side, side, chance.near(chance.choice(_FELTS), 15)), chance, 5, 1)


def surface(art: Artwork, chance: Chance, side: int) -> Picture:
    """Something that a card might lie on or under: felt, wood, cloth, or paper, plain or printed."""
    kind = chance.random()
    if kind < 0.2:
        picture = felt(chance, side)
    elif kind < 0.45:
        picture = filled(side, side, chance.near((chance.uniform(205, 250),) * 3, 8))
    elif kind < 0.53:
        picture = resized(chance.choice(art.courts), side, side)[..., chance.sample(range(3), 3)].copy()
    else:
        stretch = chance.choice((1, 1, 6, 30))
        picture = _grained(filled(side, side, chance.colour()), chance, chance.size(6, 50), stretch)
    for _ in range(chance.choice((0, 0, 4, 25))):
        start, reach = chance.point(side, side), chance.size(4, 70)
        ends = [start + chance.scatter(reach, reach) for _ in range(4)]
        polygon(picture, ends[:3], chance.colour())
        cv2.line(picture, pixel(ends[3]), pixel(start), chance.colour(), chance.randint(1, 6), cv2.LINE_AA)
        rim = chance.choice((-1, 1, 3))
        cv2.circle(picture, pixel(chance.point(side, side)), round(reach / 2), chance.colour(), rim)
    for _ in range(chance.choice((0, 0, 0, 40))):
        shapes = chance.choice(chance.choice((art.pips, art.letterings)))
        size = chance.size(5, 60)
        shape = resized(chance.choice(list(shapes.values())), size * chance.uniform(0.5, 1.5), size)
        stamp(picture, np.rot90(shape, chance.randrange(4)), chance.point(side, side), chance.colour())
    for _ in range(chance.choice((0, 0, 1, 3))):
        _write(picture, chance.choice(art.letterings), chance)
    return picture


def _grained(picture: Picture, chance: Chance, strength: float, stretch: int) -> Picture:
    side = picture.shape[0]
    values = picture.astype(np.float32)
    for _ in range(3):
        cells = max(2, round(side / chance.size(1, 30)))
        grain = chance.arrays.normal(0, strength, (cells, max(2, cells // stretch), 1))
        grain = grain + chance.arrays.normal(0, strength * chance.size(0.03, 0.5), (*grain.shape[:2], 3))
        values += cv2.resize(grain.astype(np.float32), (side, side), interpolation=cv2.INTER_CUBIC)
    return values.clip(0, 255).astype(np.uint8)


def _write(picture: Picture, shapes: dict[str, Picture], chance: Chance) -> None:
    tall, start = chance.size(6, 36), chance.point(*picture.shape[:2]) * 0.8
    colour = chance.choice(((25, 25, 25), (25, 25, 25), (40, 35, 200), (235, 235, 235), chance.colour()))
    signs, leading = list(shapes.values()), chance.uniform(1.2, 1.9)
    for line in range(chance.randint(1, 6)):
        at = start + line * tall * leading * 1j
        for shape in chance.choices(signs, k=chance.randint(1, 14)):
            glyph = resized(shape, shape.shape[1] * tall / 60, shape.shape[0] * tall / 60)
            stamp(picture, glyph, at + glyph.shape[1] / 2, colour)
            at += glyph.shape[1] + tall * chance.choice((0.1, 0.1, 0.1, 0.5))


def piece(picture: Picture, chance: Chance, side: int) -> Picture:
    """A square cut from a surface at any angle."""
    step, at = (
        cmath.rect(chance.size(0.6, 1.5), chance.uniform(0, math.tau)),
        chance.point(*picture.shape[:2]),
    )
    matrix = np.array([[step.real, -step.imag, at.real], [step.imag, step.real, at.imag]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(picture, matrix, (side, side), flags=flags, borderMode=cv2.BORDER_WRAP)
