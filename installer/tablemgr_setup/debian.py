"""Wraps the bundle as a .deb. It has no scripts and owns no records, so removing it cannot touch them."""

import shutil
import tempfile
from pathlib import Path
from string import Template

from . import sources
from .shell import INSTALLER, output, run

PROGRAMS = {"dpkg-deb": "dpkg", "dpkg-shlibdeps": "dpkg-dev"}
HOME = "opt/tablemgr"


def build(bundle: Path, folder: Path) -> Path:
    architecture = output("dpkg", "--print-architecture").strip()
    package = folder / f"tablemgr_{sources.VERSION}_{architecture}.deb"
    with tempfile.TemporaryDirectory() as temporary:
        # dpkg-shlibdeps expects the layout of a Debian source folder.
        root = Path(temporary, "debian", "tablemgr")
        _lay_out(bundle, root)
        files = [path for path in root.rglob("*") if path.is_file() and not path.is_symlink()]
        control = _place(root, "DEBIAN/control")
        fields = {
            "version": sources.VERSION,
            "architecture": architecture,
            "size": sum(file.stat().st_size for file in files) // 1024,
            "depends": _depends(root, files),
        }
        control.write_text(Template((INSTALLER / "linux" / "control").read_text()).substitute(fields))
        # Whatever the builder's umask, every user must be able to run it.
        run("chmod", "-R", "u=rwX,go=rX", root)
        output("dpkg-deb", "--root-owner-group", "-Zzstd", "-z9", "--build", root, package)
    return package


def _lay_out(bundle: Path, root: Path) -> None:
    shutil.copytree(bundle, root / HOME, symlinks=True)
    _place(root, "usr/bin/tablemgr").symlink_to(f"../../{HOME}/tablemgr")
    _place(root, "usr/share/doc/tablemgr/licences").symlink_to(f"../../../../{HOME}/licences")
    for source, destination in (
        (INSTALLER / "linux" / "tablemgr.desktop", "applications/tablemgr.desktop"),
        (sources.ICON, "icons/hicolor/scalable/apps/tablemgr.svg"),
    ):
        shutil.copyfile(source, _place(root, f"usr/share/{destination}"))


def _place(root: Path, name: str) -> Path:
    path = root / name
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def _depends(root: Path, files: list[Path]) -> str:
    """The packages that hold the libraries that the bundle's binaries link to."""
    binaries = [file for file in files if _is_binary(file)]
    (root.parent / "control").touch()
    found = output(
        *("dpkg-shlibdeps", "-O", "--ignore-missing-info", "--warnings=0"),
        *{f"-l{binary.parent}" for binary in binaries},
        *binaries,
        cwd=root.parents[1],
    )
    return found.strip().removeprefix("shlibs:Depends=")


def _is_binary(file: Path) -> bool:
    with file.open("rb") as stream:
        return stream.read(4) == b"\x7fELF"
