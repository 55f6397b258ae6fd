"""Finds and reads every index in a picture, whatever its size."""

import math
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from tablemgr.cards import SUITS
from tablemgr.readers.camera import networks
from tablemgr.readers.camera.networks import NO_INDEX, IndexClassifier, IndexFinder, Pose, upright_crop
from tablemgr.readers.camera.packs import ALL_LETTERS
from tablemgr.readers.camera.pictures import GRID, Floats, Picture, with_longer_side


class Effort(NamedTuple):
    pixels: int  # in the largest copy that is searched
    enlargement: float  # the most by which a small picture is enlarged
    step: float  # from one copy's side to the next one's
    least_presence: float
    candidates: int
    crops: tuple[tuple[complex, complex], ...]  # each index is read once for each of these moves


_MOVES = ((0.04 + 0.03j, 0.07 + 0.07j), (-0.04 - 0.03j, 0.07 - 0.07j), (0.03j, -0.08 + 0j))
STILL = Effort(900 * 675, 2, 0.6, 0.15, 24, ((0j, 0j), *_MOVES))
# A frame needs fewer crops, since several frames must agree.
FRAME = Effort(352 * 264, 1, 0.42, 0.5, 4, ((0j, 0j), _MOVES[0]))

_LARGEST_SHARE = 0.3  # of the picture's longer side: a jumbo index, on a card that fills the picture
_FEWEST_PIXELS = 9
_HOPELESS = 0.995  # the chance of "no whole index" at which one crop is enough


class Index(NamedTuple):
    """The rank and suit in one corner."""

    pose: Pose
    presence: float  # the finder's belief that an index is there
    letter: str
    suit: str
    certainty: float  # the classifier's, as the mean over the crops
    is_miscoloured: bool = False


class _Candidate(NamedTuple):
    presence: float
    copy: Picture  # the copy of the picture to read it from
    factor: float  # of that copy's size to the picture's
    pose: Pose  # in that copy

    def crop(self, shift: complex = 0, turn: complex = 0) -> Picture:
        return upright_crop(self.copy, self.pose.moved(shift, turn))


class IndexSearch:
    def __init__(self, folder: Path) -> None:
        self._finder, self._classifier = IndexFinder(folder), IndexClassifier(folder)

    def search(self, picture: Picture, effort: Effort) -> tuple[list[Index], Floats]:
        """The indices, the most certain first; and over the `GRID`, the chance of a face's print."""
        side = max(picture.shape[:2])
        factor = min(effort.enlargement, math.sqrt(effort.pixels / (picture.shape[0] * picture.shape[1])))
        copies = [with_longer_side(picture, side * factor)]
        while _LARGEST_SHARE * max(copies[-1].shape[:2]) > networks.LARGEST_INDEX:
            copies.append(with_longer_side(copies[-1], max(copies[-1].shape[:2]) * effort.step))
        found, printed = self._find(copies, side, effort.least_presence)
        # A small index is read from a copy with more detail than the search needed.
        if factor < 1 and found:
            copies.insert(0, picture if factor > 0.5 else with_longer_side(picture, side * factor * 2))
        candidates = [_candidate(copies, side, *each) for each in found[: effort.candidates]]
        indices = self._read(candidates, effort) if candidates else []
        return sorted(indices, key=lambda index: -index.certainty), printed

    def _find(
        self, copies: list[Picture], side: int, least: float
    ) -> tuple[list[tuple[float, Pose]], Floats]:
        results = [self._finder.find(copy, least) for copy in copies]
        found = [
            (presence, pose.scaled(side / max(copy.shape[:2])))
            for copy, (poses, _printed) in zip(copies, results, strict=True)
            for presence, pose in poses
        ]
        kept: list[tuple[float, Pose]] = []
        for presence, pose in sorted(found, key=lambda each: -each[0]):
            if abs(pose.up) >= _FEWEST_PIXELS and not any(pose.is_like(other) for _presence, other in kept):
                kept.append((presence, pose))
        # A smaller copy shows a badly smeared card better.
        return kept, np.max([cv2.resize(printed, GRID) for _poses, printed in results], axis=0)

    def _read(self, candidates: list[_Candidate], effort: Effort) -> list[Index]:
        """A first crop of each tells how to centre it, and the others are read."""
        indices = []
        letters, suits, moves = self._classifier.classify([candidate.crop() for candidate in candidates])
        for number, candidate in enumerate(candidates):
            chances = letters[[number]], suits[[number]]
            if letters[number, NO_INDEX] < _HOPELESS:
                candidate = candidate._replace(pose=candidate.pose.moved(*moves[number]))
                chances = self._classifier.classify([candidate.crop(*move) for move in effort.crops])[:2]
            indices.append(_index(candidate, *chances))
        return indices


def _candidate(copies: list[Picture], side: int, presence: float, pose: Pose) -> _Candidate:
    longest = networks.LARGEST_INDEX * side / abs(pose.up)
    copy = next((copy for copy in copies if max(copy.shape[:2]) <= longest), copies[-1])
    factor = max(copy.shape[:2]) / side
    return _Candidate(presence, copy, factor, pose.scaled(factor))


def _index(candidate: _Candidate, letters: Floats, suits: Floats) -> Index:
    letter, suit = int(letters[:, :NO_INDEX].sum(axis=0).argmax()), int(suits.sum(axis=0).argmax())
    return Index(
        candidate.pose.scaled(1 / candidate.factor),
        candidate.presence,
        ALL_LETTERS[letter],
        SUITS[suit],
        float((letters[:, letter] * suits[:, suit]).mean()),
        is_wrong_colour(candidate.crop(), SUITS[suit]),
    )


def is_wrong_colour(crop: Picture, suit: str) -> bool:
    """Whether a black suit is printed in red, or a red one in black. A grey picture says neither."""
    sign = crop[networks.CROP_HEIGHT // 2 + 4 : -6, 13:-13].reshape(-1, 3).astype(np.float32)
    if np.ptp(sign, axis=1).max() < 3:
        return False
    ordered = sign[sign[:, 1].argsort()] + 1
    fifth = len(ordered) // 5
    # Each is the share of that light which the ink absorbs.
    blue, green, red = (1 - ordered[:fifth].mean(axis=0) / ordered[-fifth:].mean(axis=0)).tolist()
    if suit in "dh":
        return bool(max(blue, green, red) - min(blue, green, red) < 0.05 * green)
    return bool(red < 0.6 * green and red < 0.6 * blue)
