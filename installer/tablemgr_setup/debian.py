"""Wraps the bundle as a .deb. It has no scripts and owns no records, so removing it cannot touch them."""

import re
import shutil
import tempfile
from pathlib import Path
from string import Template

from . import sources, system
from .shell import INSTALLER, output, run

PROGRAMS = {"dpkg-deb": "dpkg", "objdump": "binutils"}
_GLIBC = re.compile(r"ld-linux|lib(anl|c|dl|m|mvec|pthread|resolv|rt|util)\.so")
HOME = "opt/tablemgr"


def build(bundle: Path, folder: Path, python: Path) -> Path:
    """Builds the .deb in `folder`. `python` is one for which the product is installed."""
    architecture = output("dpkg", "--print-architecture").strip()
    package = folder / f"tablemgr_{sources.VERSION}_{architecture}.deb"
    with tempfile.TemporaryDirectory() as temporary:
        root = Path(temporary)
        _lay_out(bundle, root)
        files = [path for path in root.rglob("*") if path.is_file() and not path.is_symlink()]
        control = _place(root, "DEBIAN/control")
        fields = {
            "version": sources.VERSION,
            "architecture": architecture,
            "size": sum(file.stat().st_size for file in files) // 1024,
            "depends": _depends(files, python),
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


def _depends(files: list[Path], python: Path) -> str:
    """The packages of the libraries that the bundle links to and does not carry.

    dpkg-shlibdeps would need all of them, Wayland's too, on the computer that builds.
    """
    headers = output("objdump", "--private-headers", *filter(_is_binary, files))
    outside = set(re.findall(r"NEEDED\s+(\S+)", headers)) - {file.name for file in files}
    packages = system.library_packages(python, *(name for name in outside if not _GLIBC.match(name)))
    glibc = max(int(minor) for minor in re.findall(r"GLIBC_2\.(\d+)", headers))
    return ", ".join([f"libc6 (>= 2.{glibc})", *packages])


def _is_binary(file: Path) -> bool:
    with file.open("rb") as stream:
        return stream.read(4) == b"\x7fELF"
