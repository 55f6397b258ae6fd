"""The camera's pictures of a round's cards, for its replay and its evidence."""

from typing import NamedTuple

from tablemgr import cards
from tablemgr.cards import Card
from tablemgr.games.commands import Origin, Script, cards_of
from tablemgr.i18n import N_, _
from tablemgr.play.events import Flagged, Mended, Played
from tablemgr.play.keyed_cards import keyed_cards
from tablemgr.review.camera_trial import TrialFinding, compare_round
from tablemgr.review.replay import Replay
from tablemgr.store import card_pictures
from tablemgr.store.books import Books

_TRIAL_TITLES: dict[TrialFinding, str] = {
    "agreed": N_("On trial, read as {read}"),
    "different": N_("On trial, read as {read} but keyed as {keyed}"),
    "declined": N_("On trial, declined, and keyed as {keyed}"),
    "extra": N_("On trial, read as {read} but not keyed"),
}


class PicturedCard(NamedTuple):
    title: str
    picture: str
    frame: int
    """The index of the replay's frame that shows it."""
    stream: str = ""
    """Of the station that took the picture, if it may be another."""
    is_trial: bool = False
    is_last: bool = True
    """False if the same card was dealt or discarded again later."""

    def find(self, books: Books) -> card_pictures.FoundPicture:
        return card_pictures.find(books, self.picture, self.stream)


def pictured_cards(books: Books, replay: Replay) -> list[PicturedCard]:
    """The round's pictured cards, in the order of its frames. One dealt face down stays hidden."""
    return sorted([*_read_live(replay), *_seen_on_trial(books, replay)], key=lambda each: each.frame)


def _title(card: Card, origin: Origin) -> str:
    if card == cards.FACE_DOWN:
        return _("Not read")
    text = _("Read as {card}") if origin.source == "camera" else _("Declined, and keyed as {card}")
    return text.format(card=cards.label(card))


def _pictured(script: Script) -> list[tuple[Card, Origin]]:
    every = (each for command in script for each in cards_of(command))
    return [(card, origin) for card, origin in every if origin.picture or origin.source == "camera"]


def _script_of(event: object) -> Script:
    match event:
        case Played(commands=script) | Mended(script=script) | Flagged(before=script):
            return script
    return ()


def _read_live(replay: Replay) -> list[PicturedCard]:
    """Each time that a live camera's card was dealt or discarded."""
    entries = reversed(replay.history.key_entries if replay.history else ())
    streams = {origin: each.stream for each in entries for _card, origin in _pictured(_script_of(each.event))}
    standing = _pictured(replay.original.script)
    found: list[tuple[tuple[Card, Origin], int, str]] = []
    before: list[tuple[Card, Origin]] = []
    for index, frame in enumerate(replay.frames):
        now = _pictured(frame.step.script) if streams else []
        dealt = [each for each in now if each not in before and each[0] != cards.FACE_DOWN]
        found += [(each, index, "{what}" if each in standing else _("{what} (taken back)")) for each in dealt]
        found += [(each, index, _("{what} (discarded)")) for each in _pictured(frame.discarded)]
        before = now
    last = {each: index for each, index, _fate in found}
    return [
        PicturedCard(
            fate.format(what=_title(card, origin)),
            origin.picture,
            index,
            streams.get(origin, ""),
            is_last=last[card, origin] == index,
        )
        for (card, origin), index, fate in found
    ]


def _seen_on_trial(books: Books, replay: Replay) -> list[PicturedCard]:
    """What a camera on trial saw, each at the step that keyed its card, or else the card before it."""
    compared = compare_round(books, replay.history.shift, replay.original.number) if replay.history else []
    frames = [0, *_keying_frames(replay)] if compared else []
    found = []
    for each in compared:
        if each.sighting and (title := _TRIAL_TITLES.get(each.finding)) and each.place < len(frames):
            read, keyed = (cards.label(card) if card else "" for card in (each.sighting.card, each.keyed))
            title = _(title).format(read=read, keyed=keyed)
            found.append(PicturedCard(title, each.sighting.picture, frames[each.place], is_trial=True))
    return found


def _keying_frames(replay: Replay) -> list[int]:
    """For each card that stands, the frame at which it last took its place."""
    standing = keyed_cards(replay.original.script)
    frames, before = [0] * len(standing), set[int]()
    for index, frame in enumerate(replay.frames):
        pairs = enumerate(zip(keyed_cards(frame.step.script), standing, strict=False))
        in_place = {place for place, (card, final) in pairs if card == final}
        for place in in_place - before:
            frames[place] = index
        before = in_place
    return frames
