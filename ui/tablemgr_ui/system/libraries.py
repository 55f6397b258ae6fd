"""Names the system libraries that Qt needs on Linux and this computer lacks.

Left to itself, Qt aborts and blames libxcb-cursor0 whatever is missing. Nothing here imports Qt.
Run as a module with `missing` or `packages LIBRARY...`, it tells the installer their Debian packages.
"""

import ctypes
import os
import re
import sys
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path

from tablemgr.errors import TablemgrError
from tablemgr.i18n import _

_PDF_AND_PRINTING = ("lib/libQt6Pdf.so.6", "plugins/printsupport/libcupsprintersupport.so")

# The Debian packages that are not named after their library in the usual way.
_IRREGULAR_PACKAGES = {
    "libbrotlicommon.so.1": "libbrotli1",
    "libbrotlidec.so.1": "libbrotli1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgthread-2.0.so.0": "libglib2.0-0",
    "libz.so.1": "zlib1g",
}


def require_window() -> None:
    """Raises if Qt could not open a window, naming the cause. Call it before importing Qt."""
    if sys.platform != "linux":
        return
    lacking = [_missing([_platform_plugin(name)]) for name in _platforms()]
    if all(lacking):
        libraries = lacking[-1]
        raise TablemgrError(
            _(
                "The window cannot open without these system libraries: {libraries}.\n"
                "On Debian or Ubuntu, install them with: sudo apt-get install {packages}"
            ).format(
                libraries=", ".join(libraries),
                packages=" ".join(sorted({debian_package(library) for library in libraries})),
            )
        )


def debian_package(library: str) -> str:
    name, _so, version = library.lower().replace("_", "-").partition(".so.")
    return _IRREGULAR_PACKAGES.get(library, name + ("-" if name[-1].isdigit() else "") + version)


def unresolved(binary: Path) -> list[str]:
    """The libraries that `binary` needs, directly or not, and that the loader cannot find."""
    try:
        # This costs nothing when all is well: Qt is about to load the same files.
        ctypes.CDLL(str(binary))
    except OSError:
        import subprocess

        # The loader's error names only the first.
        listing = subprocess.run(
            ["/usr/bin/ldd", binary], capture_output=True, text=True, env={**os.environ, "LC_ALL": "C"}
        )
        return sorted(set(re.findall(r"(\S+) => not found", listing.stdout)))
    return []


def _platforms() -> list[str]:
    """The platform plugins that Qt will try, in its order."""
    if chosen := os.environ.get("QT_QPA_PLATFORM"):
        return [entry.partition(":")[0] for entry in chosen.split(";")]
    if os.environ.get("DISPLAY"):
        return ["wayland", "xcb"] if os.environ.get("WAYLAND_DISPLAY") else ["xcb"]
    if os.environ.get("WAYLAND_DISPLAY") or os.environ.get("XDG_SESSION_TYPE") == "wayland":
        return ["wayland"]
    raise TablemgrError(
        _(
            "There is no screen to open the window on (DISPLAY is not set). Start tablemgr from a desktop, "
            "or see “tablemgr --help” for the commands that need no screen."
        )
    )


def _platform_plugin(name: str) -> str:
    return f"plugins/platforms/libq{name}.so"


def _qt_folder() -> Path:
    spec = find_spec("PySide6")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("No module named 'PySide6'", name="PySide6")
    return Path(spec.origin).parent / "Qt"


def _missing(parts: Iterable[str]) -> list[str]:
    binaries = [_qt_folder() / part for part in parts]
    return sorted({library for binary in binaries if binary.exists() for library in unresolved(binary)})


if __name__ == "__main__":
    import json

    question, *needed = sys.argv[1:]
    if question == "missing":
        needed = _missing([_platform_plugin("xcb"), *_PDF_AND_PRINTING])
    print(json.dumps({library: debian_package(library) for library in needed}))
