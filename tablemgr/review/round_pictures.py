"""The camera's pictures of a round's cards, for its replay and its evidence."""

from typing import Literal, NamedTuple, TypeAlias

from tablemgr import cards
from tablemgr.cards import Card
from tablemgr.games.commands import Origin, Script, cards_of
from tablemgr.i18n import _
from tablemgr.play.events import Flagged, Mended, Played
from tablemgr.review.replay import Frame, Replay
from tablemgr.store import card_pictures
from tablemgr.store.books import Books

Fate: TypeAlias = Literal["stands", "taken_back", "discarded"]


class PicturedCard(NamedTuple):
    card: Card
    origin: Origin
    stream: str
    """Of the station that took the picture."""
    frame: Frame
    fate: Fate

    @property
    def title(self) -> str:
        text = _("Read as {card}") if self.origin.source == "camera" else _("Declined, and keyed as {card}")
        text = _("Not read") if self.card == cards.FACE_DOWN else text.format(card=cards.label(self.card))
        if self.fate == "discarded":
            return _("{what} (discarded)").format(what=text)
        return text if self.fate == "stands" else _("{what} (taken back)").format(what=text)

    def find(self, books: Books) -> card_pictures.FoundPicture:
        return card_pictures.find(books, self.origin.picture, self.stream)


def _pictured(script: Script) -> list[tuple[Card, Origin]]:
    every = (each for command in script for each in cards_of(command))
    return [(card, origin) for card, origin in every if origin.picture or origin.source == "camera"]


def _script_of(event: object) -> Script:
    match event:
        case Played(commands=script) | Mended(script=script) | Flagged(before=script):
            return script
    return ()


def by_frame(replay: Replay) -> list[list[PicturedCard]]:
    """For each frame, the pictured cards that it dealt or discarded. One dealt face down stays hidden."""
    entries = reversed(replay.history.key_entries if replay.history else ())
    streams = {origin: each.stream for each in entries for _card, origin in _pictured(_script_of(each.event))}
    standing = _pictured(replay.original.script)
    found: list[list[PicturedCard]] = []
    before: list[tuple[Card, Origin]] = []
    for frame in replay.frames:
        now = _pictured(frame.step.script) if streams else []
        dealt = [each for each in now if each not in before and each[0] != cards.FACE_DOWN]
        fates: list[tuple[tuple[Card, Origin], Fate]] = [
            *((each, "stands" if each in standing else "taken_back") for each in dealt),
            *((each, "discarded") for each in _pictured(frame.discarded)),
        ]
        found.append([PicturedCard(*each, streams.get(each[1], ""), frame, fate) for each, fate in fates])
        before = now
    return found


def in_order(replay: Replay) -> list[PicturedCard]:
    """Each pictured card once, as it was last dealt or discarded."""
    last = {(each.card, each.origin): each for frame in by_frame(replay) for each in frame}
    return list(last.values())
