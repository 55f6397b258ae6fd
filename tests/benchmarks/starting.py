"""Starts a window, and prints the wall-clock time at which it was ready.

python -m tests.benchmarks.starting [DATABASE]

With a database it is the real command, up to a first key saved and painted after signing in. Without one it
is the baseline: an empty window that imports SQLAlchemy.
"""

import os
import sys
import time


def until_painted(window):
    from PySide6.QtWidgets import QApplication

    while not window.windowHandle().isExposed():
        QApplication.processEvents()
    QApplication.processEvents()
    QApplication.sync()


def ready():
    print(time.time(), flush=True)
    os._exit(0)


def shown_window():
    from PySide6.QtWidgets import QApplication

    window = next(widget for widget in QApplication.topLevelWidgets() if widget.isVisible())
    until_painted(window)
    return window


def sign_in_and_deal(*_app):
    from PySide6.QtCore import Qt
    from PySide6.QtGui import QKeyEvent
    from PySide6.QtWidgets import QApplication

    window = shown_window()
    # The dealer's PIN, Enter to sign in, and Enter to deal.
    for sign in "3333\r\r":
        key = Qt.Key.Key_Enter if sign == "\r" else Qt.Key(ord(sign))
        event = QKeyEvent(QKeyEvent.Type.KeyPress, key, Qt.KeyboardModifier.KeypadModifier, sign)
        QApplication.sendEvent(window.focusWidget(), event)
    until_painted(window)
    assert window.session.shift.table.state.turn
    ready()


def real_command(database, event_loop=sign_in_and_deal):
    from tablemgr.cli import main
    from tablemgr_ui.system import errors

    def start_log_and_take_over(start_log=errors.start_log):
        sys.modules["PySide6.QtWidgets"].QApplication.exec = event_loop
        return start_log()

    errors.start_log = start_log_and_take_over  # by then the command has imported Qt, in its own way
    sys.argv[1:] = ["--database", database]
    main()


def empty_window():
    from PySide6.QtWidgets import QApplication, QWidget

    # isort: split
    import sqlalchemy  # noqa: F401

    _app, empty = QApplication([]), QWidget()
    empty.resize(1366, 768)
    empty.show()
    until_painted(empty)
    ready()


if __name__ == "__main__":
    if sys.argv[1:]:
        real_command(sys.argv[1])
    else:
        empty_window()
