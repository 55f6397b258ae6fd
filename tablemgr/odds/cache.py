"""Analyses kept on disk, so that a report need not wait for one. Any of them can be lost or damaged."""

import hashlib
import uuid
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import msgspec

from tablemgr import home
from tablemgr.games.blackjack.rules import Rules
from tablemgr.games.state import Terms
from tablemgr.odds.edges import Analysis, analysed, odds_for
from tablemgr.odds.figures import Odds

_METHOD = 1
"""Raise it whenever the analysis would give other figures for the same rules."""


def remembered_odds(terms: Terms) -> Odds | None:
    return odds_for(terms, _remembered)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _remembered(rules: Rules) -> Analysis:
    key = msgspec.json.encode((_METHOD, rules))
    return _from_file(home.cache_folder() / "odds" / _digest(key)[:24], key, rules)


@lru_cache(maxsize=64)
def _from_file(path: Path, key: bytes, rules: Rules) -> Analysis:
    with suppress(OSError, msgspec.DecodeError):
        check, _newline, body = path.read_bytes().partition(b"\n")
        if check == _digest(key + body).encode():
            found: Analysis = msgspec.json.decode(body, type=Analysis)
            return found
    found = analysed(rules)
    body, draft = msgspec.json.encode(found), path.with_name(f"{uuid.uuid4().hex}.part")
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(_digest(key + body).encode() + b"\n" + body)
        draft.replace(path)
    with suppress(OSError):
        draft.unlink()
    return found
