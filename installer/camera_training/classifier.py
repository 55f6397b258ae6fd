"""Trains the network that reads one index, or says that it is not a whole, upright index."""

import cmath
import math
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import onnx
from torch import nn
from torch.nn import functional

from tablemgr.cards import SUITS
from tablemgr.readers.camera import networks
from tablemgr.readers.camera.networks import CORRECTION, LETTER, NO_INDEX, SUIT, Pose
from tablemgr.readers.camera.packs import ALL_LETTERS
from tablemgr.readers.camera.pictures import Picture

from .chance import Chance
from .examples import SIDE, Example
from .fitting import export, fit, layer, outputs, tensor

_BATCH = 64
_NO_SUIT = -100  # the label that the loss leaves out


class _Crop(NamedTuple):
    picture: Picture
    pose: Pose
    letter: int = NO_INDEX
    suit: int = _NO_SUIT


def train(examples: list[Example], chance: Chance, folder: Path) -> None:
    """Needs the finder in `folder`, whose mistakes it learns to refuse."""
    network = _network()
    _fit(network, _crops(examples, chance, folder), chance, folder, passes=5, rate=4e-3)


def refine(examples: list[Example], chance: Chance, folder: Path) -> None:
    """Trains the classifier in `folder` further, gently, and twice as much on the black suits."""
    crops = _crops(examples, chance, folder)
    crops += [crop for crop in crops if crop.suit in (SUITS.index("c"), SUITS.index("s"))]
    _fit(_loaded(folder / networks.CLASSIFIER_FILE), crops, chance, folder, passes=2, rate=2e-4)


def _network() -> Any:
    return nn.Sequential(
        *layer(3, 16, stride=2, kernel=5),
        *layer(16, 32),
        *layer(32, 64, stride=2),
        *layer(64, 64),
        *layer(64, 96, stride=2),
        *layer(96, 96),
        nn.Flatten(),
        nn.Linear(96 * networks.CROP_WIDTH * networks.CROP_HEIGHT // 64, 160, bias=False),
        nn.BatchNorm1d(160),
        nn.ReLU(),
        nn.Linear(160, CORRECTION.stop),
    )


def _loaded(file: Path) -> Any:
    """The exported network, with its normalisations fixed. The export folded the convolutions' in."""
    network, graph = _network().eval(), onnx.load(file).graph
    stored = {each.name: tensor(onnx.numpy_helper.to_array(each).copy()) for each in graph.initializer}
    convolutions = [node for node in graph.node if node.op_type == "Conv"]
    for number, node in enumerate(convolutions):
        network[3 * number].weight.data, network[3 * number + 1].bias.data = (
            stored[name] for name in node.input[1:]
        )
    (product,) = (node for node in graph.node if node.op_type == "MatMul")
    network[-4].weight.data = stored[product.input[1]].T.contiguous()
    network.load_state_dict(stored, strict=False)
    return network


def _crops(examples: list[Example], chance: Chance, folder: Path) -> list[_Crop]:
    crops = [crop for example in examples for crop in _indices(example, chance)]
    return crops + _mistakes(examples, folder, len(crops) // 5)


def _fit(network: Any, crops: list[_Crop], chance: Chance, folder: Path, passes: int, rate: float) -> None:
    def loss_of(batch: list[_Crop]) -> Any:
        pictures, corrections = zip(*(_jittered(crop, chance) for crop in batch), strict=True)
        scores = outputs(network, networks.classifier_input(pictures))
        letters, suits = tensor(np.array([(crop.letter, crop.suit) for crop in batch])).T
        errors = functional.smooth_l1_loss(
            scores[:, CORRECTION], tensor(np.array(corrections, np.float32)), reduction="none", beta=0.3
        )
        return (
            functional.cross_entropy(scores[:, LETTER], letters)
            + functional.cross_entropy(scores[:, SUIT], suits)
            + 0.15 * (errors.sum(1) * (letters != NO_INDEX)).mean()
        )

    order = [crop for _ in range(passes) for crop in chance.sample(crops, len(crops))]
    fit(network, [order[end - _BATCH : end] for end in range(_BATCH, len(order), _BATCH)], loss_of, rate)
    sample = networks.classifier_input([_jittered(crops[0], chance)[0]])
    export(network, sample, {0: "crops"}, folder / networks.CLASSIFIER_FILE)


def _indices(example: Example, chance: Chance) -> list[_Crop]:
    """Whole indices, and partly hidden or turned ones to refuse. Those only just touched teach nothing."""
    crops = []
    for index in example.indices:
        if not 0.85 * networks.SMALLEST_INDEX < abs(index.pose.up) < 1.3 * networks.LARGEST_INDEX:
            continue
        if index.letter not in ALL_LETTERS or not index.suit:
            crops.append(_Crop(example.picture, index.pose))
        elif index.letter_hidden < 0.06 and index.suit_hidden < 0.2:
            labels = ALL_LETTERS.index(index.letter), SUITS.index(index.suit)
            crops.append(_Crop(example.picture, index.pose, *labels))
            # A 6 upside down, with a pip of the card's middle under it, must never pass for a 9.
            if chance.happens(0.15 if index.letter in "69" else 0.04):
                turn = chance.choice((math.pi, math.pi, chance.uniform(1, math.tau - 1)))
                crops.append(_Crop(example.picture, index.pose.moved(chance.choice((0, 0.45)), turn * 1j)))
            # Seen from too far, an index and a pip beside it must not pass for one large index.
            if abs(index.pose.up) < networks.USUAL_INDEX and chance.happens(0.1):
                zoom = complex(chance.uniform(0.75, 1.2), chance.gauss(0, 0.5))
                crops.append(_Crop(example.picture, index.pose.moved(chance.scatter(0.4, 0.4), zoom)))
            # In a mirror, a 2 is much like a 5.
            if index.letter in "2345679JKDRB" and chance.happens(0.1 if index.letter in "25" else 0.02):
                centre, up = SIDE - 1 - index.pose.centre.conjugate(), -index.pose.up.conjugate()
                crops.append(_Crop(example.picture[:, ::-1].copy(), Pose(centre, up)))
        elif (index.letter_hidden > 0.16 or index.suit_hidden > 0.45) and chance.happens(
            0.8 if max(index.letter_hidden, index.suit_hidden) < 0.6 else 0.15
        ):
            crops.append(_Crop(example.picture, index.pose))
    return crops


def _mistakes(examples: list[Example], folder: Path, most: int) -> list[_Crop]:
    """Places where the finder suspects an index and there is none."""
    finder, crops = networks.IndexFinder(folder), []
    for example in examples:
        for _chance, pose in finder.find(example.picture, 0.04)[0]:
            if not any(
                pose.is_near(index.pose) and 0.5 < abs(pose.up / index.pose.up) < 2
                for index in example.indices
            ):
                crops.append(_Crop(example.picture, pose))
        if len(crops) >= most:
            break
    return crops


def _jittered(crop: _Crop, chance: Chance) -> tuple[Picture, Any]:
    """The crop as the finder might place it, and the move that would put it right."""
    spread = chance.choice((0.5, 0.5, 1, 1.6))
    pose = crop.pose.moved(chance.scatter(0.05, 0.05) * spread, chance.scatter(0.1, 0.13) * spread)
    shift, turn = (crop.pose.centre - pose.centre) / pose.up, cmath.log(crop.pose.up / pose.up)
    correction = np.array([shift.real, shift.imag, turn.real, turn.imag]) / networks.CORRECTION_UNIT
    return networks.upright_crop(crop.picture, pose), correction
