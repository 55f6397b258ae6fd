"""Which card a picture shows. A wrong card costs far more than none, so any doubt gives none."""

import cmath
import math
from pathlib import Path
from typing import NamedTuple

import numpy as np

import tablemgr_resources
from tablemgr.cards import SUITS, Card
from tablemgr.readers.camera import networks
from tablemgr.readers.camera.networks import NO_INDEX, IndexClassifier, IndexFinder, Pose
from tablemgr.readers.camera.packs import ALL_LETTERS, LETTERS, Pack
from tablemgr.readers.camera.pictures import Floats, Picture, with_longer_side


class _Effort(NamedTuple):
    pixels: int  # in the largest copy that is searched
    enlargement: float  # the most by which a small picture is enlarged
    step: float  # from one copy's side to the next one's
    candidates: int


_STILL, _FRAME = _Effort(900 * 675, 2, 0.6, 24), _Effort(440 * 330, 1, 0.42, 6)
_SMALLEST_COPY = 100
_LEAST_PRESENCE = 0.15

# Each index is read in these crops: as it lies, and then shifted, turned, nearer and farther.
_CROPS = ((0j, 0j), (0.04 + 0.03j, 0.09 + 0.08j), (-0.04 - 0.03j, 0.09 - 0.08j), (0.03j, -0.09 + 0j))
# The certainty needed of a lone index; of the better and the other of two; and of a rival, to raise a doubt.
_ALONE, _BETTER, _OTHER, _RIVAL = 0.985, 0.9, 0.6, 0.5


class Index(NamedTuple):
    """The rank and suit in one corner."""

    pose: Pose
    presence: float  # the finder's belief that an index is there
    letter: str
    suit: str
    certainty: float  # the mean over its crops, or 0 if the ink is not the suit's colour


class View(NamedTuple):
    """What one picture shows."""

    card: Card | None
    """The one card in view, if there is no doubt of it."""
    cards: frozenset[Card]
    """Each card that would be sure if it were alone."""
    indices: list[Index]
    """Those that are probably there, the most certain first."""
    printed: Floats
    """Over a grid of the picture, the chance of a card's face, even one too blurred to read."""


class Recogniser:
    def __init__(self, pack: Pack = Pack.english, folder: Path | None = None) -> None:
        folder = folder or tablemgr_resources.path("camera")
        self._ranks = LETTERS[pack]
        self._finder, self._classifier = IndexFinder(folder), IndexClassifier(folder)

    def read(self, picture: Picture) -> Card | None:
        """The one card in a still picture, or None."""
        return self.study(picture).card

    def study(self, picture: Picture) -> View:
        """A thorough search, for a still picture."""
        return self._view(picture, _STILL)

    def look(self, picture: Picture) -> View:
        """A quick search, for a frame in which a card is at least a third of the longer side."""
        return self._view(picture, _FRAME)

    def _view(self, picture: Picture, effort: _Effort) -> View:
        side = max(picture.shape[:2])
        factor = min(effort.enlargement, math.sqrt(effort.pixels / (picture.shape[0] * picture.shape[1])))
        copies = [with_longer_side(picture, side * factor)]
        while (smaller := max(copies[-1].shape[:2]) * effort.step) >= _SMALLEST_COPY:
            copies.append(with_longer_side(copies[-1], smaller))
        poses, printed = self._find(copies, side)
        # A small index is read from a copy with more detail than the search needed.
        if factor < 1:
            copies.insert(0, picture if factor > 0.5 else with_longer_side(picture, side * factor * 2))
        indices = [self._index(copies, side, *found) for found in poses[: effort.candidates]]
        return self._decide(_distinct(indices), printed)

    def _find(self, copies: list[Picture], side: int) -> tuple[list[tuple[float, Pose]], Floats]:
        results = [self._finder.find(copy, _LEAST_PRESENCE) for copy in copies]
        found = [
            (presence, pose.scaled(side / max(copy.shape[:2])))
            for copy, (poses, _printed) in zip(copies, results, strict=True)
            for presence, pose in poses
        ]
        kept: list[tuple[float, Pose]] = []
        for presence, pose in sorted(found, key=lambda each: -each[0]):
            if not any(pose.is_like(other) for _presence, other in kept):
                kept.append((presence, pose))
        return kept, results[0][1]

    def _index(self, copies: list[Picture], side: int, presence: float, pose: Pose) -> Index:
        largest = networks.LARGEST_INDEX * side / abs(pose.up)
        copy = next((copy for copy in copies if max(copy.shape[:2]) <= largest), copies[-1])
        factor = max(copy.shape[:2]) / side
        pose = pose.scaled(factor)
        (move,) = self._classifier.classify([networks.upright_crop(copy, pose)])[2]
        pose = pose.moved(*move)
        crops = [networks.upright_crop(copy, pose.moved(*move)) for move in _CROPS]
        letters, suits, _moves = self._classifier.classify(crops)
        letter, suit = int(letters[:, :NO_INDEX].sum(axis=0).argmax()), int(suits.sum(axis=0).argmax())
        certainty = float((letters[:, letter] * suits[:, suit]).mean())
        if certainty > _RIVAL and _is_wrong_colour(crops[0], SUITS[suit]):
            certainty = _RIVAL
        return Index(pose.scaled(1 / factor), presence, ALL_LETTERS[letter], SUITS[suit], certainty)

    def _decide(self, indices: list[Index], printed: Floats) -> View:
        by_reading: dict[tuple[str, str], list[Index]] = {}
        for index in indices:
            if index.certainty >= _RIVAL:
                by_reading.setdefault((index.letter, index.suit), []).append(index)
        cards = frozenset(
            Card(self._ranks[letter] + suit)
            for (letter, suit), corners in by_reading.items()
            if letter in self._ranks and _is_sure(corners)
        )
        likely = [index for index in indices if index.certainty >= _RIVAL or index.presence > 0.8]
        is_alone = len(by_reading) == 1 and all(_may_share_a_card(likely[0], index) for index in likely)
        return View(next(iter(cards), None) if is_alone else None, cards, likely, printed)


def _distinct(indices: list[Index]) -> list[Index]:
    """The most certain first, without repeats. Two readings of one place that differ both stay."""
    kept: list[Index] = []
    for index in sorted(indices, key=lambda index: -index.certainty):
        if not any(
            index.pose.is_near(other.pose)
            and (index.certainty < _RIVAL or (index.letter, index.suit) == (other.letter, other.suit))
            for other in kept
        ):
            kept.append(index)
    return kept


def _is_sure(corners: list[Index]) -> bool:
    best, *others = (corner.certainty for corner in corners)
    return (best >= _ALONE and corners[0].presence > 0.5) or (
        best >= _BETTER and max(others, default=0) >= _OTHER
    )


def _may_share_a_card(one: Index, other: Index) -> bool:
    """Whether two indices are of a size, near enough, and either parallel or opposite."""
    ratio = other.pose.up / one.pose.up
    distance = abs(other.pose.centre - one.pose.centre) / abs(one.pose.up)
    return 0.5 < abs(ratio) < 2 and abs(math.sin(cmath.phase(ratio))) < 0.6 and distance < 14


def _is_wrong_colour(crop: Picture, suit: str) -> bool:
    """Whether a black suit is printed in red, or a red one in black. A grey picture says neither."""
    sign = crop[networks.CROP_HEIGHT // 2 + 4 : -6, 13:-13].reshape(-1, 3).astype(np.float32)
    if np.ptp(sign, axis=1).max() < 3:
        return False
    ordered = sign[sign[:, 1].argsort()] + 1
    fifth = len(ordered) // 5
    blue, green, red = (1 - ordered[:fifth].mean(axis=0) / ordered[-fifth:].mean(axis=0)).tolist()
    # Each is now the share of that light which the ink absorbs.
    if suit in "dh":
        return bool(max(blue, green, red) - min(blue, green, red) < 0.05 * green)
    return bool(red < 0.6 * green and red < 0.6 * blue)
