"""The product's files in the checkout, which every way of installing it must carry."""

import tomllib
from collections.abc import Iterator
from pathlib import Path

from .shell import ROOT

_PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))

VERSION: str = _PYPROJECT["project"]["version"]
BUILD_REQUIREMENTS: list[str] = _PYPROJECT["build-system"]["requires"]
PACKAGES = [ROOT / folder for folder in _PYPROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]]
RESOURCES = ROOT / "resources" / "tablemgr_resources"
ICON = RESOURCES / "icons" / "tablemgr.svg"


def files() -> Iterator[tuple[Path, Path]]:
    """Each file, and its path within site-packages."""
    for package in PACKAGES:
        for file in sorted(package.rglob("*")):
            installed = file.relative_to(package.parent)
            if file.is_file() and not any(part.startswith((".", "__pycache__")) for part in installed.parts):
                yield file, installed


def modules() -> list[str]:
    paths = (installed.with_suffix("") for _file, installed in files() if installed.suffix == ".py")
    names = (".".join(path.parts).removesuffix(".__init__") for path in paths)
    return [name for name in names if not name.endswith(".__main__")]
