"""The two networks, and the form of their inputs and outputs, which the training shares.

An index is the rank and the suit in a card's corner. The finder says where indices are, and the classifier
says what one of them shows.
"""

import cmath
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from tablemgr.cards import SUITS
from tablemgr.readers.camera.packs import ALL_LETTERS
from tablemgr.readers.camera.pictures import Floats, Picture

FINDER_FILE, CLASSIFIER_FILE = "finder.onnx", "classifier.onnx"

# The finder gives these channels for each cell of the picture.
CELL = 8
PRESENCE, OFFSET, DIRECTION, SIZE, PRINT = 0, slice(1, 3), slice(3, 5), 5, 6
SMALLEST_INDEX, USUAL_INDEX, LARGEST_INDEX = 13, 26, 52  # pixels from the suit's foot to the rank's top

# The classifier gives these for an upright crop. The last of the letters is "no whole index".
CROP_WIDTH, CROP_HEIGHT, INDEX_IN_CROP = 40, 48, 36
NO_INDEX = len(ALL_LETTERS)
LETTER = slice(0, NO_INDEX + 1)
SUIT = slice(LETTER.stop, LETTER.stop + len(SUITS))
CORRECTION = slice(SUIT.stop, SUIT.stop + 4)
CORRECTION_UNIT = 0.1

_GREY = (110, 110, 110)
# On a logarithmic scale, an edge is the same step in shadow as in full light.
_LEVELS = (np.log(np.arange(256) + 24) - 4.8).astype(np.float32)


class Pose(NamedTuple):
    """Where an index lies, as x + yj in pixels: its centre, and the line from its foot to its top."""

    centre: complex
    up: complex

    def moved(self, shift: complex, turn: complex) -> "Pose":
        """The pose shifted by a share of its own size, and multiplied by `e ** turn`."""
        return Pose(self.centre + shift * self.up, self.up * cmath.exp(turn))

    def scaled(self, factor: float) -> "Pose":
        return Pose(self.centre * factor, self.up * factor)

    def is_near(self, other: "Pose") -> bool:
        return abs(self.centre - other.centre) < 0.4 * max(abs(self.up), abs(other.up))

    def is_like(self, other: "Pose") -> bool:
        """Whether it is near, and also of about the same size and direction."""
        return self.is_near(other) and abs(cmath.log(self.up / other.up)) < 0.4


def finder_input(pictures: Picture) -> Floats:
    return np.asarray(cv2.LUT(pictures.reshape(-1, 3), _LEVELS)).reshape(pictures.shape).transpose(0, 3, 1, 2)


def classifier_input(crops: Sequence[Picture]) -> Floats:
    """The crops, each brought to the same brightness and contrast."""
    values = np.array(crops, np.float32)
    values -= values.mean(axis=(1, 2, 3), keepdims=True)
    values /= values.std(axis=(1, 2, 3), keepdims=True) + 4
    return values.transpose(0, 3, 1, 2)


def upright_crop(picture: Picture, pose: Pose) -> Picture:
    step = pose.up * 1j / INDEX_IN_CROP
    origin = pose.centre - step * complex(CROP_WIDTH - 1, CROP_HEIGHT - 1) / 2
    matrix = np.array([[step.real, -step.imag, origin.real], [step.imag, step.real, origin.imag]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(picture, matrix, (CROP_WIDTH, CROP_HEIGHT), flags=flags, borderValue=_GREY)


def _load(file: Path) -> cv2.dnn.Net:
    # From bytes, since OpenCV cannot open every path that Python can.
    return cv2.dnn.readNetFromONNX(np.frombuffer(file.read_bytes(), np.uint8))


def _run(network: cv2.dnn.Net, values: Floats) -> Floats:
    network.setInput(np.ascontiguousarray(values))
    return network.forward()


def _softmax(scores: Floats) -> Floats:
    powers: Floats = np.exp(scores - scores.max(axis=1, keepdims=True))
    chances: Floats = powers / powers.sum(axis=1, keepdims=True)
    return chances


class IndexFinder:
    def __init__(self, folder: Path) -> None:
        self._network = _load(folder / FINDER_FILE)

    def find(self, picture: Picture, least: float) -> tuple[list[tuple[float, Pose]], Floats]:
        """Each index likelier than `least`, with its chance; and each cell's chance of a face's print."""
        cells = _run(self._network, finder_input(picture[None]))[0]
        presence, printed = 1 / (1 + np.exp(-cells[[PRESENCE, PRINT]].clip(-30, 30)))
        peaks = (presence > least) & (presence == cv2.dilate(presence, np.ones((3, 3), np.uint8)))
        found = []
        for row, column in np.argwhere(peaks).tolist():
            cell = cells[:, row, column]
            centre = (complex(column, row) + complex(*cell[OFFSET])) * CELL
            up = USUAL_INDEX * cmath.exp(complex(cell[SIZE], cmath.phase(complex(*cell[DIRECTION]))))
            found.append((float(presence[row, column]), Pose(centre, up)))
        return found, printed


class IndexClassifier:
    def __init__(self, folder: Path) -> None:
        self._network = _load(folder / CLASSIFIER_FILE)

    def classify(self, crops: Sequence[Picture]) -> tuple[Floats, Floats, list[tuple[complex, complex]]]:
        """Each crop's chances of the letters and of the suits, and the move that would centre its index."""
        scores = _run(self._network, classifier_input(crops))
        corrections = (scores[:, CORRECTION] * CORRECTION_UNIT).tolist()
        moves = [(complex(*move[:2]), complex(*move[2:])) for move in corrections]
        return _softmax(scores[:, LETTER]), _softmax(scores[:, SUIT]), moves
