"""The cards that have passed a reader and are not yet on the record.

They are kept in a small file beside the records, since a locked station can make no entry.
"""

import secrets
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from msgspec.structs import replace

from tablemgr import cards, settings_file
from tablemgr.cards import FACE_DOWN, Card
from tablemgr.errors import TablemgrError
from tablemgr.games import commands as c
from tablemgr.games.commands import Origin, Script
from tablemgr.games.words import card_list
from tablemgr.i18n import _
from tablemgr.readers.messages import CardMessage, CardRead
from tablemgr.records import Record

_MOST_NAMED = 12


class HeldCard(Record, frozen=True):
    card: Card
    """Face down if the reader declined it."""
    origin: Origin
    paused: bool = False
    """It was undone or refused where there is room for it, so it waits for an Enter or a decision."""
    unattended: bool = False
    """It came while the felt took no keys, or behind such a card, so an Enter before it may be missing."""

    def __post_init__(self) -> None:
        if cards.read_card(self.card) != self.card:
            raise ValueError(self.card)

    @property
    def declined(self) -> bool:
        return self.card == FACE_DOWN

    @classmethod
    def of(cls, message: CardMessage) -> "HeldCard":
        reading = secrets.token_hex(5)
        if isinstance(message, CardRead):
            return cls(message.card, Origin(message.source, message.picture, reading))
        return cls(FACE_DOWN, Origin("keypad", message.picture, reading))


def read_in(script: Script) -> list[HeldCard]:
    """The script's cards that passed a reader, as they would be held again."""
    return [
        HeldCard(FACE_DOWN if origin.source == "keypad" else card, origin)
        for command in script
        if command.origins
        for card, origin in c.cards_of(command)
        if origin.id
    ]


def held_text(held: Sequence[HeldCard]) -> str:
    return card_list(each.card for each in held[:_MOST_NAMED]) + ("…" if held[_MOST_NAMED:] else "")


def as_script(held: Iterable[HeldCard]) -> Script:
    """The cards as the record of a discard lists them."""
    return tuple(c.Deal(each.card, origins=(each.origin,)) for each in held)


class _HeldFile(Record, frozen=True):
    cards: tuple[HeldCard, ...] = ()


class HeldCards:
    """In the order in which they came. With no path they last only as long as this object."""

    def __init__(self, path: Path | None = None) -> None:
        self._path = path
        self.trouble = ""
        """Why the file could not be read or written."""
        self.cards: tuple[HeldCard, ...] = ()
        try:
            self.cards = settings_file.load(path, _HeldFile).cards if path else ()
        except TablemgrError:
            self.trouble = _("The list of held cards cannot be read. Check the screen against the table.")
        self._saved = None if self.trouble else self.cards

    def remove(self, readings: Collection[str]) -> None:
        self.cards = tuple(each for each in self.cards if each.origin.id not in readings)

    def set_paused(self, paused: bool, readings: Collection[str] | None = None) -> None:
        self.cards = tuple(
            replace(each, paused=paused) if readings is None or each.origin.id in readings else each
            for each in self.cards
        )

    def save(self) -> None:
        """Never raises: a full disk must not lose the card that is still in memory."""
        if self._path is None or self.cards == self._saved:
            return
        try:
            if self.cards:
                settings_file.save(self._path, _HeldFile(self.cards))
            else:
                settings_file.remove(self._path)
            self._saved = self.cards
        except TablemgrError as error:
            self.trouble = _("Held cards would be lost in a restart. {cause}").format(cause=error)
