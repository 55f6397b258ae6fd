"""Cards' faces and backs, each as if from a different maker."""

from typing import NamedTuple

import cv2
import numpy as np

from tablemgr.readers.camera.pictures import Floats, Picture

from .artwork import Artwork, Shapes, filled, pixel, polygon, resized, stamp, trimmed
from .chance import Chance, Colour

LENGTH = 320
_BLACK, _RED = (28, 26, 26), (45, 35, 205)
_FOUR_COLOURS = ({"s": (60, 120, 20), "d": (20, 140, 235)}, {"c": (50, 130, 20), "d": (190, 80, 20)})
_COURT_COLOURS = (_BLACK, _RED, (40, 200, 240), (160, 70, 30), (70, 130, 40), (170, 195, 235), (245,) * 3)
_SOLID = np.full((8, 8), 255, np.uint8)
_SAMPLES = 40  # points of a letter's or a suit's ink, which tell how much of it is covered

# The upper half's pips, across and down from -1 to 1. Those of `_ONCE` are not repeated in the lower half.
_CORNERS = ((-1, -1), (1, -1))
_FOUR_ROWS = (*_CORNERS, (-1, -1 / 3), (1, -1 / 3))
_TWICE: dict[str, tuple[tuple[float, float], ...]] = {
    **dict.fromkeys("23", ((0, -1),)),
    **dict.fromkeys("4567", _CORNERS),
    "8": (*_CORNERS, (0, -0.5)),
    "9": _FOUR_ROWS,
    "10": (*_FOUR_ROWS, (0, -2 / 3)),
}
_SIDES = ((-1, 0), (1, 0))
_ONCE: dict[str, tuple[tuple[float, float], ...]] = {
    **dict.fromkeys("359", ((0, 0),)),
    **dict.fromkeys("68", _SIDES),
    "7": (*_SIDES, (0, -0.5)),
}


class PrintedIndex(NamedTuple):
    letter: str
    suit: str
    points: Floats  # as x + yj: its top, its foot, then samples of the letter's ink and as many of the suit's


class Side(NamedTuple):
    """One side of a card."""

    sizes: list[Picture]  # the picture with its outline as a fourth channel, and then at a half and a quarter
    printed: Picture  # at an eighth of the size, where a face's print is near
    indices: list[PrintedIndex]


def face(art: Artwork, chance: Chance, letter: str, suit: str) -> Side:
    width = round(LENGTH * chance.uniform(0.62, 0.73))
    paper = chance.near((chance.uniform(228, 250), 246, 248), 5)
    ink: Colour = _RED if (suit or chance.choice("sh")) in "dh" else _BLACK
    if chance.happens(0.05):
        ink = chance.choice(_FOUR_COLOURS).get(suit, ink)
    ink = chance.near(ink, 10 if ink == _BLACK else 35)
    shapes = chance.choice(art.letterings)
    while letter not in shapes and letter != "10":
        shapes = chance.choice(art.letterings)
    # With no suit, it is a joker, whose name runs down its corner.
    pip = chance.choice(art.pips)[suit] if suit else shapes[chance.choice("0000DK")]
    pip_shape = pip.shape[1] / pip.shape[0] * chance.uniform(0.8, 1.12)

    tall = LENGTH * chance.size(0.05, 0.17)
    glyph = _glyph(shapes, chance, letter, tall)
    small = tall * (chance.uniform(0.48, 1.0) if chance.happens(0.8) else chance.uniform(1.0, 1.7))
    small = min(small, 0.15 * LENGTH)
    small_pip = resized(pip, small * pip_shape, small)
    column = max(glyph.shape[1], small_pip.shape[1])
    margin = chance.uniform(3, 16)
    is_underlined = letter in ("6", "9") and chance.happens(0.06)
    gap = chance.uniform(0.3, 0.5) if is_underlined else chance.triangular(0.03, 0.55, 0.15)
    top = complex(margin + column / 2, chance.uniform(7, 22))
    foot = top + (tall * (1 + gap) + small) * 1j
    has_four = chance.happens(0.35)

    picture = filled(LENGTH, width, paper)
    inset = min(margin + column + chance.uniform(-2, 8), width * 0.33)
    once: list[tuple[Picture, complex]] = []
    if letter in _TWICE or letter in "A1":
        once = _print_pips(picture, chance, letter, pip, pip_shape, inset, ink)
    else:
        _print_court(picture, art, chance, inset if chance.happens(0.6) else chance.uniform(3, margin + 4))
        size = chance.uniform(32, 58)
        beside = complex(inset + size * 0.55, chance.uniform(35, 65))
        for centre in chance.choice(([beside], [beside], [width - beside.conjugate()], [])):
            cv2.circle(picture, pixel(centre), round(size * 0.6), paper, -1)
            stamp(picture, resized(pip, size * pip_shape, size), centre, ink)

    letter_at, suit_at = top + tall * 0.5j, foot - small * 0.5j + chance.gauss(0, 0.03) * tall
    points = np.concatenate(
        [[top, foot], _samples(glyph, chance) + letter_at, _samples(small_pip, chance) + suit_at]
    )
    clear = complex(column / 2 + chance.uniform(1, 4), chance.uniform(2, 8))
    letter_ink = _BLACK if chance.happens(0.04) else ink
    indices = []
    for shift in (0, width - 2 * top.real) if has_four else (0,):
        cv2.rectangle(picture, pixel(top + shift - clear), pixel(foot + shift + clear), paper, -1)
        stamp(picture, glyph, letter_at + shift, letter_ink)
        if is_underlined:
            bar = resized(_SOLID, glyph.shape[1] * chance.choice((0.2, 0.9)), tall * 0.1)
            stamp(picture, bar, letter_at + shift + tall * 0.63j, letter_ink)
        stamp(picture, small_pip, suit_at + shift, ink)
        for placed in (points + shift, complex(width, LENGTH) - points - shift):
            indices.append(PrintedIndex(letter, suit, placed - (0.5 + 0.5j)))
    picture[LENGTH // 2 :] = cv2.flip(picture[: LENGTH // 2], -1)
    for shape, centre in once:
        stamp(picture, shape, centre, ink)
    if letter in "A1" and chance.happens(0.3):  # a maker's ornament
        _scribble(picture[110:210, width // 2 - 35 : width // 2 + 35], chance, [ink, paper], 30)

    eighth = resized(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), width / 8, LENGTH / 8)
    printed = cv2.dilate((eighth < 205).astype(np.uint8) * 255, np.ones((3, 3), np.uint8))
    return Side(_sizes(picture, chance), printed, indices)


def back(chance: Chance) -> Side:
    width, step = round(LENGTH * 0.7), chance.randint(6, 40)
    colour = chance.near(chance.choice((_RED, _BLACK, (140, 60, 20), (50, 100, 20))), 30)
    tile = filled(step, step, colour)
    _scribble(tile, chance, [(240, 240, 240), colour], 4)
    tile = np.hstack([tile, tile[:, ::-1]])
    pattern = np.tile(np.vstack([tile, tile[::-1]]), (LENGTH // step, width // step, 1))
    picture, border = filled(LENGTH, width, (244, 246, 246)), chance.choice((0, 8, 12, 16))
    inner = slice(border, LENGTH - border), slice(border, width - border)
    picture[inner] = pattern[inner]
    for y in chance.choice(((), (160,), (90, 230))):
        cv2.circle(picture, (width // 2, y), 42, colour, -1, cv2.LINE_AA)
        cv2.circle(picture, (width // 2, y), 36, (240, 240, 240), 3, cv2.LINE_AA)
    return Side(_sizes(picture, chance), np.zeros((LENGTH // 8, width // 8), np.uint8), [])


def _glyph(shapes: Shapes, chance: Chance, letter: str, tall: float) -> Picture:
    """The letter or the 10, stretched, with its waist moved and its strokes thickened or bent."""
    if letter == "10":
        one = shapes["1"] if chance.happens(0.55) else np.full((64, chance.randint(7, 13)), 255, np.uint8)
        parts = one, np.zeros((64, chance.randint(3, 14)), np.uint8), shapes["0"]
        shape = np.hstack([resized(part, part.shape[1] * 64 / part.shape[0], 64) for part in parts])
        wide = chance.uniform(0.62, 1.2)
    else:
        shape = shapes[letter]
        wide = min(1.1, shape.shape[1] / shape.shape[0] * chance.uniform(0.65, 1.2))
    shape = resized(shape, 64 * wide, 64)
    shape = shape[np.interp(np.arange(64), (0, chance.gauss(32, 2), 63), (0, 32, 63)).round().astype(int)]
    shape = cv2.copyMakeBorder(shape, 6, 6, 6, 6, cv2.BORDER_CONSTANT)
    if chance.happens(0.35):
        shape = cv2.dilate(shape, np.ones((chance.randint(1, 4), chance.randint(2, 4)), np.uint8))
    if chance.happens(0.5):
        rows, columns = (
            (places + cv2.resize(chance.arrays.normal(0, 1.6, (4, 3)), shape.shape[::-1])).astype(np.float32)
            for places in np.indices(shape.shape)
        )
        shape = cv2.remap(shape, columns, rows, cv2.INTER_LINEAR)
    return resized(trimmed(shape), tall * wide, tall)


def _samples(shape: Picture, chance: Chance) -> Floats:
    rows, columns = np.nonzero(shape >= shape.max() // 2)
    chosen = chance.arrays.integers(len(rows), size=_SAMPLES)
    return np.asarray(columns[chosen] + 1j * rows[chosen] - complex(*shape.shape[::-1]) / 2)


def _print_pips(
    picture: Picture, chance: Chance, letter: str, pip: Picture, shape: float, inset: float, ink: Colour
) -> list[tuple[Picture, complex]]:
    """Prints the upper half's pips, and returns those to print once the halves are alike."""
    width, size = picture.shape[1], (68 - 0.52 * inset) * chance.uniform(0.8, 1.15)
    if letter in "A1":
        size *= chance.size(1, 2.4)
    edge = chance.uniform(14, 25 + inset * 0.6)
    if chance.happens(0.25):
        corners = pixel(complex(inset, edge - 4)), pixel(complex(width - inset, LENGTH))
        cv2.rectangle(picture, *corners, chance.near((215, 238, 240), 15), chance.choice((1, -1)))
        cv2.rectangle(picture, *corners, chance.colour(), 1)
    across, down = width / 2 - inset - size * shape / 2, LENGTH / 2 - edge - size / 2
    pip = resized(pip, size * shape, size)
    for x, y in _TWICE.get(letter, ()):
        stamp(picture, pip, complex(width / 2 + x * across, LENGTH / 2 + y * down), ink)
    once = ((0, 0),) if letter in "A1" else _ONCE.get(letter, ())
    return [(pip, complex(width / 2 + x * across, LENGTH / 2 + y * down)) for x, y in once]


def _print_court(picture: Picture, art: Artwork, chance: Chance, inset: float) -> None:
    left, top = round(inset), chance.randint(6, 22 + round(inset / 2))
    area = picture[top:-top, left:-left]
    height, width = area.shape[:2]
    if art.courts and chance.happens(0.65):
        figure = resized(chance.choice(art.courts), width, height)
        figure = figure[:, :: chance.choice((1, -1))]
        if chance.happens(0.35):
            figure = figure[..., chance.sample(range(3), 3)]
        np.minimum(area, figure, out=area)
    else:
        figure = area.copy()
        _scribble(figure, chance, [chance.near(colour, 40) for colour in _COURT_COLOURS], 60)
        area[:] = figure
    if chance.happens(0.75):
        corners = (left, top), (left + width, top + height)
        cv2.rectangle(picture, *corners, chance.choice(_COURT_COLOURS[:4]), chance.choice((1, 1, 2)))


def _scribble(picture: Picture, chance: Chance, colours: list[Colour], strokes: int) -> None:
    height, width = picture.shape[:2]
    for stroke in range(strokes):
        start, reach = chance.point(width, height), width * (0.2 if stroke < strokes / 3 else 0.08) + 2
        points = [start + chance.scatter(reach, reach) for _ in range(4)]
        if stroke % 3:
            line = np.array([pixel(point) for point in points], np.int32)
            cv2.polylines(picture, [line], False, chance.choice(colours), chance.randint(1, 3))
        else:
            polygon(picture, points, chance.choice(colours))


def _sizes(picture: Picture, chance: Chance) -> list[Picture]:
    whole = cv2.cvtColor(picture, cv2.COLOR_BGR2BGRA)
    radius = chance.randint(8, 17)
    corner = cv2.circle(np.zeros((radius, radius), np.uint8), (radius, radius), radius, (255,), -1)
    for down in (1, -1):
        for across in (1, -1):
            whole[::down, ::across][:radius, :radius, 3] = corner
    half = cv2.resize(whole, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return [whole, half, cv2.resize(half, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)]
