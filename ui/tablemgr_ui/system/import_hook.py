"""Imports PySide6 without the hook that it puts on every later import."""

import builtins
from importlib import import_module


def import_qt_unhooked() -> None:
    """Spares the start a reading of every module's source for `__feature__`, which nothing here uses."""
    plain = builtins.__import__
    import_module("PySide6.QtCore")
    builtins.__import__ = plain
