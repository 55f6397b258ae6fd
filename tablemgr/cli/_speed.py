"""Spares a command the slow parts of libraries, where it has no use for them."""

import atexit
import gc
import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

_SOUP_EXTRAS = ("soupsieve", "charset_normalizer")


@contextmanager
def quickly() -> Iterator[None]:
    """Spares a short process NumPy's idle threads, and searches for garbage as it loads and exits."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    atexit.register(gc.freeze)
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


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
