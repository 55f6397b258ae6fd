"""Starts the window."""

import gc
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
from tablemgr_ui.system.sounds import speaker

_AFTER_FIRST_PAINT, _BETWEEN_COLLECTIONS = 400, 500  # milliseconds
_WORTH_COLLECTING = 20_000  # new objects


def run(database: Path | None, server: Address | None = None) -> int:
    """Runs the window until it closes. Returns 1 if the window was closed with its records unopened."""
    app = QApplication.instance() or QApplication(sys.argv[:1])
    app.setApplicationName("tablemgr")
    QApplication.setDesktopFileName("tablemgr")
    # Every entry is already on disk, so Ctrl+C in a terminal may simply end the process.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    errors.start_log()
    language.use(language.of_this_computer())
    window = Window(database or home.default_database(), QApplication.primaryScreen().availableSize(), server)
    sys.excepthook = errors.hook(window.notice.say)
    window.show_as_preferred()
    collect_garbage_between_keys()
    QTimer.singleShot(_AFTER_FIRST_PAINT, _finish_starting)
    status = app.exec()
    if window.session is not None:
        window.session.scheduler.finish()
    return status or int(window.failed)


def collect_garbage_between_keys() -> None:
    """Collects seldom, and only on the window's thread: a widget freed on another crashes Qt."""
    gc.freeze()  # what start-up made lives for good
    gc.disable()
    timer = QTimer(QApplication.instance(), interval=_BETWEEN_COLLECTIONS)
    timer.timeout.connect(_collect_if_due)
    timer.start()


def _collect_if_due() -> None:
    young, middle, old = gc.get_count()
    if young > _WORTH_COLLECTING:
        gc.collect(2 if old >= 10 else 1 if middle >= 10 else 0)


def _finish_starting() -> None:
    QApplication.setWindowIcon(QIcon(str(tablemgr_resources.path("icons", "tablemgr.svg"))))
    speaker.start()
