"""Gives Wine a Windows Python, the lock's wheels, and the parts of Windows 10 that Wine 8 lacks."""

import re
import shutil
import sys
import zipfile
from pathlib import Path

from . import sources, system, wine
from .environment import LOCK, Environment
from .shell import INSTALLER, output, run, say
from .wine import DRIVE, FOLDER, once

PYTHON = FOLDER / "python"
WHEELS = FOLDER / "wheels"
_VERSION = "3.11"
_ICU = FOLDER / "icu"
_SYSTEM = DRIVE / "windows" / "system32"
_TOOL = "x86_64-w64-mingw32-"
_PROGRAMS = {
    **system.SCREEN_PROGRAMS,
    "git": "git",
    "makensis": "nsis",
    "wine": "wine",
    f"{_TOOL}ld": "binutils-mingw-w64-x86-64",
}


def download() -> None:
    system.require(lambda: system.missing_programs(_PROGRAMS))
    FOLDER.mkdir(parents=True, exist_ok=True)
    once("python", _download_python)
    once("icu", lambda: _from_conda_forge(_ICU, "--no-deps", "icu"))
    once("wheels", _download_wheels, LOCK.read_text(encoding="utf-8"))


def complete_windows() -> None:
    wine.output("winecfg", "-v", "win10")
    work = FOLDER / "libraries"
    work.mkdir(exist_ok=True)
    icu = next((_ICU / "Library" / "bin").glob("icuuc[0-9]*.dll"))
    version = icu.stem.removeprefix("icuuc")
    for library in (icu, icu.with_name(f"icudt{version}.dll"), PYTHON / "ucrtbase.dll"):
        _put_in_system(library)
    # Windows's own ICU has no version in its names.
    wanted = _imports(work, "PySide6/Qt6Core.dll", "icuuc.dll")
    _link(work, "icuuc", {name: f"{icu.stem}.{name}_{version}" for name in wanted})
    _link(work, "bcryptprimitives", {"ProcessPrng": "advapi32.SystemFunction036"})
    # Qt takes 0 to mean that the screen has no colour profile.
    wanted = _imports(work, "PySide6/plugins/platforms/qwindows.dll", "mscms.dll")
    _link(work, "mscms", dict.fromkeys(wanted, "zero"))
    # pyserial lists the ports with these, and Wine's own library lacks the last.
    ports = {name: f"setupapi.{name}" for name in ("CM_Get_Parent", "CM_Get_Device_IDW")}
    _link(work, "cfgmgr32", {**ports, "CM_MapCrToWin32Err": "zero"})


def _from_conda_forge(folder: Path, *packages: str) -> None:
    if not shutil.which("micromamba"):
        sys.exit("This computer lacks micromamba, which fetches Python for Windows from conda-forge.")
    say(f"Fetching {packages[-1]} for Windows.")
    shutil.rmtree(folder, ignore_errors=True)
    run(
        *("micromamba", "create", "--yes", "--quiet", "--root-prefix", FOLDER / "mamba", "--prefix", folder),
        *("--platform", "win-64", "--override-channels", "--channel", "conda-forge", *packages),
    )


def _download_python() -> None:
    _from_conda_forge(PYTHON, f"python={_VERSION}")
    # micromamba puts pip where Linux would have it, and Windows cannot tell `lib` from `Lib`.
    shutil.rmtree(PYTHON / "lib", ignore_errors=True)
    shutil.copyfile(PYTHON / "LICENSE_PYTHON.txt", PYTHON / "LICENSE.txt")


def _download_wheels() -> None:
    say("Fetching the wheels for Windows.")
    tools = Environment(FOLDER / "tools")
    tools.create()
    tools.install("packaging")
    version = next((PYTHON / "conda-meta").glob("python-3*.json")).name.split("-")[1]
    pins = output(tools.python, "-m", "tablemgr_setup.pins", version, cwd=INSTALLER).split()
    fetch = (tools.python, "-m", "pip", "download", "--quiet", "--dest", WHEELS, "--only-binary=:all:")
    for_windows = ("--platform", "win_amd64", "--python-version", version)
    run(*fetch, *for_windows, "--no-deps", *pins)
    # What pip needs to install the checkout itself.
    run(*fetch, *for_windows, *sources.BUILD_REQUIREMENTS, "editables")


def _imports(work: Path, member: str, library: str) -> list[str]:
    """The functions that a file of Qt's wheel takes from a library."""
    with zipfile.ZipFile(max(WHEELS.glob("pyside6_essentials-*.whl"))) as wheel:
        headers = output(f"{_TOOL}objdump", "-p", wheel.extract(member, work))
    table = headers.partition(f"DLL Name: {library}\n")[2].partition("\n\n")[0]
    return re.findall(r"^\s+[0-9a-f]+\s.*\s(\w+)$", table, re.MULTILINE)


def _link(work: Path, name: str, exports: dict[str, str]) -> None:
    """Makes a system library whose functions are other libraries', or `zero`, which returns 0."""
    (work / "zero.s").write_text(".globl zero\nzero: xor %eax, %eax\nret\n", encoding="ascii")
    lines = ["EXPORTS", *(f"{function}={target}" for function, target in exports.items()), ""]
    (work / f"{name}.def").write_text("\n".join(lines), encoding="ascii")
    run(f"{_TOOL}as", "-o", "zero.o", "zero.s", cwd=work)
    run(f"{_TOOL}ld", "--shared", "-e", "0", "-o", f"{name}.dll", f"{name}.def", "zero.o", cwd=work)
    _put_in_system(work / f"{name}.dll")


def _put_in_system(library: Path) -> None:
    (_SYSTEM / library.name).unlink(missing_ok=True)  # a running program may have it mapped
    shutil.copyfile(library, _SYSTEM / library.name)
