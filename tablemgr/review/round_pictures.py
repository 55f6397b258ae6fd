"""The camera's pictures of a round's cards, for its replay and its evidence."""

from datetime import datetime
from typing import NamedTuple

from tablemgr import cards
from tablemgr.cards import Card
from tablemgr.games.commands import Origin, Script, cards_of
from tablemgr.i18n import _
from tablemgr.play.events import Mended, Played
from tablemgr.review.replay import Replay
from tablemgr.store import card_pictures
from tablemgr.store.books import Books


class PicturedCard(NamedTuple):
    card: Card
    origin: Origin
    stream: str
    """Of the station that took the picture."""
    entry: str
    at: datetime | None
    stands: bool
    """False if it was undone, or mended into another card."""

    @property
    def title(self) -> str:
        text = _("Read as {card}") if self.origin.source == "camera" else _("Declined, and keyed as {card}")
        text = text.format(card=cards.label(self.card))
        return text if self.stands else _("{what} (taken back)").format(what=text)

    def find(self, books: Books) -> card_pictures.FoundPicture:
        return card_pictures.find(books, self.origin.picture, self.stream)


def _pictured(script: Script) -> list[tuple[Card, Origin]]:
    """The cards that the camera saw. One that lies face down on the record stays hidden."""
    return [
        (card, origin)
        for command in script
        for card, origin in cards_of(command)
        if (origin.picture or origin.source == "camera") and card != cards.FACE_DOWN
    ]


def by_frame(replay: Replay) -> list[list[PicturedCard]]:
    """For each frame, the pictured cards that it put on the table."""
    streams: dict[Origin, str] = {}
    for entry in reversed(replay.history.key_entries if replay.history else ()):
        if isinstance(event := entry.event, Played | Mended):
            script = event.commands if isinstance(event, Played) else event.script
            streams |= {origin: entry.stream for _card, origin in _pictured(script)}
    standing = _pictured(replay.original.script)
    found: list[list[PicturedCard]] = []
    before: list[tuple[Card, Origin]] = []
    for frame in replay.frames:
        now = _pictured(frame.step.script) if streams else []
        found.append(
            [
                PicturedCard(*each, streams.get(each[1], ""), frame.text, frame.at, each in standing)
                for each in now
                if each not in before
            ]
        )
        before = now
    return found


def in_order(replay: Replay) -> list[PicturedCard]:
    """Each pictured card once, as it was last put on the table."""
    last = {(each.card, each.origin): each for frame in by_frame(replay) for each in frame}
    return list(last.values())
