import configparser
import email
import re
import shutil
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import PySide6
import pytest
from PySide6.QtGui import QImage

from tablemgr_setup import contents, debian, sources, windows


@pytest.fixture
def bundle(tmp_path):
    """The shape of a bundle, without the minute that a real one takes."""
    folder = tmp_path / "a bundle"
    (folder / "licences").mkdir(parents=True)
    (folder / "licences" / "README.txt").write_text("Others' work")
    return folder


@pytest.mark.skipif(not windows.makensis(), reason="needs NSIS")
def test_the_windows_recipe_compiles_without_warnings(bundle, tmp_path):
    assert windows.build(bundle, tmp_path).read_bytes().startswith(b"MZ")


def test_the_windows_icon_is_drawn_from_the_application_s(tmp_path):
    icon = QImage(str(contents.windows_icon(tmp_path)))
    assert (icon.width(), icon.pixelColor(128, 128).alpha()) == (256, 255)


@pytest.mark.skipif(not all(map(shutil.which, debian.PROGRAMS)), reason="needs Debian's tools")
def test_the_deb_has_a_menu_entry_and_nothing_that_could_remove_records(bundle, tmp_path):
    shutil.copy("/bin/true", bundle / "tablemgr")
    for library in ("libQt6DBus.so.6", "libQt6Core.so.6"):
        shutil.copy(Path(PySide6.__file__).parent / "Qt/lib" / library, bundle)
    package = debian.build(bundle, tmp_path, sys.executable)
    root = tmp_path / "root"
    subprocess.run(["dpkg-deb", "--raw-extract", package, root], check=True)
    depends = email.message_from_string((root / "DEBIAN/control").read_text())["Depends"]
    assert depends.startswith("libc6 (>= 2.")
    assert {"libdbus-1-3", "libglib2.0-0", "libstdc++6"} <= set(depends.split(", "))
    assert "qt6" not in depends
    assert [file.name for file in (root / "DEBIAN").iterdir()] == ["control"]
    assert {folder.name for folder in root.iterdir()} == {"DEBIAN", "opt", "usr"}
    menu = configparser.ConfigParser()
    menu.read(root / "usr/share/applications/tablemgr.desktop")
    entry = menu["Desktop Entry"]
    assert (root / "usr/bin" / entry["Exec"]).samefile(root / "opt/tablemgr/tablemgr")
    assert (root / f"usr/share/icons/hicolor/scalable/apps/{entry['Icon']}.svg").exists()
    assert (root / "usr/share/doc/tablemgr/licences/README.txt").exists()


def test_modules_found_by_name_are_bundled():
    assert {"tablemgr.cli.odds", "tablemgr.games.blackjack", "tablemgr_ui"} <= set(sources.modules())


def test_every_dependency_has_its_licence_and_no_tool_is_bundled(tmp_path):
    folder = tmp_path / "licences"
    contents.write_licences(folder, [])
    index = dict(line.split(": ") for line in (folder / "README.txt").read_text().splitlines()[2:])
    assert {"PySide6_Essentials", "psycopg-binary", "libpq", "Fonts", "Python"} <= {
        n.split()[0] for n in index
    }
    assert all((folder / place).exists() for place in index.values())
    assert {"readline", "pytest"} <= set(contents.excluded_modules())
    assert not {"sqlalchemy", "PIL", "tablemgr_ui"} & set(contents.excluded_modules())


@pytest.mark.skipif(sys.platform != "linux", reason="the libraries of OpenCV's wheel for Linux")
def test_each_library_that_opencv_brings_has_a_notice_and_none_is_under_the_gpl(tmp_path):
    files = metadata.files("opencv-python-headless")
    libraries = [file for file in files if file.parts[0].endswith(".libs")]
    contents.write_licences(
        tmp_path / "to", [(str(file), str(file.locate()), "BINARY") for file in libraries]
    )
    notices = tmp_path / "to/OpenCV.txt", *(file.locate() for file in files if "3RD-PARTY" in file.name)
    text = "".join(notice.read_text(encoding="utf-8") for notice in notices).lower()
    names = {re.match(r"lib([a-z]+?)(1d|16|p-r0)?-", file.name)[1] for file in libraries}
    assert {name for name in names if name not in text} <= {
        "avcodec",
        "avformat",
        "avutil",
        "swscale",
        "swresample",
    }
    assert "avcodec" in names


def test_an_ffmpeg_under_the_gpl_stops_the_build(tmp_path):
    (library := tmp_path / "libavcodec.61.dylib").write_bytes(
        b"\0--enable-shared --enable-gpl --enable-libx264"
    )
    with pytest.raises(SystemExit, match="--enable-gpl"):
        contents.write_licences(tmp_path / "licences", [(library.name, str(library), "BINARY")])


@pytest.mark.skipif(sys.platform != "linux", reason="Linux's libraries")
@pytest.mark.parametrize(
    ("library", "carried"),
    [("libreadline.so.8", False), ("libstdc++.so.6", False), ("libxcb-cursor.so.0", True)],
)
def test_system_libraries_in_the_bundle(library, carried):
    assert contents.is_wanted(library, f"/usr/lib/{library}", "BINARY") == carried
