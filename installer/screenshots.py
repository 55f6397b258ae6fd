"""Makes the manual's pictures from the sample pit, in a real window on a screen of its own. Needs Xvfb."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from tablemgr_setup.environment import Environment
from tablemgr_setup.screen import virtual_screen
from tablemgr_setup.shell import INSTALLER, ROOT, run

if __name__ == "__main__":
    python = sys.executable
    if not find_spec("tablemgr_ui"):
        environment = Environment()
        environment.prepare()
        python = str(environment.python)
    with TemporaryDirectory() as home, virtual_screen():
        os.environ.update(TABLEMGR_HOME=home, TABLEMGR_LANGUAGE="en", QT_QPA_PLATFORM="xcb")
        folder = Path(sys.argv[1]).resolve() if sys.argv[1:] else ROOT / "docs" / "images"
        run(python, "-m", "tablemgr_setup.pictures", folder, cwd=INSTALLER)
