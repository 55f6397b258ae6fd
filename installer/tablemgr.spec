"""The PyInstaller recipe. Build it with `python3 installer/package.py bundle`."""

import sys
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.utils.hooks import collect_submodules, copy_metadata

sys.path.insert(0, SPECPATH)  # noqa: F821

from tablemgr_setup import contents, sources
from tablemgr_setup.shell import ROOT

analysis = Analysis(
    [str(ROOT / "tablemgr" / "__main__.py")],
    pathex=[str(package.parent) for package in sources.PACKAGES],
    # Commands, games and screens are found by name, as are database drivers and Alembic's parts.
    hiddenimports=[
        *sources.modules(),
        *collect_submodules("alembic", filter=lambda name: ".testing" not in name),
        "psycopg",
        "psycopg_binary",
        "tzdata",
        "_cffi_backend",
    ],
    datas=[*contents.data_files(), *copy_metadata("tablemgr")],
    excludes=contents.excluded_modules(),
)
binaries = [entry for entry in analysis.binaries if contents.is_wanted(*entry)]
datas = [entry for entry in analysis.datas if contents.is_wanted(*entry)]
contents.require_qt_translations(destination for destination, _source, _kind in datas)
modules = PYZ(analysis.pure)


def program(name, **options):
    return EXE(modules, analysis.scripts, exclude_binaries=True, name=name, upx=False, **options)


if sys.platform == "win32":
    # A Windows program either has a console or not: tablemgr is for commands, tablemgrw for the Start menu.
    icon = str(contents.windows_icon(ROOT / "build"))
    programs = [program("tablemgr", icon=icon), program("tablemgrw", icon=icon, console=False)]
else:
    programs = [program("tablemgr")]

bundle = COLLECT(*programs, binaries, datas, name="tablemgr", upx=False)
contents.write_licences(Path(bundle.name) / "licences", binaries)
