"""What goes into the bundle, and the licences that go with it. The spec uses this from inside .venv."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from functools import cache
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

from . import sources
from .shell import INSTALLER, say

# readline and gdbm are under the GPL. The rest is never used.
_UNWANTED_MODULES = ("readline", "_gdbm", "_dbm", "_curses", "tkinter", "PySide6.QtQml", "PySide6.QtQuick")
_UNWANTED_FILES = re.compile(
    r"DarkGarden|direct_url\.json|[Ee]gl[Ff][Ss]|egldeviceintegrations|libq(gtk3|vnc|linuxfb|vkkhr|minimal)"
    r"|plugins/(generic|tls|networkinformation)/"
)
# Of the system's libraries, the bundle carries only Python's and those that desktops often lack.
# The others (graphics, fonts, sound, the C++ runtime) must match the computer that it runs on.
_CARRIED = re.compile(
    r"lib(python3|sqlite3|ssl|crypto|ffi|bz2|lzma|uuid|expat|mpdec"
    r"|xcb-(cursor|icccm|image|keysyms|render-util|util))\b"
)
_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_FFMPEG = re.compile(r"libav(codec|format|util)|opencv_videoio_ffmpeg")
_QT = ("pyside6", "shiboken6")


@cache
def dependencies() -> dict[str, metadata.Distribution]:
    """Everything that the product needs to run, directly or not."""
    found = {}
    pending = [Requirement("tablemgr")]
    while pending:
        wanted = pending.pop()
        distribution = metadata.distribution(wanted.name)
        found[distribution.name] = distribution
        for need in map(Requirement, distribution.requires or ()):
            if not need.marker or any(need.marker.evaluate({"extra": e}) for e in ("", *wanted.extras)):
                pending.append(need)
    del found["tablemgr"]
    return found


def excluded_modules() -> list[str]:
    """Keeps out the test and lint tools, which some dependencies import if they are there."""
    kept = {*dependencies(), "tablemgr", "pyinstaller", "pyinstaller-hooks-contrib"}
    tools = [name for name, owners in metadata.packages_distributions().items() if kept.isdisjoint(owners)]
    return [*_UNWANTED_MODULES, *(name for name in tools if name.isidentifier())]


def data_files() -> list[tuple[str, str]]:
    """Resources, and the migrations, which Alembic reads as files."""
    return [
        (str(file), str(installed.parent))
        for file, installed in sources.files()
        if file.suffix != ".py" or "migrations" in installed.parts
    ]


def windows_icon(folder: Path) -> Path:
    reader = QImageReader(str(sources.ICON))
    reader.setScaledSize(QSize(256, 256))
    icon = folder / "tablemgr.ico"
    if not reader.read().save(str(icon)):
        sys.exit(f"{icon} could not be made from {sources.ICON}.")
    return icon


def is_wanted(destination: str, source: str, kind: str) -> bool:
    if _UNWANTED_FILES.search(Path(destination).as_posix()):
        return False
    return not _is_system_library(source, kind) or bool(_CARRIED.match(Path(source).name))


def require_qt_translations(bundled: Iterable[str]) -> None:
    """Stops the build if Qt's own dialogs would stay in English. PyInstaller's hook collects these files."""
    names = {Path(destination).name for destination in bundled}
    for catalogue in (sources.RESOURCES / "locale").glob("*/LC_MESSAGES"):
        if (wanted := f"qtbase_{catalogue.parent.name}.qm") not in names:
            sys.exit(f"Qt's translation {wanted} is not in the bundle.")


def write_licences(folder: Path, binaries: Iterable[tuple[str, str, str]]) -> None:
    shutil.copytree(INSTALLER / "licences", folder)
    shutil.copytree(sources.RESOURCES / "licences", folder / "fonts")
    shutil.copyfile(_python_licence(), folder / "Python.txt")
    index = [f"Python {sys.version.split()[0]}: Python.txt", "Fonts: fonts/", "libpq: libpq.txt"]
    index.append("OpenCV and FFmpeg: OpenCV.txt")
    # PyInstaller's launcher is part of the program.
    for distribution in [*dependencies().values(), *metadata.distributions(name="pyinstaller")]:
        index.append(f"{distribution.name} {distribution.version}: {_copy_licences(distribution, folder)}/")
    for destination, source, kind in binaries:
        _require_lesser_licence(Path(source))
        # psycopg's wheel brings the libraries that libpq needs, without their licences.
        if _is_system_library(source, kind) or destination.startswith("psycopg_binary.libs/"):
            index += _copy_system_licence(Path(source).name, folder)
    text = "\n".join(["tablemgr includes this work by others.\n", *sorted(set(index), key=str.lower), ""])
    (folder / "README.txt").write_text(text, encoding="utf-8")


def _require_lesser_licence(library: Path) -> None:
    """Stops the build at an FFmpeg that is not under the LGPL. Each holds its own build options."""
    if _FFMPEG.match(library.name) and (
        option := re.search(rb"--enable-(gpl|nonfree)", library.read_bytes())
    ):
        sys.exit(f"{library} was built with {option[0].decode()}, so it cannot be bundled.")


def _is_system_library(source: str, kind: str) -> bool:
    return sys.platform == "linux" and kind == "BINARY" and "site-packages" not in Path(source).parts


def _python_licence() -> Path:
    places = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    return next(place / "LICENSE.txt" for place in places if (place / "LICENSE.txt").exists())


def _copy_licences(distribution: metadata.Distribution, folder: Path) -> str:
    if distribution.name.lower().startswith(_QT):
        return "Qt"
    files = [
        file
        for file in distribution.files or ()
        if file.parts[0].endswith(".dist-info") and _LICENCE_FILE.search("/".join(file.parts[1:]))
    ]
    # Some wheels leave out their licence, which is then kept here.
    if not files and (kept := INSTALLER / "licences" / f"{distribution.name}.txt").exists():
        (folder / distribution.name).mkdir()
        (folder / kept.name).rename(folder / distribution.name / "LICENSE.txt")
    elif not files:
        sys.exit(f"{distribution.name} comes with no licence file, so it cannot be bundled.")
    for file in files:
        copy = folder.joinpath(distribution.name, *(part for part in file.parts[1:] if part != "licenses"))
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(file.read_binary())
    return distribution.name


def _copy_system_licence(library: str, folder: Path) -> list[str]:
    """Copies the notice that Debian keeps for a library, and returns its line for the index."""
    name = re.sub(r"(-[0-9a-f]{8})?\.so.*", "", library)
    if name.startswith(("libpython", "libpq")):
        return []
    if shutil.which("dpkg-query"):
        search = ["dpkg-query", "--search", f"*/{name}.so.*", f"*/{name}-[0-9]*.so.*"]
        owners = subprocess.run(search, capture_output=True, text=True).stdout
        for package in re.findall(r"^([\w.+-]+):", owners, re.MULTILINE):
            notice = Path("/usr/share/doc", package, "copyright")
            if notice.exists():
                # The notices refer to these texts instead of repeating them.
                shutil.copytree("/usr/share/common-licenses", folder / "system", dirs_exist_ok=True)
                shutil.copyfile(notice, folder / "system" / f"{package}.txt")
                return [f"{name}: system/{package}.txt"]
    say(f"WARNING: no licence for {name} was found on this computer. Add it before passing the bundle on.")
    return []
