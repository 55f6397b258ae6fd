"""What a scanner's codes mean: the notation's spelling, and whatever a supervisor has taught."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path

from msgspec import field

from tablemgr import cards, home, settings_file
from tablemgr.cards import FACE_DOWN, PACK, Card
from tablemgr.errors import Refusal, Unreadable
from tablemgr.games.commands import Source
from tablemgr.i18n import _
from tablemgr.money import quoted
from tablemgr.readers.camera import options as camera_options
from tablemgr.readers.messages import CardRead, ReaderState
from tablemgr.readers.settings import ReaderSettings
from tablemgr.records import Record
from tablemgr.store.events import ReaderSetup

USUAL_LINGER = 0.5  # seconds: sooner than a dealer can draw a second card
LONGEST_CODE = 128
_NOISY_FOR = 2.0  # seconds after a bad reading


class _CodesFile(Record, frozen=True):
    codes: dict[str, Card] = field(default_factory=dict)


def _path() -> Path:
    return home.settings_folder() / "reader-codes.json"


def load() -> dict[str, Card]:
    """The card for each taught code. Raises `UnreadableSettings`."""
    codes = settings_file.load(_path(), _CodesFile).codes
    try:
        return {code: _spelled(card) for code, card in codes.items()}
    except Unreadable as error:
        raise settings_file.UnreadableSettings(_path(), error) from None


def save(codes: Mapping[str, Card]) -> None:
    settings_file.save(_path(), _CodesFile(dict(codes)))


def setup_of(chosen: ReaderSettings) -> ReaderSetup:
    """What the record keeps of the settings and the taught codes. Raises `UnreadableSettings`."""
    port = chosen.port if chosen.kind in ("serial", "angel-eye") else ""
    if chosen.kind == "camera" and (camera := camera_options.load()).is_video:
        port = camera.device
    if chosen.kind not in ("serial", "wedge"):
        return ReaderSetup(chosen.kind, port)
    taught, linger = load(), None if chosen.linger is None else round(chosen.linger * 1000)
    digest = hashlib.sha256(json.dumps(taught, sort_keys=True).encode()).hexdigest()[:16] if taught else ""
    return ReaderSetup(chosen.kind, port, linger, len(taught), digest)


def _spelled(text: str) -> Card:
    if (card := cards.read_card(text)) == FACE_DOWN:
        raise Unreadable(_("{code} is not a card").format(code=quoted(text)))
    return card


def garbled() -> ReaderState:
    return ReaderState("rubbish", _("A reading came garbled. If a card went by, key it."), is_event=True)


class CodeReader:
    """Turns each code into a message, and passes over a card that lingers."""

    def __init__(self, source: Source, taught: Mapping[str, Card], linger: float | None) -> None:
        """With no `linger`, taught codes have the usual one, and every line in the notation is a card."""
        self._source, self._taught, self._linger = source, taught, linger
        self._lingers_until: dict[str, float] = {}
        self._noisy_until = float("-inf")

    def read(self, code: str, now: float) -> CardRead | ReaderState | None:
        message = self._read(code, now)
        if isinstance(message, ReaderState):
            self._noisy_until = now + _NOISY_FOR
        return message

    def _read(self, code: str, now: float) -> CardRead | ReaderState | None:
        if not code.isprintable() or "\ufffd" in code or len(code) > LONGEST_CODE:
            return garbled()
        card = self._taught.get(code)
        spelled = None if card else self._in_notation(code, now)
        usual = 0 if spelled else USUAL_LINGER
        lingering = {each: until for each, until in self._lingers_until.items() if now < until}
        self._lingers_until = lingering | {code: now + (usual if self._linger is None else self._linger)}
        if code in lingering:
            return None
        if card := card or spelled:
            return CardRead(card, self._source, code=code)
        cause = _("Unknown code {code}. If a card went by, key it.")
        return ReaderState("rubbish", cause.format(code=quoted(code)), code, is_event=True)

    def _in_notation(self, code: str, now: float) -> Card | None:
        try:
            card = _spelled(code)
        except Unreadable:
            return None
        # A bare 2 may be the tail of a taught code, or a byte of noise.
        return card if cards.suit(card) or not (self._taught or now < self._noisy_until) else None


class PackLesson:
    """A pack scanned in order, which gives each of its cards a code."""

    def __init__(self) -> None:
        self._codes: list[str] = []
        """One for each card so far, empty if it was skipped."""

    @property
    def done(self) -> int:
        return len(self._codes)

    @property
    def wanted(self) -> Card | None:
        """The card to scan next. None once the pack is finished."""
        return PACK[self.done] if self.done < len(PACK) else None

    @property
    def taught(self) -> dict[str, Card]:
        return {code: card for code, card in zip(self._codes, PACK, strict=False) if code}

    def scan(self, code: str) -> None:
        if earlier := self.taught.get(code):
            text = _("That code has just been taught as {card}").format(card=cards.label(earlier))
            raise Refusal(text, "code")
        if self.wanted is None:
            raise Refusal(_("The pack is finished"), "code")
        self._codes.append(code)

    def skip(self) -> None:
        if self.wanted:
            self._codes.append("")

    def back(self) -> None:
        del self._codes[-1:]
