"""The keys, and what the table is asking for.

A key is one of the constants here, a digit, a capital letter, or a view's `tap`.
"""

from typing import Literal, TypeAlias

from tablemgr.games.view import Tone
from tablemgr.records import Record

ENTER = "enter"
PLUS = "+"
SLASH = "/"
STAR = "*"
DOT = "."
UNDO = "undo"  # minus or Backspace: takes back a key of the line, or else the last entry
REDO = "redo"
ESCAPE = "escape"  # drops the line
MENU = "menu"  # what a dot means wherever the prompt has no other use for it
DIGITS = tuple("1234567890")

KeyHelp: TypeAlias = tuple[tuple[str, tuple[tuple[str, str], ...]], ...]
"""Titled sections of keys and their meanings. All are catalogue keys."""


class PromptKey(Record, frozen=True, cache_hash=True):
    key: str
    label: str
    caption: str = ""
    """The key's name on the keypad."""
    enabled: bool = True
    style: Literal["card", "digit", "action"] = "action"


class Prompt(Record, frozen=True):
    text: str
    """`Box 4, hand 2: next card`."""
    line: str = ""
    """What has been keyed so far of an amount."""
    hint: str = ""
    tone: Tone = "active"
    pad: tuple[PromptKey, ...] = ()
    """The cards or digits, on the left of the bottom row."""
    actions: tuple[PromptKey, ...] = ()
    """On the right of the bottom row."""
    choices: tuple[PromptKey, ...] = ()
    """A menu or a question's answers, listed over the felt."""
    about: tuple[int, int] | None = None
    """The box and position (0 for none) that the line is about."""
    repeats: bool = False
    """The keypad comes back to this prompt after each entry made from it, until dealing starts."""
