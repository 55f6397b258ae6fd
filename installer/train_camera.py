"""Trains the camera's two networks from synthetic scenes, and writes them into the resources. Needs npm."""

import sys

from tablemgr_setup.environment import Environment
from tablemgr_setup.shell import INSTALLER, ROOT, run

if __name__ == "__main__":
    # Apart from .venv, since the product needs no training framework.
    tools = Environment(ROOT / "build" / "camera" / "environment")
    if not tools.python.exists():
        tools.create()
    tools.install("--editable", ROOT, "--requirement", INSTALLER / "camera_training" / "requirements.txt")
    run(tools.python, "-m", "camera_training", *sys.argv[1:], cwd=INSTALLER)
