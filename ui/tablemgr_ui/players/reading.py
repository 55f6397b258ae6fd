"""Reads about players across the house: from the server if it can be had, and otherwise from this station."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QObject

from tablemgr_ui.shell.session import Session

T = TypeVar("T")


def read(
    owner: QObject,
    session: Session,
    done: Callable[[T], object],
    function: Callable[..., T],
    *arguments: object,
) -> None:
    """Gives `function(books, *arguments)` to `done`: at once, unless the server is asked."""

    def from_here(_why: str = "") -> None:
        done(function(session.pit.books, *arguments))

    if session.server.online:
        session.server.ask(owner, function, *arguments, done=done, failed=from_here)
    else:
        from_here()
