"""Analyses kept on disk, so that no report or drill need wait for one. Any can be lost or damaged."""

import hashlib
import uuid
from collections.abc import Container, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import msgspec

from tablemgr import home
from tablemgr.cards import Card
from tablemgr.games.blackjack.rules import Rules
from tablemgr.games.state import Terms
from tablemgr.odds.chart import Action, Chart
from tablemgr.odds.edges import analysed, as_played, odds_for
from tablemgr.odds.figures import Analysis, Odds

_METHOD = 2
"""Raise it whenever the analysis would give other figures for the same rules."""


def remembered_odds(terms: Terms) -> Odds | None:
    return odds_for(terms, remembered_analysis)


def is_remembered(rules: Rules) -> bool:
    with suppress(OSError):
        return _file(as_played(rules)).is_file()
    return False


def advice(rules: Rules, cards: Sequence[Card], upcard: Card, allowed: Container[Action]) -> Action:
    """Basic strategy's choice among the allowed actions."""
    return _chart(rules).advice(cards, upcard, allowed)


@lru_cache(maxsize=64)
def _chart(rules: Rules) -> Chart:
    return remembered_analysis(as_played(rules)).chart


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _key(rules: Rules) -> bytes:
    return msgspec.json.encode((_METHOD, rules))


def _file(rules: Rules) -> Path:
    return home.cache_folder() / "odds" / _digest(_key(rules))[:24]


def remembered_analysis(rules: Rules) -> Analysis:
    return _from_file(_file(rules), rules)


@lru_cache(maxsize=64)
def _from_file(path: Path, rules: Rules) -> Analysis:
    key = _key(rules)
    with suppress(OSError, msgspec.DecodeError):
        check, _newline, body = path.read_bytes().partition(b"\n")
        if check == _digest(key + body).encode():
            return msgspec.json.decode(body, type=Analysis)
    found = analysed(rules)
    body, draft = msgspec.json.encode(found), path.with_name(f"{uuid.uuid4().hex}.part")
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(_digest(key + body).encode() + b"\n" + body)
        draft.replace(path)
    with suppress(OSError):
        draft.unlink()
    return found
