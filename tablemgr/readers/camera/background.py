"""What the empty spot looks like, so that a hand over a card is not taken for the card's going."""

import cv2
import numpy as np

from tablemgr.readers.camera.pictures import GRID, Floats, Picture, with_longer_side

_LEARNING = 0.25  # the most that a cell's logarithm moves in a second
_MOST_GAIN = 0.5  # of a camera's automatic exposure, likewise as a logarithm
_LIGHT_STEP, _COLOUR_STEP = 0.3, 0.24
_PAPER_TINT = 0.2


def coarse(picture: Picture) -> Floats:
    """The picture as a small grid of logarithms, in which a change of light is a sum."""
    grid = cv2.resize(with_longer_side(picture, 128), GRID, interpolation=cv2.INTER_AREA)
    return np.log(grid.astype(np.float32) + 24)


def changed(grid: Floats, background: Floats) -> Floats:
    """Whether each cell differs by more than a change of exposure or a faint shadow."""
    difference = grid - background
    light = difference.mean(axis=2)
    gain = np.clip(np.median(light), -_MOST_GAIN, _MOST_GAIN)
    return np.asarray((np.abs(light - gain) > _LIGHT_STEP) | (np.ptp(difference, axis=2) > _COLOUR_STEP))


def whitened(grid: Floats, background: Floats) -> Floats:
    """Whether each cell is lighter than the background, and has as little colour as paper."""
    is_lighter = grid.min(axis=2) > background.mean(axis=2) + _LIGHT_STEP
    return np.asarray(is_lighter & (np.ptp(grid, axis=2) < _PAPER_TINT))


def learnt(background: Floats, grid: Floats, seconds: float) -> Floats:
    """The background moved towards the grid at a fixed pace, so it settles on what is usually there."""
    step = _LEARNING * min(seconds, 1)
    return np.asarray(background + (grid - background).clip(-step, step))
