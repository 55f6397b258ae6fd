"""Which card a picture shows. A wrong card costs far more than none, so any doubt gives none."""

import cmath
import math
from typing import NamedTuple

import tablemgr_resources
from tablemgr.cards import Card
from tablemgr.readers.camera.indices import FRAME, STILL, Index, IndexSearch
from tablemgr.readers.camera.packs import LETTERS, Pack
from tablemgr.readers.camera.pictures import Floats, Picture

# The certainty needed of a lone index; of the better and the other of two; and of a rival, to raise a doubt.
_ALONE, _BETTER, _OTHER, _RIVAL = 0.99, 0.975, 0.6, 0.5
# The presence needed of a rival; and of a card's best index, or one that counts though it cannot be read.
_PRESENT, _PLAINLY_PRESENT = 0.5, 0.9


class View(NamedTuple):
    """What one picture shows."""

    card: Card | None
    """The one card in view, if there is no doubt of it."""
    cards: frozenset[Card]
    """Each card that would be sure if it were alone."""
    indices: list[Index]
    """Those that can be read, if not surely, the most certain first."""
    printed: Floats
    """Over a grid of the picture, the chance of a card's face, even one too blurred to read."""


class Recogniser:
    def __init__(self, pack: Pack = Pack.english) -> None:
        self._pack = pack
        self._search = IndexSearch(tablemgr_resources.path("camera"))

    def read(self, picture: Picture) -> Card | None:
        """The one card in a still picture, or None."""
        return self.study(picture).card

    def study(self, picture: Picture) -> View:
        """A thorough search, for a still picture."""
        return decide(self._pack, *self._search.search(picture, STILL))

    def look(self, picture: Picture) -> View:
        """A quick search, for a frame in which a card is at least a third of the longer side."""
        return decide(self._pack, *self._search.search(picture, FRAME))


def decide(pack: Pack, indices: list[Index], printed: Floats) -> View:
    """What these indices, the most certain first, say together."""
    indices = _distinct(indices)
    by_reading: dict[tuple[str, str], list[Index]] = {}
    # A faint corner may second a card, but must not stand for it when a plain one can.
    for index in sorted(indices, key=lambda index: index.presence < _PLAINLY_PRESENT):
        by_reading.setdefault((index.letter, index.suit), []).append(index)
    sure = {reading: corners for reading, corners in by_reading.items() if _is_sure(corners)}
    ranks = LETTERS[pack]
    cards = frozenset(Card(ranks[letter] + suit) for letter, suit in sure if letter in ranks)
    is_alone = len(sure) == 1 and not any(_is_doubted(corners, indices) for corners in sure.values())
    legible = [index for index in indices if index.certainty >= _RIVAL and index.presence >= _PRESENT]
    return View(next(iter(cards), None) if is_alone else None, cards, legible, printed)


def _distinct(indices: list[Index]) -> list[Index]:
    """Without repeats. Two readings of one place that differ both stay."""
    kept: list[Index] = []
    for index in indices:
        for number, other in enumerate(kept):
            if index.pose.is_near(other.pose) and _reads_alike(index, other):
                kept[number] = other._replace(presence=max(index.presence, other.presence))
                break
        else:
            if index.certainty >= _RIVAL or not any(index.pose.is_near(other.pose) for other in kept):
                kept.append(index)
    return kept


def _reads_alike(one: Index, other: Index) -> bool:
    return (one.letter, one.suit) == (other.letter, other.suit)


def _is_sure(corners: list[Index]) -> bool:
    best = corners[0]
    needed = _BETTER if _is_seconded(corners) else _ALONE
    return best.certainty >= needed and best.presence >= _PLAINLY_PRESENT and not best.is_miscoloured


def _is_seconded(corners: list[Index]) -> bool:
    return any(
        other.certainty >= _OTHER and not other.is_miscoloured and _may_share_a_card(corners[0], other)
        for other in corners[1:]
    )


def _is_doubted(corners: list[Index], indices: list[Index]) -> bool:
    """Whether a corner reads otherwise, or there are signs of another card."""
    best = corners[0]
    others = [index for index in indices if index.presence >= _PRESENT]
    if _is_seconded(corners):  # then the card's size is known, and a mark of another size is no card's
        others = [index for index in others if _is_of_a_size(best, index)]
    apart = [index for index in others if not _may_share_a_card(best, index)]
    return (
        any(index.certainty >= _RIVAL and (index in apart or index not in corners) for index in others)
        or sum(index.presence >= _PLAINLY_PRESENT for index in apart) >= 2
    )


def _is_of_a_size(one: Index, other: Index) -> bool:
    return 0.5 < abs(other.pose.up / one.pose.up) < 2


def _may_share_a_card(one: Index, other: Index) -> bool:
    """Whether two indices are of a size, near enough, and either parallel or opposite."""
    angle = cmath.phase(other.pose.up / one.pose.up)
    distance = abs(other.pose.centre - one.pose.centre) / abs(one.pose.up)
    return _is_of_a_size(one, other) and abs(math.sin(angle)) < 0.6 and distance < 14
