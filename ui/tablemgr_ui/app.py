"""Starts the window."""

import signal
import sys
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

import tablemgr_resources
from tablemgr import home
from tablemgr.journal.address import Address
from tablemgr_ui.shell.window import Window
from tablemgr_ui.system import errors, language
from tablemgr_ui.system.garbage import GarbageCollector
from tablemgr_ui.system.sounds import speaker

_AFTER_FIRST_PAINT = 400  # milliseconds: sooner than anyone can sign in, so no key at the table waits for it


def run(database: Path | None, server: Address | None = None, reader_port: str = "") -> int:
    """Runs the window until it closes. Returns 1 if the window was closed with its records unopened."""
    app = QApplication.instance() or QApplication(sys.argv[:1])
    app.setApplicationName("tablemgr")
    QApplication.setDesktopFileName("tablemgr")
    # Every entry is already on disk, so Ctrl+C in a terminal may simply end the process.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    errors.start_log()
    language.use(language.of_this_computer())
    size = QApplication.primaryScreen().availableSize()
    window = Window(database or home.default_database(), size, server, reader_port)
    sys.excepthook = errors.hook(window.notice.say)
    window.show_as_preferred()
    GarbageCollector(window)
    QTimer.singleShot(_AFTER_FIRST_PAINT, _finish_starting)
    status = app.exec()
    if window.session is not None:
        window.session.scheduler.finish()
    return status or int(window.failed)


def _finish_starting() -> None:
    QApplication.setWindowIcon(QIcon(str(tablemgr_resources.path("icons", "tablemgr.svg"))))
    speaker.start()
