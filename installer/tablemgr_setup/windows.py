"""Wraps the Windows bundle as a set-up program, with NSIS."""

import os
import shutil
from pathlib import Path

from . import sources
from .shell import INSTALLER, run

PROGRAM = f"tablemgr-{sources.VERSION}-setup.exe"


def makensis() -> str | None:
    # NSIS's own installer leaves the path alone.
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")
    return shutil.which("makensis") or shutil.which("makensis", path=usual)


def missing() -> dict[str, str]:
    return {} if makensis() else {"NSIS (makensis)": "nsis"}


def build(bundle: Path, folder: Path, *, for_wine: bool = False) -> Path:
    program = folder / PROGRAM
    run(
        makensis() or "makensis",
        *("-V2", "-WX", "-INPUTCHARSET", "UTF8"),
        *(f"-DVERSION={sources.VERSION}", f"-DBUNDLE={bundle}", f"-DOUTPUT={program}"),
        *(["-DWINE"] if for_wine else []),
        INSTALLER / "windows" / "tablemgr.nsi",
    )
    return program
