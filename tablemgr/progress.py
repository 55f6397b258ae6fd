"""How long work tells its caller how far it has got."""

from collections.abc import Callable
from typing import TypeAlias

Progress: TypeAlias = Callable[[int, int], object]
"""Is called with how much is done, and how much there is in all."""


def no_progress(_done: int, _total: int) -> None:
    """For a caller that shows none."""
