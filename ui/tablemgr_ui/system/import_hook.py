"""Imports Qt for the window, without a slow part that nothing here uses."""

import builtins
from importlib import import_module


def import_qt_unhooked() -> None:
    """Spares the start a reading of every module's source for `__feature__`, which nothing here uses."""
    plain = builtins.__import__
    import_module("PySide6.QtCore")
    builtins.__import__ = plain
