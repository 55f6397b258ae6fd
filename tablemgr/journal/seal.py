"""A seal, such as `7KQ2-18344-M1XD-90TB-ZR4C-H6AE`, stands for some streams up to some entries.

It gives the start of each stream's id and an entry's number, then 80 bits of a hash of those entries' hashes.
It names its own entries, so it can be checked however much the journal has grown.
"""

import re
from collections.abc import Mapping, Sequence
from hashlib import sha256
from itertools import product

from sqlalchemy import func, select

from tablemgr.errors import Unreadable
from tablemgr.i18n import _
from tablemgr.journal.chain import hash_of
from tablemgr.journal.columns import ALPHABET, base32
from tablemgr.journal.database import Database
from tablemgr.journal.errors import BrokenSeal
from tablemgr.journal.schema import entries, streams
from tablemgr.money import quoted

_GROUP = 4
_DIGEST = 16
_LOOKALIKES = str.maketrans("OIL", "011")
_SEAL = re.compile(f"((?:[{ALPHABET}]{{4}}-[0-9]{{1,15}}-)+)((?:[{ALPHABET}]{{4}}-){{4}})")


def heads(database: Database, station: str = "") -> dict[str, int]:
    """Each stream's last entry. Given a station, only its streams."""
    last = select(func.max(entries.c.sequence)).where(entries.c.stream == streams.c.id).scalar_subquery()
    query = select(streams.c.id, last).where(*([streams.c.station == station] if station else []))
    with database.snapshot() as connection:
        return {stream: head for stream, head in connection.execute(query) if head}


def _digest(hashes: Sequence[bytes]) -> str:
    return base32(int.from_bytes(sha256(b"".join(hashes)).digest()[:10]), _DIGEST)


def make(database: Database, up_to: Mapping[str, int]) -> str:
    if not up_to:
        return ""
    ordered = sorted(up_to.items())
    digest = _digest([hash_of(database, *head) for head in ordered])
    names = [f"{stream[:_GROUP]}-{sequence}" for stream, sequence in ordered]
    return "-".join(names + [digest[start : start + _GROUP] for start in range(0, _DIGEST, _GROUP)])


def check(database: Database, text: str) -> None:
    """Raises unless the sealed entries are there, with the same hashes. It does not follow the chain."""
    match = _SEAL.fullmatch(
        "".join(f"{word}-" for word in re.findall(r"\w+", text.upper().translate(_LOOKALIKES)))
    )
    if not match:
        raise Unreadable(
            _("{text} is not a seal: type it as printed, with its dashes").format(text=quoted(text))
        )
    words = match[1].split("-")[:-1]
    known = heads(database)
    choices = []
    for start, sequence in zip(words[::2], map(int, words[1::2]), strict=True):
        found = [hash_of(database, stream, sequence) for stream in known if stream.startswith(start)]
        if not any(found):
            message = _("The seal covers entry {sequence} of stream {stream}, which is not in these records")
            raise BrokenSeal(message.format(sequence=sequence, stream=start))
        choices.append(found)
    if all(_digest(hashes) != match[2].replace("-", "") for hashes in product(*choices)):
        raise BrokenSeal(_("The seal does not match: it was mistyped, or the records have been rewritten"))
