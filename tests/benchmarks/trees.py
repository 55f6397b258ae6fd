"""The source trees that a benchmark can run: this checkout, and the release that it is compared with."""

import io
import os
import subprocess
import sys
import zipfile
from pathlib import Path
from typing import NamedTuple

import pytest

ROOT = Path(__file__).parents[2]
RELEASE = "024460e"


class Tree(NamedTuple):
    root: Path

    def python(self, *arguments, environment=os.environ):
        """The arguments for `subprocess` that run Python on this tree's product, and on no other."""
        folders = os.pathsep.join(str(self.root / folder) for folder in (".", "ui", "resources"))
        # An installed product has its bytecode, so a tree must be allowed to keep its own.
        kept = {name: value for name, value in environment.items() if name != "PYTHONDONTWRITEBYTECODE"}
        return {
            "args": [sys.executable, *map(str, arguments)],
            "cwd": self.root,
            "env": kept | {"PYTHONPATH": folders, "TABLEMGR_HOME": os.environ["TABLEMGR_HOME"]},
        }


CHECKOUT = Tree(ROOT)


def unpack_release(folder):
    """The release, from the repository's own history. Without that history the benchmark is skipped."""
    try:
        archive = subprocess.check_output(["git", "archive", "--format=zip", RELEASE], cwd=ROOT)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip(f"The release {RELEASE} is taken from git's history: this needs git and a full clone")
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
    return Tree(folder)
