"""What any reader tells the table. The messages can be pickled, so a reader may run in another process."""

from collections.abc import Callable
from typing import Literal, TypeAlias

from tablemgr.cards import Card
from tablemgr.games.commands import Source
from tablemgr.records import Record


class CardRead(Record, frozen=True):
    """One physical card. A reader never sends a lingering card twice."""

    card: Card
    source: Source
    picture: str = ""
    code: str = ""
    """What a scanner sent for it."""


class CardDeclined(Record, frozen=True):
    """A card went by and was not read. It keeps its place in the order, and the dealer keys it."""

    picture: str = ""


Condition: TypeAlias = Literal["connecting", "ready", "silent", "unplugged", "rubbish"]


class ReaderState(Record, frozen=True):
    condition: Condition
    cause: str = ""
    """A sentence for the dealer, already translated."""
    code: str = ""
    """A scanner's code that stands for no card, and that a supervisor could teach."""
    is_event: bool = False
    """It tells of one thing that happened, such as a bad reading, so it is announced even if it repeats."""
    title: str = ""
    """A few words for the felt, if the condition's usual ones would mislead."""


CardMessage: TypeAlias = CardRead | CardDeclined
ReaderMessage: TypeAlias = CardMessage | ReaderState
Tell: TypeAlias = Callable[[ReaderMessage], object]
"""How a reader passes on a message."""
