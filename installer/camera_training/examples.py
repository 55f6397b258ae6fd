"""The training scenes: small squares, most of them around one corner of a card."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from tablemgr.cards import SUITS
from tablemgr.readers.camera.networks import CELL, LARGEST_INDEX, SMALLEST_INDEX
from tablemgr.readers.camera.packs import ALL_LETTERS
from tablemgr.readers.camera.pictures import Picture

from . import faces, photography, scenes
from .artwork import Artwork, polygon
from .chance import Chance
from .scenes import IndexInScene, Placing, Scene

SIDE = 96
_SURFACES, _SCENES_A_SURFACE, _SCENES_A_FACE = 200, 60, 3
_MIDDLE = complex(SIDE, SIDE) / 2
# Letters that are easily taken for one another come more often.
_LETTERS = (*ALL_LETTERS, "10", "Q", "8", "6", "9", "J")
# Letters of packs that the camera does not read, which it must refuse.
_OTHER_LETTERS = "CEFGHNOOPUXZ"


class Example(NamedTuple):
    picture: Picture
    printed: Picture  # for each of the finder's cells, how much of it is near a face's print
    indices: list[IndexInScene]


def examples(art: Artwork, chance: Chance, count: int) -> Iterator[Example]:
    surfaces = deque((scenes.surface(art, chance, 256) for _ in range(_SURFACES)), _SURFACES)
    backs = deque((faces.back(chance) for _ in range(20)), 20)
    cards: deque[faces.Side] = deque(maxlen=20)
    for number in range(count):
        if number % _SCENES_A_SURFACE == 0:
            surfaces.append(scenes.surface(art, chance, 256))
            backs.append(faces.back(chance))
        if number % _SCENES_A_FACE == 0:
            cards.append(_any_face(art, chance))
        scene = Scene(scenes.piece(chance.choice(surfaces), chance, SIDE))
        size = chance.size(SMALLEST_INDEX, LARGEST_INDEX)
        kind = chance.random()
        if kind < 0.03:
            scene.lay(chance.choice(backs), _anywhere(chance, chance.size(0.2, 0.9)))
        elif kind < 0.14:
            scene.lay(cards[-1], _anywhere(chance, chance.size(0.12, 1.8)))
        if kind < 0.22:
            _cover(scene, chance, chance.point(SIDE, SIDE), size, chance.choice(surfaces))
        else:
            placing = _by_its_corner(cards[-1], chance, size)
            for _ in range(chance.choice((0, 0, 0, 1, 1))):
                scene.lay(other := chance.choice(cards), _by_its_corner(other, chance, size))
            scene.lay(cards[-1], placing)
            if chance.happens(0.33):
                near = placing.at + chance.scatter(size, size) * 0.3
                _cover(scene, chance, near, size, chance.choice(surfaces))
        yield _photographed(scene, chance, size)


def _any_face(art: Artwork, chance: Chance) -> faces.Side:
    if chance.happens(0.012):
        return faces.face(art, chance, "J", "")
    letter = chance.choice(_OTHER_LETTERS if chance.happens(0.035) else _LETTERS)
    return faces.face(art, chance, letter, chance.choice(SUITS))


def _anywhere(chance: Chance, scale: float) -> Placing:
    turn = chance.direction() * scale
    return Placing(chance.point(220, faces.LENGTH), _MIDDLE, turn, scenes.slant(chance, turn, 0.25))


def _by_its_corner(card: faces.Side, chance: Chance, size: float) -> Placing:
    top, foot = chance.choice(card.indices).points[:2].tolist()
    turn = chance.direction() * size / abs(top - foot)
    room = SIDE - size
    at = _MIDDLE + chance.point(room, room) - complex(room, room) / 2
    return Placing((top + foot) / 2, at, turn, scenes.slant(chance, turn, 0.27))


def _cover(scene: Scene, chance: Chance, edge: complex, size: float, surface: Picture) -> None:
    """Lays a hand, a thing, a white card or a spot of glare, reaching as far as `edge`."""
    kind, away = chance.random(), chance.direction()
    if kind < 0.45:
        finger = size * chance.uniform(0.4, 1.1)
        scene.lay_hand(edge, away, finger, scenes.skin(chance), chance.choice((1, 1, 2, 4)))
        return
    outline: Picture = np.zeros((SIDE, SIDE), np.uint8)
    if kind < 0.88:
        depth = chance.choice((size * 0.2, size, 200, 200))
        along = chance.choice((size * 0.3, 200, 200))
        corners = (-200j, along * 1j, depth + along * 1j, depth - 200j)
        polygon(outline, (edge + away * corner for corner in corners), (255,))
        scene.cover(scenes.piece(surface, chance, SIDE), outline)
    else:
        radius = size * chance.uniform(0.15, 0.5)
        polygon(outline, (edge + radius * (away + chance.direction()) for _ in range(6)), (255,))
        scene.cover(np.full_like(scene.picture, 255), cv2.blur(outline, (round(size / 6),) * 2))


def _photographed(scene: Scene, chance: Chance, size: float) -> Example:
    picture, indices = photography.lit(scene.picture, chance), scene.indices()
    kind = chance.random()
    if kind < 0.07:
        # Too smeared to read, so it counts as half hidden. It must still be known for a card.
        picture = photography.smeared(picture, chance.direction() * size * chance.size(0.4, 2))
        indices = [index._replace(letter_hidden=max(0.5, index.letter_hidden)) for index in indices]
    elif kind < 0.22:
        picture = photography.smeared(picture, chance.direction() * size * chance.uniform(0.05, 0.2))
    picture = photography.recorded(picture, chance, size / 24)
    # A convolution's cell is centred on every eighth pixel, and not between them.
    return Example(picture, cv2.blur(scene.printed, (CELL, CELL))[::CELL, ::CELL].copy(), indices)
