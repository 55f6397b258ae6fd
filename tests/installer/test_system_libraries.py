import subprocess
import sys

import pytest

from tablemgr.errors import TablemgrError
from tablemgr_ui.system import libraries

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux keeps these outside Qt's wheel")

PLUGIN = "plugins/platforms/libqxcb.so"


@pytest.fixture
def desktop(monkeypatch):
    for name in ("QT_QPA_PLATFORM", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("DISPLAY", ":0")


@pytest.fixture
def qt_lacking_two(desktop, tmp_path, monkeypatch):
    """Qt's real plugin, made to ask for versions of two libraries that no system has."""
    real = libraries._qt_folder()
    (tmp_path / "lib").symlink_to(real / "lib")
    plugin = (real / PLUGIN).read_bytes()
    plugin = plugin.replace(b"libxcb-icccm.so.4", b"libxcb-icccm.so.9")
    plugin = plugin.replace(b"libxcb-keysyms.so.1", b"libxcb-keysyms.so.9")
    (tmp_path / PLUGIN).parent.mkdir(parents=True)
    (tmp_path / PLUGIN).write_bytes(plugin)
    monkeypatch.setattr(libraries, "_qt_folder", lambda: tmp_path)


def test_names_every_missing_library_and_no_other(qt_lacking_two):
    with pytest.raises(TablemgrError) as refusal:
        libraries.require_window()
    assert ": libxcb-icccm.so.9, libxcb-keysyms.so.9.\n" in str(refusal.value)
    assert str(refusal.value).endswith("apt-get install libxcb-icccm9 libxcb-keysyms9")


@pytest.mark.parametrize("platform", ["offscreen", "xcb;offscreen"])
def test_another_platform_needs_no_x_libraries(qt_lacking_two, monkeypatch, platform):
    monkeypatch.setenv("QT_QPA_PLATFORM", platform)
    assert libraries.require_window() is None


def test_says_when_there_is_no_screen(desktop, monkeypatch):
    monkeypatch.delenv("DISPLAY")
    with pytest.raises(TablemgrError, match="no screen"):
        libraries.require_window()


@pytest.mark.parametrize(
    ("library", "package"),
    [
        ("libxcb-cursor.so.0", "libxcb-cursor0"),
        ("libEGL.so.1", "libegl1"),
        ("libX11.so.6", "libx11-6"),
        ("libX11-xcb.so.1", "libx11-xcb1"),
        ("libxkbcommon-x11.so.0", "libxkbcommon-x11-0"),
        ("libdbus-1.so.3", "libdbus-1-3"),
        ("libgssapi_krb5.so.2", "libgssapi-krb5-2"),
        ("libgthread-2.0.so.0", "libglib2.0-0"),
    ],
)
def test_package_names(library, package):
    assert libraries.debian_package(library) == package


def test_does_not_import_qt():
    code = "import sys, tablemgr_ui.system.libraries; print('PySide6' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
