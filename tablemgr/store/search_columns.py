"""A round's search columns, and the LIKE patterns that find things in them.

Each is short text in one covering index, so that any mix of filters is one pass over that index, in any
database, and a settlement writes no more rows than it would without a search.
"""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from tablemgr import cards
from tablemgr.cards import Card
from tablemgr.games.state import Result
from tablemgr.money import Cents

_VALUES = range(1, 11)


def spaced(words: Iterable[str]) -> str:
    """The words with a space round each, so that LIKE finds whole ones."""
    text = " ".join(words)
    return f" {text} " if text else ""


def word_pattern(word: str) -> str:
    return f"% {word} %"


def stakes(result: Result) -> str:
    """`4:2000` for each amount that was staked, won or lost on box 4."""
    amounts = {(w.box, abs(n)): None for w in result.wagers for n in (w.opening_stake, w.stake, w.net) if n}
    return spaced([f"{box}:{amount}" for box, amount in amounts])


def stake_pattern(box: int | None, amount: Cents | None) -> str:
    return _on_box(box) + (":%" if amount is None else f":{amount} %")


def hands(result: Result) -> str:
    """`4=a........a` for an ace and a ten-value card on box 4. The dealer's is box 0."""
    return spaced(f"{hand.box}={_tally(hand.cards, '.')}" for hand in result.hands if hand.cards)


def hand_pattern(box: int | None, held: Iterable[Card]) -> str:
    """The pattern for one hand that holds at least these values, in any order."""
    return f"{_on_box(box)}={_tally(held, '_')}%"


def rarest_mark(held: Iterable[Card]) -> str:
    """A much quicker pattern, which any match of `hand_pattern` matches too."""
    return f"%{_tally(held, '_')[-1:]}%"


def _on_box(box: int | None) -> str:
    return "%" if box is None else f"% {box}"


def _tally(held: Iterable[Card], blank: str) -> str:
    """Ten places, ace to ten, with `a` where there is such a card. Ten more have `b` for a second one."""
    return _tally_of(tuple(sorted(map(cards.value, held))), blank)


@lru_cache(maxsize=2048)
def _tally_of(values: tuple[int, ...], blank: str) -> str:
    counts = Counter(filter(None, values))
    levels = range(min(max(counts.values(), default=0), 26))
    text = "".join(
        chr(97 + level) if counts[value] > level else blank for level in levels for value in _VALUES
    )
    return text.rstrip(blank)
