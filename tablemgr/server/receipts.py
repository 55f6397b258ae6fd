"""How far the server has each of a station's streams, noted beside its file so that it can say so offline.

It is only for show. What to send is always decided by asking the server.
"""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import msgspec

from tablemgr import settings_file
from tablemgr.journal.files import beside


def load(database: Path) -> dict[str, int]:
    try:
        return settings_file.load(beside(database, ".sent"), dict[str, int])
    except settings_file.UnreadableSettings:
        return {}


def save(database: Path, sent: Mapping[str, int]) -> None:
    with suppress(OSError):
        draft = beside(database, ".sent.new")
        draft.write_bytes(msgspec.json.encode(sent))
        draft.replace(beside(database, ".sent"))


def waiting(heads: Mapping[str, int], sent: Mapping[str, int]) -> int:
    return sum(max(head - sent.get(stream, 0), 0) for stream, head in heads.items())
