"""Draws the scenes, trains both networks, and records what they were made from."""

import argparse
import hashlib
import json
import platform
import shutil
import tempfile
from importlib.metadata import version
from pathlib import Path

import cv2
import torch

import tablemgr_resources
from tablemgr.readers.camera.networks import CLASSIFIER_FILE, FINDER_FILE
from tablemgr_setup.shell import ROOT, say

from . import classifier, finder, materials
from .chance import Chance
from .examples import examples

_TOOLS = ("numpy", "onnx", "opencv-python-headless", "pillow", "resvg_py", "torch")


def _train(archives: dict[str, Path], seed: int, count: int, folder: Path) -> None:
    torch.manual_seed(seed)
    chance = Chance(seed)
    say(f"Drawing {count} scenes")
    scenes = list(examples(materials.artwork(archives, chance), chance, count))
    say("Training the finder")
    finder.train(scenes, chance, folder)
    say("Training the classifier")
    classifier.train(scenes, chance, folder)


def _refine(archives: dict[str, Path], seed: int, count: int, folder: Path) -> None:
    """Teaches spades from clubs, the likeliest mistake. It takes nothing from `_train` but its files."""
    chance = Chance(seed)
    say(f"Drawing {count} more scenes")
    art = materials.with_pointed_spades(materials.artwork(archives, chance), chance)
    classifier.refine(list(examples(art, chance, count)), chance, folder)


def main() -> None:
    parser = argparse.ArgumentParser("python3 installer/train_camera.py", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scenes", type=int, default=80_000, help="time and memory grow in step with this")
    options = parser.parse_args()
    # One thread sums in one order, so that a seed gives the same weights again.
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    archives = materials.fetch(ROOT / "build" / "camera" / "materials")
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        _train(archives, options.seed, options.scenes, folder)
        _refine(archives, options.seed + 1, options.scenes // 5, folder)
        provenance = {
            "command": f"{parser.prog} --seed {options.seed} --scenes {options.scenes}",
            "seed": options.seed,
            "sha256": {
                name: hashlib.sha256((folder / name).read_bytes()).hexdigest()
                for name in (FINDER_FILE, CLASSIFIER_FILE)
            },
            "tools": {"python": platform.python_version()} | {tool: version(tool) for tool in _TOOLS},
            "processor": f"{platform.machine()} {torch.backends.cpu.get_cpu_capability()}",
            "materials": materials.described(archives),
        }
        (folder / "provenance.json").write_text(json.dumps(provenance, indent=2) + "\n", encoding="utf-8")
        for file in folder.iterdir():
            shutil.copy(file, tablemgr_resources.path("camera"))


if __name__ == "__main__":
    main()
