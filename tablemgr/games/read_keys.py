"""The keys that stand for a card from a reader. A prompt takes one only where it takes a card's key."""

from tablemgr.cards import Card
from tablemgr.games.commands import Origin

_KIND = "read:"


def read_key(card: Card, origin: Origin) -> str:
    return f"{_KIND}{card}:{origin.id}:{origin.source}:{origin.picture}"


def card_read(key: str) -> tuple[Card, Origin] | None:
    """The card and where it came from, if that is what the key stands for."""
    if not key.startswith(_KIND):
        return None
    card, reading, source, picture = key.removeprefix(_KIND).split(":", 3)
    return Card(card), Origin(source, picture, reading)  # type: ignore[arg-type]
