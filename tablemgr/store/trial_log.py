"""What a camera on trial saw: a file of JSON lines a shift, beside the records and outside the chain."""

import logging
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import TypeAlias

import msgspec

from tablemgr.cards import PACK, Card
from tablemgr.journal import files
from tablemgr.play.keyed_cards import keyed_cards
from tablemgr.play.keyed_round import Step
from tablemgr.play.table import Table
from tablemgr.records import Record
from tablemgr.store.card_pictures import camera_folder

_log = logging.getLogger(__name__)


class Sighting(Record, frozen=True, tag="sighting"):
    """A card shown to the camera, and how far the keypad had got by then."""

    at: datetime
    round: int
    keyed: int
    """How many cards of that round stood on the record."""
    card: Card | None = None
    """None if the camera declined it."""
    picture: str = ""
    is_video: bool = False
    """Whether a video stood in for the camera."""

    def __post_init__(self) -> None:
        if self.card is not None and self.card not in PACK:
            raise ValueError(self.card)


class Coverage(Record, frozen=True, tag="coverage"):
    """A card of this round was keyed while the camera was working, or while it was not."""

    round: int
    working: bool


TrialLine: TypeAlias = Sighting | Coverage
_decoder: "msgspec.json.Decoder[TrialLine]" = msgspec.json.Decoder(TrialLine)


class TrialLog:
    def __init__(self, records: Path) -> None:
        self._folder = camera_folder(records) / "trial"

    def _path(self, shift_id: str) -> Path:
        return self._folder / f"{shift_id}.jsonl"

    def add(self, shift_id: str, line: TrialLine) -> bool:
        """Appends a line. False if the disk would not take it, which must not stop the table."""
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            with self._path(shift_id).open("ab") as file:
                # The line end comes first, so that a line cut short by a crash spoils no other.
                file.write(b"\n" + msgspec.json.encode(line))
        except OSError as error:
            _log.warning("The camera's trial lost a line: %s", error)
            return False
        return True

    def shifts(self) -> set[str]:
        """The ids of the shifts in which a camera was on trial at this station."""
        return {path.stem for path in self._folder.glob("*.jsonl")}

    def covers(self, shift_id: str) -> bool:
        return self._path(shift_id).is_file()

    def lines(self, shift_id: str) -> Iterator[TrialLine]:
        """A shift's lines in order, less any that cannot be read."""
        with files.plain_errors(path := self._path(shift_id)):
            content = path.read_bytes()
        for line in content.splitlines():
            with suppress(msgspec.DecodeError, UnicodeDecodeError):
                yield _decoder.decode(line)


class TrialRecorder:
    """Writes one shift's trial, noting where its table stands each time."""

    def __init__(self, records: Path, shift_id: str, table: Table) -> None:
        self._log, self._shift_id, self.table = TrialLog(records), shift_id, table
        self._step: Step = table.shown.step
        self._noted: set[Coverage] = set()

    def follow_keys(self, working: bool) -> None:
        """Notes whether the camera is working, if the round has changed since the last call."""
        shown = self.table.shown
        changed, self._step = shown.step is not self._step, shown.step
        line = Coverage(shown.number, working)
        if (
            changed
            and shown.state.started
            and line not in self._noted
            and self._log.add(self._shift_id, line)
        ):
            self._noted.add(line)

    def saw(self, card: Card | None, picture: str, at: datetime, *, is_video: bool = False) -> bool:
        """Notes a card that was read, or with None declined. False if that could not be saved."""
        keyed = self.table.keyed
        sighting = Sighting(at, keyed.number, len(keyed_cards(keyed.script)), card, picture, is_video)
        return self._log.add(self._shift_id, sighting)
