"""Turns the frames of a marked spot into cards: one message for each card that is shown there."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

import cv2
import numpy as np

from tablemgr.cards import Card
from tablemgr.readers.camera import background
from tablemgr.readers.camera.networks import Pose
from tablemgr.readers.camera.pictures import Floats, Picture, with_longer_side
from tablemgr.readers.camera.recognition import Recogniser, View

SURE_FRAMES = 3
PATIENCE = 2.0  # seconds that a card may lie unread before it is declined
_EMPTY_FRAMES, _EMPTY_SECONDS = 2, 0.06
_EMPTY_SHARE = 0.12  # of the spot, which may still differ from its background, as under a fingertip
_HIDDEN_SECONDS = 1.0  # after which a card that is out of sight is given up, though the spot is not empty
_REST_SECONDS = 0.3
_PLAIN_PRINT, _FAINT_PRINT, _PAPER = 0.025, 0.02, 0.035  # shares of the spot
_PICTURE_SIDE = 320


class Seen(NamedTuple):
    card: Card
    picture: Picture


class Unread(NamedTuple):
    """A card that was there and could not be read with certainty."""

    picture: Picture


@dataclass
class _Showing:
    """From a card's coming until the spot is empty again."""

    began: float
    last_sight: float
    backgrounds: list[Floats]  # what the empty spot may look like
    picture: Picture
    merit: float = -1
    frames: int = 0
    told: int = 0
    has_index: bool = False
    empty_share: float = _EMPTY_SHARE
    poses: list[Pose] = field(default_factory=list)  # of the indices, when last a card was sure
    sightings: Counter[Card] = field(default_factory=Counter)
    alone: Counter[Card] = field(default_factory=Counter)

    def cards(self) -> list[Card]:
        return [card for card, frames in self.sightings.items() if frames >= SURE_FRAMES]

    def is_unsettled(self) -> bool:
        return not self.told or len(self.cards()) < len(self.sightings)

    def untold(self) -> int:
        """How many of its cards have had no message. One frame of mere print is not a card."""
        return max(len(self.cards()), self.has_index or self.frames > 1) - self.told


class Watcher:
    def __init__(self, recogniser: Recogniser) -> None:
        self.view: View | None = None
        """What the last frame showed, for set-up."""
        self._recogniser = recogniser
        self._shape: tuple[int, ...] = ()
        self._seconds = 0.0
        self._looked: tuple[float, Floats] = 0.0, np.empty(0)  # when the networks last ran, and on what
        self._background: Floats | None = None
        self._showing: _Showing | None = None
        self._hidden: _Showing | None = None  # the last one, if its card may still lie under a hand
        self._empty: list[float] = []  # the times of the latest frames, if they were empty

    @property
    def is_armed(self) -> bool:
        return self._showing is None

    def see(self, picture: Picture, seconds: float) -> Seen | Unread | None:
        """Takes the spot's next frame, and its time on any clock that only goes forward."""
        if picture.shape != self._shape:
            self._shape, self._background, self.view = picture.shape, None, None
        elapsed, self._seconds = max(0, seconds - self._seconds), seconds
        grid = background.coarse(picture)
        view = self._look(picture, grid)
        if self._background is None:
            if view.indices:
                return self._with_card(picture, view, 1)
            self._background = grid
        changed = background.changed(grid, self._background)
        if view.indices or _shows_face(view, changed, background.whitened(grid, self._background)):
            return self._with_card(picture, view, float(changed.mean()))
        self._background = background.learnt(self._background, grid, elapsed)
        return self._without_card(grid)

    def finish(self) -> Unread | None:
        """For when the frames stop: declines a card that is in view and has had no message."""
        return self._decline(self._showing) if self._showing else None

    def _look(self, picture: Picture, grid: Floats) -> View:
        """The networks rest while nothing moves, unless a card is waiting to be read."""
        is_reading = self._showing is not None and self._showing.is_unsettled()
        if self.view and not is_reading:
            looked_at, looked = self._looked
            if self._seconds - looked_at < _REST_SECONDS and not background.changed(grid, looked).any():
                return self.view
        self.view, self._looked = self._recogniser.look(picture), (self._seconds, grid)
        return self.view

    def _with_card(self, picture: Picture, view: View, share: float) -> Seen | Unread | None:
        """`share` is how much of the spot differs from its background."""
        self._empty.clear()
        if self._showing is None:
            # A hand that lay long on a card has been learnt as background, so the one before it counts too.
            known = [*(self._hidden.backgrounds[:1] if self._hidden else ()), self._background]
            backgrounds = [each for each in known if each is not None]
            self._showing = _Showing(self._seconds, self._seconds, backgrounds, picture)
        showing = self._showing
        showing.last_sight = self._seconds
        showing.frames += 1
        showing.has_index |= bool(view.indices)
        showing.sightings.update(view.cards)
        merit = sum(index.certainty for index in view.indices) + float(view.printed.mean())
        if merit > showing.merit or not view.cards <= set(showing.cards()):
            showing.merit = merit
            showing.picture = with_longer_side(picture, min(_PICTURE_SIDE, max(picture.shape[:2])))
        if view.card:
            showing.alone[view.card] += 1
            showing.poses = [index.pose for index in view.indices]
            showing.empty_share = min(showing.empty_share, max(0.02, share / 2))
            if not showing.told and len(showing.sightings) == 1 and showing.alone[view.card] >= SURE_FRAMES:
                return self._take(showing, view.card)
        if showing.told or self._seconds - showing.began >= PATIENCE:
            return self._decline(showing)
        return None

    def _take(self, showing: _Showing, card: Card) -> Seen | Unread | None:
        showing.told += 1
        hidden, self._hidden = self._hidden, None
        if hidden is None or (hidden.sightings and card not in hidden.sightings):
            return Seen(card, showing.picture)
        # This may be the last card again, uncovered. It surely is if it has not moved.
        if any(pose.is_like(before) for pose in showing.poses for before in hidden.poses):
            return None
        return Unread(showing.picture)

    def _decline(self, showing: _Showing) -> Unread | None:
        if showing.untold() <= 0:
            return None
        showing.told += 1
        return Unread(showing.picture)

    def _without_card(self, grid: Floats) -> Unread | None:
        last = self._showing or self._hidden
        if last is None:
            return None
        shares = (background.changed(grid, each).mean() for each in last.backgrounds)
        if min(shares, default=0) < last.empty_share:
            self._empty.append(self._seconds)
        else:
            self._empty.clear()
        is_empty = len(self._empty) >= _EMPTY_FRAMES and self._seconds - self._empty[0] >= _EMPTY_SECONDS
        if not is_empty and self._seconds - last.last_sight < _HIDDEN_SECONDS:
            return None
        message = self._decline(last)
        if last.untold() <= 0:
            self._showing = None
            if is_empty or last.told:
                self._hidden = None if is_empty else last
        return message


def _shows_face(view: View, changed: Floats, whitened: Floats) -> bool:
    """Whether there is plain print, or faint print on something white. The table's own does not count."""
    near = cv2.dilate(changed.astype(np.uint8), np.ones((3, 3), np.uint8))
    plain, faint = (((view.printed > chance) * near).mean() for chance in (0.7, 0.25))
    return bool(plain >= _PLAIN_PRINT or (faint >= _FAINT_PRINT and (whitened & changed).mean() >= _PAPER))
