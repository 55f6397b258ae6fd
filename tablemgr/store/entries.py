"""Entries with their events decoded."""

from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import msgspec

from tablemgr.journal.chain import Stored
from tablemgr.journal.columns import from_milliseconds
from tablemgr.journal.errors import Damaged
from tablemgr.records import Event
from tablemgr.store.events import AnyEvent

_decoder: "msgspec.json.Decoder[AnyEvent]" = msgspec.json.Decoder(AnyEvent)


class Entry(NamedTuple):
    stream: str
    sequence: int
    at: datetime
    keyed_by: str
    shift: str
    event: AnyEvent


def cite(entry: Stored | Entry) -> str:
    """The id by which other entries, and the rows that it makes, know an entry."""
    return f"{entry.stream}.{entry.sequence}"


def tag_of(kind: type[Event]) -> str:
    """The name under which events of this kind are stored."""
    return str(kind.__struct_config__.tag)


def payload_start(tag: str) -> str:
    """How a stored event begins if its tag begins so. It lets entries be picked without decoding them."""
    return f'{{"type":"{tag}'


def decode(payload: str, path: Path) -> AnyEvent:
    try:
        return _decoder.decode(payload)
    except msgspec.DecodeError as error:
        raise Damaged(path, str(error)) from error


def read(stored: Stored, path: Path) -> Entry:
    at, event = from_milliseconds(stored.at), decode(stored.payload, path)
    return Entry(stored.stream, stored.sequence, at, stored.keyed_by, stored.shift, event)
