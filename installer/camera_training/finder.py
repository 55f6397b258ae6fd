"""Trains the network that finds indices, and marks the print of cards that lie face up."""

import math
from pathlib import Path
from typing import Any

import numpy as np
from torch import nn
from torch.nn import functional

from tablemgr.readers.camera import networks
from tablemgr.readers.camera.networks import CELL, DIRECTION, OFFSET, PRESENCE, PRINT, SIZE
from tablemgr.readers.camera.pictures import Floats

from .chance import Chance
from .examples import SIDE, Example
from .fitting import export, fit, layer, outputs, tensor

_BATCH, _PASSES = 24, 2
_CELLS = np.arange(SIDE // CELL) + 1j * np.arange(SIDE // CELL)[:, None]
# Beside the network's channels, a target has the weight of each cell's presence and of its pose.
_PRESENCE_WEIGHT, _POSE_WEIGHT = PRINT + 1, PRINT + 2


def train(examples: list[Example], chance: Chance, folder: Path) -> None:
    network = nn.Sequential(
        *layer(3, 16, stride=2),
        *layer(16, 32, stride=2),
        *layer(32, 32),
        *layer(32, 48, stride=2),
        *layer(48, 48),
        *layer(48, 48, dilation=2),
        *layer(48, 48),
        nn.Conv2d(48, PRINT + 1, 1),
    )
    network[-1].bias.data[PRESENCE] = -4

    def loss_of(batch: list[Example]) -> Any:
        cells = outputs(network, networks.finder_input(np.array([example.picture for example in batch])))
        wanted = tensor(np.array([_target(example) for example in batch]))
        cross_entropy = functional.binary_cross_entropy_with_logits
        presence = cross_entropy(
            cells[:, PRESENCE], wanted[:, PRESENCE], wanted[:, _PRESENCE_WEIGHT], reduction="sum"
        )
        pose = slice(OFFSET.start, SIZE + 1)
        errors = functional.smooth_l1_loss(cells[:, pose], wanted[:, pose], reduction="none", beta=0.1)
        errors = errors.sum(1) + errors[:, DIRECTION.start - pose.start :].sum(1)
        printed = cross_entropy(cells[:, PRINT], wanted[:, PRINT])
        return (presence * 0.5 + (errors * wanted[:, _POSE_WEIGHT]).sum() * 0.3) / len(batch) + 3 * printed

    order = [example for _ in range(_PASSES) for example in chance.sample(examples, len(examples))]
    fit(network, [order[start : start + _BATCH] for start in range(0, len(order), _BATCH)], loss_of, 6e-3)
    sample = networks.finder_input(examples[0].picture[None])
    export(network, sample, {2: "height", 3: "width"}, folder / networks.FINDER_FILE)


def _target(example: Example) -> Floats:
    target = np.zeros((_POSE_WEIGHT + 1, *_CELLS.shape), np.float32)
    target[PRINT] = example.printed / 255
    target[_PRESENCE_WEIGHT] = 1
    for index in example.indices:
        offsets, size = index.pose.centre / CELL - _CELLS, abs(index.pose.up)
        distances = np.abs(offsets)
        hidden = max(index.letter_hidden, index.suit_hidden)
        if hidden < 0.75 and 0.7 * networks.SMALLEST_INDEX < size < 1.4 * networks.LARGEST_INDEX:
            target[_PRESENCE_WEIGHT, distances < 1.4] = 0
        if hidden < 0.3 and 0.85 * networks.SMALLEST_INDEX < size < 1.15 * networks.LARGEST_INDEX:
            core, near = distances < 0.75, distances < 1.25
            target[PRESENCE, core], target[_PRESENCE_WEIGHT, core] = 1, 2
            target[_POSE_WEIGHT, near] = 1
            target[OFFSET, near] = offsets[near].real, offsets[near].imag
            target[DIRECTION, near] = [[index.pose.up.real / size], [index.pose.up.imag / size]]
            target[SIZE, near] = math.log(size / networks.USUAL_INDEX)
    return target
