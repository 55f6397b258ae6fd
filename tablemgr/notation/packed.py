"""A long file's rounds, held compressed so that they take about as much memory as the file."""

import pickle
import zlib
from itertools import islice
from pathlib import Path

from tablemgr.notation.reader import WrittenRound, rounds
from tablemgr.notation.text import load
from tablemgr.progress import Progress, no_progress

_PACKED_TOGETHER = 50


class PackedRounds:
    """Reads a whole file, so it is made in a worker. Any one round is then quick to get."""

    def __init__(self, path: Path, progress: Progress = no_progress) -> None:
        self._packs: list[bytes] = []
        self._count = 0
        unread = rounds(load(path), progress)
        while some := list(islice(unread, _PACKED_TOGETHER)):
            self._packs.append(zlib.compress(pickle.dumps(some)))
            self._count += len(some)

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, index: int) -> WrittenRound:
        pack, place = divmod(range(self._count)[index], _PACKED_TOGETHER)
        some: list[WrittenRound] = pickle.loads(zlib.decompress(self._packs[pack]))
        return some[place]
