"""The letters that packs print in their corners."""

from enum import StrEnum

from tablemgr.cards import RANKS


class Pack(StrEnum):
    english = "english"
    french = "french"
    german = "german"


_SHARED = {rank: rank for rank in RANKS if rank not in ("J", "Q", "K")}

# What each pack prints, and the rank that it means. A French ace is a 1 or an A, by maker.
LETTERS = {
    Pack.english: _SHARED | {"J": "J", "Q": "Q", "K": "K"},
    Pack.french: _SHARED | {"1": "A", "V": "J", "D": "Q", "R": "K"},
    Pack.german: _SHARED | {"B": "J", "D": "Q", "K": "K"},
}
ALL_LETTERS = tuple(dict.fromkeys(letter for letters in LETTERS.values() for letter in letters))
