"""The round notation: plain text that a supervisor can read, type and attach to a dispute."""

from tablemgr.notation.reader import WrittenRound, rounds
from tablemgr.notation.text import NotationError, load
from tablemgr.notation.writer import export
