"""Reads about players across the house: from the server if it can be had, and otherwise from this station."""

from collections.abc import Callable, Sequence
from typing import TypeAlias, TypeVar

from PySide6.QtCore import QObject

from tablemgr.pit.access import Permission
from tablemgr.store.cash import CashTotal
from tablemgr.store.marks import PlayerSighting
from tablemgr_ui.shell.session import Session

T = TypeVar("T")
Item: TypeAlias = PlayerSighting | CashTotal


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


def for_this_user(session: Session, waiting: Sequence[Item]) -> list[Item]:
    """A dealer is told only of this station's tables, or every dealer in the pit would call a supervisor."""
    if not waiting or session.pit.access.may(Permission.REPORTS):
        return list(waiting)
    here = session.pit.station.dealt()
    return [item for item in waiting if item.table_id in here]
