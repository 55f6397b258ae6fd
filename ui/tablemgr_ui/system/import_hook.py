"""Imports two libraries for the window, each without a slow part that nothing here uses."""

import builtins
import sys
import warnings
from importlib import import_module

_SOUP_EXTRAS = ("soupsieve", "charset_normalizer")


def import_qt_unhooked() -> None:
    """Spares the start a reading of every module's source for `__feature__`, which nothing here uses."""
    plain = builtins.__import__
    import_module("PySide6.QtCore")
    builtins.__import__ = plain


def import_soup_without_extras() -> None:
    """Imports Beautiful Soup as if its optional CSS selectors and encoding guesser were not installed.

    They are four fifths of its import, and `saved_text` only decodes with it and refuses any guess.
    """
    hidden = [name for name in _SOUP_EXTRAS if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]  # None makes an import fail
    with warnings.catch_warnings(action="ignore"):
        import_module("bs4")
    for name in hidden:
        del sys.modules[name]
